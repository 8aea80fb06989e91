"""What is worth saying after the verdict that there is no plan."""

from collections.abc import Iterator
from contextlib import suppress

from pysolve.horizon.diagnosis import blocked_actions, early_looks, is_stuck_at_start, preconditions
from pysolve.horizon.possible_values import faults_in_effects
from pysolve.model.errors import InputError
from pysolve.model.evidence import HORIZON_LOOP
from pysolve.model.puzzle import Alternative, Puzzle
from pysolve.model.reporter import muted_reporter
from pysolve.model.settings import Settings
from pysolve.report.solution import Result
from pysolve.rules.asp.solver import ClingoError
from pysolve.rules.problem import Problem
from pysolve.search.ledger import Ledger
from pysolve.search.schedule import GLANCE, WITH_SHORTCUTS, Schedule
from pysolve.search.scheduler import run_searches
from pysolve.search.searches import Caches

_FEW_ROUNDS = 5


def add_advice(result: Result, problem: Problem, caches: Caches, ledger: Ledger) -> None:
    """The verdict is sent ahead, so it stands if a limit ends this work."""
    problem.reporter.send("partial", result)
    is_edited = problem.program.is_edited
    # The shipped rules have no slips, but the horizon loop alone cannot say where play ends.
    if is_edited or ledger.proved_by == HORIZON_LOOP:
        problem.reporter.doing("there is no plan; looking for the cause")
        with suppress(InputError, ClingoError):  # Rules that defy a diagnosis keep their verdict.
            for line in _diagnosis(result, _muted(problem, problem.settings), is_edited):
                result.add_hint(line)
        problem.reporter.send("partial", result)
    if problem.settings.engine != "plain" and (alternative := problem.puzzle.alternative()):
        problem.reporter.doing("there is no plan; trying a similar puzzle")
        with suppress(InputError, ClingoError):
            result.add_hint(_outlook(alternative, problem, caches, is_exact=not ledger.remark))


def _muted(problem: Problem, settings: Settings, puzzle: Puzzle | None = None) -> Problem:
    return Problem(problem.program, puzzle or problem.puzzle, settings, muted_reporter())


def _diagnosis(result: Result, problem: Problem, is_edited: bool) -> Iterator[str]:
    if is_stuck_at_start(problem):
        result.reason = "No move is legal at the start, which does not meet the goal."
        yield from blocked_actions(problem)
    elif is_edited:
        yield from early_looks(problem.program, preconditions(problem.program))
        yield from faults_in_effects(problem)


def _outlook(
    alternative: Alternative, problem: Problem, caches: Caches, is_exact: bool
) -> str | None:
    # As in a batch, the short opening searches are skipped: they seldom settle a hard level.
    settings = problem.settings.for_many_puzzles()._replace(
        all_plans=False, count_plans=False, cheapest=False, any_plan=True
    )
    if not alternative.is_worth_a_search:
        settings, schedule = Settings(engine="asp"), GLANCE
    else:  # With a rule set aside, the full schedule might never end.
        schedule = WITH_SHORTCUTS if is_exact else Schedule(WITH_SHORTCUTS.turns, _FEW_ROUNDS)
    ledger = run_searches(_muted(problem, settings, alternative.puzzle), caches, schedule)
    if ledger.found:
        return alternative.if_solved
    if ledger.no_plan:
        return alternative.if_unsolvable
    return alternative.if_open if ledger.lower_bound > 1 else None
