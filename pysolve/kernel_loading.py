"""Loads Numba, or says why that failed."""

from importlib import import_module

from pysolve.model.errors import NoShortcut
from pysolve.model.reporter import Reporter


def load_kernel(reporter: Reporter) -> None:
    """Without compiled code the searches of `--engine asp` go on, so the verdict stays true."""
    reporter.doing("loading the search kernel")
    try:
        import_module("pysolve.jit")
    except (ImportError, OSError, RuntimeError, SystemError) as error:
        cause = f"the compiled kernel cannot be loaded ({str(error).strip().splitlines()[0]})"
        reporter.warn(f"{cause}; going on without it", topic="kernel")
        raise NoShortcut(cause) from None
