"""What the rules derive along a plan besides its states, for showing it."""

from typing import NamedTuple

from pysolve.horizon.replay import Replay
from pysolve.model.plan import Plan
from pysolve.rules.asp.solver import parts_of
from pysolve.rules.problem import Problem


class Observation(NamedTuple):
    """About one state, and the step that led to it."""

    sights: list[tuple[str, str]]
    """The cells and things of `look_at/3`."""
    amounts: list[str]
    """Those of `cost/3`."""


def observe(problem: Problem, plan: Plan) -> list[Observation]:
    """One for each state. A plan keeps neither, so it is replayed through the same states."""
    replay = Replay(problem, "#defined look_at/3. #show look_at/3.", is_open=True)
    replay.follow(plan.actions)
    states = dict(enumerate(plan.states, len(problem.prefix)))
    atoms = (f"holds({v},{x},{time})" for time, state in states.items() for v, x in state.items())
    found = {str(time): Observation([], []) for time in states}
    if replay.is_possible([*filter(None, map(replay.solver.literal, atoms))]):
        for name, (*arguments, time) in sorted(map(parts_of, replay.shown())):
            if name == "look_at" and time in found:
                found[time].sights.append((arguments[0], arguments[1]))
            elif name == "cost" and time in found:
                found[time].amounts.append(arguments[0])
    return list(found.values())
