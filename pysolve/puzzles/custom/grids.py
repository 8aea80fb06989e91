"""Drawn levels for `--grid`: rows of characters, with blank lines or titles between levels."""

import os
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pysolve.model.errors import InputError
from pysolve.puzzles.reading.limits import MAX_SIDE
from pysolve.puzzles.reading.sources import RowError, Source
from pysolve.puzzles.reading.text import STANDARD_INPUT, read_text, unify_line_endings

_TITLE = re.compile(r"\s*(?:;+|(?i:title) *:|(?=(?i:level) +[0-9]))(.*)")
_REMARK = re.compile(
    r"\s*(?:(?i:author|comment|date|collection|copyright|solution)[\w -]*:|```|'\w.*'\s*$)"
)
_FILE_NAME = re.compile(r"[\w~./\\: -]*\w\.[A-Za-z]{2,5}|[\w~.-]*(?:/[\w.-]+)*/[a-z][\w-]{3,}")


class Level(NamedTuple):
    rows: tuple[str, ...]
    name: str | None
    place: str | None
    """Its `file:line`, if it is in a file."""


class _Paragraph(NamedTuple):
    """Adjacent lines of one kind: the rows of a level, or titles."""

    is_level: bool
    first_line: int
    lines: list[str]


def read_levels(grid: str | os.PathLike[str]) -> Iterator[Level | InputError]:
    """The levels in a file or in text. A bad level is yielded as its error."""
    source = _open(grid)
    paragraphs = _paragraphs(unify_line_endings(source.text))
    if not any(paragraph.is_level for paragraph in paragraphs):
        raise InputError(f"{source.file or '--grid'}: there is no level")
    # Most files put a title above its level, and some below.
    title_offset = 1 if _has_titles_below(paragraphs) else -1
    for index, (is_level, first_line, rows) in enumerate(paragraphs):
        if not is_level:
            continue
        beside = (
            paragraphs[index + title_offset]
            if 0 <= index + title_offset < len(paragraphs)
            else None
        )
        name = beside.lines[0] if beside and not beside.is_level else None
        try:
            check_rows(rows)
        except InputError as error:
            yield source.board_error(range(first_line, first_line + len(rows)), error)
        else:
            yield Level(tuple(rows), name, source.file and f"{source.file}:{first_line}")


def check_rows(rows: Sequence[str]) -> None:
    if not any(rows):
        raise InputError("the grid is empty")
    if len(rows) > MAX_SIDE or max(map(len, rows)) > MAX_SIDE:
        raise InputError(f"the grid is larger than the limit of {MAX_SIDE}x{MAX_SIDE}")
    for index, row in enumerate(rows):
        if "\t" in row:
            raise RowError("a tab leaves the columns in doubt; use spaces", index)
        if unseen := next((mark for mark in row if not mark.isprintable()), None):
            raise RowError(f"the grid holds the invisible character U+{ord(unseen):04X}", index)


def _open(grid: str | os.PathLike[str]) -> Source:
    text = os.fspath(grid)
    if text == "-":
        return Source(read_text(text), STANDARD_INPUT)
    if not isinstance(grid, str) or _names_file(text):
        return Source(read_text(text), text)
    return Source(text if "\n" in text else text.replace("/", "\n"))


def _names_file(text: str) -> bool:
    """A mistyped file name must not be solved as a level. Rows of one length are a level."""
    if os.path.exists(text) and text.strip("./"):
        return True
    rows = text.split("/")
    is_rectangle = len(rows) > 1 and len(set(map(len, rows))) == 1
    has_word = len(set(re.findall("[a-z]", text))) > 2
    return has_word and not is_rectangle and bool(_FILE_NAME.fullmatch(text))


def _paragraphs(text: str) -> list[_Paragraph]:
    # Web pages draw with spaces that do not break.
    lines = re.sub("[\u200b\ufeff]", "", text.replace("\xa0", " ")).split("\n")
    paragraphs: list[_Paragraph] = []
    for index, line in enumerate(lines):
        title = _TITLE.match(line)
        content = title[1].strip() if title else line
        if _REMARK.match(line) or not (content.strip() or _is_row_of_spaces(lines, index)):
            continue
        is_level, last = title is None, paragraphs[-1] if paragraphs else None
        if last and last.is_level == is_level and last.first_line + len(last.lines) == index + 1:
            last.lines.append(content)
        else:
            paragraphs.append(_Paragraph(is_level, index + 1, [content]))
    return paragraphs


def _is_row_of_spaces(lines: Sequence[str], index: int) -> bool:
    """Spaces alone are a row, and no gap, where they are as wide as the rows on both sides."""
    if not 0 < index < len(lines) - 1 or set(lines[index]) != {" "}:
        return False
    return len(lines[index - 1]) == len(lines[index]) == len(lines[index + 1])


def _has_titles_below(paragraphs: Sequence[_Paragraph]) -> bool:
    """Whether a title follows the last level, and the first has none above or a closer below."""
    if paragraphs[-1].is_level:
        return False
    first = next(index for index, paragraph in enumerate(paragraphs) if paragraph.is_level)
    level, after = paragraphs[first : first + 2]
    return first == 0 or (
        not after.is_level
        and after.first_line == level.first_line + len(level.lines)
        and paragraphs[first - 1].first_line + len(paragraphs[first - 1].lines) < level.first_line
    )
