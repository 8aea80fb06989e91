"""Which rows belong to which board: one board of several lines, or several boards."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice

from pysolve.puzzles.reading.entries import NOTHING_BELOW
from pysolve.puzzles.reading.labels import is_heading, marks_goal
from pysolve.puzzles.reading.limits import MAX_SIDE
from pysolve.puzzles.reading.sources import quote
from pysolve.puzzles.slide.expected import Expected
from pysolve.puzzles.slide.grids import Grid, flat_cells, is_narrow_size, numbers_on, to_grid
from pysolve.puzzles.slide.rows import Row
from pysolve.puzzles.slide.tiles import NAMED_GOALS

_SAMPLE = MAX_SIDE + 10
"""Rows that are looked at together: more than any one board has."""
_MOST_HEADS = 3
_EXTRA_COLUMNS = [(before, after) for after in range(4) for before in range(3)]


def group_rows(rows: Iterable[Row], expected: Expected) -> Iterator[Grid]:
    """Each board, with the numbers that stand above it."""
    heads: list[Grid] = []
    for grid in _titled_grids(rows, expected):
        if grid.numbers and not grid.rows and len(heads) < _MOST_HEADS:
            heads.append(grid)
            continue
        grid.numbers[:0] = [number for head in heads for number in head.numbers]
        heads = []
        yield grid
    # Online judges end their input with a zero.
    yield from (head for head in heads if head.numbers != [0])


def _titled_grids(rows: Iterable[Row], expected: Expected) -> Iterator[Grid]:
    title: Row | None = None
    in_list = False
    for _, group in groupby(rows, key=lambda row: row.section):
        section = iter(group)
        first = next(section)
        if first.cells or first.fault:
            section = chain([first], section)
        elif in_list and not first.after_gap and not _heads_a_board(first):
            yield _no_board(first)
        elif not _heads_a_goal(title):  # or a header row would take the goal's heading away
            title = first
        for grid in _read_section(section, expected):
            if grid.rows:
                in_list = title is None and len(set(grid.lines)) == 1
                if title and not marks_goal(grid.label):
                    is_titled = not grid.label or (_heads_a_goal(title) and len(grid.lines) > 1)
                    grid.label = title.label if is_titled else grid.label
                title = None
            yield grid
    if title and _heads_a_goal(title):
        yield Grid([title.line], label=title.label, fault=NOTHING_BELOW)


def _heads_a_board(title: Row) -> bool:
    return title.text.rstrip().endswith(":") or marks_goal(title.label)


def _heads_a_goal(title: Row | None) -> bool:
    return (
        title is not None
        and marks_goal(title.label)
        and (is_heading(title.label) or title.text.rstrip().endswith(":"))
    )


def _read_section(section: Iterator[Row], expected: Expected) -> Iterator[Grid]:
    sample = list(islice(section, _SAMPLE))
    rows = [row for row in sample if row.cells]
    if len(sample) == len(rows) < _SAMPLE:
        if not rows:
            return
        whole = to_grid(rows, expected)
        one_line = rows[0].shaped and rows[0].line == rows[-1].line
        if one_line or expected.fits(whole.cells()):
            yield whole
            return
        if len(rows) <= _MOST_HEADS and all(map(numbers_on, rows)) and len(whole.cells()) < 4:
            yield from map(_no_board, rows)
            return
    tiles = [flat_cells(row, expected) for row in rows if not numbers_on(row)]
    flat = [cells for cells in tiles if _is_flat(cells, expected)]
    # A true board has at most one row that looks like a whole puzzle.
    is_list = 2 * len(flat) + any(len(cells) >= 8 for cells in flat) > len(tiles)
    if is_list and not any(row.shaped for row in rows):
        yield from _read_list(chain(sample, section), _extra_columns(tiles, expected), expected)
    else:
        yield from _read_stack(chain(sample, section), expected)


def _is_flat(cells: Sequence[str], expected: Expected) -> bool:
    """Whether a row looks like a whole board, allowing for a typing error or an index."""
    if expected.cell_count and len(cells) >= expected.cell_count:
        return True
    if expected.tiles is not None or len(cells) < 4:
        return False
    keys = set(map(expected.key, cells))
    small = sum(
        not key or (len(key) < 6 and key.isdecimal() and int(key) <= len(cells)) for key in keys
    )
    return 3 * small >= 2 * len(cells) or expected.fits(cells)


def _extra_columns(rows: Sequence[list[str]], expected: Expected) -> dict[int, tuple[int, int]]:
    """By length of line: how many numbers before and after the tiles are not tiles.

    Most lines must agree, since one alone may be a board with a mistake in it.
    """
    extra = {}
    for length in set(map(len, rows)):
        alike = [cells for cells in rows if len(cells) == length][:20]
        shapeless = length != expected.cell_count and round(length**0.5) ** 2 != length
        best = len(alike) // 2
        for before, after in _EXTRA_COLUMNS:
            if length - before - after < max(4, before + after + 1):
                continue
            votes = sum(expected.fits(cells[before : length - after]) for cells in alike)
            if votes > best and (votes > 1 or (not after and (shapeless or not before))):
                best, extra[length] = votes, (before, after)
            if best == len(alike):
                break
    return extra


def _read_list(
    rows: Iterable[Row], extra: dict[int, tuple[int, int]], expected: Expected
) -> Iterator[Grid]:
    for row in rows:
        cells = flat_cells(row, expected)
        if row.fault or (numbers_on(row) and not _is_flat(cells, expected)):
            yield _no_board(row)
            continue
        before, after = extra.get(len(cells), (0, 0))
        name = " ".join(filter(None, [row.label, *cells[:before]]))
        if after and cells[-1].lower() in NAMED_GOALS:
            yield Grid([row.line], fault=f"write the goal as --goal {cells[-1].lower()}")
            continue
        yield Grid([row.line], [cells[before : len(cells) - after]], flat=True, label=name)


def _read_stack(rows: Iterable[Row], expected: Expected) -> Iterator[Grid]:
    """Boards one below the other."""
    board = _PartialBoard(expected)
    for row in rows:
        if row.fault:
            yield _no_board(row)
            board = _PartialBoard(expected)
            continue
        if board.ends_before(row):
            yield to_grid(board.rows, expected)
            board = _PartialBoard(expected)
        board.add(row)
    if board.height == 1 and all(map(numbers_on, board.rows)):
        yield from map(_no_board, board.rows)
    elif board.rows:
        yield to_grid(board.rows, expected)


class _PartialBoard:
    """The rows of a board so far. The next board begins at a size line or where tiles recur."""

    def __init__(self, expected: Expected) -> None:
        self.rows: list[Row] = []
        self.height = self._width = 0
        self._seen: Counter[str] = Counter()
        self._expected = expected

    def add(self, row: Row) -> None:
        if len(self.rows) == _SAMPLE:
            return  # already too large to be accepted
        keys = self._keys(row)
        heads = self.rows[: _MOST_HEADS + 1]
        lacks_blank = any(head.cells.count("") == 1 for head in heads)
        if len(keys) > self._width + lacks_blank and all(map(numbers_on, heads)):
            self.height, self._seen = 0, Counter()  # those were size lines
        self.rows.append(row)
        self.height, self._width = self.height + 1, max(self._width, len(keys))
        self._seen.update(keys)

    def ends_before(self, row: Row) -> bool:
        if not self.rows or len(self.rows) == _SAMPLE:
            return row.after_gap and bool(self.rows)
        expected, keys = self._expected, self._keys(row)
        if numbers_on(row) and len(keys) + 1 < self._width and self.height > 1:
            return True
        if self._width == 2 and not row.after_gap:
            height = max(numbers_on(self.rows[0]), default=0)
            if height >= len(self.rows) and is_narrow_size(self.rows[0], height):
                return False
        recurring = sum(self._seen[key] >= max(1, expected.allowance(key)) for key in keys)
        recurs = 2 * recurring > len(keys)
        if recurs or len(keys) != self._width:
            grid = to_grid(self.rows, expected)
            is_flat = self._width >= 4 and row.after_gap
            if (self.height > 1 or recurs or is_flat) and expected.fits(grid.cells()):
                return True
        # A board with a mistake in it must not take the next one down with it.
        full = self.height == (expected.size[0] if expected.size else self._width)
        return recurs and self.height > 1 and (row.after_gap or full)

    def _keys(self, row: Row) -> list[str]:
        cells = [cell for cell in row.cells if cell]
        is_size = len(numbers_on(row)) == 2 and not (self.rows and len(self.rows[-1].cells) == 1)
        if len(cells) == 1 and len(cells[0]) >= max(3, self._width) and not is_size:
            cells = list(cells[0])
        return list(map(self._expected.key, cells))


def _no_board(row: Row) -> Grid:
    """A fault, unless the row is numbers that turn out to head a board."""
    fault = row.fault or f"{quote(row.text.strip())} is not a board"
    return Grid([row.line], numbers=numbers_on(row), fault=fault)
