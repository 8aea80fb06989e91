"""Drawn levels for `--grid`: rows of characters, with blank lines or titles between levels.

Any character may be a mark, so text is told from a row only by its form, or by the wall around
the levels. What the marks mean is for the rules to say.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pysolve.model.errors import InputError
from pysolve.puzzles.custom.walls import (
    PLAIN_ROW,
    is_note_beside_walls,
    is_walled,
    unpack_rows,
    walled_rows,
)
from pysolve.puzzles.reading.entries import Entry, LineError
from pysolve.puzzles.reading.limits import MAX_SIDE
from pysolve.puzzles.reading.sources import RowError

_TITLE = re.compile(r"\s*(?:;+|(?i:title) *:|(?=(?i:level) +[0-9]))(.*)")
_REMARK = re.compile(
    r"\s*(?:(?i:author|comment|date|collection|copyright|solution)[\w -]*:"
    r"|```|::.*::\s*$|'\w.*'\s*$)"
)
_LONG_COMMENT = re.compile(
    r"(?im)^[ \t]*comment *:.*\n(?:(?![ \t]*comment *:).*\n)*?[ \t]*comment[-_ ]end\b.*"
)
_NO_TITLE = re.compile(r"[\w -]+:.*|[lurdLURD0-9 ()]*[lurdLURD][lurdLURD0-9 ()]*|\W+")
"""A field, a solution or a ruling."""


@dataclass(slots=True)
class Level(Entry):
    rows: Sequence[str] = ()
    record: Mapping[str | None, object] | None = None
    """In place of drawn rows: the values of a JSON object, by their role."""


class _Paragraph(NamedTuple):
    """Adjacent lines of one kind: the rows of a level, or titles."""

    is_level: bool
    first_line: int
    lines: list[str]


def read_drawn_levels(text: str) -> Iterator[Level]:
    # Web pages draw with spaces that do not break.
    text = re.sub("[\u200b\ufeff]", "", text.replace("\xa0", " "))
    if "comment" in text.lower():
        text = _LONG_COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    paragraphs = _paragraphs(text.split("\n"))
    # Most files put a title above its level, and some below.
    offset = 1 if any(p.is_level for p in paragraphs) and _has_titles_below(paragraphs) else -1
    for index, (is_level, first_line, lines) in enumerate(paragraphs):
        if not is_level:
            continue
        beside = paragraphs[index + offset] if 0 <= index + offset < len(paragraphs) else None
        name = beside.lines[0] if beside and not beside.is_level else ""
        numbers = list(range(first_line, first_line + len(lines)))
        if ("|" in lines[0] or "/" in lines[0]) and all(map(walled_rows, lines)):
            for number, line in zip(numbers, lines, strict=True):
                yield Level([number], walled_rows(line) or (), name=name)
        elif len(lines) == 1:
            yield Level(numbers, lines[0].strip("/").split("/"), name=name)
        else:
            yield Level(numbers, unpack_rows(lines) or lines, name=name)


def holds_xml(text: str) -> bool:
    return bool(re.match(r"\s*<(?:\?xml|!--|[A-Za-z]{5,}[\s>])", text))


def read_xml_levels(text: str) -> list[Level]:
    """The levels of an `.slc` file: `<Level Id="name">`, with an `<L>` for each row."""
    from xml.parsers import expat

    parser, open_tags = expat.ParserCreate("utf-8"), [""]
    levels: list[tuple[str, list[int], list[str]]] = []

    def begin(tag: str, attributes: dict[str, str]) -> None:
        open_tags.append(tag.lower())
        if open_tags[-1] == "level":
            levels.append((attributes.get("Id", attributes.get("id", "")), [], []))
        elif open_tags[-2:] == ["level", "l"]:
            levels[-1][1].append(parser.CurrentLineNumber)
            levels[-1][2].append("")

    def add_text(piece: str) -> None:
        if open_tags[-2:] == ["level", "l"]:
            levels[-1][2][-1] += piece.replace("\xa0", " ")

    parser.StartElementHandler, parser.CharacterDataHandler = begin, add_text
    parser.EndElementHandler = lambda tag: open_tags.pop()
    try:
        parser.Parse(text.lstrip().encode(errors="replace"), True)
    except expat.ExpatError as error:
        raise LineError(f"not valid XML: {expat.ErrorString(error.code)}", error.lineno) from None
    return [
        Level(lines or [1], unpack_rows(rows) or rows, name=name) for name, lines, rows in levels
    ]


def check_rows(rows: Sequence[str]) -> None:
    if not any(rows):
        raise InputError("the grid is empty")
    if len(rows) > MAX_SIDE or max(map(len, rows)) > MAX_SIDE:
        raise InputError(f"the grid is larger than the limit of {MAX_SIDE}x{MAX_SIDE}")
    for index, row in enumerate(rows):
        if "\t" in row:
            raise RowError("a tab leaves the columns in doubt; use spaces", index)
        if not row.isprintable():
            unseen = next(mark for mark in row if not mark.isprintable())
            raise RowError(f"the grid holds the invisible character U+{ord(unseen):04X}", index)


def _paragraphs(lines: Sequence[str]) -> list[_Paragraph]:
    has_walls = is_walled(lines)
    paragraphs: list[_Paragraph] = []
    for index, line in enumerate(lines):
        if PLAIN_ROW.fullmatch(line):  # the usual line, made quick
            is_level, content = True, line
        elif not (line.strip() or _is_row_of_spaces(lines, index)) or _REMARK.match(line):
            continue
        elif title := _TITLE.match(line):
            is_level, content = False, title[1].strip()
        elif has_walls and is_note_beside_walls(lines, index):
            is_level, content = False, line.strip(" \t#%/") if _heads_level(lines, index) else ""
        else:
            is_level, content = True, line
        if not content:
            continue
        last = paragraphs[-1] if paragraphs else None
        if last and last.is_level == is_level and last.first_line + len(last.lines) == index + 1:
            last.lines.append(content)
        else:
            paragraphs.append(_Paragraph(is_level, index + 1, [content]))
    return paragraphs


def _heads_level(lines: Sequence[str], index: int) -> bool:
    """A note is a title if it is the last above a level, and continues no other note."""
    if _NO_TITLE.fullmatch(lines[index].strip()):
        return False
    if index and not _REMARK.match(lines[index - 1]) and is_note_beside_walls(lines, index - 1):
        return False
    below = (at for at in range(index + 1, len(lines)) if lines[at].strip())
    following = next((at for at in below if not _REMARK.match(lines[at])), None)
    return following is not None and not is_note_beside_walls(lines, following)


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
