"""The `solve` job."""

import time
from typing import Any

from pysolve.engines import plain
from pysolve.engines.task import Send, Task
from pysolve.jobs.session import open_task, opening, require_core, require_goal, walk_of
from pysolve.model.job import Job
from pysolve.model.request import Outcome, Request
from pysolve.results.solution import Result, how_far
from pysolve.results.walk import Walk
from pysolve.rules.program import ACTION, EFFECTS, OCCURS


def run(job: Job, send: Send) -> Result:
    began, start = time.perf_counter(), None

    def relay(kind: str, content: Any) -> None:
        send(kind, _result(task, content, start, began) if kind == "partial" else content)

    with open_task(job, relay) as task:
        require_goal(task)
        if task.is_native:
            from pysolve.engines import native

            program = task.program
            if job.request.cheapest:
                require_core(task, "--cheapest")
            if (
                program.defines(ACTION)
                and program.defines(EFFECTS[0])
                and not program.defines(OCCURS)
            ):
                require_core(task, "solve")
            return _result(task, native.solve(task), None, began)
        opened = opening(task)
        if isinstance(opened, str):
            return _result(task, task.unsolvable(opened, "checking the start"), None, began)
        start = opened
        result = _result(task, settle(task), start, began)
        if result.status == "unsolvable" and job.request.engine != "plain":
            send("partial", result)
            result.hint = result.hint or _other_goal(task)
        return result


def settle(task: Task) -> Outcome:
    if task.request.engine == "plain":
        return plain.solve(task)
    from pysolve.engines import tuned

    return tuned.solve(task)


def _result(task: Task, outcome: Outcome, start: Walk | None, began: float) -> Result:
    request, plan = task.request, outcome.plan
    result = Result(
        puzzle=task.puzzle,
        status=outcome.status,
        reason=outcome.reason,
        method=outcome.method or None,
        stopped=outcome.stop,
        stats={"seconds": round(time.perf_counter() - began, 4), **task.work},
        _walk=start,
    )
    rules = task.program.rules
    if task.weighs_costs or task.program.constants or not all(s.shipped for s in rules.sources):
        result.hint = task.puzzle.scale_note()
    if outcome.status == "unsolvable":
        result.plan_count = 0 if request.enumerates else None
        result.plans = () if request.all_plans else None
        return result
    result.lower_bound = task.lower_bound
    if plan is None:
        result.reason = outcome.reason or how_far("steps", task.lower_bound)
        return result
    result.length, result.moves, result.optimal = plan.length, plan.actions, outcome.optimal
    if plan.states:
        result._walk = walk_of(task, plan)
        result.states = result._walk.states
    if request.cheapest:
        result.cost = sum(plan.costs)
    if outcome.plans:
        result.plan_count, result.plans = outcome.plans
    return result


def _other_goal(task: Task) -> str | None:
    alternative = task.puzzle.alternative()
    if alternative is None:
        return None
    from pysolve.engines import tuned

    option, puzzle = alternative
    request = Request(engine="asp")
    outcome = tuned.glance(Task(task.program, puzzle, request, lambda *_: None, task.shared))
    if outcome is None:
        return f"The other usual goal passes the parity and distance tests: try {option}."
    if outcome.plan:
        return f"It can reach the other usual goal: try {option}."
    return None
