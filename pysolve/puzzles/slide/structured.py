"""Sliding boards in JSON or in the fields of a table. Every item of a list is a cell."""

from collections.abc import Mapping
from itertools import chain

from pysolve.model.errors import InputError
from pysolve.puzzles.reading.records import Integer, Value, as_text, stated_size
from pysolve.puzzles.reading.sources import Source
from pysolve.puzzles.reading.tokens import split_rows, words
from pysolve.puzzles.slide.expected import Expected
from pysolve.puzzles.slide.grids import Grid, one_grid, spell_out
from pysolve.puzzles.slide.tiles import NAMED_GOALS


def grids_in(values: Mapping[str, Value], expected: Expected) -> tuple[Grid, Grid | None]:
    """The board of a record, and its goal if it has one."""
    board, goal = values["start"], values.get("goal")
    zero_is_tile = expected.blank is None and _sets_zero_apart(board)
    if zero_is_tile:
        board, goal = _emptied(board), _emptied(goal)
    start = _grid(board, goal, expected)
    start.numbers, start.zero_is_tile = stated_size(values), zero_is_tile
    return start, None if goal is None else _grid(goal, board, expected)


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
        return Grid([1], [[text]])
    shared = set(words(text.casefold())) & set(words(as_text(other or "").casefold()))
    if len(words(text)) > text.count("/") + 1:  # or else they are tiles run together
        expected = expected._replace(words=expected.words | set(filter(expected.is_word, shared)))
    if not isinstance(value, list):
        return one_grid(Source(text), expected)
    if value and all(isinstance(row, list) for row in value):
        rows = [[_cell(cell) for cell in row] for row in value if isinstance(row, list)]
        return Grid([1], rows, flat=len(rows) == 1, nested=True)
    cells = [_cell(item) for item in value]
    if any(len(words(cell)) > 1 for cell in cells):  # each item is a row, such as "4 1 3"
        return Grid([1], [row for cell in cells for _, row in split_rows(cell)])
    rows = spell_out([cells], expected)
    return Grid([1], rows, flat=len(rows) == 1)


def _cell(value: Value) -> str:
    if value is not None and not isinstance(value, str):
        raise InputError("a board is a list of rows or of tiles, and a tile is a number or text")
    return (value or "").strip()
