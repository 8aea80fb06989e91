"""Opens a task: parses and checks the rules once, and keeps what later puzzles can share."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

from pysolve.asp.solver import ClingoError
from pysolve.checks.names import unread_goals
from pysolve.checks.review import check_rules
from pysolve.checks.times import refuse_shadowed_time
from pysolve.engines.horizons import Horizons
from pysolve.engines.task import Send, Task
from pysolve.model.errors import InputError
from pysolve.model.job import Job
from pysolve.model.request import Plan
from pysolve.model.terms import TOGETHER
from pysolve.results.walk import Walk
from pysolve.rules.program import Program

_latest: list[tuple[Program, dict[Hashable, Any]]] = []


@contextmanager
def open_task(job: Job, send: Send) -> Iterator[Task]:
    is_new = not _latest or _latest[0][0].rules != job.rules
    program, shared = (Program(job.rules), {}) if is_new else _latest[0]
    task = Task(program, job.puzzle, job.request, send, shared)
    try:
        if is_new:
            refuse_shadowed_time(program)
            task.doing("grounding the rules")
            base = task.solver(program.without(), "", (), real=False)
            base.ground("base")
            for message in check_rules(program, base):
                task.warn(message)
            _latest[:] = [(program, shared)]
        for message in unread_goals(program, task.given):
            task.warn(message)
        yield task
    except ClingoError as error:
        raise program.explain(error) from None


def require_core(task: Task, verb: str) -> None:
    if not task.program.speaks_core:
        raise InputError(
            f"{verb} needs the shared core, which reads init/2, action/1 and becomes/3; "
            "is `--with core` missing?"
        )


def has_goal(task: Task) -> bool:
    return task.puzzle.goal_text() is not None or task.program.states_goal


def require_goal(task: Task) -> None:
    if not has_goal(task):
        name = f"{place}: " if (place := task.puzzle.place or task.puzzle.name) else ""
        advice = task.puzzle.goal_advice()
        raise InputError(f"{name}this puzzle has no goal; {advice}, or use `explore`")


def opening(task: Task) -> Walk | str:
    """The start, which is also sent ahead; or, if the rules forbid it, why."""
    horizons = Horizons(task)
    if horizons.is_possible():
        walk = walk_of(task, horizons.plan())
        task.send("start", walk)
        return walk
    from pysolve.engines.blame import blame

    rule, program = blame(task, ()), task.program
    if rule is None:
        return "The rules contradict each other at the start."
    if rule.part == "check":
        task.warn(
            f"{program.place(rule)}: the start already breaks this rule, so no plan can exist; "
            f"if it is a goal, add query({rule.parameters[0]}) to it"
        )
    return f"The start breaks the rule at {program.place(rule)}: {program.caption(rule)}"


def walk_of(task: Task, plan: Plan) -> Walk:
    puzzle = task.puzzle
    states = tuple(map(puzzle.decode, plan.states))
    words = tuple(
        ", and ".join(
            task.program.wording(action) or puzzle.move_in_words(action, *ends)
            for action in step.split(TOGETHER)
        )
        for step, ends in zip(plan.actions, pairwise(states), strict=True)
    )
    added = {variable for variable in set().union(*plan.states) if not puzzle.owns(variable)}
    extras = (
        " ".join(f"{v}={x}" for v, x in values.items() if v in added) for values in plan.states
    )
    return Walk(plan.actions, states, words, tuple(extras))
