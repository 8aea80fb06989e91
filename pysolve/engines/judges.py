"""Puts a route from the move table before the user's own rules."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import NamedTuple

from pysolve.engines.free_step import FreeStep
from pysolve.engines.horizons import Horizons
from pysolve.engines.layout import Layout
from pysolve.engines.successors import Successors
from pysolve.engines.task import Task
from pysolve.model.moves import Ban, Board, Move, after
from pysolve.model.request import Plan


class Rejection(NamedTuple):
    step: int
    """No plan of this length begins like the route up to this step, counted from 0."""


class _Culprits:
    """Explains a refused step, on one grounding of the memoryless rules."""

    def __init__(self, step: FreeStep) -> None:
        self._solver = step.solver("")
        self._literal = cache(self._solver.literal)

    def of(self, before: Board, move: Move) -> list[int] | None:
        """The cells whose values forbid the move; None if it is legal, as a last step or not.

        The move's own cells always count: with other values there, its effect may differ.
        """
        own = [transfer.source for transfer in move]
        change, rest = [], {}
        for cell, (old, new) in enumerate(zip(before, after(before, move), strict=True)):
            was, becomes = self._literal(f"_was({cell},{old})"), self._literal(f"_is({cell},{new})")
            if not (was and becomes):
                return list(range(len(before)))
            if old == new and (moved := self._literal(f"_changed({cell})")):
                change.append(-moved)
            if cell in own:
                change += [was, becomes]
            else:
                rest[was] = cell
        if self._solver.solve([*change, *rest]):
            return None
        for literal in list(rest):
            cell = rest.pop(literal)
            if self._solver.solve([*change, *rest]):
                rest[literal] = cell
        return own + list(rest.values())


class RouteJudge:
    def __init__(self, task: Task, space: Successors, layout: Layout) -> None:
        self._task, self._space, self._layout = task, space, layout
        self._horizons: Horizons | None = None
        self.bans: list[Ban] = []
        """What the refusals so far teach about the memoryless rules."""
        self.saw_history = False
        """Whether a route that those rules allow has been refused."""

    @cached_property
    def _culprits(self) -> _Culprits:
        return _Culprits(self._layout.step)

    def judge(self, route: Sequence[int], boards: Sequence[Board]) -> Plan | Rejection:
        verdict = self._judge_steps(boards) if self._layout.is_exact else self._judge_whole(boards)
        if isinstance(verdict, Plan):
            return verdict
        known = len(self.bans)
        for index in verdict:
            cells = self._culprits.of(boards[index], self._layout.table.moves[route[index]])
            if cells is not None:
                self.bans.append(Ban(route[index], tuple((c, boards[index][c]) for c in cells)))
        self.saw_history |= len(self.bans) == known
        return Rejection(verdict[0])

    def _judge_steps(self, boards: Sequence[Board]) -> Plan | list[int]:
        """The plan, or the steps that are refused."""
        values = tuple(map(self._layout.step.state, boards))
        states = list(map(self._space.state_of, values))
        actions = []
        for index, moves in enumerate(self._space.each(states[:-1]), 1):
            wanted = index == len(states) - 1, states[index]
            actions.append(next((move[0] for move in moves if move[2:] == wanted), ""))
            self._task.doing("replaying the route in clingo")
        refused = [index for index, action in enumerate(actions) if not action]
        return refused or Plan(tuple(actions), values, (1,) * len(actions))

    def _judge_whole(self, boards: Sequence[Board]) -> Plan | list[int]:
        """Rules with a memory must allow the whole route in one answer set."""
        horizons = self._horizons
        if horizons is None or horizons.horizon >= len(boards):
            horizons = self._horizons = Horizons(self._task)
        while horizons.horizon < len(boards) - 1:
            horizons.grow()
        steps: dict[int, int] = {}
        for index, board in enumerate(boards[1:]):
            time = len(self._task.prefix) + index + 1
            for cell, value in self._layout.step.state(board).items():
                literal = horizons.solver.literal(f"holds({cell},{value},{time})")
                if literal is None:
                    return [index]
                steps.setdefault(literal, index)
        if horizons.solve(list(steps)):
            return horizons.plan()
        return [max((steps.get(literal, 0) for literal in horizons.solver.core), default=0)]
