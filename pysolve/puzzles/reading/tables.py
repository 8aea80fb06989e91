"""The rows under a header as records, be they CSV, tab-separated or Markdown."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from pysolve.model.errors import InputError
from pysolve.puzzles.reading.labels import role_of
from pysolve.puzzles.reading.objects import holds_objects, read_objects
from pysolve.puzzles.reading.records import Record, is_numbered
from pysolve.puzzles.reading.sources import Source, quote
from pysolve.puzzles.reading.tokens import is_ruling, strip_comment

HeaderTest = Callable[[Sequence[str]], bool]
"""Whether these headings are those of a family's table."""

TOO_MANY_FIELDS = "the line has more fields than the header: put each list in double quotes"

_SEPARATORS = "\t;|,"
_COMMENT = r"\s*(?:%|//|#(?![0-9]|\S*/|(?: \S)+ ?/))"
"""But `#1` is a name, and `#AA/#B.` is a board with walls."""
_MOST_TITLE_LINES = 10
_MOST_LINES_IN_A_ROW = 300
_MOST_HEADER_CHARACTERS = 2000


class Header(NamedTuple):
    separator: str
    headings: list[str]


def find_records(
    source: Source, is_header: HeaderTest, separators: str = _SEPARATORS
) -> Iterator[Record] | None:
    """The records of JSON, or of a table that has at most a title above it. None for loose text."""
    if holds_objects(source):
        return read_objects(source)
    lines = source.lines()
    for _, line in islice(lines, _MOST_TITLE_LINES):
        if header := read_header(line, is_header, separators):
            return read_rows(header, lines, is_header)
        if re.search("[0-9.]", line) and not re.search(r"[^\W\d]{3}", line):
            break  # a board, which must not be skipped
    return None


def has_board_column(headings: Sequence[str]) -> bool:
    """Whether a header gives each board one field, as `name,board,goal` does."""
    roles = [role_of(heading) for heading in headings if not is_numbered(heading)]
    return roles.count("start") == 1 and ("name" in roles or "goal" in roles)


def read_header(line: str, is_header: HeaderTest, separators: str = _SEPARATORS) -> Header | None:
    if len(line) > _MOST_HEADER_CHARACTERS or not re.search("[A-Za-z]{3}", line):
        return None
    for separator in separators:
        headings = split_fields(line, separator) if separator in line else []
        has_values = any(re.search(r"^[0-9]|[:=]|[0-9]\W+[0-9]", heading) for heading in headings)
        if sum(map(bool, headings)) > 1 and not has_values and is_header(headings):
            return Header(separator, headings)
    return None


def read_rows(
    header: Header, lines: Iterator[tuple[int, str]], is_header: HeaderTest
) -> Iterator[Record]:
    """A record for each row, to the end of the text. A later header replaces the first."""
    for number, line in lines:
        is_comment = re.match(_COMMENT, line)
        if is_comment or is_ruling(line) or not line.strip(' \t,;|"'):
            continue
        if later := read_header(line, is_header):
            header = later
            continue
        try:
            fields = split_fields(_whole_row(line, lines, header.separator), header.separator)
            is_prose = sum(map(bool, fields)) == 1 and not re.search("[0-9./]", line.rstrip(". "))
            if not is_prose:
                yield Record(number, _by_heading(header.headings, fields))
        except InputError as error:
            yield Record(number, {}, str(error))


def split_fields(line: str, separator: str) -> list[str]:
    import csv

    try:
        fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"cannot split the line into fields: {error}") from None
    return [field.strip() for field in fields]


def _whole_row(line: str, lines: Iterator[tuple[int, str]], separator: str) -> str:
    """A field in quotes may go on over several lines."""
    opens_field = re.search(rf'(?:^|[{separator}]) *"[^"]*+(?:""[^"]*+)*+$', line)
    if not (opens_field and line.count('"') % 2):
        return line
    for _, more in islice(lines, _MOST_LINES_IN_A_ROW):
        line += "\n" + more
        if line.count('"') % 2 == 0:
            return line
    raise InputError("a double quote is never closed, so the lines below it cannot be read")


def _by_heading(headings: Sequence[str], fields: Sequence[str]) -> dict[str, str]:
    if any(map(strip_comment, fields[len(headings) :])):
        raise InputError(TOO_MANY_FIELDS)
    found: dict[str, str] = {}
    for heading, field in zip(headings, fields, strict=False):
        if heading and found.setdefault(heading, field) != field:
            raise InputError(f"two columns are headed {quote(heading)}")
    return found
