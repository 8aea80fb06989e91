"""Sliding boards in JSON or in the fields of a table. Every item of a list is a cell."""

from collections.abc import Iterable, Iterator
from itertools import chain

from pysolve.model.errors import InputError
from pysolve.puzzles.reading.records import Integer, Record, Value, as_text, stated_size
from pysolve.puzzles.reading.sources import Source
from pysolve.puzzles.reading.tables import TOO_MANY_FIELDS, find_records, has_board_column
from pysolve.puzzles.reading.tokens import split_rows, words
from pysolve.puzzles.slide.expected import Expected
from pysolve.puzzles.slide.grids import Grid, one_grid, spell_out
from pysolve.puzzles.slide.tiles import NAMED_GOALS


def read_structured(source: Source, expected: Expected) -> Iterator[Grid] | None:
    """Each board, with its goal if it has one. None for loose text."""
    records = find_records(source, has_board_column)
    first = next(records, None) if records else None
    # Under `name,board`, people also write the tiles between commas and without quotes.
    if not records or not first or first.fault == TOO_MANY_FIELDS:
        return None
    return _grids(chain([first], records), expected)


def _grids(records: Iterable[Record], expected: Expected) -> Iterator[Grid]:
    for record in records:
        try:
            parts = record.parts()
            if "start" not in parts:
                raise InputError('there is no "board", as in {"board": [[1, 2], [0, 3]]}')
            zero_is_tile = expected.blank is None and _sets_zero_apart(parts["start"])
            if zero_is_tile:
                parts |= {key: _emptied(parts[key]) for key in ("start", "goal") if key in parts}
            start = _grid(parts["start"], parts.get("goal"), expected)
            goal = _grid(parts["goal"], parts["start"], expected) if "goal" in parts else None
        except InputError as error:
            yield Grid([], [record.line], fault=str(error))
            continue
        start.numbers, start.zero_is_tile = stated_size(parts), zero_is_tile
        start.lines, start.label, start.notes = [record.line], record.name(), record.notes()
        start.goal = goal
        if goal:
            goal.lines = [record.line]
        yield start


def _sets_zero_apart(board: Value) -> bool:
    """Whether the number 0 stands beside the text "0", which is then a tile."""
    items = board if isinstance(board, list) else []
    rows = [item if isinstance(item, list) else [item] for item in items]
    return {type(cell) for cell in chain(*rows) if cell == "0"} == {Integer, str}


def _emptied(value: Value) -> Value:
    """With an empty cell for each number 0."""
    if isinstance(value, list):
        return list(map(_emptied, value))
    return None if isinstance(value, Integer) and value == "0" else value


def _grid(value: Value, other: Value, expected: Expected) -> Grid:
    """`other` is the record's other board. A word that stands in both is a tile."""
    text = as_text(value)
    if text.lower() in NAMED_GOALS:
        return Grid([[text]], [1])
    shared = set(words(text.casefold())) & set(words(as_text(other or "").casefold()))
    if len(words(text)) > text.count("/") + 1:  # or else they are tiles run together
        expected = expected._replace(words=expected.words | set(filter(expected.is_word, shared)))
    if not isinstance(value, list):
        return one_grid(Source(text), expected)
    if value and all(isinstance(row, list) for row in value):
        rows = [[_cell(cell) for cell in row] for row in value if isinstance(row, list)]
        return Grid(rows, [1], flat=len(rows) == 1, nested=True)
    cells = [_cell(item) for item in value]
    if any(len(words(cell)) > 1 for cell in cells):  # each item is a row, such as "4 1 3"
        return Grid([row for cell in cells for _, row in split_rows(cell)], [1])
    rows = spell_out([cells], expected)
    return Grid(rows, [1], flat=len(rows) == 1)


def _cell(value: Value) -> str:
    if value is not None and not isinstance(value, str):
        raise InputError("a board is a list of rows or of tiles, and a tile is a number or text")
    return (value or "").strip()
