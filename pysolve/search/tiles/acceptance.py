"""Puts a route through the move table before the real rules, and learns from their refusals."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from pysolve.horizon.replay import Replay
from pysolve.model.plan import Plan
from pysolve.rules.asp.solver import Solver
from pysolve.rules.problem import Problem
from pysolve.search.states.by_clingo import ClingoSpace
from pysolve.search.tiles.move_table import Arrangement, Nogood, Rearrangement, after
from pysolve.search.tiles.view import TileView


class Refusal(NamedTuple):
    step: int
    """No plan of this length begins like the route up to this step, counted from 0."""


class Acceptance:
    def __init__(self, problem: Problem, space: ClingoSpace, tiles: TileView) -> None:
        self._problem, self._space, self._tiles = problem, space, tiles
        self._replay: Replay | None = None
        self.nogoods: list[Nogood] = []
        self.has_refused = self.saw_history = False
        """Whether a route has been refused that the memoryless rules allow."""

    def along(self, route: Sequence[int]) -> list[Arrangement]:
        moves = (self._tiles.table.moves[number] for number in route)
        return list(accumulate(moves, after, initial=self._tiles.start))

    def plan_of(self, route: Sequence[int]) -> Plan | Refusal:
        """A route lists moves by their numbers in the table."""
        way = self.along(route)
        answer = self._step_by_step(way) if self._tiles.is_exact else self._as_a_whole(way)
        if isinstance(answer, Plan):
            return answer
        known, self.has_refused = len(self.nogoods), True
        for step in answer:
            cells = self._culprits(way[step], self._tiles.table.moves[route[step]])
            if cells is not None:
                self.nogoods.append(Nogood(route[step], tuple((c, way[step][c]) for c in cells)))
        self.saw_history |= len(self.nogoods) == known
        return Refusal(answer[0])

    def _step_by_step(self, way: Sequence[Arrangement]) -> Plan | list[int]:
        """The plan, or the steps that are refused."""
        values = tuple(map(self._tiles.step.state, way))
        states = list(map(self._space.state_of, values))
        steps = []
        self._problem.reporter.doing("replaying the route in clingo")
        for time, moves in enumerate(self._space.moves_along(states), 1):
            is_last = time == len(states) - 1
            steps.append(next((move.step for move in moves if move.ends_plan == is_last), ""))
        refused = [index for index, step in enumerate(steps) if not step]
        return refused or Plan(tuple(steps), values, (1,) * len(steps))

    def _as_a_whole(self, way: Sequence[Arrangement]) -> Plan | list[int]:
        """Rules with a memory must allow the whole route in one answer set."""
        first = len(self._problem.prefix)
        last = first + len(way) - 1
        if self._replay is None or self._replay.time > last:
            self._replay = Replay(self._problem)
        replay = self._replay
        while replay.time < last:
            replay.grow()
        steps: dict[int, int] = {}
        for step, cells in enumerate(way[1:]):
            for cell, value in self._tiles.step.state(cells).items():
                literal = replay.solver.literal(f"holds({cell},{value},{first + step + 1})")
                if literal is None:
                    return [step]
                steps.setdefault(literal, step)
        if replay.solve(list(steps)):
            return replay.plan()
        return [max((steps.get(literal, 0) for literal in replay.solver.core), default=0)]

    @cached_property
    def _one_step(self) -> Solver:
        return self._tiles.step.solver("")

    def _culprits(self, cells: Arrangement, move: Rearrangement) -> list[int] | None:
        """The cells whose values forbid the move; None if it is legal, as a last step or not.

        The move's own cells always count: with other values there, its effect may differ.
        """
        solver, own = self._one_step, [transfer.source for transfer in move]
        change, others = [], {}
        for cell, (old, new) in enumerate(zip(cells, after(cells, move), strict=True)):
            was, becomes = (
                solver.literal(f"_was({cell},{old})"),
                solver.literal(f"_is({cell},{new})"),
            )
            if not (was and becomes):
                return list(range(len(cells)))
            if old == new and (changed := solver.literal(f"_changed({cell})")):
                change.append(-changed)
            if cell in own:
                change += [was, becomes]
            else:
                others[was] = cell
        if solver.solve([*change, *others]):
            return None
        for literal in list(others):
            cell = others.pop(literal)
            if solver.solve([*change, *others]):
                others[literal] = cell
        return own + list(others.values())
