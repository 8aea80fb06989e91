"""Tables for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pysolve.report.pictures.wording import printable

Row = Mapping[str, Any]


def csv_table(columns: Sequence[str], rows: Iterable[Row]) -> bytes:
    file = io.StringIO()
    csv.writer(file).writerows([columns, *([_cell(row[c]) for c in columns] for row in rows)])
    text = file.getvalue()
    # Without a byte-order mark, Excel takes UTF-8 for the code page of its own country.
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def _cell(value: object) -> object:
    if isinstance(value, str):
        # An apostrophe keeps a spreadsheet from running the text as a formula.
        is_formula = value.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{printable(value)}" if is_formula else printable(value)
    return round(value, 6) if isinstance(value, float) else value
