"""The limit on clingo's integers, and numbers that are written beyond it."""

import re

LARGEST = 2**31 - 1
"""The least is taken to be its negative, so that no change of sign can overflow."""
BEYOND = f"is too large: clingo's integers end at {LARGEST:,}, on either side of 0"

_LONG_NUMBER = re.compile(r"(?<![\w'])(?:0x[\da-fA-F]{8,}|0o[0-7]{11,}|0b[01]{32,}|[1-9]\d{9,})")


def too_large(code: str) -> re.Match[str] | None:
    """The first such number, in any base. `code` must hold no comments and no strings."""
    for found in _LONG_NUMBER.finditer(code):
        if (found[0].isdecimal() and len(found[0]) > 10) or int(found[0], 0) > LARGEST:
            return found
    return None
