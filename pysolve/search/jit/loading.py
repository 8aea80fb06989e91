"""Turns any failure to load compiled code into one error."""

from collections.abc import Iterator
from contextlib import contextmanager

from pysolve.model.errors import NoKernel
from pysolve.model.reporter import Reporter


@contextmanager
def loading() -> Iterator[None]:
    try:
        yield
    except (ImportError, OSError, RuntimeError, SystemError) as error:
        raise NoKernel(str(error).strip().partition("\n")[0]) from None


def load_kernels(reporter: Reporter) -> None:
    """Call this before importing a module that has kernels."""
    reporter.doing("loading the search kernel")
    with loading():
        import llvmlite.binding  # noqa: F401
        import numpy  # noqa: F401
