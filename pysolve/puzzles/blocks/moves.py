"""The usual notations for moving blocks: `A+2`, `A:DDL` and `A down 2`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pysolve.model.errors import InputError
from pysolve.model.terms import from_term, split_term
from pysolve.puzzles.blocks.pieces import corner, find_pieces
from pysolve.puzzles.cells import Cell, read_cell
from pysolve.puzzles.reading.moves import (
    ARROWS,
    BY_LETTER,
    DIRECTIONS,
    Step,
    scan_moves,
    step_in_words,
)

_WAYS = "|".join(DIRECTIONS)
_COUNT = r"[0-9]{1,3}(?![0-9])"
_LEG = rf"(?i:({_WAYS})(?: ({_COUNT})(?![+:-]| (?:{_WAYS})))?)"
_BLOCK_MOVE = (
    rf"(?:(?i:move) )?(\S)(?:([+-]{_COUNT})"
    rf"|(:? {_LEG}(?: (?i:and) {_LEG})*)"
    rf"|(?:: ?)?((?:[LURDlurd{ARROWS}](?:{_COUNT})?)+))(?!\S)"
)


class BlockMove(NamedTuple):
    piece: str
    cells: list[Cell]
    """Those that it covers before the move."""
    target: Cell

    @property
    def step(self) -> Step:
        top, left = corner(self.cells)
        return self.target[0] - top, self.target[1] - left


def move_of(action: str, board: Sequence[str]) -> BlockMove | None:
    """None unless the action is `move(Piece,Cell)`, for a piece on the board."""
    verb, arguments = split_term(action)
    if verb != "move" or len(arguments) != 2:
        return None
    name, target = str(from_term(arguments[0])), read_cell(arguments[1])
    cells = find_pieces(board).get(name)
    return BlockMove(name, cells, target) if cells and target else None


def split_block_moves(text: str) -> list[str]:
    """Cut `A+2 B:DDL C down 2` into its three moves."""
    return [move[0] for move in scan_moves(_BLOCK_MOVE, text, "A+2, A:DDL or A down 2")]


def read_block_move(move: str, board: Sequence[str]) -> tuple[str, list[str]]:
    """The piece that a move names, and the direction of each cell's step along its way."""
    found = re.fullmatch(_BLOCK_MOVE, move)
    assert found, "it comes from split_block_moves"
    piece = found[1]
    if not found[2]:
        legs = re.findall(rf"({_WAYS}|[lurd{ARROWS}]) ?([0-9]*)", _without_and(found).lower())
        return piece, [BY_LETTER.get(w, w) for w, count in legs for _ in range(int(count or 1))]
    if not (cells := find_pieces(board).get(piece)):
        return piece, []
    is_flat, is_upright = (len({cell[axis] for cell in cells}) == 1 for axis in (0, 1))
    if is_flat == is_upright:
        raise InputError(f"{piece} has no length to move along: write {piece}:R or {piece}:D")
    back, forth = ("left", "right") if is_flat else ("up", "down")
    return piece, [back if found[2][0] == "-" else forth] * abs(int(found[2]))


def write_block_move(move: BlockMove) -> str:
    """`A+2` for a move along the piece's length, and otherwise `A:DDL`."""
    down, right = move.step
    is_flat, is_upright = (len({cell[axis] for cell in move.cells}) == 1 for axis in (0, 1))
    if is_flat != is_upright and (down if is_flat else right) == 0:
        return f"{move.piece}{down + right:+}"
    legs = step_in_words(move.step)
    return f"{move.piece}:" + "".join(way[0].upper() * far for way, far in legs)


def write_way(move: BlockMove, directions: Sequence[str]) -> str:
    """A way with a turn in it has a letter for each leg."""
    if len(set(directions)) == 1:
        return write_block_move(move)
    return f"{move.piece}:" + "".join(direction[0].upper() for direction in directions)


def _without_and(move: re.Match[str]) -> str:
    return re.sub("(?i) and ", " ", move.string[move.end(1) :])
