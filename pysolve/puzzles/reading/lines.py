"""The lines of a text, with their comments taken off and their titles picked out."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pysolve.puzzles.reading.labels import is_heading
from pysolve.puzzles.reading.sources import Source

ERROR_CELL = re.compile(
    r"""(?<![^\s,;|"'])"""
    r"(?:#[\xa1\xbf]?[A-Z]{3}[A-Z/0_]{0,9}[!?]|#N/?[ABDV]|Err:[0-9]{3})"
    r"""(?![^\s,;|"'])"""
)
"""What a spreadsheet saves for a formula that failed: `#REF!`, `#N/A`, `#DIV/0!`."""

_COMMENT = re.compile(r"(?<![^\s0-9\]])(?:#|%|//)")
_NUMBER_SIGN = re.compile(r"#[0-9]+\s*:|(?<=[A-Za-z] )#[0-9]+\s*[,;\t]")
_RULING = re.compile(r"([^\w\s.])(?:[-=]{2,}+\1)++|```\w+|sep=.?")
"""Any one mark may draw the corners of a grid, as in `$---$---$`."""
_TITLE = re.compile(
    r"""(?i)[#%/;*=\s"-]*+((?:level|puzzle|stage|problem|case|test|example) ?#?[0-9]{1,4})"""
    r"""[-:,;.*=#"\s]*+|\s*+(?:name|title) ?: *+((?:(?![0-9]\W+[0-9]|\S/\S).)+?)[,;\s]*+"""
)
_WORDS_ALONE = re.compile(r"[#%/*=\s-]*+([A-Za-z_ ]{4,40}+[0-9]{0,3})[-:,;*=#/\s]*+")


class Line(NamedTuple):
    """An empty line has only its number."""

    number: int
    text: str = ""
    title: str = ""
    """Set if the line only heads what follows: `Level 12`, `Name: easy`, `Goal:` or `% Goal`."""
    is_remark: bool = False
    """Whether it is nothing but a comment or a ruling."""
    fault: str = ""


def read_lines(source: Source, marks: str = "") -> Iterator[Line]:
    """`marks` is a pattern for what looks like the start of a comment, but is part of a value."""
    for number, text in source.lines():
        if not text.strip("0123456789 ,"):  # the usual line, made quick
            yield Line(number, text)
        elif title := _TITLE.fullmatch(text):
            yield Line(number, text, title[1] or title[2])
        elif heading := _heading(text):
            yield Line(number, f"{heading}:", heading)
        else:
            kept = without_comment(text, marks)
            if is_ruling(kept) or (kept != text and not kept.strip()):
                yield Line(number, kept, is_remark=True)
            elif ("#" in kept or "Err:" in kept) and (cell := ERROR_CELL.search(kept)):
                yield Line(number, kept, fault=error_cell_fault(cell[0]))
            else:
                yield Line(number, kept)


def without_comment(text: str, marks: str = "") -> str:
    """Cut at `#`, `%` or `//`, unless that stands where a cell would, or is one of the `marks`."""
    for opener in _COMMENT.finditer(text):
        at, end = opener.span()
        is_cell = text[end : end + 2].strip().startswith(tuple(",;|")) and text[:at].strip()
        is_mark = marks and re.compile(marks).match(text, at)
        if not (is_cell or is_mark or _NUMBER_SIGN.match(text, at) or ERROR_CELL.match(text, at)):
            return text[:at]
    return text


def is_ruling(text: str) -> bool:
    """Whether this is only framing: a line of a drawn grid, a code fence or Excel's `sep=;`."""
    if _RULING.fullmatch(text.strip()):
        return True
    return not text.strip("-+=|:~`_ \t") and bool(re.search(r"--|==|\+-|~~|``|^\s*___+\s*$", text))


def error_cell_fault(cell: str) -> str:
    return f"{cell} is a spreadsheet's mark for a failed formula; put the value in its place"


def _heading(text: str) -> str:
    """`Goal` for `Goal:` and for `% Goal`. A bare `goal 4` may be a label and its value."""
    found = _WORDS_ALONE.fullmatch(text)
    if not found or not is_heading(words := found[1].strip()):
        return ""
    is_set_off = text.lstrip().startswith(tuple("#%/*=")) or ":" in text
    return words if is_set_off or not words[-1].isdecimal() else ""
