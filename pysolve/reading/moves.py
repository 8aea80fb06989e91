"""The usual notations for moves, cut into one piece of text a move."""

import re
from collections.abc import Collection

from pysolve.model.errors import InputError
from pysolve.reading.sources import plain, quote

Step = tuple[int, int]
"""Rows down and columns to the right."""

DIRECTIONS: dict[str, Step] = {"left": (0, -1), "up": (-1, 0), "right": (0, 1), "down": (1, 0)}

_WORDS = "|".join(DIRECTIONS)
_ARROWS = "\u2190\u2191\u2192\u2193"
_BY_LETTER = {word[0]: word for word in DIRECTIONS} | dict(zip(_ARROWS, DIRECTIONS, strict=True))
_BETWEEN = r"""[\s,;\[\]"']+"""
_POUR = r"([0-9]{1,3})\s*(?:-{0,2}>|=>|\u2192|to)\s*([0-9]{1,3})(?![0-9])"
_COUNT = r"[0-9]{1,3}(?![0-9])"
_LEG = rf"(?i:({_WORDS})(?: ({_COUNT})(?![+:-]| (?:{_WORDS})))?)"
_BLOCK_MOVE = (
    rf"(?:(?i:move) )?(\S)(?:([+-]{_COUNT})"
    rf"|(:? {_LEG}(?: (?i:and) {_LEG})*)"
    rf"|(?:: ?)?((?:[LURDlurd{_ARROWS}](?:{_COUNT})?)+))(?!\S)"
)


def split_pours(text: str) -> list[str]:
    """`1>3, 3 -> 2` as `1>3` and `3>2`."""
    return [f"{int(move[1])}>{int(move[2])}" for move in _scan(_POUR, text, "1>3")]


def split_slides(text: str, labels: Collection[str]) -> list[str]:
    """Each move as a tile's label, or as a direction of the blank such as `blank left`.

    Single letters name tiles if every one of them can. `LURD` run together is always directions.
    """
    words = [_as_label(word, labels) for word in re.split(_BETWEEN, plain(text)) if word]
    if all(word in labels for word in words):
        return words
    moves = []
    for word in words:
        if word.lower() in DIRECTIONS:
            moves.append(f"blank {word.lower()}")
        elif all(letter in _BY_LETTER for letter in word.lower()):
            moves += [f"blank {_BY_LETTER[letter]}" for letter in word.lower()]
        elif word not in labels:
            raise InputError(
                f"{quote(word)} is neither a tile of this board nor a direction of the blank (LURD)"
            )
    if any(word in labels and word.lower() not in _BY_LETTER for word in words):
        # In `5 left` the direction is the tile's, so reading it as a second move would be wrong.
        raise InputError("the plan mixes tiles and directions: give only the one or the other")
    return moves


def split_block_moves(text: str) -> list[str]:
    """Cut `A+2 B:DDL C down 2` into its three moves."""
    return [move[0] for move in _scan(_BLOCK_MOVE, text, "A+2, A:DDL or A down 2")]


def read_block_move(move: str) -> tuple[str, int | Step] | None:
    """The piece, and how far it goes: along its length, or in rows and columns."""
    found = re.fullmatch(_BLOCK_MOVE, move)
    if not found:
        return None
    if found[2]:
        return found[1], int(found[2])
    down = right = 0
    legs = re.findall(rf"({_WORDS}|[lurd{_ARROWS}]) ?([0-9]*)", _without_and(found).lower())
    for word, count in legs:
        rows, columns = DIRECTIONS[_BY_LETTER.get(word, word)]
        down, right = down + rows * int(count or 1), right + columns * int(count or 1)
    return found[1], (down, right)


def step_in_words(step: Step) -> list[tuple[str, int]]:
    """`(2, -1)` as down 2 and left 1."""
    down, right = step
    legs = [("down" if down > 0 else "up", down), ("right" if right > 0 else "left", right)]
    return [(word, abs(distance)) for word, distance in legs if distance]


def _without_and(move: re.Match[str]) -> str:
    return re.sub("(?i) and ", " ", move.string[move.end(1) :])


def _as_label(word: str, labels: Collection[str]) -> str:
    spellings = (word, word.lstrip("0"), word.upper(), word.lower())
    return next((spelling for spelling in spellings if spelling in labels), word)


def _scan(pattern: str, text: str, example: str) -> list[re.Match[str]]:
    text = re.sub(_BETWEEN, " ", plain(text)).strip()
    moves, position, expected = [], 0, re.compile(pattern)
    while position < len(text):
        if not (move := expected.match(text, position)):
            raise InputError(f"cannot read the move at {quote(text[position:])}: write {example}")
        moves.append(move)
        position = move.end() + text.startswith(" ", move.end())
    return moves
