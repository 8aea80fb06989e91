"""Compilation with Numba, and the few machine instructions that Numba has no words for."""

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, cast

import numba
from llvmlite import ir
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic
from numpy.typing import NDArray

P = ParamSpec("P")
R = TypeVar("R")

Array = NDArray[Any]
ROW_WORDS = 16

# Without the GIL, other threads can run, such as the one that notices a vanished parent process.
# Kernels allocate nothing, so they can do without Numba's reference counting.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False}

lowest_bit: Any = trailing_zeros


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """A compiled function for Python to call. It survives an unwritable or damaged code cache."""
    fresh: Any = numba.njit(function, **_OPTIONS)
    try:
        compiled: Any = numba.njit(function, cache=True, **_OPTIONS)
    except RuntimeError:
        compiled = fresh

    def call(*arguments: P.args, **_: P.kwargs) -> R:
        nonlocal compiled
        try:
            result: R = compiled(*arguments)
        except Exception:
            # The kernels raise nothing themselves, so this came from loading or saving one.
            if compiled is fresh:
                raise
            compiled = fresh
            result = compiled(*arguments)
        return result

    return call


def helper(function: Callable[P, R]) -> Callable[P, R]:
    """A compiled function for kernels to call."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, **_OPTIONS}
    return cast(Callable[P, R], numba.njit(function, **options))


def _and_rows(_: Any, rows: Any, first: Any, second: Any, target: Any) -> Any:
    """`rows[target] = first & second`, for two wires: twice a row's number, plus 1 if negated."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        word = ir.IntType(64)
        row = ir.VectorType(word, ROW_WORDS)
        data = context.make_array(rows)(context, builder, arguments[0]).data
        base = builder.bitcast(data, row.as_pointer())

        def read(wire: Any) -> Any:
            value = builder.load(builder.gep(base, [builder.lshr(wire, word(1))]), align=8)
            sign = builder.insert_element(
                row(None), builder.neg(builder.and_(wire, word(1))), word(0)
            )
            every_word = ir.VectorType(ir.IntType(32), ROW_WORDS)(None)
            return builder.xor(value, builder.shuffle_vector(sign, sign, every_word))

        result = builder.and_(read(arguments[1]), read(arguments[2]))
        builder.store(result, builder.gep(base, [arguments[3]]), align=8)

    return numba.void(rows, numba.int64, numba.int64, numba.int64), emit


def _prefetch(_: Any, array: Any, index: Any) -> Any:
    """Begin to fetch `array[index]` from memory, without waiting for it."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        pointer, number = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [pointer, number, number, number])
        fetch = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
        address = builder.bitcast(builder.gep(data, [arguments[1]]), pointer)
        builder.call(fetch, [address, number(0), number(3), number(1)])

    return numba.void(array, numba.int64), emit


and_rows: Any = intrinsic(_and_rows)
prefetch: Any = intrinsic(_prefetch)
