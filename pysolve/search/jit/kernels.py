"""The decorators for compiled code, and the calls into it.

A kernel takes integers, contiguous arrays and named tuples of those. It allocates nothing, raises
nothing, and returns an integer or None. It runs without the GIL.
"""

import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, ParamSpec, TypeVar

import llvmlite
import llvmlite.binding as llvm
import numpy as np
from _cffi_backend import FFI

from pysolve.model import stored
from pysolve.model.reporter import COMPILING_A_KERNEL
from pysolve.search.jit import loading
from pysolve.search.jit.language import (
    HELPERS,
    ROW_WORDS,
    Array,
    and_rows,
    helper,
    inlined,
    lowest_bit,
    prefetch,
)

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

_ffi = FFI()  # Unlike `cffi.FFI`, it needs no C parser.
_lock = threading.Lock()
_versions: dict[Callable[..., Any], dict[tuple[object, ...], Any]] = {}
"""The loaded code of each kernel, for each kind of arguments."""


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    versions = _versions.setdefault(function, {})

    def call(*arguments: P.args, **_: P.kwargs) -> R:
        kinds: list[object] = []
        numbers: list[int] = []
        _flatten(arguments, kinds, numbers)
        if (key := tuple(kinds)) not in versions:
            with _lock, loading.loading():
                versions[key] = versions.get(key) or _load(function, arguments, key)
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
            kinds.append(getattr(value, "_fields", None))
            _flatten(value, kinds, numbers)
        else:
            kinds.append(None)
            numbers.append(int(value))


def _load(function: Callable[..., Any], arguments: tuple[Any, ...], kinds: object) -> Any:
    machine, engine = _machine()
    sources = sorted(
        {
            __name__,
            helper.__module__,
            function.__module__,
            *(each.__module__ for each in _called(function)),
        }
    )
    files = [str(sys.modules[name].__file__) for name in sources]
    files.append(os.path.join(os.path.dirname(__file__), "building.py"))
    key = function.__name__, kinds, list(map(stored.digest_of_file, files)), _platform()
    name = f"{function.__name__}_{stored.digest(key)}"
    code = next(filter(None, map(stored.read_checked, _places(name))), None)
    if code is None:
        with loading.reporter.meanwhile(COMPILING_A_KERNEL):
            from pysolve.search.jit.building import build

            code = build(function, arguments, name, machine)
        for path in _places(name):
            if stored.write_checked(path, memoryview(code)):
                break
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return _ffi.cast("int64_t(*)(int64_t*)", engine.get_function_address(name))


def _called(function: Callable[..., Any]) -> set[Callable[..., Any]]:
    """The helpers that a function calls, however indirectly."""
    named = (function.__globals__.get(name) for name in function.__code__.co_names)
    direct = {each for each in named if callable(each) and each in HELPERS}
    return direct.union(*map(_called, direct))


def _places(name: str) -> Iterator[str]:
    beside = os.path.join(os.path.dirname(__file__), "__pycache__")
    yield os.path.join(os.environ.get("NUMBA_CACHE_DIR") or beside, f"{name}.kernel")
    yield stored.user_folder("kernels", f"{name}.kernel")


@cache
def _platform() -> tuple[str, str, str]:
    return llvmlite.__version__, llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()


@cache
def _machine() -> tuple[Any, Any]:
    """What emits code for this processor, and what holds it in memory."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target, (_, processor, features) = (
        llvm.Target.from_triple(llvm.get_process_triple()),
        _platform(),
    )
    emitter = target.create_target_machine(processor, features, 3, jit=True)
    holder = target.create_target_machine(jit=True)
    return emitter, llvm.create_mcjit_compiler(llvm.parse_assembly(""), holder)
