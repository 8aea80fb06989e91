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
    return file.getvalue().encode()


def _cell(value: object) -> object:
    if isinstance(value, str):
        # An apostrophe keeps a spreadsheet from running the text as a formula.
        is_formula = value.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{printable(value)}" if is_formula else printable(value)
    return round(value, 6) if isinstance(value, float) else value
