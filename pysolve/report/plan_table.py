"""The results of `solve` as CSV, one row a puzzle."""

from collections.abc import Iterable

from pysolve.report.base import label_of
from pysolve.report.pictures.tables import Row, csv_table
from pysolve.report.solution import Result

_OWN = ("status", "length", "optimal", "lower_bound", "cost", "plan_count")
_COLUMNS = ("name", "place", "puzzle", *_OWN, "moves", "seconds", "reason")


def plan_table(results: Iterable[Result]) -> bytes:
    return csv_table(_COLUMNS, map(_row, results))


def _row(result: Result) -> Row:
    puzzle, walk = result.puzzle, result._walk
    row = dict.fromkeys(_COLUMNS) | {key: getattr(result, key) for key in (*_OWN, "reason")}
    row["seconds"] = result.stats.get("seconds")
    if puzzle:  # A line that could not be read has none.
        text = puzzle.line() or label_of(puzzle, walk.states[0] if walk else None)
        row.update(name=puzzle.name, place=puzzle.place, puzzle=text)
    if result.moves is not None:
        row["moves"] = result.short_plan
    return row
