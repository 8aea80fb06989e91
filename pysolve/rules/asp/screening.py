"""Keeps two kinds of text away from clingo, by first letting its parser try a harmless copy.

An `#include` would make clingo open a file, past every guard of the loader. And its lexer quotes
only the first byte of a character outside ASCII, which aborts the interpreter. In a comment or a
string neither does any harm, and the parser is the judge of what those are.
"""

import re
from functools import lru_cache

from clingo import ast

_HARMFUL = re.compile(rb"[\x80-\xff]|#(?=include(?!\s*<))")
_STAND_IN = b"`"
"""It is at home in a comment or a string, and a plain error anywhere else."""
_POSITION = re.compile(r"<string>:(\d+):(\d+)[\d:-]*: error: ")


def objection_to(text: str) -> str | None:
    """An error message in clingo's form, if clingo must not see this text."""
    return None if text.isascii() and "#include" not in text else _first_error(text)


@lru_cache(maxsize=16)
def _first_error(text: str) -> str | None:
    original = text.encode(errors="replace")
    errors: list[str] = []
    try:
        copy = _HARMFUL.sub(_STAND_IN, original).decode()
        ast.parse_string(copy, lambda node: None, logger=lambda _, message: errors.append(message))
    except RuntimeError as error:
        return _reworded(errors[0], original) if errors else str(error)
    return None


def _reworded(message: str, original: bytes) -> str:
    """So that it speaks of what was written, and not of the stand-in."""
    place = _POSITION.match(message)
    if not place or f"unexpected {_STAND_IN.decode()}" not in message:
        return message
    line = original.split(b"\n")[int(place[1]) - 1]
    culprit = line[int(place[2]) - 1 :].decode(errors="replace")
    if culprit.startswith("#include"):
        return f'{place[0]}this #include cannot be followed; write it as `#include "file.lp".`'
    return f"{place[0]}{culprit[:1]} may stand only in a comment or a string"
