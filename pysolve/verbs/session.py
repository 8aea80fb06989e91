"""Opens a job's problem: parses and checks the rules once, and keeps what later jobs can share."""

from collections.abc import Iterator
from contextlib import contextmanager

from pysolve.horizon.decoding import last_plan
from pysolve.horizon.replay import Replay
from pysolve.model.errors import InputError
from pysolve.model.job import Task
from pysolve.model.reporter import Reporter, Send
from pysolve.model.walk import Walk
from pysolve.report.verdict import walk_of
from pysolve.rules.asp.solver import ClingoError
from pysolve.rules.lint.choices import refuse_cancelled_choice
from pysolve.rules.lint.names import (
    ADD_THE_CORE,
    refuse_missing_core,
    refuse_mistimed_rule,
    refuse_unread_edge_goal,
    unheeded_loop_constants,
    unread_goals,
)
from pysolve.rules.lint.review import check_rules
from pysolve.rules.lint.times import refuse_shadowed_time
from pysolve.rules.problem import Problem
from pysolve.rules.program import Program
from pysolve.search.searches import Caches


class Session:
    """What lasts from one job to the next, for as long as they have the same rules."""

    latest: "Session | None" = None

    def __init__(self, program: Program) -> None:
        self.program, self.caches = program, Caches()
        self.warned: set[str] = set()


@contextmanager
def open_problem(task: Task, send: Send) -> Iterator[tuple[Problem, Caches]]:
    session = Session.latest
    if session is None or task.settings.repeats_warnings or session.program.rules != task.rules:
        session = Session(Program(task.rules))
    program, reporter = session.program, Reporter(send, task.settings.trace, session.warned)
    problem = Problem(program, task.puzzle, task.settings, reporter)
    try:
        if session is not Session.latest:
            refuse_missing_core(program)
            refuse_shadowed_time(program)
            if not (task.puzzle.rule_files() or program.mistimed_rule):
                for message in unheeded_loop_constants(program):
                    reporter.warn(message)
            reporter.doing("grounding the rules")
            refuse_cancelled_choice(program, problem.base)
            for message in check_rules(program, problem.base):
                reporter.warn(message)
            Session.latest = session
        refuse_unread_edge_goal(program, problem.base)
        for message in unread_goals(program, problem.base):
            reporter.warn(message)
        if task.puzzle.look_predicates:
            from pysolve.verbs.look import with_its_look

            problem.puzzle = with_its_look(problem)
        if problem.weighs_costs:
            from pysolve.search.costs import refuse_negative_costs

            refuse_negative_costs(problem)
        yield problem, session.caches
    except ClingoError as error:
        raise program.explain(error) from None


def require_core(problem: Problem, verb: str) -> None:
    refuse_mistimed_rule(problem.program)
    if not problem.program.speaks_core:
        raise InputError(
            f"{verb} needs the shared core, which reads init/2, action/1 and becomes/3; "
            f"{ADD_THE_CORE}"
        )


def has_goal(problem: Problem) -> bool:
    return problem.puzzle.goal_text() is not None or problem.program.states_goal


def require_goal(problem: Problem) -> None:
    if not has_goal(problem):
        name = f"{place}: " if (place := problem.puzzle.place or problem.puzzle.name) else ""
        advice = problem.puzzle.goal_advice()
        raise InputError(f"{name}this puzzle has no goal; {advice}, or use `explore`")


def opening(problem: Problem) -> Walk | str:
    """The start, which is also sent ahead; or, if the rules forbid it, why."""
    unused = () if problem.prefix else problem.program.steps
    replay = Replay(problem, edits=dict.fromkeys(unused, ""), is_open=True)
    if replay.is_possible():
        walk = walk_of(problem, last_plan(problem, replay))
        problem.reporter.send("start", walk)
        return walk
    from pysolve.horizon.blame import blame

    rule, program = blame(problem, ()), problem.program
    if rule is None:
        return "The rules contradict each other at the start."
    if rule.part == "check":
        problem.reporter.warn(
            f"{program.place(rule)}: the start already breaks this rule, so no plan can exist; "
            f"if it is a goal, add query({rule.parameters[0]}) to it"
        )
    return f"The start breaks the rule at {program.place(rule)}: {program.caption(rule)}"
