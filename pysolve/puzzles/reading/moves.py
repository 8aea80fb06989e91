"""What the notations for moves share: directions, and cutting a plan into moves."""

import re

from pysolve.model.errors import InputError
from pysolve.puzzles.reading.sources import plain, quote

Step = tuple[int, int]
"""Rows down and columns to the right."""

DIRECTIONS: dict[str, Step] = {"left": (0, -1), "up": (-1, 0), "right": (0, 1), "down": (1, 0)}

ARROWS = "\u2190\u2191\u2192\u2193"
BY_LETTER = {word[0]: word for word in DIRECTIONS} | dict(zip(ARROWS, DIRECTIONS, strict=True))
BETWEEN = r"""[\s,;\[\]"']+"""


def step_in_words(step: Step) -> list[tuple[str, int]]:
    """`(2, -1)` as down 2 and left 1."""
    down, right = step
    legs = [("down" if down > 0 else "up", down), ("right" if right > 0 else "left", right)]
    return [(word, abs(distance)) for word, distance in legs if distance]


def scan_moves(pattern: str, text: str, example: str) -> list[re.Match[str]]:
    text = re.sub(BETWEEN, " ", plain(text)).strip()
    moves, position, expected = [], 0, re.compile(pattern)
    while position < len(text):
        if not (move := expected.match(text, position)):
            raise InputError(f"cannot read the move at {quote(text[position:])}: write {example}")
        moves.append(move)
        position = move.end() + text.startswith(" ", move.end())
    return moves
