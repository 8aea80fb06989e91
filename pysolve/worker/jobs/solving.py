"""The `solve` job."""

import time

from pysolve.model.job import Job
from pysolve.model.reporter import Reporter, Send
from pysolve.model.request import Request
from pysolve.problem import Problem
from pysolve.results.solution import Result
from pysolve.results.walk import Walk
from pysolve.rules.program import ACTION, EFFECTS, OCCURS
from pysolve.search.schedule import GLANCE, INCMODE, Schedule
from pysolve.search.searches import Caches
from pysolve.search.settling import settle
from pysolve.verdict.evidence import START, NoPlan
from pysolve.verdict.ledger import Ledger
from pysolve.verdict.wording import result_of
from pysolve.worker.jobs.session import open_problem, opening, require_core, require_goal


def run(job: Job, send: Send, schedule: Schedule | None = None) -> Result:
    began = time.perf_counter()
    start: Walk | None = None

    def report(ledger: Ledger) -> Result:
        result = result_of(problem, ledger, start)
        result.stats = {"seconds": round(time.perf_counter() - began, 4), **problem.reporter.work}
        send("partial", result)
        return result

    with open_problem(job, send) as (problem, caches):
        require_goal(problem)
        if _has_own_vocabulary(problem):
            schedule = INCMODE
        elif isinstance(opened := opening(problem), Walk):
            start = opened
        else:
            ledger = Ledger()
            ledger.add(NoPlan(opened, START))
            return report(ledger)
        ledger = settle(problem, caches, schedule, on_news=report)
        result = report(ledger)
        if ledger.found and job.request.enumerates:
            problem.reporter.doing("collecting the other plans")
            result.plan_count, result.plans = ledger.found.all_plans()
        if ledger.no_plan and job.request.engine != "plain":
            result.add_hint(_other_goal(problem, caches))
        return result


def _has_own_vocabulary(problem: Problem) -> bool:
    """Such a program is run just as the clingo executable would run it."""
    program = problem.program
    if not problem.puzzle.rule_files() or (program.speaks_core and not program.steers_loop):
        return False
    if problem.request.cheapest:
        require_core(problem, "--cheapest")
    if program.defines(ACTION) and program.defines(EFFECTS[0]) and not program.defines(OCCURS):
        require_core(problem, "solve")
    return True


def _other_goal(problem: Problem, caches: Caches) -> str | None:
    alternative = problem.puzzle.alternative()
    if alternative is None:
        return None
    option, puzzle = alternative
    muted = Reporter(lambda *_: None, is_tracing=False, warned=set())
    ledger = settle(Problem(problem.program, puzzle, Request("asp"), muted), caches, GLANCE)
    if ledger.found:
        return f"It can reach the other usual goal: try {option}."
    if ledger.lower_bound > 1 and not ledger.no_plan:
        return f"The other usual goal passes the parity and distance tests: try {option}."
    return None
