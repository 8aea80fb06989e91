"""The rows of one board, without what was written around them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from pysolve.puzzles.reading.entries import Entry
from pysolve.puzzles.reading.labels import marks_goal
from pysolve.puzzles.reading.limits import MAX_SIDE
from pysolve.puzzles.reading.lines import read_lines
from pysolve.puzzles.reading.sources import Source
from pysolve.puzzles.slide.expected import Expected, Size
from pysolve.puzzles.slide.rows import Row, RowScanner

Cells = list[list[str]]


@dataclass(slots=True)
class Grid(Entry):
    """One board as it was written, not yet checked."""

    rows: Cells = field(default_factory=list)
    flat: bool = False
    """A list of tiles, still to be given a shape."""
    nested: bool = False
    numbers: list[int] = field(default_factory=list)
    """From the lines above it: its size, its number or a count of puzzles."""
    zero_is_tile: bool = False
    row_names: list[str] = field(default_factory=list)
    """The words before its rows, which were taken for names and not for tiles."""
    size: Size | None = None
    """That of the last size line above it."""
    ordinal: int | None = None
    """Its place among the puzzles of its text, from 1. None if it is the first of several."""

    def cells(self) -> list[str]:
        return [cell for row in self.rows for cell in row]


def numbers_on(row: Row) -> list[int]:
    """The numbers of a row that could be a size line: `3`, `2 4` or `2x4`."""
    if row.shaped or len(row.cells) - row.cells.count("") > 3:
        return []
    if row.label and not marks_goal(row.label):
        return []
    text = " ".join(filter(None, row.cells)).lower()
    found = re.fullmatch(r"([0-9]{1,6})(?:\.0*)?(?:( ?[x\xd7] ?| )([1-9][0-9]{0,2}))?", text)
    if not found or (found[2] == " x " and found[1] != found[3]):  # a row with x as its blank
        return []
    return [int(number) for number in (found[1], found[3]) if number]


def is_narrow_size(row: Row, height: int) -> bool:
    """Whether a row may give the size of a board two tiles wide, whose rows look just like it."""
    return height > 1 and numbers_on(row) in ([height, 2], [2, height], [height])


def to_grid(rows: Sequence[Row], expected: Expected) -> Grid:
    """Read the rows as they stand; if that is no board, see whether a heading explains why."""
    heads = _count_size_lines(rows, expected)
    plain = _grid(rows, heads, expected)
    if len(rows) < 3 or rows[-1].shaped or rows[-1].nested or _is_board(plain, expected):
        return plain
    body = rows[heads:]
    trials = [_grid(rows, heads + 1, expected)] if is_narrow_size(body[0], len(body) - 1) else []
    # If the rows above the last are a board too, the first is no header.
    header = _is_counting([cell for cell in body[0].cells if cell]) and not expected.fits(
        [cell for row in body[:-1] for cell in row.cells]
    )
    for top in (0, 1)[: 1 + header]:
        cells = [row.cells for row in body[top:]]
        indexed = _is_counting([row[0] for row in cells])
        for left in (0, 1)[: 1 + indexed]:
            trimmed = _settle_empty_cells([row[left:] for row in cells], expected)
            lines = [row.line for row in body[top:]]
            trials.append(Grid(lines, trimmed, label=plain.label, numbers=plain.numbers))
    return next((trial for trial in trials if _is_board(trial, expected) and trial.rows[1:]), plain)


def one_grid(source: Source, expected: Expected) -> Grid:
    """All the rows of a text as one board."""
    scanned = RowScanner(expected).scan(read_lines(source, expected.marks))
    rows = list(islice((row for row in scanned if row.cells or row.fault), MAX_SIDE + 10))
    fault = next((row.fault for row in rows if row.fault), "" if rows else "the board is empty")
    return Grid([1], fault=fault) if fault else to_grid(rows, expected)


def flat_cells(row: Row, expected: Expected) -> list[str]:
    """The cells of a line that is a whole board."""
    rows = spell_out(_settle_empty_cells([row.cells], expected), expected)
    return [cell for cells in rows for cell in cells]


def _grid(rows: Sequence[Row], heads: int, expected: Expected) -> Grid:
    body = rows[heads:]
    cells = _settle_empty_cells([row.cells for row in body], expected)
    cells = spell_out(_fill_aligned_gap(body, cells, expected), expected)
    lines = [row.line for row in body]
    if len(cells) > len(lines):
        lines *= len(cells)
    flat = not body[0].shaped and len(cells) == 1
    if not (body[0].shaped or body[0].nested) and all(len(row) == 1 for row in cells):
        cells, lines, flat = [[row[0] for row in cells]], lines[:1], True
    numbers = [number for row in rows[:heads] for number in numbers_on(row)]
    grid = Grid(lines, cells, flat, body[0].nested, numbers, label=rows[0].label or body[0].label)
    if any(row.name for row in body[1:]):
        grid.row_names = [row.name for row in body if row.name]
    return grid


def _is_board(grid: Grid, expected: Expected) -> bool:
    return len(set(map(len, grid.rows))) == 1 and expected.fits(grid.cells())


def _count_size_lines(rows: Sequence[Row], expected: Expected) -> int:
    """How many rows at the top are numbers too short to be rows of this board."""
    last = [cell for cell in rows[-1].cells if cell]
    run_together = len(last) == 1 and len(last[0]) > 2
    width = len(last[0]) if run_together else max(len(row.cells) for row in rows[-2:])
    count = 0
    while count < min(3, len(rows) - 1) and (numbers := numbers_on(rows[count])):
        cells = [cell for cell in rows[count].cells if cell]
        if len(numbers) == 2 and len(cells) != 2:  # `3x3`, but `7x8` may be three tiles
            is_size = numbers[0] == numbers[1] or not (run_together and width == 3)
        elif run_together:
            is_size = len("".join(cells)) < width
        else:  # in `4,,3` the empty cell is the blank, and the row is as wide as the others
            holes = min(rows[count].cells.count(""), expected.allowance(""))
            is_size = len(cells) + holes < width
        if not is_size:
            break
        count += 1
    return count


def _is_counting(cells: Sequence[str]) -> bool:
    """Whether these could head the columns or rows of a table: 0 1 2, 1 2 3 or A B C."""
    if len(cells) > 1 and all(len(cell) == 1 and cell.isalpha() for cell in cells):
        return True
    return any(list(cells) == [str(n + i) for i in range(len(cells))] for n in (0, 1))


def _settle_empty_cells(rows: Cells, expected: Expected) -> Cells:
    """Keep the empty cells that are blanks, and drop those that are margins or padding."""
    if not any("" in row for row in rows):
        return rows
    written = sum(1 for row in rows for cell in row if cell and not expected.key(cell))
    if written >= expected.allowance(""):
        return [[cell for cell in row if cell] for row in rows]
    if expected.fits([cell for row in rows for cell in row]):
        return rows
    filled = [index for row in rows for index, cell in enumerate(row) if cell] or [0]
    trimmed = [row[min(filled) : max(filled) + 1] for row in rows]
    if len(rows) == 1 and "" not in trimmed[0] and min(filled) == 0:
        return [[*trimmed[0], ""]]
    return trimmed


def _fill_aligned_gap(rows: Sequence[Row], cells: Cells, expected: Expected) -> Cells:
    """Programs often print the blank as spaces, so that only the alignment shows where it is."""
    width = max(map(len, cells))
    short = [index for index, row in enumerate(cells) if len(row) != width]
    if len(short) != 1 or len(cells[short[0]]) != width - 1:
        return cells
    if not all(expected.key(cell) for row in cells for cell in row):
        return cells
    index = short[0]
    for edge in (re.Match.end, re.Match.start):
        places = [[edge(token) for token in re.finditer(r"[^\s|]+", row.text)] for row in rows]
        own = places.pop(index)
        missing = [column for column, place in enumerate(places[0]) if place not in own]
        aligned = all(other == places[0] for other in places) and len(places[0]) == width
        # A row that merely stops early may have lost any of its tiles.
        stops_early = missing == [width - 1] and not rows[index].text.endswith((" ", "|"))
        if aligned and len(missing) == 1 and not stops_early:
            row = [*cells[index][: missing[0]], "", *cells[index][missing[0] :]]
            return [*cells[:index], row, *cells[index + 1 :]]
    return cells


def spell_out(rows: Cells, expected: Expected) -> Cells:
    """Split `9123/4567` and `413 726 058` into one character a tile."""
    tokens = [cell for row in rows for cell in row]
    if not tokens or min(map(len, tokens)) < 2 or (len(rows) > 1 and len(tokens) > len(rows)):
        return rows
    if expected.fits(tokens) or any(token.casefold() in expected.words for token in tokens):
        return rows
    if len(rows) == 1 and len(tokens) > 1 and not _is_compact_board(tokens, expected):
        return rows
    return [list(token) for token in tokens]


def _is_compact_board(tokens: Sequence[str], expected: Expected) -> bool:
    """Against padded numbers, as in `04 01 03 00`, in which some character keeps recurring."""
    marks = "".join(tokens)
    return expected.fits(marks) or len(set(marks) - {"*"}) == len(marks.replace("*", ""))
