"""The `solve` job."""

import time
from collections.abc import Sequence

from pysolve.model.errors import InputError
from pysolve.model.evidence import START, NoPlan
from pysolve.model.job import Task
from pysolve.model.reporter import Send
from pysolve.model.walk import Walk
from pysolve.report.solution import Result
from pysolve.report.verdict import result_of
from pysolve.rules.lint.names import ADD_A_LEVEL, lacks_level
from pysolve.rules.problem import Problem
from pysolve.search.ledger import Ledger
from pysolve.search.schedule import INCMODE, WITH_ESTIMATE, WITHOUT_ESTIMATE, Schedule
from pysolve.search.scheduler import run_searches
from pysolve.verbs.session import open_problem, opening, require_core, require_goal

_ONLY_THE_LOOP = (
    "Only the horizon loop ran. The quicker searches, which can also prove that there is no plan, "
    "need the shared core, which reads init/2, action/1 and becomes/3; see docs/rules.md."
)


def solve(
    task: Task,
    send: Send,
    after: Sequence[str],
    advise: bool,
    uses_estimate: bool | None,
    schedule: Schedule | None,
) -> Result:
    if uses_estimate is not None:
        schedule = WITH_ESTIMATE if uses_estimate else WITHOUT_ESTIMATE
    began = time.perf_counter()
    start: Walk | None = None

    def result_so_far(ledger: Ledger) -> Result:
        result = result_of(problem, ledger, start)
        if ledger.found and schedule is INCMODE:
            is_minimized = bool(ledger.found.plan.costs)
            result._counted_noun = "optimal answer set" if is_minimized else "answer set"
        if result.status == "unknown" and schedule is INCMODE and not problem.program.speaks_core:
            result.add_hint(_ONLY_THE_LOOP)
        if result.moves and schedule is INCMODE:
            from pysolve.rules.lint.clock import Clock

            clock = Clock(problem.program)
            result._timeless = tuple(move for move in result.moves if clock.time_of(move) is None)
        result.stats = {"seconds": round(time.perf_counter() - began, 4), **problem.reporter.work}
        return result

    with open_problem(task, send) as (problem, caches):
        require_goal(problem)
        if after:
            problem = problem.continued(after, task.settings.max_steps)
        if _has_own_vocabulary(problem):
            schedule = INCMODE
        elif isinstance(opened := opening(problem), Walk):
            start = opened
        else:
            ledger = Ledger()
            ledger.add(NoPlan(opened, START))
            return result_so_far(ledger)
        ledger = run_searches(
            problem, caches, schedule, on_news=lambda news: send("partial", result_so_far(news))
        )
        result = result_so_far(ledger)
        if result.length == 0 and lacks_level(problem.program, problem.base):
            result.add_hint(f"That is only because a level is missing; {ADD_A_LEVEL}.")
        if ledger.found and task.settings.enumerates:
            send("partial", result)
            problem.reporter.doing("collecting the other plans")
            result.plan_count, result.plans = ledger.found.all_plans()
        if ledger.no_plan and advise and not after and schedule is not INCMODE:
            from pysolve.verbs.advice import add_advice

            add_advice(result, problem, caches, ledger)
        return result


def _has_own_vocabulary(problem: Problem) -> bool:
    """Such a program is run just as the clingo executable would run it."""
    program = problem.program
    is_usual = not problem.puzzle.rule_files() or (program.speaks_core and not program.steers_loop)
    if is_usual and not program.mistimed_rule:
        return False
    if problem.prefix:
        raise InputError(
            "these rules run in clingo's own loop, as with imin, imax or istop, "
            "and that can solve only from the start"
        )
    if problem.settings.cheapest:
        require_core(problem, "--cheapest")
        raise InputError(
            "--cheapest does not go with imin, imax or istop, since clingo's own loop weighs no "
            "cost/3; use --max-steps instead"
        )
    return True
