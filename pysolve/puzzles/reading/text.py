"""Text from files and pipes, whichever editor wrote them."""

import os
import re
import sys

from pysolve.model.errors import InputError
from pysolve.puzzles.reading.limits import MAX_FILE_BYTES

STANDARD_INPUT = "<stdin>"

_PACKAGE = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
_INSTALLED = os.path.join(_PACKAGE, "_encodings")
SHIPPED_FOLDER = (
    _INSTALLED
    if os.path.isdir(_INSTALLED)
    else os.path.join(os.path.dirname(_PACKAGE), "encodings")
)
"""A wheel carries its own copy. A checkout reads the top-level folder, so edits take effect."""

_UNMARKED = ["utf_32_le", "utf_32_be", "utf_16_le", "utf_16_be"]
_ENCODINGS = ["utf_8", "utf_32", "utf_16", "cp1252", *_UNMARKED]
"""The first that fits is taken. A board is in no language, so a ranking by language goes wrong."""
_ANY_AMOUNT_OF_SYMBOLS = 1e9
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
"""Escape is not among them, since programs colour their output with it."""


def read_text(path: str) -> str:
    """The text of a file or pipe, or of standard input for `-`."""
    origin = STANDARD_INPUT if path == "-" else path
    if path != "-" and os.path.isdir(path):  # Windows would only say that access is denied.
        raise InputError(f"{origin}: is a folder, not a file")
    try:
        if path.startswith(SHIPPED_FOLDER + os.sep):  # These need not wait for the library.
            return unify_line_endings(_read_file(path).decode("utf-8-sig"))
        data = _read_standard_input() if path == "-" else _read_file(path)
    except (FileNotFoundError, NotADirectoryError):
        raise InputError(f"{origin}: no such file") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise InputError(f"{origin}: cannot be read: {cause.lower()}") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{origin}: larger than the limit of {MAX_FILE_BYTES >> 20} MB")
    return decode_text(data, origin)


def decode_text(data: bytes, origin: str) -> str:
    """Decode UTF-8, -16, -32 or Windows-1252, and end every line with a line feed."""
    from charset_normalizer import from_bytes

    found = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=_ANY_AMOUNT_OF_SYMBOLS, preemptive_behaviour=False
    )
    fitting = [each for match in found for each in (match, *match.submatch)]
    for match in sorted(fitting, key=lambda match: _ENCODINGS.index(match.encoding)):
        # DOS programs end a file with Ctrl-Z.
        text = unify_line_endings(str(match)).removeprefix("\ufeff").removesuffix("\x1a")
        # Almost any bytes decode as UTF-16, in either order.
        is_doubtful = match.encoding in _UNMARKED and not (text.isascii() or "\n" in text)
        if not (is_doubtful or _CONTROL_CHARACTER.search(text)):
            return text
    advice = "save a spreadsheet as CSV" if data.startswith(b"PK") else "save it as UTF-8"
    raise InputError(f"{origin}: not a text file; {advice}")


def unify_line_endings(text: str) -> str:
    # Two carriage returns are what a CSV writer leaves in a file opened as text on Windows.
    for ending in ("\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029"):
        text = text.replace(ending, "\n")
    return text


def _read_file(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read(MAX_FILE_BYTES + 1)


def _read_standard_input() -> bytes:
    if sys.stdin is None:
        raise OSError("it is closed")
    if hasattr(sys.stdin, "buffer"):
        return sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    return sys.stdin.read(MAX_FILE_BYTES + 1).encode()
