"""Text from files and pipes, whichever editor wrote them."""

import codecs
import os
import re
import sys

from pysolve.model.errors import InputError
from pysolve.puzzles.reading.limits import MAX_FILE_BYTES

STANDARD_INPUT = "<stdin>"

# UTF-32 comes first, as its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


def read_text(path: str) -> str:
    """The text of a file or pipe, or of standard input for `-`."""
    origin = STANDARD_INPUT if path == "-" else path
    if path != "-" and os.path.isdir(path):  # Windows would only say that access is denied.
        raise InputError(f"{origin}: is a folder, not a file")
    try:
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
    """Decode UTF-8, -16 or -32, or else Windows-1252, and end every line with a line feed."""
    wide = _wide_encoding(data)
    for encoding in (wide,) if wide else ("utf-8", "cp1252"):
        try:
            text = data.removeprefix(codecs.BOM_UTF8).decode(encoding)
        except UnicodeDecodeError:
            continue
        # DOS programs end a file with Ctrl-Z. Escape is allowed, for coloured program output.
        text = text.removeprefix("\ufeff").removesuffix("\x1a")
        if not re.search(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]", text):
            return unify_line_endings(text)
    advice = "; save a spreadsheet as CSV" if data.startswith(b"PK") else ""
    raise InputError(f"{origin}: not a text file{advice}")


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


def _wide_encoding(data: bytes) -> str | None:
    """UTF-16 or -32, told by its mark or by where the zero bytes fall."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if b"\0" not in data:
        return None
    if len(data) % 4 == 0:
        if not any(data[3::4]) and max(data[2::4]) <= 1:
            return "utf-32-le"
        if not any(data[0::4]) and max(data[1::4]) <= 1:
            return "utf-32-be"
    # Line feeds and ASCII are the test, since almost any bytes decode as UTF-16.
    for encoding in ("utf-16-le", "utf-16-be"):
        sample = data[:4096].decode(encoding, errors="replace")
        plain = re.findall("[\t\n\r -~\u2500-\u257f\uff01-\uff5e]", sample)
        if 3 * len(plain) > len(sample):
            return encoding
    return None
