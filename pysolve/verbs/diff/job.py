"""The `diff` job."""

from contextlib import suppress
from typing import Any

from pysolve.model.errors import InputError, NoShortcut
from pysolve.model.job import Task
from pysolve.model.reporter import Event, Send
from pysolve.model.walk import Walk
from pysolve.report.difference import Difference
from pysolve.rules.asp.solver import ClingoError
from pysolve.rules.problem import Problem
from pysolve.rules.program import Program
from pysolve.rules.vocabulary import COST
from pysolve.search.pairs.searching import Agreement, PairSearch, game_of
from pysolve.search.pairs.space import PairSpace
from pysolve.verbs.diff.explaining import explain
from pysolve.verbs.diff.names import Names
from pysolve.verbs.session import has_goal, open_problem, opening

_Opened = tuple[Problem, Walk | str]
"""A problem with its start, or with why it has none."""


def diff(task: Task, send: Send, reference: Task, head_start: float | None) -> Difference:
    unweighed = None
    try:
        (loaded, start), (other, other_start) = _open_both(task, reference, send, with_costs=True)
    except InputError as error:  # If costs are not the cause, it comes again.
        (loaded, start), (other, other_start) = _open_both(task, reference, send, with_costs=False)
        unweighed = f"the costs cannot be compared: {error}"
    if isinstance(start, str) and isinstance(other_start, str):
        raise InputError(f"there is nothing to compare. {start}")
    problems, names = (loaded, other), Names(loaded, other)

    def result(**findings: Any) -> Difference:
        return Difference(
            puzzle=loaded.puzzle,
            reference=tuple(source.name for source in other.program.sources),
            notes=tuple(names.notes()),
            _start=start if isinstance(start, Walk) else None,
            **findings,
        )

    def so_far(found: Agreement) -> Difference:
        obstacle = loaded.what_is_set_aside() or other.what_is_set_aside()
        return result(depth=found.depth, state_count=found.states, _obstacle=obstacle)

    try:
        with_goal = any(map(has_goal, problems))
        games = game_of(loaded, with_goal), game_of(other, with_goal)
        while True:
            space = PairSpace(*games, names.is_compared)
            search = PairSearch(problems, space, lambda news: send("partial", so_far(news)))
            found = search.run(head_start)
            if not names.learn(*(game.variables_seen() for game in games)):
                break
    except NoShortcut as obstacle:
        return result(_obstacle=str(obstacle))
    except ClingoError as error:
        raise loaded.program.explain(error) from None
    if not isinstance(found, Agreement):
        return explain(result(status="different"), problems, found)
    if found.is_complete and unweighed:
        return result(state_count=found.states, _obstacle=f"all else agrees, but {unweighed}")
    if found.is_complete:
        return result(status="same", state_count=found.states)
    unfinished = so_far(found)
    unfinished.stopped = "steps"
    return unfinished


def _open_both(
    task: Task, reference: Task, send: Send, with_costs: bool
) -> tuple[_Opened, _Opened]:
    def send_aside(event: Event, content: Any) -> None:
        """The start is that of the loaded rules, and a constant need serve only those."""
        if event != "start" and not (event == "warning" and content.startswith("-c ")):
            send(event, content)

    loaded, start = _open(task, send, with_costs)
    if isinstance(start, Walk) and task.puzzle.leaves_start_to_rules():
        with suppress(InputError):  # A variant such as `tap` would choose another.
            reference = reference._replace(puzzle=reference.puzzle.restarted(start.states[0]))
    return (loaded, start), _open(reference, send_aside, with_costs)


def _open(task: Task, send: Send, with_costs: bool) -> _Opened:
    """Costs are part of a game, so they are weighed without being asked for."""
    program = Program(task.rules)
    has_costs = program.defines(COST) or (program.minimizes and bool(task.puzzle.rule_files()))
    settings = task.settings._replace(cheapest=has_costs and with_costs)
    with open_problem(task._replace(settings=settings), send) as (problem, _):
        return problem, opening(problem)
