"""The rows under a header as records, be they CSV, tab-separated or Markdown."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from math import isclose
from typing import NamedTuple

from pysolve.model.errors import InputError
from pysolve.puzzles.reading.labels import Keys, is_total, role_of
from pysolve.puzzles.reading.lines import is_ruling, without_comment
from pysolve.puzzles.reading.records import Record
from pysolve.puzzles.reading.sources import Source, quote

HeaderTest = Callable[[Sequence[str], str], bool]
"""Whether these headings, with this separator between them, are those of a family's table."""

TOO_MANY_FIELDS = "the line has more fields than the header: put each list in double quotes"
A_TOTAL = "this looks like a spreadsheet's row of totals: delete it, or give it another name"

_SEPARATORS = "\t;|, "
_NO_COMMENTS = r"#(?:[0-9]|\S*/|(?: \S)+ ?/)"
"""At the start of a row, `#1` is a name, and `#AA/#B.` is a board with walls."""
_VALUES = re.compile(r"^\W*+[0-9]|[0-9]\W+[0-9]|[:=]|\S/\S+/")
_NUMBER = re.compile(r"[0-9]{1,15}(?:[.,][0-9]{1,20})?")
_MOST_LINES_IN_A_ROW = 300
_MOST_HEADER_CHARACTERS = 2000


class Header(NamedTuple):
    line: int
    separator: str
    headings: list[str]


def find_header(source: Source, is_header: HeaderTest) -> Header | None:
    headers = (_read_header(number, text, is_header) for number, text in source.lines())
    return next(filter(None, headers), None)


def read_rows(
    source: Source, header: Header, is_header: HeaderTest, keys: Keys, marks: str
) -> Iterator[Record]:
    """A record for each row, to the end of the text. A later header replaces the first."""
    lines, totals = islice(source.lines(), header.line, None), _Totals()
    for number, line in lines:
        if not without_comment(line, _NO_COMMENTS).strip(' \t,;|"') or is_ruling(line):
            continue
        if later := _read_header(number, line, is_header):
            header, totals = later, _Totals()
            continue
        try:
            cells = split_fields(_whole_row(line, lines, header.separator), header.separator)
            if sum(map(bool, cells)) == 1 and not re.search("[0-9./#]", line.rstrip(". ")):
                continue  # a remark in words
            fields = _by_heading(header.headings, cells, keys, marks)
            if not totals.sum_up(fields, keys):
                yield Record(number, fields, separator=header.separator)
        except InputError as error:
            yield Record(number, {}, str(error))


def split_fields(line: str, separator: str) -> list[str]:
    import csv

    try:
        fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"cannot split the line into fields: {error}") from None
    return [field.strip() for field in fields]


def _read_header(number: int, line: str, is_header: HeaderTest) -> Header | None:
    if len(line) > _MOST_HEADER_CHARACTERS or _VALUES.search(line):
        return None
    for separator in _SEPARATORS if re.search("[A-Za-z]{3}", line) else ():
        headings = split_fields(line, separator) if separator in line else []
        has_numbers = any(heading[:1].isdecimal() for heading in headings)
        if sum(map(bool, headings)) > 1 and not has_numbers and is_header(headings, separator):
            return Header(number, separator, headings)
    return None


def _whole_row(line: str, lines: Iterator[tuple[int, str]], separator: str) -> str:
    """A field in quotes may go on over several lines."""
    if not (
        line.count('"') % 2 and re.search(rf'(?:^|[{separator}]) *"[^"]*+(?:""[^"]*+)*+$', line)
    ):
        return line
    for _, more in islice(lines, _MOST_LINES_IN_A_ROW):
        line += "\n" + more
        if line.count('"') % 2 == 0:
            return line
    raise InputError("a double quote is never closed, so the lines below it cannot be read")


def _by_heading(
    headings: Sequence[str], cells: list[str], keys: Keys, marks: str
) -> dict[str, str]:
    extra = next(filter(None, cells[len(headings) :]), "")
    if without_comment(extra):
        raise InputError(TOO_MANY_FIELDS)
    if len(cells) <= len(headings) and role_of(headings[len(cells) - 1], keys) != "name":
        cells[-1] = without_comment(cells[-1], marks).strip() or cells[-1]
    found: dict[str, str] = {}
    for heading, cell in zip(headings, cells, strict=False):
        # A column with no heading is an index, or holds the labels of the rows.
        if found.setdefault(heading, cell) != cell and heading:
            raise InputError(f"two columns are headed {quote(heading)}")
    return found


class _Totals:
    """Tells the rows that a spreadsheet adds under its data from those that are puzzles."""

    def __init__(self) -> None:
        self._sums: dict[str, float] = {}
        self._counts: Counter[str] = Counter()

    def sum_up(self, fields: Mapping[str, str], keys: Keys) -> bool:
        """Whether this row only sums up those above it. If it is a puzzle, it is added to them."""
        numbers = {k: float(v.replace(",", ".")) for k, v in fields.items() if _NUMBER.fullmatch(v)}
        names = [value for key, value in fields.items() if role_of(key, keys) == "name"]
        labels = [next(filter(None, fields.values()), ""), *names]
        is_sum = any(map(is_total, labels))
        is_mean = any(label.lower().rstrip(":") in ("average", "mean") for label in labels)
        if is_sum or is_mean or (names and not any(names)):
            own = [
                key
                for key, value in fields.items()
                if role_of(key, keys) == keys.main and value and not is_total(value)
            ]
            agrees = all(k in numbers and self._is_due(k, numbers[k], is_mean) for k in own)
            if agrees and (is_sum or is_mean):
                return True
            is_unnamed_sum = agrees and own and all(self._counts[key] > 1 for key in own)
            if is_unnamed_sum or (is_sum and numbers.keys() >= {*own}):
                raise InputError(A_TOTAL)
        for key, number in numbers.items():
            self._sums[key] = self._sums.get(key, 0) + number
            self._counts[key] += 1
        return False

    def _is_due(self, key: str, number: float, is_mean: bool) -> bool:
        if not is_mean:
            return isclose(number, self._sums.get(key, 0))
        count = self._counts[key]
        return count > 1 and isclose(number, self._sums[key] / count, abs_tol=0.051)
