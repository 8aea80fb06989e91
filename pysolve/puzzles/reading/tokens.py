"""One line of a board, cut at whichever separators it uses."""

import re

from pysolve.model.errors import InputError
from pysolve.puzzles.reading.limits import MAX_SIDE
from pysolve.puzzles.reading.sources import plain, quote

HOLE = "\0"
"""Stands for an empty cell that has no separators to keep its place."""

_SEPARATORS = "|&;\t,"
"""Each binds more tightly than the one before it: in `1,2;3,0` the semicolon ends a row."""


def words(text: str) -> list[str]:
    return re.findall(r"[^\s|&;,/\[\](){}]+", text)


def undress(line: str) -> str:
    """Remove what programs print around tiles: quotes, type names and decimal commas."""
    line = re.sub(r"\bnp\.\w{1,9}\(([^()]{1,20})\)", r"\1", line)
    line = re.sub(r", ?dtype=[^\s()]{1,20}|\\hline", "", line)
    line = re.sub(r"\\n|\\\\", "/", line)
    if len(re.findall(r"[0-9],[0-9]", line)) == len(re.findall(r"[0-9],0+(?![0-9,/])", line)) > 1:
        line = re.sub(r"(?<=[0-9]),0+", "", line)
    line = re.sub(r"""(?<![^\s,;|\[(])(["']) *\1(?![^\s,;|\])])""", HOLE, line)
    line = re.sub(r"\"|(?<![^\W\d])'|'(?![^\W\d])", "", line)  # but `Bob's` is a name
    if re.fullmatch(r"\w{1,3}(?:[-:/]\w{1,3})+", line.strip()):
        line = re.sub("[-:]", " ", line)
    # In `[4] [ ] [3]` the brackets hold cells, not rows.
    cell = r"\[ *+([^\s\[\],;|]*+) *+\]"
    bare = re.sub(cell, lambda found: f" {found[1] or HOLE} ", line)
    if "[" not in bare and "]" not in bare and "," not in line and len(words(bare)) > 1:
        return bare
    return line


def split_rows(text: str) -> list[tuple[str, list[str]]]:
    """The text and the cells of each row in a stretch without brackets."""
    if "/" in text:
        return [(part, _cells(part)) for part in text.split("/") if words(part)]
    chunks = text.split()
    if len(chunks) > 1 and all("," in chunk[1:-1] and chunk[-1] not in ",;" for chunk in chunks):
        return [(chunk, _cells(chunk)) for chunk in chunks]
    for separator in _SEPARATORS:
        parts = [part for part in text.split(separator) if words(part)] if separator in text else []
        counts = [len(words(part)) for part in parts]
        named = len(set(counts)) == len(counts) == 2 and re.search(r"[^\W\d_]{2}", parts[0])
        if len(parts) > 1 and min(counts) > 1 and not named:
            return [(part, _cells(part)) for part in parts]
    return [(text, _cells(text))]


def read_size(size: object) -> tuple[int, int]:
    """The rows and columns that `--size` gives."""
    found = re.fullmatch(
        r"[(\[]?([0-9]{1,9})(?:(?: ?[x\xd7*,] ?| by | )([0-9]{1,9}))?[)\]]?",
        plain(str(size)).strip().lower(),
    )
    rows, columns = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
    if not rows or not columns:
        raise InputError(f"--size takes rows x columns, such as 2x4, not {quote(size)}")
    if max(rows, columns) > MAX_SIDE:
        raise InputError(f"--size is larger than the limit of {MAX_SIDE}x{MAX_SIDE}")
    return rows, columns


def _cells(text: str) -> list[str]:
    """An empty cell is an empty string."""
    if (inner := text.strip()).startswith("|") and inner.endswith("|"):
        text = inner[1:-1]
    cells = words(text)
    for separator in _SEPARATORS:
        if separator in text:
            fields = [words(field) for field in text.split(separator)]
            # Only a name in the first field may have spaces in it.
            if all(len(field) <= 1 for field in fields[any(fields[1:]) :]):
                cells = [cell for field in fields for cell in field or [""]]
                break
    return ["" if cell == HOLE else cell for cell in cells]
