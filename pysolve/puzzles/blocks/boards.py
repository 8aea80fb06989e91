"""Block puzzles from text in any usual form, each with its goal."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice

from pysolve.model.errors import InputError
from pysolve.puzzles.blocks.cars import describes_car, park_cars
from pysolve.puzzles.blocks.entries import BlockEntry, goal_in_own_marks, is_rush_hour_line
from pysolve.puzzles.blocks.goals import Goal, is_short_goal, read_short_goal
from pysolve.puzzles.blocks.loose_text import read_drawings
from pysolve.puzzles.blocks.pieces import A_BOARD, EMPTY, as_rows, check_goal
from pysolve.puzzles.reading.labels import with_goals
from pysolve.puzzles.reading.limits import MAX_SIDE
from pysolve.puzzles.reading.records import Record, Value, as_text, stated_size
from pysolve.puzzles.reading.sources import RowError, Source, quote
from pysolve.puzzles.reading.tables import find_records, has_board_column

Size = tuple[int, int]

_MOST_CARS = MAX_SIDE**2 + 1
"""So many cannot fit on any board, so there is no need to read more."""


def read_boards(
    source: Source, size: Size | None, wants_goal: bool
) -> Iterator[tuple[BlockEntry, BlockEntry | None]]:
    """Each start, and its goal if the text gives one."""
    records = find_records(source, lambda keys: describes_car(keys) or has_board_column(keys))
    records = records or find_records(source, describes_car, separators=" ")
    if records is None:
        return with_goals(read_drawings(source), wants_goal)
    return _from_records(records, size)


def read_goal(source: Source) -> BlockEntry:
    """The goal that `--goal` gives."""
    if is_short_goal(source.text):
        return BlockEntry([], [1], short_goal=source.text)
    if re.fullmatch(r"\S:[\w,]*", source.text):
        raise InputError("a short goal is an edge (X:left, right, top or bottom) or a cell (A:4,2)")
    if records := find_records(source, has_board_column):
        entries = [goal or start for start, goal in islice(_from_records(records, None), 2)]
    else:
        entries = list(islice(read_drawings(source), 2))
    if len(entries) != 1:
        raise source.error(1, f"the goal must be one board, not {'several' if entries else 'none'}")
    return entries[0]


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


def _from_records(
    records: Iterable[Record], size: Size | None
) -> Iterator[tuple[BlockEntry, BlockEntry | None]]:
    """A record is a whole puzzle, or one car of a table."""
    is_table = False

    def is_car(record: Record) -> bool:
        # An unreadable row among cars spoils their board, which must not be solved without it.
        nonlocal is_table
        is_table = is_table or describes_car(list(record.fields))
        return is_table

    for are_cars, group in groupby(records, key=is_car):
        if are_cars:
            yield park_cars(list(islice(group, _MOST_CARS)), size), None
        else:
            yield from (_from_record(record, size) for record in group)


def _from_record(record: Record, size: Size | None) -> tuple[BlockEntry, BlockEntry | None]:
    try:
        parts = record.parts()
        if "start" not in parts:
            raise InputError('there is no "board", as in {"board": ["AAB", "C.B", "C.."]}')
        if numbers := stated_size(parts):
            size = numbers[0], numbers[-1]
        start = _from_value(parts["start"], record.line, size)
        goal = _from_value(parts["goal"], record.line, size) if "goal" in parts else None
    except InputError as error:
        return BlockEntry([], [record.line], fault=str(error)), None
    start.label = record.name()
    start.notes += record.notes()
    return start, goal


def _from_value(value: Value, line: int, size: Size | None) -> BlockEntry:
    """A board as text, as a list of rows, or as a list of cars."""
    if not isinstance(value, list):
        text = as_text(value)
        if is_short_goal(text):
            return BlockEntry([], [line], short_goal=text)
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
    return BlockEntry(rows, [line])


def _row(value: Value) -> str:
    if isinstance(value, str):
        return value
    cells = value if isinstance(value, list) else [value]
    if not all(cell is None or (isinstance(cell, str) and len(cell) <= 1) for cell in cells):
        raise InputError(f"{quote(as_text(value))} is no row of single characters; {A_BOARD}")
    return "".join(str(cell or EMPTY) for cell in cells).replace(" ", EMPTY)
