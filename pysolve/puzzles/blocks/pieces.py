"""What the characters of a block puzzle mean: pieces, walls and empty cells."""

from collections.abc import Iterable, Sequence
from itertools import islice

from pysolve.model.errors import InputError
from pysolve.puzzles.cells import Cell, check_rectangle
from pysolve.puzzles.reading.limits import MAX_SIDE
from pysolve.puzzles.reading.sources import RowError, quote

EMPTY = "."
WALL = "#"
A_BOARD = "a board has one character a cell, . for an empty one and # for a wall: AAB/C.B/C.#"
A_TABLE = "`car,orientation,col,row,length` above lines such as `X,H,1,3,2`"


def as_rows(rows: object, role: str) -> tuple[str, ...]:
    """The checked rows of a board or goal."""
    if isinstance(rows, str | bytes) or not isinstance(rows, Iterable):
        raise InputError(f"the {role} must be a list of row strings; Blocks.parse reads text")
    checked = tuple(islice(rows, MAX_SIDE + 1))
    if not all(isinstance(row, str) for row in checked):
        raise InputError(f"each row of the {role} must be a string")
    try:
        check_rectangle(checked, "cell")
    except RowError as error:
        raise RowError(f"{error}; {A_BOARD}", error.row) from None
    for index, row in enumerate(checked):
        if " " in row or "/" in row or not row.isprintable():
            mark = next(mark for mark in row if mark in " /" or not mark.isprintable())
            raise RowError(f"{quote(mark)} cannot name a piece; an empty cell is .", index)
    if not "".join(checked).strip(EMPTY + WALL):
        raise RowError(f"the {role} shows no piece")
    return checked


def find_pieces(rows: Sequence[str]) -> dict[str, list[Cell]]:
    """The cells of each piece, in reading order."""
    pieces: dict[str, list[Cell]] = {}
    for row, marks in enumerate(rows, 1):
        for column, mark in enumerate(marks, 1):
            if mark not in (EMPTY, WALL):
                pieces.setdefault(mark, []).append((row, column))
    return pieces


def corner(cells: Sequence[Cell]) -> Cell:
    """A piece's position: the top left corner of its bounding box."""
    return min(row for row, _ in cells), min(column for _, column in cells)


def offsets(cells: Sequence[Cell]) -> list[Cell]:
    top, left = corner(cells)
    return [(row - top, column - left) for row, column in cells]


def loose_cell(cells: Sequence[Cell]) -> Cell | None:
    """One of the cells that is not joined to the first, if there is any."""
    apart, frontier = set(cells[1:]), [cells[0]]
    for row, column in frontier:
        near = {(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)}
        frontier += near & apart
        apart -= near
    return min(apart, default=None)


def check_board(board: Sequence[str]) -> None:
    if not any(EMPTY in row for row in board):
        raise RowError(
            f"the board has no empty cell; {A_BOARD}. A list of cars needs a header: {A_TABLE}"
        )
    for name, cells in find_pieces(board).items():
        if apart := loose_cell(cells):
            row, column = apart
            raise RowError(
                f"the {quote(name)} at row {row}, column {column} is not joined to the one at row "
                f"{cells[0][0]}, column {cells[0][1]}: give each piece a character of its own",
                row - 1,
            )


def check_goal(board: Sequence[str], goal: Sequence[str]) -> None:
    shapes = [f"{len(rows)}x{len(rows[0])}" for rows in (board, goal)]
    if shapes[0] != shapes[1]:
        raise InputError(f"the board is {shapes[0]}, but the goal is {shapes[1]}")
    pieces = find_pieces(board)
    for name, cells in find_pieces(goal).items():
        if name not in pieces:
            raise InputError(f"the goal shows a piece {quote(name)} that is not on the board")
        if offsets(cells) != offsets(pieces[name]):
            raise InputError(f"piece {quote(name)} has another shape in the goal than on the board")
        if any(board[row - 1][column - 1] == WALL for row, column in cells):
            raise InputError(f"the goal puts piece {quote(name)} on a wall")
    if any(g == WALL != b for b, g in zip("".join(board), "".join(goal), strict=True)):
        raise InputError("the goal shows a wall that is not on the board")
