"""The usual notations for moving blocks: `A+2`, `A:DDL` and `A down 2`."""

import re

from pysolve.reading.moves import ARROWS, BY_LETTER, DIRECTIONS, Step, scan_moves

_WAYS = "|".join(DIRECTIONS)
_COUNT = r"[0-9]{1,3}(?![0-9])"
_LEG = rf"(?i:({_WAYS})(?: ({_COUNT})(?![+:-]| (?:{_WAYS})))?)"
_BLOCK_MOVE = (
    rf"(?:(?i:move) )?(\S)(?:([+-]{_COUNT})"
    rf"|(:? {_LEG}(?: (?i:and) {_LEG})*)"
    rf"|(?:: ?)?((?:[LURDlurd{ARROWS}](?:{_COUNT})?)+))(?!\S)"
)


def split_block_moves(text: str) -> list[str]:
    """Cut `A+2 B:DDL C down 2` into its three moves."""
    return [move[0] for move in scan_moves(_BLOCK_MOVE, text, "A+2, A:DDL or A down 2")]


def read_block_move(move: str) -> tuple[str, int | Step] | None:
    """The piece, and how far it goes: along its length, or in rows and columns."""
    found = re.fullmatch(_BLOCK_MOVE, move)
    if not found:
        return None
    if found[2]:
        return found[1], int(found[2])
    down = right = 0
    legs = re.findall(rf"({_WAYS}|[lurd{ARROWS}]) ?([0-9]*)", _without_and(found).lower())
    for word, count in legs:
        rows, columns = DIRECTIONS[BY_LETTER.get(word, word)]
        down, right = down + rows * int(count or 1), right + columns * int(count or 1)
    return found[1], (down, right)


def _without_and(move: re.Match[str]) -> str:
    return re.sub("(?i) and ", " ", move.string[move.end(1) :])
