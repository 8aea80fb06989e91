"""Writes an edit back to its file, in the encoding and with the line endings that the file has."""

import os
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from encodings.aliases import aliases
from pathlib import Path

from pysolve.model.errors import InputError
from pysolve.model.files import write_whole
from pysolve.model.stored import digest
from pysolve.puzzles.reading.text import decode_text, read_text, unify_line_endings
from pysolve.workbench.files import may_save

_BYTE_ORDER_MARK = "\ufeff"


def save(named: Collection[str], path: str, text: str, stamp: str) -> str:
    """Write a file whose text still has this stamp, and give its new one."""
    if not may_save(named, os.path.realpath(path)):
        raise InputError(
            "only the files named on the command line are saved, and .lp files in their folders "
            "or the working directory; download this one"
        )
    text, old_text = unify_line_endings(text), read_text(path)
    if digest(old_text) not in (stamp, digest(text)):
        raise InputError(
            f"{os.path.basename(path)} has changed on disk since you began to edit it, so it "
            "was not saved. Download your version, or revert to that on disk"
        )
    try:
        write_whole(path, _encoded(text, old_text, path))
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    return digest(text)


def _encoded(text: str, old_text: str, path: str) -> bytes:
    """An older encoding can only be guessed. Under the same guess, each letter keeps its bytes."""
    new_letters = sorted(letter for letter in set(text) - set(old_text) if not letter.isascii())
    for encoding, raw in _readings(Path(path).read_bytes(), old_text):
        mark = _BYTE_ORDER_MARK if raw.startswith(_BYTE_ORDER_MARK) else ""
        ending = "\r\n" if "\r\n" in raw else "\n"
        with suppress(UnicodeError, InputError):
            data = (mark + text.replace("\n", ending)).encode(encoding)
            if not new_letters or decode_text(data, path) == text:
                return data
    lost = " ".join(new_letters) or "some of its characters"
    raise InputError(
        f"{os.path.basename(path)} was not saved, since its encoding would garble {lost}. "
        "Download your version, which is UTF-8"
    )


def _readings(data: bytes, text: str) -> Iterator[tuple[str, str]]:
    """The encodings in which the bytes spell the text, each with that text as it is stored."""
    for encoding in ("utf-8", "cp1252", *sorted(set(aliases.values()))):
        with suppress(ValueError, LookupError):
            raw = data.decode(encoding)
            # DOS programs end a file with Ctrl-Z.
            bare = raw.removeprefix(_BYTE_ORDER_MARK).removesuffix("\x1a")
            if re.sub(r"\r*\n|\r", "\n", bare) == text and raw.encode(encoding) == data:
                yield encoding, raw
                if encoding == "utf-8":  # Plain ASCII fits many others too.
                    return
