"""Sliding puzzles from text in any usual form, checked against their goal."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import chain, islice
from math import isqrt
from typing import TypeVar

from pysolve.model.errors import InputError
from pysolve.model.words import counted, listed
from pysolve.puzzles.reading.entries import LineError, blaming_goal
from pysolve.puzzles.reading.labels import BOARD_KEYS
from pysolve.puzzles.reading.lines import Line, read_lines
from pysolve.puzzles.reading.reader import Reader
from pysolve.puzzles.reading.records import Record, Value
from pysolve.puzzles.reading.sources import Source, blame_file_name, plain, quote
from pysolve.puzzles.reading.tables import TOO_MANY_FIELDS
from pysolve.puzzles.reading.tokens import read_size, undress, words
from pysolve.puzzles.slide.expected import Expected, Size
from pysolve.puzzles.slide.grids import Grid, one_grid
from pysolve.puzzles.slide.grouping import group_rows
from pysolve.puzzles.slide.instance import SlideInstance
from pysolve.puzzles.slide.rows import RowScanner
from pysolve.puzzles.slide.structured import grids_in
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


P = TypeVar("P", bound=SlideInstance)


def read_goal_for(kind: type[P], board: Board, text: str) -> Board:
    """A goal from text, for a board that is already read."""
    goal = _read_goal(Source(text), BoardReader(kind, None, None, None), Expected())
    if isinstance(goal, str):
        return named_goal(board, goal)
    return matched_goal(board, _tiles(goal, (len(board), len(board[0])), None))


class BoardReader(Reader[Grid, P]):
    """Reads boards under the options `--goal`, `--blank` and `--size`."""

    keys = BOARD_KEYS
    entry_type = Grid
    missing = 'there is no "board", as in {"board": [[1, 2], [0, 3]]}'

    def __init__(
        self,
        kind: type[P],
        goal: Source | None,
        blank: object,
        size: object,
        needs_goal: bool = True,
    ) -> None:
        """Unless it `needs_goal`, a board that the default goal does not fit is its own goal."""
        self._kind, self.wants_goal = kind, True
        self._needs_goal = needs_goal
        token = None if blank is None else canonical(plain(str(blank)).strip())
        self._size = None if size is None else read_size(size)
        self._expected = expected = Expected(token, self._size)
        self.marks = expected.marks
        self._goal = None if goal is None else _read_goal(goal, self, expected)
        self.wants_goal = goal is None
        if isinstance(self._goal, Grid):
            cells = self._goal.cells()
            self._expected = expected._replace(
                size=self._size or _own_size(self._goal),
                tiles=Counter(map(expected.key, cells)),
                words=frozenset(cell.casefold() for cell in cells if expected.is_word(cell)),
            )

    def entries(self, source: Source) -> Iterator[tuple[Grid, Grid | None]]:
        if self._expected.blank is None and (stated := re.search(_STATED_BLANK, source.text)):
            advice = f"--blank {stated[1]} if that is its tile, or --blank 0 if it is its place"
            line = source.text.count("\n", 0, stated.start()) + 1
            raise LineError(f"the blank is given as {stated[1]}: use {advice}", line)
        pairs = self.written_boards(source)
        opening = list(islice(pairs, 2))
        if len(opening) == 1:  # The words above a lone board may be any prompt or heading.
            opening[0][0].label = ""
        size: Size | None = None
        for ordinal, (grid, goal) in enumerate(chain(opening, pairs), 1):
            grid.size = size = _stated_size(grid) or size
            grid.ordinal = ordinal if ordinal > 1 or len(opening) == 1 else None
            yield grid, goal

    def written_boards(self, source: Source) -> Iterator[tuple[Grid, Grid | None]]:
        if "(" in source.text:  # Other boards need not wait for this import.
            from pysolve.puzzles.slide.facts import holds_facts, read_facts

            if holds_facts(source):
                return iter([read_facts(source, self.wants_goal)])
        pairs = super().entries(source)
        opening = list(islice(pairs, 1))
        # Under `name,board`, people also write the tiles between commas and without quotes.
        if opening and opening[0][0].fault == TOO_MANY_FIELDS:
            return self.loose_entries(read_lines(source, self.marks))
        pairs = chain(opening, pairs)
        has_both_zeros = all(re.search(zero, source.text) for zero in _ZEROS)
        if has_both_zeros and self._expected.blank is None and not self.holds_json(source):
            return ((_doubting_zeros(grid), goal) for grid, goal in pairs)
        return pairs

    def from_lines(self, lines: Iterator[Line]) -> Iterator[Grid]:
        return group_rows(RowScanner(self._expected).scan(lines), self._expected)

    def from_values(self, values: Mapping[str, Value], record: Record) -> tuple[Grid, Grid | None]:
        return grids_in(values, self._expected)

    def puzzle(self, start: Grid, goal: Grid | None) -> P:
        board, wanted = self._board_and_goal(start, goal)
        if start.ordinal:  # Above the first of several, a number may be their count.
            _check_numbers(start.numbers, board, start.ordinal)
        is_default = not (self._goal or goal)
        return self._kind.of_checked(board=board, goal=wanted, _default_goal=is_default)

    def _board_and_goal(self, grid: Grid, own_goal: Grid | None) -> tuple[Board, Board]:
        stated = grid.size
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
            with blaming_goal("in the goal, "):
                wanted = _tiles(goal, shape, blank)
            wanted = matched_goal(board, wanted)
        if grid.row_names:
            names = f"the words before the rows ({listed([*map(quote, grid.row_names)], 4)})"
            if grid.nested or (isinstance(goal, Grid) and goal is own_goal):
                raise InputError(f"{names} may be names or tiles: give the goal with --goal")
            grid.notes.append(f"{names} are read as names; for tiles, give a board as --goal")
        return board, wanted


def _doubting_zeros(grid: Grid) -> Grid:
    """Loose text loses its quotes, so a tile "0" would become a second blank."""
    if grid.cells().count("0") > 1:
        grid.fault = (
            'the text has both 0 and "0": if "0" is a tile, give the board as {"board": [...]}; '
            "if it is a blank, use --blank 0"
        )
    return grid


def _read_goal(source: Source, reader: BoardReader[P], expected: Expected) -> Grid | str:
    if (name := source.text.strip().lower()) in NAMED_GOALS:
        return name
    if stated := _stated_goal(source, reader):
        return stated
    if re.fullmatch(r"[A-Za-z-]+", source.text.strip()) and "x" not in name:
        raise InputError(f"the goal {quote(name)} is not last, first, snail, a board or a file")
    # Any word can be a tile, so only its width tells a row from a title.
    lines = [undress(line.text) for line in read_lines(source, expected.marks)]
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


def _stated_goal(source: Source, reader: BoardReader[P]) -> Grid | None:
    """The goal in facts, JSON or a table, or else their first board. None for loose text."""
    from pysolve.puzzles.slide.facts import holds_facts

    if not (holds_facts(source) or reader.holds_records(source)):
        return None
    start, goal = next(reader.written_boards(source), (Grid([1], fault="there is no board"), None))
    return goal or start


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
