"""How an illegal move would be made on the picture, and what it would look like."""

from collections.abc import Sequence

from pysolve.horizon.blame import Waivers
from pysolve.model.gesture import Gesture
from pysolve.model.plan import Plan
from pysolve.rules.problem import Problem

_MOST_WAIVED = 50


def attempted_gestures(
    problem: Problem, played: Plan, actions: Sequence[str]
) -> dict[str, Gesture | None]:
    """An action whose name is no clue is made with the constraints waived, to see its effect."""
    puzzle, before = problem.puzzle, problem.puzzle.decode(played.states[-1])
    gestures = {action: puzzle.gesture(action, before, None) for action in actions}
    unclear = [action for action, gesture in gestures.items() if not (gesture and gesture.touches)]
    if puzzle.rule_files() and puzzle.spots(before) and 0 < len(unclear) <= _MOST_WAIVED:
        replay = Waivers(problem, played.length + 1).replay
        replay.follow(played.actions)
        replay.grow()
        for action in filter(replay.allows, unclear):
            gestures[action] = puzzle.gesture(action, before, puzzle.decode(replay.state()))
    return gestures
