"""The moves of rules that read more of the past than a state can hold. A state is a whole play.

No two plays are merged, so a search of this space ends only if every play does.
"""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property

from pysolve.horizon.loop import decode_plan
from pysolve.horizon.replay import Replay
from pysolve.model.errors import NoShortcut
from pysolve.model.plan import Plan
from pysolve.model.puzzle import Values
from pysolve.rules.asp.solver import text_of
from pysolve.rules.premises.steps import costs_are_final, steps_are_final
from pysolve.rules.problem import Problem
from pysolve.search.states.protocol import Move, State

_Play = tuple[tuple[str, ...], tuple[tuple[tuple[str, str], ...], ...], tuple[int, ...]]
"""Its steps, states and costs."""


class ReplaySpace:
    def __init__(self, problem: Problem, with_goal: bool) -> None:
        """Raises `NoShortcut` if a later step can change what an earlier one was."""
        program = problem.program
        if not steps_are_final(program) or (problem.weighs_costs and not costs_are_final(program)):
            raise NoShortcut(problem.what_is_set_aside())
        self._problem, self._query = problem, None if with_goal else False
        self._plays: list[_Play] = []
        self._numbers: dict[_Play, int] = {}
        self._work = 0

    @cached_property
    def starts(self) -> list[Move]:
        return self._ways_on(None)

    def moves_from(self, states: Sequence[State]) -> Iterator[list[Move]]:
        return (self._ways_on(self._plays[number]) for (number,) in states)

    def _ways_on(self, before: _Play | None) -> list[Move]:
        replay = Replay(self._problem, "#show query/1.")
        if before:
            replay.follow(before[0])
            replay.grow()
        solver, moves = replay.solver, set()
        solver.set_external("query", replay.time, self._query)
        solver.configure(models=0, project="show")
        for model in solver.models(replay.assumptions):
            play = steps, states, costs = _frozen(decode_plan(self._problem, model, replay.time))
            if before in (None, (steps[:-1], states[:-1], costs[:-1])):
                ends_plan = f"query({replay.time})" in map(text_of, model)
                moves.add((steps[-1:], costs[-1:], ends_plan, play))
        self._work += solver.effort().work
        return [
            Move("".join(step), sum(cost), ends_plan, self._state_of(play))
            for step, cost, ends_plan, play in sorted(moves)
        ]

    def _state_of(self, play: _Play) -> State:
        number = self._numbers.setdefault(play, len(self._plays))
        if number == len(self._plays):
            self._plays.append(play)
        return (number,)

    def key(self, state: State) -> Hashable:
        return state

    def pairs(self, state: State) -> list[tuple[str, str]]:
        return list(self._plays[state[0]][1][-1])

    def variables_seen(self) -> set[str]:
        return {variable for _, states, _ in self._plays for variable, _ in states[-1]}

    def values(self, state: State) -> Values:
        return dict(self.pairs(state))

    def take_work(self) -> int:
        work, self._work = self._work, 0
        return work


def _frozen(plan: Plan) -> _Play:
    return plan.actions, tuple(tuple(values.items()) for values in plan.states), plan.costs
