"""Breadth-first search: every state at one distance from the start, before any farther one."""

import numpy as np

from pysolve.model.evidence import Bound
from pysolve.search.compiled.frontier import Frontier
from pysolve.search.compiled.tree import LENGTHS, SearchTree, rank
from pysolve.search.jit.kernels import Array
from pysolve.search.states.by_circuit import PackedMoves


class BreadthFirst(Frontier):
    """States are numbered as they arrive, so a layer is a range of numbers, and needs no queue."""

    def __init__(self, tree: SearchTree, finds_all_plans: bool) -> None:
        super().__init__(tree)
        self._finds_all_plans = finds_all_plans
        self.layers = [0]
        """The number of the first state at each depth, and of the first beyond."""

    def take(self) -> range | None:
        layer = range(self.layers[-1], self.tree.visited.count)
        if self.best_end or not layer:
            return None
        self.least_moves = len(self.layers)
        self.layers.append(layer.stop)
        return layer

    def enter(self, moves: PackedMoves) -> int:
        if self.best_end is None and len(ends := moves.ends()):
            self.best_end = rank(self.least_moves, self.least_moves), int(moves.sources[ends[0]])
            self.has_enough = not self._finds_all_plans
        if not self.has_enough:
            self.tree.add(moves)
        return self.tree.space.take_work()

    def rank_of(self, numbers: Array) -> Array:
        ranks: Array = np.searchsorted(self.layers[1:], numbers, side="right") * rank(1, 1)
        return ranks

    def bound_by(self, best_rank: int) -> Bound:
        return Bound(best_rank % LENGTHS, self.method)
