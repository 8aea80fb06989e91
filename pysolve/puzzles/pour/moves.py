"""The usual notation for pouring: `1>3`."""

from pysolve.puzzles.reading.moves import scan_moves

_POUR = r"([0-9]{1,3})\s*(?:-{0,2}>|=>|\u2192|to)\s*([0-9]{1,3})(?![0-9])"


def split_pours(text: str) -> list[str]:
    """`1>3, 3 -> 2` as `1>3` and `3>2`."""
    return [f"{int(move[1])}>{int(move[2])}" for move in scan_moves(_POUR, text, "1>3")]
