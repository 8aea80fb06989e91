"""Pouring puzzles from text in any usual form."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeVar

from pysolve.model.errors import InputError
from pysolve.model.puzzle import Puzzle
from pysolve.puzzles.pour.loose_text import JUG_KEYS, JugEntry, read_jug_lines
from pysolve.puzzles.reading.labels import role_of
from pysolve.puzzles.reading.lines import Line
from pysolve.puzzles.reading.reader import Reader
from pysolve.puzzles.reading.records import Columns, Record, Value, as_text

P = TypeVar("P", bound=Puzzle)

_DECIMAL_COMMA = re.compile(r"(?<![0-9,.])([0-9]+),([0-9]+)(?![0-9,.])")
_ONE_DECIMAL = re.compile(r"[0-9]+,[0-9]+(?: ?[A-Za-z]+)?")


class JugReader(Reader[JugEntry, P]):
    """`start` and `goal` are for the puzzles that give none of their own."""

    keys = JUG_KEYS
    entry_type = JugEntry
    missing = "no key or column gives the capacities: name them as in `name,capacities,goal`"

    def __init__(
        self, make: Callable[[str, str | None, str | None], P], start: str | None, goal: str | None
    ) -> None:
        self._make, self._start, self._goal = make, start, goal

    def is_header(self, headings: Sequence[str], separator: str) -> bool:
        roles = [role for heading in headings if (role := role_of(heading, self.keys))]
        is_terse = not any(" " in heading for heading in headings)  # unlike `Jugs, week three`
        has_amounts = not {"capacities", "goal"}.isdisjoint(roles)
        return separator != " " and has_amounts and (len(roles) > 1 or is_terse)

    def from_lines(self, lines: Iterator[Line]) -> Iterator[JugEntry]:
        return read_jug_lines(lines)

    def loose_entries(self, lines: Iterator[Line]) -> Iterator[tuple[JugEntry, None]]:
        """A goal is part of its entry here."""
        return ((entry, None) for entry in self.from_lines(lines))

    def from_values(self, values: Mapping[str, Value], record: Record) -> tuple[JugEntry, None]:
        parts = {role: values[role] for role in ("capacities", "start", "goal") if role in values}
        parts = _without_spare_columns(parts)
        if record.separator:
            parts = _with_decimal_points(parts, record.separator)
        return JugEntry([record.line], {role: as_text(part) for role, part in parts.items()}), None

    def puzzle(self, start: JugEntry, goal: JugEntry | None) -> P:
        part = start.parts.get
        return self._make(
            part("capacities", ""), part("start", self._start), part("goal", self._goal)
        )


def _without_spare_columns(parts: dict[str, Value]) -> dict[str, Value]:
    """A table has columns for its largest puzzle, and the others leave the last of them empty."""
    capacities = parts["capacities"]
    if not isinstance(capacities, Columns):
        return parts
    count = max((number for number, size in enumerate(capacities, 1) if size), default=0)
    kept: dict[str, Value] = {}
    for role, part in parts.items():
        if not isinstance(part, Columns):
            kept[role] = part
        elif any(part) or role == "capacities":
            kept[role] = part if any(part[count:]) else Columns(part[:count])
    return kept


def _with_decimal_points(parts: dict[str, Value], separator: str) -> dict[str, Value]:
    """Where spreadsheets write `2,5` for two and a half, they put `;` or a tab between cells.

    If the capacities are a list such as `3,5`, then commas separate amounts in the whole row.
    """
    capacities, goal = parts["capacities"], parts.get("goal")
    if isinstance(capacities, Columns):
        sizes = [str(size) for size in capacities]
    else:
        sizes = re.findall(r"[0-9]\S*", str(capacities))
        if separator not in ";\t" or len(sizes) < 2 or re.search(r",\s|,\S*,", str(capacities)):
            return parts
    has_decimals = any("," in size for size in sizes)
    pointed = {role: _pointed(part) for role, part in parts.items()}
    if isinstance(goal, str) and _ONE_DECIMAL.fullmatch(goal):
        if len(sizes) != 2 or has_decimals:
            pointed["goal"] = goal.replace(",", ".")
        elif separator in ";\t":
            raise InputError(
                f"the goal {goal} may be one amount or one for each jug: "
                f"write {goal.replace(',', '.')} or {goal.replace(',', ' ')}"
            )
    return pointed


def _pointed(part: Value) -> Value:
    """A comma is a decimal one in a cell that holds one amount, and in a list with spaces."""
    if isinstance(part, Columns):
        return [cell and _DECIMAL_COMMA.sub(r"\1.\2", str(cell)) for cell in part]
    is_spaced = re.search(r"[^\s,]\s+[0-9_]|(?i:total|sum)", str(part)) and ", " not in str(part)
    return _DECIMAL_COMMA.sub(r"\1.\2", str(part)) if is_spaced else part
