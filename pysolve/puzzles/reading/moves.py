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

_POUR = r"([0-9]{1,3})\s*(?:-{0,2}>|=>|\u2192|to)\s*([0-9]{1,3})(?![0-9])"
_PAIRS = (
    r"[(\[{]\s*(\d+)[\s,]+(\d+)\s*[)\]}]",  # (1,3)
    r'(?m)^"?(\d+)"?[,;\t]"?(\d+)"?$',  # a row of a table
    r"(?m)(?:^|(?<=;))[ \t]*(\d+)[ \t,]+(\d+)[ \t]*(?=;|$)",  # alone on a line
    r"(?<![^\s;])(\d+),(\d+)(?![^\s;])",  # 1,3 2,1
    r"(?m)(?:^|(?<=,)) *(\d+) +(\d+) *(?=,|$)",  # 1 3, 2 1
    r"(?<![\d>-])(\d+)-(\d+)(?![\d>-])",  # 1-3
)
"""Two numbers that are set apart from the others, and so are one pour."""


def split_pours(text: str) -> list[str]:
    """`1>3, 3 -> 2` or `(1,3) (3,2)` as `1>3` and `3>2`."""
    text = plain(text)
    for pair in _PAIRS:
        text = re.sub(pair, r" \1>\2 ", text)
    text = re.sub(r"[(){}]", " ", text)
    pours = [(int(move[1]), int(move[2])) for move in scan_moves(_POUR, text, "1>3")]
    if any(0 in pour for pour in pours):
        raise InputError("the plan counts from 0; add 1 to each number, so that the first is 1")
    return [f"{source}>{target}" for source, target in pours]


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
