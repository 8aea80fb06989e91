"""Water sort levels from text in any usual form."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from pysolve.model.errors import InputError
from pysolve.puzzles.reading.entries import blaming_goal
from pysolve.puzzles.reading.labels import is_heading, is_numbered, marks_goal, role_of
from pysolve.puzzles.reading.lines import Line
from pysolve.puzzles.reading.objects import holds_nested_lists
from pysolve.puzzles.reading.reader import Reader
from pysolve.puzzles.reading.records import Columns, Record, Value, as_text
from pysolve.puzzles.reading.sources import RowError, Source, quote
from pysolve.puzzles.tubes.contents import AIR, Tube, fill_tubes, is_air
from pysolve.puzzles.tubes.goals import ANY_ORDER, check_goal, is_sorted
from pysolve.puzzles.tubes.instance import TubesInstance
from pysolve.puzzles.tubes.levels import TUBE_KEYS, Level, check_count, tubes_on_one_line
from pysolve.puzzles.tubes.loose_text import read_tube_lines
from pysolve.puzzles.tubes.units import as_height, as_units

P = TypeVar("P", bound=TubesInstance)

_FILLERS = "eExX*"
"""What programs write in an empty place."""
_ONE_LIST = r"(?:\s++|(?:```|//|#|%).*+)*+\[[^\[\]]*+\](?:[\s,;]++|(?:```|//|#|%).*+)*+"
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


class TubeReader(Reader[Level, P]):
    """`height` and `top_first` are for the levels that do not say."""

    keys = TUBE_KEYS
    entry_type = Level
    missing = 'expected a list of tubes, or an object with the key "tubes"'
    marks = r"(?<=\S).|#[0-9a-fA-F]{6}\b"
    """`#rrggbb` is a colour."""

    def __init__(self, kind: type[P], height: object, top_first: bool) -> None:
        self._kind, self._height, self._top_first = kind, as_height(height), top_first

    def holds_json(self, source: Source) -> bool:
        """Lines such as `[red, blue]` are single tubes, and are left to the reader of lines."""
        if not re.search(r"[\[({]", source.text):
            return False
        is_one_list = re.fullmatch(_ONE_LIST, source.text)
        return bool(is_one_list) or holds_nested_lists(source) or super().holds_json(source)

    def is_header(self, headings: Sequence[str], separator: str) -> bool:
        roles = [role_of(heading, self.keys) for heading in headings]
        tubes = [h for h, role in zip(headings, roles, strict=True) if role == "start"]
        has_a_column_each = len(tubes) > 1 and all(map(is_numbered, tubes))
        # Under `tube,level 1,level 2`, a row is one tube and not a whole level.
        has_one_column = len(tubes) == 1 and tubes[0].lower() not in ("tube", "bottle", "vial")
        others = {"name", "goal", "height"}.intersection(roles)
        return separator != " " and (has_a_column_each or (has_one_column and bool(others)))

    def from_lines(self, lines: Iterator[Line]) -> Iterator[Level]:
        for level in read_tube_lines(lines, lambda level: self._if_valid(level) is not None):
            if marks_goal(level.label) and not is_heading(level.label):
                found = self._if_valid(level)
                # Above a level that is still to be sorted, `Final round` is only a name.
                if not (found and is_sorted(*found)):
                    level.name, level.label = level.label, ""
            yield level

    def from_values(
        self, values: Mapping[str, Value], record: Record
    ) -> tuple[Level, Level | None]:
        start, goal = _level_in(values["start"]), None
        start.height, start.top_first = values.get("height", start.height), values.get("top first")
        if as_text(values.get("count")).isdecimal():
            start.count = int(as_text(values["count"])[:9])
        if self.keys.is_bare_puzzle(values.get("goal")):
            goal = _level_in(values["goal"])
            goal.height, goal.top_first = start.height, start.top_first
        return start, goal

    def puzzle(self, start: Level, goal: Level | None) -> P:
        tubes, height = self._filled(start)
        if start.is_often_top_first and start.top_first is None and not self._top_first:
            start.notes.append("the tubes are read bottom first; if they are not, add --top-first")
        if goal:
            with blaming_goal():
                check_goal(tubes, self._filled(goal)[0], height)
            start.notes.append(ANY_ORDER)
        return self._kind.of_checked(tubes=tubes, height=height)

    def _filled(self, level: Level) -> tuple[tuple[Tube, ...], int]:
        if level.fault:
            raise InputError(level.fault)
        check_count(level)
        rows = as_units(level.tubes)
        if filler := _filler_of(rows):
            rows = [[AIR if unit == filler else unit for unit in row] for row in rows]
            note = f"{filler} is read as an empty place, since the level has no other room"
            level.notes[:] = dict.fromkeys([*level.notes, note])
        height = as_height(level.height) or self._height
        if level.is_open_ended and not _has_room(rows, height):
            raise RowError(
                "every tube is full; a blank line or a last separator is no tube, "
                "so write - for an empty tube",
                len(rows),
            )
        top_first = self._top_first if level.top_first is None else _as_flag(level.top_first)
        return fill_tubes(rows, height, top_first)

    def _if_valid(self, level: Level) -> tuple[tuple[Tube, ...], int] | None:
        try:
            return self._filled(level)
        except InputError:
            return None


def _level_in(value: Value) -> Level:
    if isinstance(value, Columns):
        return Level([1], _tubes_in_columns(value))
    if isinstance(value, list):
        if not TUBE_KEYS.is_bare_puzzle(value):
            raise InputError("each tube must be text without slashes, or a list of its colours")
        return Level([1], value)
    return tubes_on_one_line(as_text(value))


def _tubes_in_columns(cells: Sequence[Value]) -> list[Value]:
    """Empty cells at the end are spare columns, if the row writes its empty tubes otherwise."""
    tubes = list(cells)
    while tubes and tubes[-1] is None:
        tubes.pop()
    has_empty_tube = any(isinstance(tube, str) and is_air(tube) for tube in tubes)
    if None in tubes or (len(tubes) < len(cells) and not has_empty_tube):
        raise InputError("an empty cell may be an empty tube or none; write . for an empty tube")
    if max(map(len, as_units(tubes)), default=0) < 2:
        raise InputError("a column must hold a whole tube; or write one tube a line, bottom first")
    return tubes


def _has_room(rows: Sequence[Sequence[str]], height: int | None) -> bool:
    lengths = {*map(len, rows), height or len(rows[0])}
    return len(lengths) > 1 or any(is_air(u) or u in ("0", "-1") for row in rows for u in row)


def _filler_of(rows: Sequence[list[str]]) -> str | None:
    """A letter such as `e` is air where it only pads the tubes, and no move could be made else."""
    for filler in _FILLERS:
        if any(filler in row for row in rows) and not _has_room(
            [row for row in rows if row != [filler]] or rows, None
        ):
            padding = [[unit == filler for unit in row] for row in rows]
            if any(all(row == sorted(row, reverse=r) for row in padding) for r in (False, True)):
                return filler
    return None


def _as_flag(value: object) -> bool:
    if (flag := _FLAGS.get(str(value).lower())) is None:
        raise InputError(f'"top_first" must be true or false, not {quote(value)}')
    return flag
