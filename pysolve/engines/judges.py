"""Puts a route from the move table before the user's own rules."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from pysolve.asp.solver import parts_of
from pysolve.engines.free_step import FreeStep
from pysolve.engines.horizons import Horizons
from pysolve.engines.layout import Layout
from pysolve.engines.task import Task, name_step
from pysolve.model.moves import Ban, Board
from pysolve.model.request import Plan


class Rejection(NamedTuple):
    step: int
    """No plan of this length begins like the route up to this step, counted from 0."""


class StepJudge:
    """Single steps under the memoryless rules, on one grounding that all puzzles share."""

    def __init__(self, step: FreeStep) -> None:
        self._solver = step.solver("#show (A,) : occurs(A,2).")
        self._literal = cache(lambda *atom: self._solver.literal(atom[0] % atom[1:]))

    def _assume(self, before: Board, after: Board) -> tuple[list[int], dict[int, int]] | None:
        """Literals for the change, and for each cell that stays. None if it is impossible."""
        change, rest = [], {}
        for cell, (old, new) in enumerate(zip(before, after, strict=True)):
            was = self._literal("_was(%d,%d)", cell, old)
            moved = self._literal("_changed(%d)", cell)
            becomes = self._literal("_is(%d,%d)", cell, new)
            if not (was and becomes):
                return None
            if old != new:
                change += [was, becomes]
            else:
                change += [-moved] if moved else []
                rest[was] = cell
        return change, rest

    def action(self, before: Board, after: Board, final: bool) -> str | None:
        assumed, query = self._assume(before, after), self._literal("query(%d)", 2)
        if not (assumed and query):
            return None
        if not self._solver.solve([*assumed[1], *assumed[0], query if final else -query]):
            return None
        return name_step(parts_of(symbol)[1][0] for symbol in self._solver.model)

    def culprits(self, before: Board, after: Board) -> list[int] | None:
        """The cells whose values forbid the step; None if it is legal, as a last step or not."""
        changed = [cell for cell, value in enumerate(before) if after[cell] != value]
        assumed = self._assume(before, after)
        if assumed is None:
            return list(range(len(before)))
        change, rest = assumed
        if self._solver.solve([*change, *rest]):
            return None
        for literal in list(rest):
            cell = rest.pop(literal)
            if self._solver.solve([*change, *rest]):
                rest[literal] = cell
        return changed + list(rest.values())


class RouteJudge:
    def __init__(self, task: Task, layout: Layout) -> None:
        self._task, self._layout = task, layout
        if task.shared.get("judge", (None,))[0] is not layout.step:
            task.shared["judge"] = layout.step, StepJudge(layout.step)
        self._steps: StepJudge = task.shared["judge"][1]
        self._horizons: Horizons | None = None
        self.bans: list[Ban] = []
        """What the refusals so far teach about the memoryless rules."""
        self.saw_history = False
        """Whether a route that those rules allow has been refused."""

    def judge(self, route: Sequence[int], boards: Sequence[Board]) -> Plan | Rejection:
        actions = [
            self._steps.action(before, after, final=index == len(route))
            for index, (before, after) in enumerate(pairwise(boards), 1)
        ]
        refused = [index for index, action in enumerate(actions) if action is None]
        for index in refused:
            cells = self._steps.culprits(boards[index], boards[index + 1])
            if cells is not None:
                self.bans.append(Ban(route[index], tuple((c, boards[index][c]) for c in cells)))
        if refused:
            return Rejection(refused[0])
        if not self._layout.is_exact:
            return self._judge_whole(boards)
        states = tuple(map(self._layout.step.state, boards))
        return Plan(tuple(filter(None, actions)), states, (1,) * len(route))

    def _judge_whole(self, boards: Sequence[Board]) -> Plan | Rejection:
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
                    self.saw_history = True
                    return Rejection(index)
                steps.setdefault(literal, index)
        if horizons.solver.solve(list(steps)):
            return horizons.plan()
        self.saw_history = True
        return Rejection(
            max((steps.get(literal, 0) for literal in horizons.solver.core), default=0)
        )
