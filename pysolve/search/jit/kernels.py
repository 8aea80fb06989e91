"""The decorator for compiled code, and the calls into it.

A kernel is a function at the top of its module. It takes integers, contiguous arrays and named
tuples of those. It allocates nothing, raises nothing, and returns an integer or None. It runs
without the GIL.
"""

import threading
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import numpy as np
from _cffi_backend import FFI

from pysolve.search.jit.language import (
    ROW_WORDS,
    Array,
    and_rows,
    helper,
    inlined,
    lowest_bit,
    prefetch,
)
from pysolve.search.jit.loading import loading

__all__ = [
    "ROW_WORDS",
    "Array",
    "and_rows",
    "helper",
    "inlined",
    "kernel",
    "lowest_bit",
    "prefetch",
]

P = ParamSpec("P")
R = TypeVar("R", int, None)

KERNELS: dict[Callable[..., Any], dict[tuple[object, ...], Any]] = {}
"""Each with its loaded code, for each kind of arguments."""
_ffi = FFI()  # Unlike `cffi.FFI`, it needs no C parser.
_lock = threading.Lock()


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    versions = KERNELS.setdefault(function, {})

    @wraps(function)
    def call(*arguments: P.args, **_: P.kwargs) -> R:
        kinds: list[object] = []
        numbers: list[int] = []
        _flatten(arguments, kinds, numbers)
        if (key := tuple(kinds)) not in versions:
            with _lock, loading():
                versions[key] = versions.get(key) or _load(function, arguments)
        result: R = versions[key](numbers)
        return result

    return call


def _flatten(values: Iterable[Any], kinds: list[object], numbers: list[int]) -> None:
    """An array travels as its address and its shape."""
    for value in values:
        if isinstance(value, np.ndarray):
            kinds += value.dtype, value.ndim
            numbers += int(_ffi.cast("intptr_t", _ffi.from_buffer(value))), *value.shape
        elif isinstance(value, tuple):
            kinds += type(value), len(value)
            _flatten(value, kinds, numbers)
        else:
            kinds.append(int)
            numbers.append(int(value))


def _load(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    from pysolve.search.jit import linking, naming, store

    name, level = naming.name_of(function, arguments), linking.best_level()
    code = store.read(name, level)
    if code is None:
        from pysolve.search.jit.compiler import compile_apart

        name, codes = compile_apart(function, arguments)
        code = codes[level]
    return _ffi.cast("int64_t(*)(int64_t*)", linking.link(name, code))
