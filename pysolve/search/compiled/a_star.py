"""A*: the states go in the order of their cost so far plus an estimate of the rest."""

import numpy as np

from pysolve.model.errors import NoShortcut
from pysolve.model.evidence import ESTIMATED_SEARCH, GOAL_COUNT, Bound, CostBound
from pysolve.model.plan import Plan
from pysolve.rules.lint.estimates import doubt_estimates
from pysolve.rules.problem import Problem
from pysolve.search.circuit.running import LANES
from pysolve.search.compiled.best_first import BestFirst
from pysolve.search.compiled.goal_count import GoalCount
from pysolve.search.compiled.tree import LENGTHS, SearchTree, rank
from pysolve.search.estimates import prove_consistent
from pysolve.search.jit.kernels import Array
from pysolve.search.states.by_circuit import PackedMoves


class AStar(BestFirst):
    def __init__(self, tree: SearchTree, weighs_costs: bool, is_proved: bool) -> None:
        """It proves a bound only if the estimate `is_proved` never to be too high."""
        super().__init__(tree)
        self._weighs_costs, self._is_proved = weighs_costs, is_proved

    def priority(self, ranks: Array, guesses: Array) -> Array:
        """Only among the cheapest plans must the shorter ones come first."""
        so_far = ranks if self._weighs_costs else ranks - ranks % LENGTHS
        priorities: Array = so_far + rank(guesses, 0)
        return priorities

    def take(self) -> Array | None:
        if (lowest := self.lowest) is None:
            return None
        if self._is_proved and not self._weighs_costs:
            self.least_moves = max(self.least_moves, lowest // LENGTHS)
        # Small groups dive straight to a goal, and large ones are quicker once that has failed.
        return self.close(LANES + self.tree.visited.count // 100)

    def bound_by(self, best_rank: int) -> Bound | CostBound | None:
        bound = CostBound if self._weighs_costs else Bound
        return bound(best_rank // LENGTHS, self.method) if self._is_proved else None


class AStarByGoalCount(AStar):
    """With the number of the goal's atoms that are missing."""

    method = GOAL_COUNT

    def __init__(self, tree: SearchTree, count: GoalCount) -> None:
        super().__init__(tree, weighs_costs=False, is_proved=True)
        self._count = count

    def guess(self, moves: PackedMoves, wanted: Array) -> Array:
        return self._count.moves_left(moves.states[wanted])


class AStarByEstimate(AStar):
    """With the author's `estimate/3`."""

    method = ESTIMATED_SEARCH

    def __init__(self, tree: SearchTree, problem: Problem) -> None:
        space, self._problem = tree.space, problem
        if not space.circuit.has_estimate:
            raise NoShortcut("no estimate follows from the memoryless rules")
        is_proved = prove_consistent(problem, space.reference, space.circuit.packing.atoms)
        if problem.weighs_costs and not is_proved:
            raise NoShortcut("a search for the cheapest plan needs an estimate that is proved")
        super().__init__(tree, problem.weighs_costs, is_proved)

    def enter(self, moves: PackedMoves) -> int:
        work = super().enter(moves)
        self._look_for_doubts(moves)
        return work

    def _look_for_doubts(self, moves: PackedMoves) -> None:
        """Show a move that lowers the estimate by more than it costs, or a goal above 0."""
        space, before = self.tree.space, self.guesses[moves.sources]
        costs, after = space.costs(moves), space.guesses(moves)
        ends_plan = moves.labels & 1 == 1
        for move in np.flatnonzero((before > costs + after) | (ends_plan & (after > 0)))[:1]:
            states = (
                *self.tree.states([moves.sources[move]]),
                *space.unpack(moves.states[move : move + 1]),
            )
            step, estimates = (
                space.steps[moves.labels[move] >> 1],
                (int(before[move]), int(after[move])),
            )
            example = Plan(
                (step,), tuple(map(space.values, states)), (int(costs[move]),), None, estimates
            )
            doubt_estimates(self._problem, example, bool(ends_plan[move]))
