"""Block puzzles from text in any usual form, each with its goal."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, islice
from typing import TypeVar

from pysolve.model.errors import InputError
from pysolve.puzzles.blocks.cars import describes_car, park_cars
from pysolve.puzzles.blocks.entries import (
    BlockEntry,
    goal_in_own_marks,
    in_own_marks,
    is_rush_hour_line,
)
from pysolve.puzzles.blocks.goals import Goal, is_short_goal, read_short_goal
from pysolve.puzzles.blocks.instance import BlocksInstance
from pysolve.puzzles.blocks.loose_text import read_drawings
from pysolve.puzzles.blocks.pieces import A_BOARD, EMPTY, as_rows, check_board, check_goal
from pysolve.puzzles.reading.entries import blaming_goal
from pysolve.puzzles.reading.labels import BOARD_KEYS
from pysolve.puzzles.reading.limits import MAX_SIDE
from pysolve.puzzles.reading.lines import Line, read_lines
from pysolve.puzzles.reading.reader import Reader
from pysolve.puzzles.reading.records import Record, Value, as_text, stated_size
from pysolve.puzzles.reading.sources import RowError, Source, quote
from pysolve.puzzles.reading.tokens import read_size

P = TypeVar("P", bound=BlocksInstance)
Size = tuple[int, int]
_Pair = tuple[BlockEntry, BlockEntry | None]

_MOST_CARS = MAX_SIDE**2 + 1
"""So many cannot fit on any board, so there is no need to read more."""


class BlocksReader(Reader[BlockEntry, P]):
    """Reads boards under the options `--goal` and `--size`."""

    keys = BOARD_KEYS
    entry_type = BlockEntry
    missing = 'there is no "board", as in {"board": ["AAB", "C.B", "C.."]}'
    marks = r"#|(?<=\S)."
    """`#` is a wall, and any other mark may be a piece."""

    def __init__(self, kind: type[P], goal: Source | None, size: object) -> None:
        self._kind, self._size = kind, None if size is None else read_size(size)
        self._goal = goal and self.read_goal(goal)
        self.wants_goal = goal is None

    def read_goal(self, source: Source) -> BlockEntry:
        """The goal that `--goal` gives."""
        if is_short_goal(source.text):
            return BlockEntry([1], short_goal=source.text)
        if re.fullmatch(r"\S:[\w,]*", source.text):
            raise InputError(
                "a short goal is an edge (X:left, right, top or bottom) or a cell (A:4,2)"
            )
        if self.holds_records(source):
            entries = [goal or start for start, goal in islice(self.entries(source), 2)]
        else:
            entries = list(islice(self.from_lines(read_lines(source, self.marks)), 2))
        if len(entries) != 1:
            count = "several" if entries else "none"
            raise source.error(1, f"the goal must be one board, not {count}")
        return entries[0]

    def is_header(self, headings: Sequence[str], separator: str) -> bool:
        return describes_car(headings) or super().is_header(headings, separator)

    def from_lines(self, lines: Iterator[Line]) -> Iterator[BlockEntry]:
        return read_drawings(lines)

    def from_records(self, records: Iterable[Record]) -> Iterator[_Pair]:
        """A record is a whole puzzle, or one car of a table."""
        is_table = False

        def is_car(record: Record) -> bool:
            # An unreadable row among cars spoils their board, which must not be solved without it.
            nonlocal is_table
            is_table = is_table or describes_car(list(record.fields))
            return is_table

        for are_cars, group in groupby(records, key=is_car):
            if are_cars:
                yield park_cars(list(islice(group, _MOST_CARS)), self._size), None
            else:
                yield from super().from_records(group)

    def from_values(self, values: Mapping[str, Value], record: Record) -> _Pair:
        numbers = stated_size(values)
        size = (numbers[0], numbers[-1]) if numbers else self._size
        start = _from_value(values["start"], record.line, size)
        return start, _from_value(values["goal"], record.line, size) if "goal" in values else None

    def puzzle(self, start: BlockEntry, goal: BlockEntry | None) -> P:
        if in_own_marks(start).fault:
            raise InputError(start.fault)
        board, wanted = as_rows(start.rows, "board"), Goal()
        check_board(board)
        if self._size not in (None, (len(board), len(board[0]))):
            raise InputError(f"--size does not match the {len(board)}x{len(board[0])} board")
        if self._goal:
            wanted = goal_for(board, self._goal)
        elif goal:
            with blaming_goal():
                wanted = goal_for(board, goal)
        puzzle = self._kind.of_checked(
            board=board, goal=wanted.rows, edges=wanted.edges, _rush_hour=start.rush_hour
        )
        return puzzle.under(puzzle.implied_variants())


def goal_for(board: Sequence[str], entry: BlockEntry) -> Goal:
    """A written goal, checked against its board."""
    if entry.short_goal:
        return read_short_goal(entry.short_goal, board)
    try:
        if entry.fault:
            raise RowError(entry.fault)
        rows = as_rows(goal_in_own_marks(entry.rows, board), "board")
    except RowError as error:
        raise RowError(f"in the goal, {error}", error.row) from None
    check_goal(board, rows)
    return Goal(rows)


def _from_value(value: Value, line: int, size: Size | None) -> BlockEntry:
    """A board as text, as a list of rows, or as a list of cars."""
    if not isinstance(value, list):
        text = as_text(value)
        if is_short_goal(text):
            return BlockEntry([line], short_goal=text)
        value = [row for row in str(value).replace("\n", "/").split("/") if row]
        if len(value) == 1 and EMPTY in text and len(text.split()[0]) > 1:
            value = [*text.split()]
    if value and all(isinstance(item, dict) for item in value):
        cars = [Record(line, item) for item in value[:_MOST_CARS] if isinstance(item, dict)]
        return park_cars(cars, size)
    rows = [_row(item) for item in value]
    if re.search("[.0]", "".join(rows)):  # Spaces are not the empty cells, so they only separate.
        rows = [re.sub("[ ,|]", "", row) for row in rows]
    if is_rush_hour_line("".join(rows)) and all(len(row) == 1 for row in rows):
        rows = ["".join(rows)]
    return BlockEntry([line], rows)


def _row(value: Value) -> str:
    if isinstance(value, str):
        return value
    cells = value if isinstance(value, list) else [value]
    if not all(cell is None or (isinstance(cell, str) and len(cell) <= 1) for cell in cells):
        raise InputError(f"{quote(as_text(value))} is no row of single characters; {A_BOARD}")
    return "".join(str(cell or EMPTY) for cell in cells).replace(" ", EMPTY)
