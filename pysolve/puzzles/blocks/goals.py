"""Short goals, such as `X:right` and `A:4,2`, and the usual goal of Rush Hour."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pysolve.model.errors import InputError
from pysolve.model.words import listed
from pysolve.puzzles.blocks.pieces import EMPTY, WALL, check_goal, corner, find_pieces, offsets
from pysolve.puzzles.cells import Cell
from pysolve.puzzles.reading.sources import quote

_SHORT = r"(\S): ?(?:((?i:left|right|top|bottom))|([0-9]{1,3}), ?([0-9]{1,3}))"
_BETWEEN = r"[\s,;\"']"


class Goal(NamedTuple):
    rows: tuple[str, ...] | None = None
    """The pieces that must be in one place."""
    edges: tuple[tuple[str, str], ...] = ()
    """Each piece that must touch an edge, with that edge."""


def is_short_goal(text: str) -> bool:
    # Python 3.11 fails on groups inside a possessive repeat, so the outer one is greedy.
    return bool(re.fullmatch(rf"{_BETWEEN}*+(?:{_SHORT}(?:{_BETWEEN}++|$))+", text))


def read_short_goal(text: str, board: Sequence[str]) -> Goal:
    pieces = find_pieces(board)
    drawn = [[EMPTY] * len(row) for row in board]
    edges = []
    for name, edge, top, left in re.findall(_SHORT, text):
        if name not in pieces:
            raise InputError(
                f"the goal names {quote(name)}, but the pieces are {listed([*pieces])}"
            )
        if edge:
            edges.append((name, edge.lower()))
            continue
        for down, right in offsets(pieces[name]):
            row, column = int(top) + down - 1, int(left) + right - 1
            if not (0 <= row < len(board) and 0 <= column < len(board[0])):
                raise InputError(f"{name} does not fit at row {top}, column {left}, counted from 1")
            if drawn[row][column] != EMPTY:
                raise InputError(f"the goal puts {name} and {drawn[row][column]} on one cell")
            drawn[row][column] = name
    rows = tuple(map("".join, drawn))
    check_goal(board, rows)
    return Goal(rows if find_pieces(rows) else None, tuple(edges))


def corners_at_edge(board: Sequence[str], name: str, edge: str) -> list[Cell]:
    """Where a piece's top left corner is when the piece touches an edge."""
    shape = offsets(find_pieces(board)[name])
    axis = 0 if edge in ("top", "bottom") else 1
    strips = board if axis == 0 else [*map("".join, zip(*board, strict=True))]
    # A wall all along one side is the frame, so the edge is that of the floor.
    floor = [number for number, strip in enumerate(strips, 1) if strip.strip(WALL)]
    line = floor[0] if edge in ("top", "left") else floor[-1] - max(part[axis] for part in shape)
    along = range(1, len(strips[0]) + 1)
    return [(line, at) if axis == 0 else (at, line) for at in along]


def red_car(board: Sequence[str]) -> str | None:
    """`X` if there is one, else `A`. None if that does not lie flat, and so has no exit."""
    pieces = find_pieces(board)
    name = "X" if "X" in pieces else "A"
    cells = pieces.get(name, [])
    return name if len(cells) > 1 and len({row for row, _ in cells}) == 1 else None


def exit_goal(board: Sequence[str], car: str) -> Goal:
    """The car at the right end of its row."""
    cells = find_pieces(board)[car]
    row, _ = corner(cells)
    _, column = corners_at_edge(board, car, "right")[0]
    # A wall in that place makes the puzzle unsolvable and not malformed, so it is not checked.
    rows = [EMPTY * len(board[0])] * len(board)
    rows[row - 1] = (EMPTY * (column - 1) + car * len(cells)).ljust(len(board[0]), EMPTY)
    return Goal(tuple(rows))
