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
from pysolve.rules.problem import Problem
from pysolve.search.ledger import Ledger
from pysolve.search.schedule import WITH_ESTIMATE, WITHOUT_ESTIMATE, Schedule
from pysolve.search.scheduler import run_searches
from pysolve.verbs.session import open_problem, opening, require_goal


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
        result.stats = {"seconds": round(time.perf_counter() - began, 4), **problem.reporter.work}
        return result

    with open_problem(task, send, needs_steps=False) as (problem, caches):
        require_goal(problem)
        _refuse_what_needs_steps(problem, after)
        if after:
            problem = problem.continued(after, task.settings.max_steps)
        elif (most := task.settings.max_steps) is not None:
            problem.settings = problem.settings._replace(max_steps=most + problem.extra_steps)
        if not problem.translation or after:
            opened = opening(problem)
            if not isinstance(opened, Walk):
                ledger = Ledger()
                ledger.add(NoPlan(opened, START))
                return result_so_far(ledger)
            start = opened
        ledger = run_searches(
            problem, caches, schedule, on_news=lambda news: send("partial", result_so_far(news))
        )
        if ledger.found and problem.translation and not after:
            from pysolve.verbs.minimizing import heeding_minimize

            send("partial", result_so_far(ledger))
            ledger.found = heeding_minimize(problem, ledger.found)
        result = result_so_far(ledger)
        if ledger.found and task.settings.enumerates:
            send("partial", result)
            problem.reporter.doing("collecting the other plans")
            result.plan_count, result.plans = ledger.found.all_plans()
        if ledger.no_plan and advise and not (after or problem.translation):
            from pysolve.verbs.advice import add_advice

            add_advice(result, problem, caches, ledger)
        return result


def _refuse_what_needs_steps(problem: Problem, after: Sequence[str]) -> None:
    """The loop on the written program starts at the start, and weighs no steps."""
    translation, is_cheapest = problem.translation, problem.settings.cheapest
    if translation and translation.obstacle and after:
        raise InputError(
            f"these rules can be solved only from the start, since {translation.obstacle}"
        )
    if translation and translation.obstacle and is_cheapest:
        advice = "; use --max-steps instead" if problem.program.steers_loop else ""
        raise InputError(
            f"--cheapest needs a cost for each step, but {translation.obstacle}{advice}"
        )
