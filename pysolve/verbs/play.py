"""The job behind play in the workbench: makes some moves, and lists those that could follow."""

from collections.abc import Sequence

from pysolve.horizon.loop import decode_plan
from pysolve.horizon.replay import Replay, legal_part
from pysolve.model.errors import InputError
from pysolve.model.job import Task
from pysolve.model.plan import Plan
from pysolve.model.position import Choice, Position
from pysolve.model.reporter import Send
from pysolve.model.terms import natural_order, split_step
from pysolve.report.verdict import plain_walk_of, walk_of
from pysolve.rules.asp.solver import evaluate
from pysolve.rules.problem import Problem
from pysolve.verbs.attempts import attempted_gestures
from pysolve.verbs.refusals import offered_actions, refusal_of
from pysolve.verbs.session import has_goal, open_problem, opening

_MOST_CHOICES = 1000
"""Of the legal moves, and again of the others."""

_waiting: dict[object, Replay] = {}
"""The latest replay, grown by one open step, so that a long game need not be grounded anew."""


def play(task: Task, send: Send, moves: Sequence[str]) -> Position:
    """Play stops before the first illegal move, which is then the position's `refusal`."""
    with open_problem(task, send) as (problem, _):
        if isinstance(start := opening(problem), str):
            raise InputError(start)
        for move in moves:
            if any(evaluate(action) != action for action in split_step(move)):
                raise InputError(f"the move {move} is not an action term")
        replay = _resumed(problem, moves) or legal_part(problem, moves)
        played = replay.plan()
        refused = moves[played.length] if played.length < len(moves) else None
        finished = replay.finished(played.actions)
        # The same moves may have several outcomes. If one reaches the goal, it is the one to show.
        is_finished, played = finished is not None, finished or played
        legal = _legal_choices(problem, replay, played)
        _waiting[problem.program, problem.facts, played.actions] = replay
        is_cut_short = len(legal) == _MOST_CHOICES
        return Position(
            walk=walk_of(problem, played),
            is_finished=is_finished and has_goal(problem),
            choices=legal if is_cut_short else legal + _illegal_choices(problem, played, legal),
            is_cut_short=is_cut_short,
            refusal=refusal_of(problem, played, refused, refused) if refused else None,
        )


def _resumed(problem: Problem, moves: Sequence[str]) -> Replay | None:
    replay = _waiting.get((problem.program, problem.facts, tuple(moves[:-1])))
    _waiting.clear()
    return (
        replay if replay and moves and replay.allows(moves[-1]) and replay.take(moves[-1]) else None
    )


def _legal_choices(problem: Problem, replay: Replay, played: Plan) -> list[Choice]:
    """Each answer set of one more step is a legal move."""
    here, choices = problem.continued(played.actions, None), []
    replay.grow()
    for model in replay.ways_on(_MOST_CHOICES):
        step = plain_walk_of(here, decode_plan(here, model, replay.time))
        choices.append(Choice(step.moves[0], step.words[0], True, step.gesture(0)))
    return sorted(choices, key=lambda choice: natural_order(choice.action))


def _illegal_choices(problem: Problem, played: Plan, legal: Sequence[Choice]) -> list[Choice]:
    """The other actions of `action/1`, so that trying one can show the rule against it."""
    puzzle, before = problem.puzzle, problem.puzzle.decode(played.states[-1])
    others = offered_actions(problem) - {choice.action for choice in legal}
    actions = sorted(others, key=natural_order)[:_MOST_CHOICES]

    def in_words(action: str) -> str:
        return problem.program.wording(action) or puzzle.move_in_words(action, before, before)

    gestures = attempted_gestures(problem, played, actions)
    return [Choice(action, in_words(action), False, gestures[action]) for action in actions]
