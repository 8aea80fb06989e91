"""The decorators for compiled code, and the calls into it.

A kernel takes integers, contiguous arrays and named tuples of those. It allocates nothing, raises
nothing, and returns an integer or None. It runs without the GIL.
"""

import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, ParamSpec, SupportsIndex, TypeVar

import llvmlite
import llvmlite.binding as llvm
import numpy as np
from _cffi_backend import FFI
from numpy.typing import NDArray

from pysolve.model import stored
from pysolve.model.reporter import COMPILING_A_KERNEL, muted_reporter
from pysolve.search.jit.loading import loading

P = ParamSpec("P")
R = TypeVar("R", int, None)
F = TypeVar("F", bound=Callable[..., Any])

Array = NDArray[Any]
ROW_WORDS = 16

HELPERS: dict[Callable[..., Any], bool] = {}
"""Each with whether it is to be inlined."""
reporter = muted_reporter()
"""Hears when a kernel is compiled, which takes some seconds."""
_ffi = FFI()  # Unlike `cffi.FFI`, it needs no C parser.
_lock = threading.Lock()
_versions: dict[Callable[..., Any], dict[tuple[object, ...], Any]] = {}
"""The loaded code of each kernel, for each kind of arguments."""


def helper(function: F) -> F:
    """Marks a function that kernels call."""
    HELPERS[function] = False
    return function


def inlined(function: F) -> F:
    """Marks a helper in an innermost loop. Numba can lose stores around a nested function."""
    HELPERS[function] = True
    return function


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    versions = _versions.setdefault(function, {})

    def call(*arguments: P.args, **_: P.kwargs) -> R:
        kinds: list[object] = []
        numbers: list[int] = []
        _flatten(arguments, kinds, numbers)
        if (key := tuple(kinds)) not in versions:
            with _lock, loading():
                versions[key] = versions.get(key) or _load(function, arguments, key)
        result: R = versions[key](numbers)
        return result

    return call


# Three operations that `building` replaces by single machine instructions.


def lowest_bit(bits: int) -> int:
    """The position of the lowest bit that is set."""
    return (bits & -bits).bit_length() - 1


def prefetch(array: Array, index: SupportsIndex) -> None:
    """Begin to fetch `array[index]` from memory, without waiting for it."""


def and_rows(rows: Array, first: int, second: int, target: int) -> None:
    """The inputs are wires: twice the number of a row of `ROW_WORDS`, plus 1 if it is negated."""
    rows[target] = (rows[first >> 1] ^ -(first & 1)) & (rows[second >> 1] ^ -(second & 1))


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
        {__name__, function.__module__, *(each.__module__ for each in _called(function))}
    )
    files = [str(sys.modules[name].__file__) for name in sources]
    files.append(os.path.join(os.path.dirname(__file__), "building.py"))
    key = function.__name__, kinds, list(map(stored.digest_of_file, files)), _platform()
    name = f"{function.__name__}_{stored.digest(key)}"
    code = next(filter(None, map(stored.read_checked, _places(name))), None)
    if code is None:
        with reporter.meanwhile(COMPILING_A_KERNEL):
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
