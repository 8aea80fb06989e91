"""What the tubes of a level hold: from units as they were written to a checked level."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from pysolve.model.errors import InputError
from pysolve.model.words import counted, listed
from pysolve.puzzles.colours import named_colour
from pysolve.puzzles.reading.limits import MAX_JUGS, MAX_LABEL_CHARACTERS, MAX_SIDE
from pysolve.puzzles.reading.sources import RowError, quote

Tube = tuple[str, ...]
"""The colour of each unit, bottom first, without the air above them."""

AIR = "-"
_AIR_WORDS = {"air", "empty", "none", "null", "nil", "blank"}
_AIR_NUMBERS = ("0", "-1")


@lru_cache(maxsize=1000)
def is_air(unit: str) -> bool:
    return not unit.strip("-._ ") or unit.lower().strip("()") in _AIR_WORDS


def fill_tubes(
    written: Sequence[Sequence[str]], height: int | None, top_first: bool
) -> tuple[tuple[Tube, ...], int]:
    """The tubes and their height, which by default is that of the longest, air included."""
    if len(written) > MAX_JUGS:
        raise InputError(f"there are more tubes than the limit of {MAX_JUGS}")
    rows = [[_spelling(unit, index) for unit in row] for index, row in enumerate(written)]
    if top_first:
        rows = [row[::-1] for row in rows]
    longest = max(map(len, rows), default=0)
    if height in (None, longest):
        rows = _with_numbered_air(rows)
    tubes = tuple(_without_air(row, index, top_first) for index, row in enumerate(rows))
    if not any(tubes):
        raise InputError("no tube holds any colour")
    if height is not None:
        _check_fit(tubes, height)
    if (height or longest) > MAX_SIDE:
        raise InputError(f"the tubes are higher than the limit of {MAX_SIDE}")
    _check_amounts(tubes, height or longest, height_is_given=height is not None)
    return tubes, height or longest


@lru_cache(maxsize=10_000)
def _spelling(unit: str, index: int) -> str:
    """`Red` is `red`. Other labels keep their case, since `a` and `A` may be two colours."""
    if is_air(unit):
        return AIR
    if not unit.strip("?"):
        raise RowError(f"tube {index + 1} has a hidden unit, ?; every colour must be known", index)
    if len(unit) > MAX_LABEL_CHARACTERS or not unit.isprintable() or {"/", ","} & set(unit):
        raise RowError(f"tube {index + 1}: {quote(unit)} cannot be the name of a colour", index)
    return unit.lower() if named_colour(unit) else unit


def _with_numbered_air(rows: list[list[str]]) -> list[list[str]]:
    """Programs pad tubes with 0 or -1. That is air if the level would otherwise have none."""
    if len(set(map(len, rows))) == 1 and not any(AIR in row for row in rows):
        for number in reversed(_AIR_NUMBERS):
            if any(number in row for row in rows):
                return [[AIR if unit == number else unit for unit in row] for row in rows]
    return rows


def _without_air(row: list[str], index: int, top_first: bool) -> Tube:
    tube = tuple(unit for unit in row if unit != AIR)
    if AIR in row[: len(tube)]:
        advice = (
            "if tubes are written bottom first, leave out --top-first"
            if top_first
            else "if tubes are written top first, add --top-first"
        )
        raise RowError(f"tube {index + 1} has air under a colour; {advice}", index)
    return tube


def _check_fit(tubes: Sequence[Tube], height: int) -> None:
    for index, tube in enumerate(tubes):
        if len(tube) > height:
            units = counted(len(tube), "unit")
            raise RowError(f"tube {index + 1} has {units}, but the height is {height}", index)


def _check_amounts(tubes: Sequence[Tube], height: int, height_is_given: bool) -> None:
    """Each colour must fill whole tubes. One that cannot is nearly always a typing slip."""
    amounts = Counter(colour for tube in tubes for colour in tube)
    if all(amount % height == 0 for amount in amounts.values()):
        return
    usual, sharing = Counter(amounts.values()).most_common(1)[0]
    fullest = max(range(len(tubes)), key=lambda index: len(tubes[index]))
    size = height
    if not height_is_given and usual > 1 and 2 * sharing > len(amounts):
        if sharing == len(amounts) and usual >= len(tubes[fullest]):
            raise InputError(
                f"every colour has {usual} units, but the longest tube has {height} places; "
                f"if a tube holds {usual}, add --height {usual}"
            )
        # One unit too many in a tube must not make every other colour look wrong.
        if usual < height and sum(1 for tube in tubes if len(tube) > usual) == 1:
            size = usual
    odd = sorted((colour for colour in amounts if amounts[colour] % size), key=amounts.__getitem__)
    faults = [_amount_in_words(colour, amounts[colour], tubes) for colour in odd]
    if size != height:
        faults.append(f"tube {fullest + 1} has {len(tubes[fullest])} units")
    first = next((index for index, tube in enumerate(tubes) if odd and odd[0] in tube), fullest)
    raise RowError(f"{listed(faults, 6)}, but a full tube takes {size}", first)


def _amount_in_words(colour: str, amount: int, tubes: Sequence[Tube]) -> str:
    places = [number for number, tube in enumerate(tubes, 1) if colour in tube]
    noun = "tube" if len(places) == 1 else "tubes"
    return f"colour {colour} has {counted(amount, 'unit')} (in {noun} {listed(places)})"
