"""clingo's operations on whole numbers, done on intervals and without its 32-bit limit."""

from collections.abc import Callable
from itertools import product
from operator import and_, or_, xor
from typing import NamedTuple

from pysolve.rules.asp.terms import Term
from pysolve.rules.literals import LARGEST

ENDLESS = 2**64
"""Stands for a bound that is not known."""

_BITWISE = {"&": and_, "?": or_, "^": xor}


class Interval(NamedTuple):
    """The whole numbers from `low` to `high`."""

    low: int
    high: int

    @property
    def size(self) -> int:
        """The greatest absolute value."""
        return max(-self.low, self.high)

    def hull(self, other: "Interval") -> "Interval":
        return Interval(min(self.low, other.low), max(self.high, other.high))

    def overlap(self, other: "Interval") -> "Interval | None":
        low, high = max(self.low, other.low), min(self.high, other.high)
        return Interval(low, high) if low <= high else None


ANY_NUMBER = Interval(-ENDLESS, ENDLESS)


def apply(operator: str, *operands: Interval) -> Interval:
    """An interval that holds every result. For single numbers it is exact."""
    low, high = _unary(operator, *operands) if len(operands) == 1 else _binary(operator, *operands)
    return Interval(max(min(low, ENDLESS), -ENDLESS), max(min(high, ENDLESS), -ENDLESS))


def _unary(operator: str, operand: Interval) -> tuple[int, int]:
    low, high = operand
    if operator == "|":
        return max(low, -high, 0), operand.size
    return (-high, -low) if operator == "-" else (~high, ~low)


def _binary(operator: str, left: Interval, right: Interval) -> tuple[int, int]:
    if operator == "+":
        return left.low + right.low, left.high + right.high
    if operator == "-":
        return left.low - right.high, left.high - right.low
    if operator == "*":
        corners = [a * b for a, b in product(left, right)]
        return min(corners), max(corners)
    if operator == "..":
        return left.low, max(left.low, right.high)
    if left.low == left.high and right.low == right.high:
        return (value := _exactly(operator, left.low, right.low)), value
    if operator == "\\":  # The remainder has the sign of the left side.
        most = min(left.size, max(right.size - 1, 0))
        return -most if left.low < 0 else 0, most if left.high > 0 else 0
    if operator == "/":
        most = left.size // max(right.low, -right.high, 1)
    elif operator == "**":
        most = _exactly("**", max(left.size, 1), max(right.high, 0))
    else:
        most = 1 << max(left.size, right.size).bit_length()
    is_natural = left.low >= 0 and (right.low >= 0 or operator == "**")
    return 0 if is_natural else -most, most


def _exactly(operator: str, left: int, right: int) -> int:
    if operator in _BITWISE:
        return int(_BITWISE[operator](left, right))
    if operator == "**":  # A huge exponent is cut to one that is still too large, and as odd.
        return 0 if right < 0 else int(left ** min(right, 64 + right % 2))
    if right == 0:
        return 0  # Undefined, so any number will do.
    quotient = abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)
    return quotient if operator == "/" else left - quotient * right


def interval_of(term: Term, of_leaf: Callable[[Term], Interval]) -> Interval:
    """`of_leaf` gives the interval of whatever is neither a number nor an operation."""
    if (number := term.number) is not None:
        return Interval(number, number)
    if term.kind != "operation":
        return of_leaf(term)
    return apply(term.operator, *(interval_of(inner, of_leaf) for inner in term.arguments))


def fits(term: Term, of_leaf: Callable[[Term], Interval]) -> bool:
    """Whether every operation in it stays within clingo's integers."""
    operations = (inner for inner in term.walk() if inner.kind == "operation")
    return all(interval_of(each, of_leaf).size <= LARGEST for each in operations)
