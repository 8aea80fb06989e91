"""The process that compiles missing kernels for a solver process.

It stands apart so that Numba's memory is not the solver's, and so that a kernel is still finished
and stored if the solver is stopped. It ends when it has no kernel in hand and the solver is gone.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any

import numpy as np

from pysolve.model.errors import NoKernel
from pysolve.model.reporter import off_the_clock
from pysolve.search.jit import linking, naming, store
from pysolve.search.jit.loading import loading

Compiled = tuple[str, dict[str, bytes]]
"""A kernel's name, and its code for each processor level."""

_BOOT = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
_NUMBA_SETTINGS = {
    # Numba only translates. Each level is then optimised for its own instructions.
    "NUMBA_CPU_NAME": next(iter(linking.LEVELS)),
    "NUMBA_CPU_FEATURES": "",
    "NUMBA_OPT": "0",
    "NUMBA_LOOP_VECTORIZE": "0",
    # These two could also be set in a file of the user's.
    "NUMBA_DISABLE_JIT": "0",
    "NUMBA_BOUNDSCHECK": "0",
}


def compile_apart(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Compiled:
    with off_the_clock("compiling a search kernel, which is needed only once"):
        process = _process()
        assert process.stdin and process.stdout
        request = function.__module__, function.__name__, _emptied(arguments)
        try:
            process.stdin.write(pickle.dumps(request))
            process.stdin.flush()
            answer: Compiled | Exception = pickle.load(process.stdout)
        except (OSError, EOFError):
            _process.cache_clear()
            raise NoKernel(f"its compiler ended with status {process.wait()}") from None
    if isinstance(answer, Exception):
        raise answer
    return answer


@cache
def _process() -> "subprocess.Popen[bytes]":
    """The user's settings for Numba are meant for other code, and would change or break ours."""
    others = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    cache_folder = {"NUMBA_CACHE_DIR": store.cache_folder() or ""}
    return subprocess.Popen(
        [sys.executable, "-P", "-c", _BOOT, *map(str, sys.path)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=others | _NUMBA_SETTINGS | cache_folder,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _emptied(argument: Any) -> Any:
    """An argument of the same type, with no data to send."""
    if isinstance(argument, np.ndarray):
        return np.empty([0] * argument.ndim, argument.dtype)
    if isinstance(argument, tuple):
        return getattr(argument, "_make", tuple)(map(_emptied, argument))
    return 0


def serve() -> None:
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a library prints is no answer.
    os.umask(0o022)  # A file that others may change would not be trusted.
    with suppress(EOFError, OSError):
        while True:
            answers.write(pickle.dumps(_answer(*pickle.load(sys.stdin.buffer))))
            answers.flush()


def _answer(module: str, function_name: str, arguments: tuple[Any, ...]) -> Compiled | Exception:
    try:
        with loading():
            from pysolve.search.jit.building import build
        function = getattr(import_module(module), function_name)
        function = getattr(function, "__wrapped__", function)
        # Named here, from the source that is compiled: the solver may have read an older one.
        name = naming.name_of(function, arguments)
        codes = build(function, arguments, name)
    except NoKernel as error:
        return error
    except Exception as error:  # Numba's own kinds would need Numba to be unpickled.
        return TypeError(f"{function_name} cannot be compiled: {error}")
    for level, code in codes.items():
        store.write(name, level, code)
    return name, codes
