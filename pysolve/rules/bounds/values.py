"""Sets of ground terms, described loosely enough that a few of them cover every state."""

from dataclasses import dataclass

from pysolve.rules.asp.arithmetic import Interval
from pysolve.rules.asp.terms import Term
from pysolve.rules.literals import LARGEST

NUMBERS = Interval(-LARGEST, LARGEST)
"""Any other is an overflow, and so an error."""
NATURALS = Interval(0, LARGEST)
_DEEPEST = 6


@dataclass(frozen=True)
class Compound:
    """A name with its arguments. A constant or a string has none."""

    name: str
    arguments: "tuple[Value, ...]" = ()


@dataclass(frozen=True)
class Unknown:
    """One of these numbers, or any term that is no number."""

    numbers: Interval = NUMBERS


Value = int | Interval | Compound | Unknown
"""An `int` was copied from a fact, and may name something, as in `lamp(2)`. It is kept exact.
An `Interval` is an amount. Atoms that differ only in their amounts are merged."""


def value_of(ground: Term) -> Value:
    if (number := ground.number) is not None:
        return number
    name = ground.name if ground.arguments else ground.text
    return Compound(name, tuple(map(value_of, ground.arguments)))


def numbers_in(value: Value) -> Interval | None:
    if isinstance(value, int):
        return Interval(value, value)
    if isinstance(value, Compound):
        return None
    return value.numbers if isinstance(value, Unknown) else value


def is_exact(value: Value) -> bool:
    if isinstance(value, Compound):
        return all(map(is_exact, value.arguments))
    return isinstance(value, int)


def common(first: Value, second: Value) -> Value | None:
    """A value that covers the terms that are in both. None if there are no such terms."""
    if isinstance(first, Compound) and isinstance(second, Compound):
        if (first.name, len(first.arguments)) != (second.name, len(second.arguments)):
            return None
        shared = [
            each for each in map(common, first.arguments, second.arguments) if each is not None
        ]
        return Compound(first.name, tuple(shared)) if len(shared) == len(first.arguments) else None
    for one, other in (first, second), (second, first):
        if isinstance(one, Unknown) and isinstance(other, Compound | Unknown):
            return other
    mine, yours = numbers_in(first), numbers_in(second)
    overlap = mine and yours and mine.overlap(yours)
    if overlap is None:
        return None
    return next((exact for exact in (first, second) if isinstance(exact, int)), overlap)


def shortened(value: Value, depth: int = _DEEPEST) -> Value:
    """So that terms such as `s(s(s(...)))` come to an end."""
    if not isinstance(value, Compound) or not value.arguments:
        return value
    if depth == 0:
        return Unknown()
    return Compound(value.name, tuple(shortened(inner, depth - 1) for inner in value.arguments))


def shape_of(value: Value) -> object:
    """Equal for two values that differ only in their amounts."""
    if isinstance(value, Compound):
        return value.name, *map(shape_of, value.arguments)
    return value if isinstance(value, int) else type(value)


def widened(old: Value, new: Value, stops: list[int]) -> Value:
    """Covers two values of one shape. A bound that moves goes on to the next of the `stops`.

    Without that, the interval of a counter would grow by one for ever.
    """
    if isinstance(old, Compound) and isinstance(new, Compound):
        pairs = zip(old.arguments, new.arguments, strict=True)
        return Compound(old.name, tuple(widened(*pair, stops) for pair in pairs))
    before, now = numbers_in(old), numbers_in(new)
    if before is None or now is None or before.hull(now) == before:
        return old
    low = max(stop for stop in stops if stop <= now.low) if now.low < before.low else before.low
    high = min(s for s in stops if s >= now.high) if now.high > before.high else before.high
    return Unknown(Interval(low, high)) if isinstance(old, Unknown) else Interval(low, high)
