"""One result as text or JSON, and the exit status that it calls for."""

from pysolve.cli import status
from pysolve.model.errors import InputError
from pysolve.results.base import Report
from pysolve.results.solution import Result

_BY_VERDICT = {
    "unsolvable": status.UNSOLVABLE,
    "illegal": status.UNSOLVABLE,
    "incomplete": status.UNSOLVABLE,
    "unknown": status.STOPPED,
    "error": status.FAULT,
}


def show(report: Report, as_json: bool, number: int | None) -> str:
    """`number` is the puzzle's place among many, where a plan takes one line."""
    if as_json:
        import json

        return json.dumps(report.to_dict())
    if number is None:
        return "" if report.status == "error" and isinstance(report, Result) else str(report)
    if not isinstance(report, Result) or report.plans:
        return f"{report}\n"
    walk, puzzle = report._walk, report.puzzle
    label = puzzle and (puzzle.name or (walk and puzzle.state_line(walk.states[0])))
    parts = [f"{number}.", f"{label}:" if label else "", report.verdict, report.hint]
    if report.plan_count:
        parts.append(f"Plans of that kind: {report.plan_count:,}.")
    elif walk:
        parts.append("; ".join(walk.words))
    return " ".join(filter(None, parts))


def exit_status(report: Report) -> int:
    if report.stopped == "interrupt":
        return status.INTERRUPTED
    if isinstance(report, Result) and isinstance(report.error, InputError):
        return status.BAD_INPUT
    if isinstance(report, Result) and report.status == "solved" and report.stopped:
        return status.STOPPED
    return _BY_VERDICT.get(report.status, status.DONE)
