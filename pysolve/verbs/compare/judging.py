"""The row of the user's own solver: its plan is replayed, and held against the other rows."""

from pysolve.model.errors import InputError
from pysolve.report.base import STOPS
from pysolve.report.comparison import Comparison, SolverRun
from pysolve.verbs.compare.own_solvers import Command, run_own
from pysolve.verbs.runner import Runner

_LONGEST_NOTE = 300


def own_row(runner: Runner, name: str, command: Command, comparison: Comparison) -> SolverRun:
    outcome = run_own(command, comparison.record(), runner)
    row = SolverRun(name, "error", None, outcome.seconds, outcome.peak_mb, judgement="failed")
    if outcome.stopped:
        note = STOPS[outcome.stopped].removeprefix("stopped at the ")
        return row._replace(status="unknown", judgement="stopped", note=note)
    if outcome.fault:
        row = row._replace(note=outcome.fault)
    elif outcome.output.strip().rstrip(".").lower() == "unsolvable":
        row = _judge_no_plan(row._replace(status="unsolvable"), comparison)
    else:
        try:
            row = _judge_plan(row, outcome.output, runner, comparison)
        except InputError as error:
            row = row._replace(note=f"its output is no plan: {error}")
    # The note may quote the program, whose text a terminal must not act on.
    note = "".join(mark if mark.isprintable() else " " for mark in row.note[:_LONGEST_NOTE])
    return row._replace(note=note)


def _judge_no_plan(row: SolverRun, comparison: Comparison) -> SolverRun:
    truth = comparison.answer
    if truth is None:
        return row._replace(judgement="unconfirmed", note="no other solver finished")
    if truth.length is None:
        return row._replace(judgement="unsolvable")
    return row._replace(judgement="missed", note=f"there is a plan of length {truth.length:,}")


def _judge_plan(row: SolverRun, plan: str, runner: Runner, comparison: Comparison) -> SolverRun:
    truth = comparison.answer
    must_search = truth is None or runner.settings.cheapest
    review = runner.check(comparison.puzzle, plan, advise=must_search)
    if review.status == "unknown":
        return row._replace(status="unknown", judgement="unconfirmed", note=review.reason)
    if review.status in ("illegal", "incomplete"):
        row = row._replace(status=review.status, judgement=review.status, step=review.step)
        return row._replace(replayed=False, note=review.reason)
    row = row._replace(status="solved", length=review.length, replayed=True)
    if truth and not must_search:
        is_best = truth.length == review.length
        note = "" if is_best else f"the shortest has {truth.length} moves"
        return row._replace(judgement="shortest" if is_best else "too long", note=note)
    if review.optimal is None:
        return row._replace(judgement="unconfirmed", note="legal, but not proved shortest")
    return row._replace(judgement="shortest" if review.optimal else "too long", note=review.reason)
