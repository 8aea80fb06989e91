"""The usual notations for sliding: the tiles to move, or the directions of the blank."""

import re
from collections.abc import Collection

from pysolve.model.errors import InputError
from pysolve.puzzles.reading.moves import ARROWS, BETWEEN, BY_LETTER, DIRECTIONS
from pysolve.puzzles.reading.sources import plain, quote

_RUN = rf"([lurd{ARROWS}])([1-9][0-9]?)?"
"""A direction, and how many times it is taken: `u2r2` is `uurr`."""


def split_slides(text: str, labels: Collection[str]) -> list[str]:
    """Each move as a tile's label, or as a direction of the blank such as `blank left`.

    Single letters name tiles if every one of them can. `LURD` run together is always directions.
    """
    words = [_as_label(word, labels) for word in re.split(BETWEEN, plain(text)) if word]
    if all(word in labels for word in words):
        return words
    moves = []
    for word in words:
        if word.lower() in DIRECTIONS:
            moves.append(f"blank {word.lower()}")
        elif re.fullmatch(f"(?:{_RUN})+", word.lower()):
            for letter, times in re.findall(_RUN, word.lower()):
                moves += [f"blank {BY_LETTER[letter]}"] * int(times or 1)
        elif word not in labels:
            raise InputError(
                f"{quote(word)} is neither a tile of this board nor a direction of the blank (LURD)"
            )
    if any(word in labels and word.lower() not in BY_LETTER for word in words):
        # In `5 left` the direction is the tile's, so reading it as a second move would be wrong.
        raise InputError("the plan mixes tiles and directions: give only the one or the other")
    return moves


def _as_label(word: str, labels: Collection[str]) -> str:
    spellings = (word, word.lstrip("0"), word.upper(), word.lower())
    return next((spelling for spelling in spellings if spelling in labels), word)
