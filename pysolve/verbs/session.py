"""Opens a job's problem: parses and checks the rules once, and keeps what later jobs can share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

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
    refuse_derived_query,
    refuse_missing_core,
    refuse_missing_start,
    refuse_unread_goals,
    refuse_unused_parts,
    unheeded_loop_constants,
)
from pysolve.rules.lint.review import check_rules
from pysolve.rules.lint.times import refuse_shadowed_time
from pysolve.rules.problem import Problem
from pysolve.rules.program import Program
from pysolve.search.searches import Caches

if TYPE_CHECKING:
    from pysolve.rules.normal.translation import Translation


class Session:
    """What lasts from one job to the next, for as long as they have the same rules."""

    latest: "Session | None" = None

    def __init__(self, program: Program) -> None:
        self.program, self.caches = program, Caches()
        self.warned: set[str] = set()
        self._translations: dict[object, Translation] = {}

    def translation(self, task: Task, needs_steps: bool) -> "Translation | None":
        """None for rules in the shared vocabulary, which need none."""
        program, settings = self.program, task.settings
        if settings.horizon and program.has_steps:
            raise InputError(
                f"--horizon {settings.horizon}: these rules have a `step` or `check` part, so the "
                "horizon is its parameter; --max-steps sets a limit"
            )
        is_steered = program.steers_loop and task.puzzle.rule_files() and not needs_steps
        is_family = not task.puzzle.rule_files() and program.has_steps and not program.mistimed_rule
        if (program.speaks_core and program.has_steps and not is_steered) or is_family:
            return None
        from pysolve.rules.normal.translation import translate

        is_wanted = needs_steps or settings.cheapest or settings.engine != "plain"
        key = settings.horizon, settings.cheapest, is_wanted
        if key not in self._translations:
            self._translations[key] = translate(program, *key)
        return self._translations[key]


@contextmanager
def open_problem(
    task: Task, send: Send, needs_steps: bool = True
) -> Iterator[tuple[Problem, Caches]]:
    """A verb `needs_steps` unless the horizon loop will do, which serves any program."""
    session = Session.latest
    if session is None or task.settings.repeats_warnings or session.program.rules != task.rules:
        session = Session(Program(task.rules))
    program, reporter = session.program, Reporter(send, task.settings.trace, session.warned)
    try:
        if session is not Session.latest:
            refuse_unused_parts(program)
            refuse_missing_core(program)
            refuse_shadowed_time(program)
        translation = session.translation(task, needs_steps)
        problem = Problem(program, task.puzzle, task.settings, reporter, translation=translation)
        if session is not Session.latest:
            if not (task.puzzle.rule_files() or translation):
                for message in unheeded_loop_constants(program):
                    reporter.warn(message)
            reporter.doing("grounding the rules")
            refuse_cancelled_choice(program, problem.base)
            for message in check_rules(program, problem.base):
                reporter.warn(message)
            Session.latest = session
        refuse_derived_query(program, problem.base)
        refuse_unread_goals(program, problem.base)
        refuse_missing_start(program, problem.base)
        if translation or task.puzzle.look_predicates:
            from pysolve.verbs.look import with_its_look

            problem.puzzle = with_its_look(problem)
        if problem.weighs_costs:
            from pysolve.search.costs import refuse_negative_costs

            refuse_negative_costs(problem)
        if needs_steps:
            require_steps(problem)
        yield problem, session.caches
    except ClingoError as error:
        raise program.explain(error) from None


def require_steps(problem: Problem) -> None:
    if problem.translation and problem.translation.obstacle:
        raise InputError(
            "this needs rules that can be taken one step at a time, but "
            f"{problem.translation.obstacle}; `solve` does without"
        )


def require_core(problem: Problem, verb: str) -> None:
    if problem.translation:
        raise InputError(
            f"{verb} needs the shared core, which reads init/2, action/1 and becomes/3; "
            f"{ADD_THE_CORE}"
        )


def has_goal(problem: Problem) -> bool:
    if problem.translation:
        return not problem.translation.lacks_goal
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
        walk = walk_of(problem, replay.plan())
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
