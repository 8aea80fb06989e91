"""Numba compilation that survives an unwritable or damaged cache of compiled code."""

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

import numba
from numba.cpython.unsafe.numbers import trailing_zeros

P = ParamSpec("P")
R = TypeVar("R")

lowest_bit: Any = trailing_zeros


def compiled(allocates: bool) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """A kernel that allocates no arrays can skip Numba's reference counting."""
    # Without the GIL, the thread that notices a vanished parent process can still run.
    options: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": allocates}

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        fresh: Any = numba.njit(function, **options)
        try:
            kernel: Any = numba.njit(function, cache=True, **options)
        except RuntimeError:
            kernel = fresh

        def call(*arguments: P.args, **_: P.kwargs) -> R:
            nonlocal kernel
            try:
                result: R = kernel(*arguments)
            except Exception:
                # The kernels raise nothing themselves, so this came from loading or saving one.
                if kernel is fresh:
                    raise
                kernel = fresh
                result = kernel(*arguments)
            return result

        return call

    return decorate
