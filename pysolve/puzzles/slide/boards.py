"""Sliding puzzles from text in any usual form, checked against their goal."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from math import isqrt
from typing import NamedTuple

from pysolve.model.errors import InputError
from pysolve.model.words import counted, listed
from pysolve.puzzles.reading.labels import with_goals
from pysolve.puzzles.reading.sources import RowError, Source, blame_file_name, plain, quote
from pysolve.puzzles.reading.tokens import read_size, strip_comment, undress, words
from pysolve.puzzles.slide.expected import Expected, Size
from pysolve.puzzles.slide.grids import Grid, one_grid
from pysolve.puzzles.slide.grouping import group_rows
from pysolve.puzzles.slide.rows import RowScanner
from pysolve.puzzles.slide.tiles import (
    NAMED_GOALS,
    Board,
    canonical,
    check_has_blank,
    matched_goal,
    named_goal,
    to_board,
)

_STATED_BLANK = r'(?im)(?:^|")blank"? ?[:=] ?"?([1-9][0-9]{0,5})'
_ZEROS = r"""[\[(,]\s*["']0["']\s*[\]),]""", r"[\[(,]\s*0\s*[\]),]"
"""As an item of a list: with quotes, and without."""
_ONLY_A_ROW = (2, 3, 5, 7, 11, 13)
"""So many tiles make no other rectangle. Longer rows are likelier a square and a slip."""


class BoardEntry(NamedTuple):
    board: Board
    goal: Board
    goal_is_default: bool
    name: str | None
    line: int
    notes: list[str]


class _GoalError(RowError):
    """A fault in the goal, to be reported at the goal's line."""


def read_goal_for(board: Board, text: str) -> Board:
    """A goal from text, for a board that is already read."""
    goal = _read_goal(Source(text), Expected())
    if isinstance(goal, str):
        return named_goal(board, goal)
    return matched_goal(board, _tiles(goal, (len(board), len(board[0])), None))


class BoardReader:
    """Reads boards under the options `--goal`, `--blank` and `--size`."""

    def __init__(
        self, goal: Source | None, blank: object, size: object, needs_goal: bool = True
    ) -> None:
        """Unless it `needs_goal`, a board that the default goal does not fit is its own goal."""
        self._needs_goal = needs_goal
        token = None if blank is None else canonical(plain(str(blank)).strip())
        self._size = None if size is None else read_size(size)
        self._expected = expected = Expected(token, self._size)
        self._goal = None if goal is None else _read_goal(goal, expected)
        if isinstance(self._goal, Grid):
            cells = self._goal.cells()
            self._expected = expected._replace(
                size=self._size or _own_size(self._goal),
                tiles=Counter(map(expected.key, cells)),
                words=frozenset(cell.casefold() for cell in cells if expected.is_word(cell)),
            )

    def read(self, source: Source) -> Iterator[BoardEntry | InputError]:
        if self._expected.blank is None and (stated := re.search(_STATED_BLANK, source.text)):
            line = source.text.count("\n", 0, stated.start()) + 1
            advice = f"--blank {stated[1]} if that is its tile, or --blank 0 if it is its place"
            raise source.error(line, f"the blank is given as {stated[1]}: use {advice}")
        puzzles = self._starts_and_goals(source)
        opening = list(islice(puzzles, 2))
        alone = len(opening) == 1
        size: Size | None = None
        for ordinal, (grid, own_goal) in enumerate(chain(opening, puzzles), 1):
            # A size line holds for the flat lists that follow it.
            size = _stated_size(grid) or size
            try:
                entry = self._entry(grid, own_goal, size)
                if alone or ordinal > 1:  # else the number may be the count of puzzles
                    _check_numbers(grid.numbers, entry.board, ordinal)
                yield entry._replace(name=None) if alone else entry
            except InputError as error:
                culprit = own_goal if own_goal and isinstance(error, _GoalError) else grid
                yield source.board_error(culprit.lines, error)

    def _starts_and_goals(self, source: Source) -> Iterator[tuple[Grid, Grid | None]]:
        expected, wants_goal = self._expected, self._goal is None
        if grids := _stated_grids(source, expected, wants_goal):
            return ((grid, grid.goal) for grid in grids)
        grids = group_rows(RowScanner(expected).scan(source.lines()), expected)
        if expected.blank is None and all(re.search(zero, source.text) for zero in _ZEROS):
            grids = map(_doubting_zeros, grids)
        return with_goals(grids, wants_goal)

    def _entry(self, grid: Grid, own_goal: Grid | None, stated: Size | None) -> BoardEntry:
        blank, goal = self._expected.blank, self._goal or own_goal or "last"
        if isinstance(goal, Grid) and "".join(goal.cells()).lower() in NAMED_GOALS:
            goal = "".join(goal.cells()).lower()
        if blank is None and grid.zero_is_tile:
            blank = ""
        if stated and stated[0] * stated[1] != len(grid.cells()):
            stated = None
        size = self._size or stated or (_own_size(goal) if isinstance(goal, Grid) else None)
        board = _tiles(grid, size, blank)
        shape = len(board), len(board[0])
        if self._size not in (None, shape):
            raise InputError(f"the board is {_shown(shape)}, but --size is {_shown(self._size)}")
        if isinstance(goal, str):
            try:
                wanted = named_goal(board, goal, blank)
            except InputError:
                if self._needs_goal or self._goal or own_goal:
                    raise
                wanted = board
        else:
            try:
                wanted = _tiles(goal, shape, blank)
            except InputError as error:
                row = error.row if isinstance(error, RowError) else 0
                raise _GoalError(f"in the goal, {error}", row) from None
            wanted = matched_goal(board, wanted)
        if grid.row_names:
            names = f"the words before the rows ({listed([*map(quote, grid.row_names)], 4)})"
            if grid.nested or (isinstance(goal, Grid) and goal is own_goal):
                raise InputError(f"{names} may be names or tiles: give the goal with --goal")
            grid.notes.append(f"{names} are read as names; for tiles, give a board as --goal")
        is_default = not (self._goal or own_goal)
        return BoardEntry(board, wanted, is_default, grid.label or None, grid.lines[0], grid.notes)


def _doubting_zeros(grid: Grid) -> Grid:
    """Loose text loses its quotes, so a tile "0" would become a second blank."""
    if grid.cells().count("0") > 1:
        grid.fault = (
            'the text has both 0 and "0": if "0" is a tile, give the board as {"board": [...]}; '
            "if it is a blank, use --blank 0"
        )
    return grid


def _read_goal(source: Source, expected: Expected) -> Grid | str:
    if (name := source.text.strip().lower()) in NAMED_GOALS:
        return name
    if grids := _stated_grids(source, expected, with_goal=True):
        first = next(grids)
        return first.goal or first
    if re.fullmatch(r"[A-Za-z-]+", source.text.strip()) and "x" not in name:
        raise InputError(f"the goal {quote(name)} is not last, first, snail, a board or a file")
    # Any word can be a tile, so only its width tells a row from a title.
    lines = [undress(strip_comment(line, expected.blank or "")) for _, line in source.lines()]
    rows = [tokens for line in lines if (tokens := words(line.rpartition(":")[2]))]
    labels = {token for row in rows if len(row) == len(rows[-1]) for token in row}
    run_together = all(len(words(part)) <= 1 for part in re.split("[/\n]", source.text))
    vocabulary = frozenset(token.casefold() for token in labels if expected.is_word(token))
    grid = one_grid(source, expected._replace(words=vocabulary))
    if run_together and vocabulary and not grid.fault and all(map(expected.key, grid.cells())):
        tokens = grid.cells()
        grid.rows, grid.flat = [list(token) for token in tokens], len(tokens) == 1
    try:
        if not grid.flat:  # a flat goal takes its shape from each board
            _tiles(grid, None, expected.blank)
    except InputError as error:
        raise blame_file_name(
            source, source.board_error(grid.lines, error, "in the goal, ")
        ) from None
    return grid


def _stated_grids(source: Source, expected: Expected, with_goal: bool) -> Iterator[Grid] | None:
    """The boards of ASP facts, JSON or a table, which need no guesses. None for loose text."""
    if not re.search(r"[({\n]", source.text):  # An inline board need not wait for these imports.
        return None
    from pysolve.puzzles.slide.facts import holds_facts, read_facts
    from pysolve.puzzles.slide.structured import read_structured

    if holds_facts(source):
        return iter([read_facts(source, with_goal)])
    return read_structured(source, expected)


def _tiles(grid: Grid, size: Size | None, blank: str | None) -> Board:
    if grid.fault:
        raise InputError(grid.fault)
    rows = [[canonical(cell) for cell in row] for row in grid.rows]
    if grid.flat:
        tokens = rows[0]
        width = _flat_width(len(tokens), size, grid.nested)
        rows = [tokens[at : at + width] for at in range(0, len(tokens), width)]
    board = to_board(rows, blank)
    check_has_blank(board, blank)
    return board


def _flat_width(count: int, size: Size | None, nested: bool) -> int:
    if size and size[0] * size[1] != count:
        needed = f"a {_shown(size)} board has {size[0] * size[1]}"
        raise InputError(f"there are {counted(count, 'cell')} in the list, but {needed}")
    if size:
        return size[1]
    if count in _ONLY_A_ROW:
        return count
    side = isqrt(count)
    if count < 2:
        raise InputError("a board needs at least a tile and a blank")
    if side * side == count and not nested:
        return side
    height = max(rows for rows in range(1, side + 1) if count % rows == 0)
    raise InputError(
        f"a list of {count} cells does not say its shape: "
        f"give it with --size, such as --size {height}x{count // height}"
    )


def _own_size(grid: Grid) -> Size | None:
    if grid.flat or not grid.rows:
        return _stated_size(grid)
    return len(grid.rows), len(grid.rows[0])


def _stated_size(grid: Grid) -> Size | None:
    match grid.numbers:
        case [*_, rows, columns] if rows * columns == len(grid.cells()):
            return rows, columns
    return None


def _check_numbers(numbers: list[int], board: Board, ordinal: int) -> None:
    """A size line that disagrees with its board means that rows or tiles were lost."""
    height, width = len(board), len(board[0])
    allowed = {ordinal - 1, ordinal, height * width - 1, height * width}
    if not numbers or sorted(numbers[-2:]) == sorted((height, width)):
        return
    if set(numbers[:-1]) <= allowed and numbers[-1] in allowed | {height if height == width else 0}:
        return
    said = " ".join(map(str, numbers))
    raise InputError(f"the board is {height}x{width}, but the size line above it says {said}")


def _shown(size: Size | None) -> str:
    return "x".join(map(str, size or ()))
