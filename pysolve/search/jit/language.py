"""What compiled code may use beyond plain Python: helpers, and three machine instructions."""

from collections.abc import Callable
from typing import Any, SupportsIndex, TypeVar

from numpy.typing import NDArray

F = TypeVar("F", bound=Callable[..., Any])

Array = NDArray[Any]
ROW_WORDS = 16

HELPERS: dict[Callable[..., Any], bool] = {}
"""Each with whether it is to be inlined."""


def helper(function: F) -> F:
    """Marks a function that kernels call."""
    HELPERS[function] = False
    return function


def inlined(function: F) -> F:
    """Marks a helper in an innermost loop. Numba can lose stores around a nested function."""
    HELPERS[function] = True
    return function


# Three operations that `building` replaces by single machine instructions.


def lowest_bit(bits: int) -> int:
    """The position of the lowest bit that is set."""
    return (bits & -bits).bit_length() - 1


def prefetch(array: Array, index: SupportsIndex) -> None:
    """Begin to fetch `array[index]` from memory, without waiting for it."""


def and_rows(rows: Array, first: int, second: int, target: int) -> None:
    """The inputs are wires: twice the number of a row of `ROW_WORDS`, plus 1 if it is negated."""
    rows[target] = (rows[first >> 1] ^ -(first & 1)) & (rows[second >> 1] ^ -(second & 1))
