"""Names a kernel's machine code by everything that goes into it, so that stale code is never run.

The versions of Python, Numba and LLVM are left out. Any of them gives code that does the same, and
a wheel's kernels must be found under other versions than those that built them.
"""

import inspect
import os
from collections.abc import Callable, Iterator
from enum import EnumType
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from pysolve.model import stored
from pysolve.search.jit.linking import TRIPLE

_TOOLS = ("building.py", "compiler.py", "kernels.py", "language.py", "linking.py")
"""How code is made and called."""


def name_of(function: Callable[..., Any], arguments: tuple[Any, ...]) -> str:
    tools = [stored.digest_of_file(os.path.join(os.path.dirname(__file__), n)) for n in _TOOLS]
    key = TRIPLE, tools, _kind(arguments), _content(function, set())
    return f"{function.__module__}.{function.__name__}.{stored.digest(key)}"


def _kind(argument: object) -> object:
    if isinstance(argument, np.ndarray):
        return argument.dtype.str, argument.ndim
    if isinstance(argument, tuple):
        return getattr(argument, "_fields", None), list(map(_kind, argument))
    return "integer"


def _content(value: object, seen: set[object]) -> object:
    """Numba builds in the value of each global name, whichever module it came from."""
    if isinstance(value, FunctionType) and not _is_numpy(value.__module__):
        if value in seen:
            return value.__name__
        seen.add(value)
        used = [(name, _content(each, seen)) for name, each in _globals_used(value)]
        source = stored.digest_of_file(inspect.getfile(value))
        return value.__name__, source, _content(value.__defaults__, seen), used
    if isinstance(value, np.ndarray | np.generic):
        return value.dtype.str, value.shape, value.tobytes()
    if isinstance(value, tuple):
        return getattr(value, "_fields", None), [_content(part, seen) for part in value]
    if isinstance(value, type) and issubclass(value, tuple):
        return getattr(value, "_fields", None), getattr(value, "_field_defaults", None)
    if isinstance(value, EnumType):
        return repr(value.__members__)
    return getattr(value, "__name__", None) or repr(value)


def _globals_used(function: FunctionType) -> Iterator[tuple[str, object]]:
    """Also those that it reaches through a module, as in `module.CONSTANT`."""
    names = sorted(_names_in(function.__code__))
    scopes, modules = [function.__globals__], set[ModuleType]()
    for scope in scopes:
        for name in filter(scope.__contains__, names):
            value = scope[name]
            if not isinstance(value, ModuleType):
                yield name, value
            elif value not in modules and not _is_numpy(value.__name__):
                modules.add(value)
                scopes.append(vars(value))


def _names_in(code: CodeType) -> set[str]:
    nested = (each for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*map(_names_in, nested))


def _is_numpy(module: str) -> bool:
    """Numba has its own version of NumPy's functions."""
    return module.partition(".")[0] == "numpy"
