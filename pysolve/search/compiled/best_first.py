"""Frontiers that hand out the states of the lowest priority first."""

import heapq
from abc import abstractmethod
from math import inf

import numpy as np

from pysolve.model.errors import NoShortcut
from pysolve.model.evidence import GREEDY_SEARCH, CostBound
from pysolve.search.circuit.running import LANES
from pysolve.search.circuit.visited import enlarged
from pysolve.search.compiled.frontier import Frontier
from pysolve.search.compiled.tree import LENGTHS, MOST_COST, SearchTree, rank
from pysolve.search.jit.kernels import Array, kernel
from pysolve.search.states.by_circuit import PackedMoves

_NEVER = np.iinfo(np.int64).max
_WORK_A_GROUP = 60


class BestFirst(Frontier):
    reopens = False
    """Whether a state is taken up again, if a better way to it is found later."""

    def __init__(self, tree: SearchTree) -> None:
        super().__init__(tree)
        self.ranks, self.guesses = np.zeros((2, max(tree.visited.count, 1024)), np.int64)
        self._is_closed = np.zeros(len(self.ranks), np.bool_)
        self._priorities = [0]
        self._buckets = {0: [np.arange(tree.visited.count, dtype=np.int32)]}

    @abstractmethod
    def priority(self, ranks: Array, guesses: Array) -> Array:
        """From the rank of the way to each state, and the guess at what is still to come."""

    def guess(self, moves: PackedMoves, wanted: Array) -> Array:
        """For the states that the `wanted` moves lead to."""
        guesses: Array = self.tree.space.guesses(moves)[wanted]
        return guesses

    @property
    def lowest(self) -> int | None:
        """The lowest priority of an open state. None if that is no better than the best plan's."""
        if not self._priorities:
            return None
        to_beat = self.priority(np.array(self.best_end[0]), np.array(0)) if self.best_end else inf
        return self._priorities[0] if self._priorities[0] < to_beat else None

    def close(self, most: float) -> Array:
        """Close and return states of the lowest priority, the latest first."""
        bucket, taken, count = self._buckets[self._priorities[0]], [], 0
        while bucket and count < most:
            members = bucket.pop()
            if count + len(members) > most:
                bucket.append(members[: count - int(most)])
                members = members[count - int(most) :]
            taken.append(members)
            count += len(members)
        if not bucket:
            del self._buckets[heapq.heappop(self._priorities)]
        group = np.unique(np.concatenate(taken))
        group = group[~self._is_closed[group]]  # A state is queued again for each better way.
        self._is_closed[group] = True
        if len(group) and self.ranks[group].max() > rank(MOST_COST // 2, 0):
            raise NoShortcut("the costs are too large")
        return group

    def enter(self, moves: PackedMoves) -> int:
        tree, visited = self.tree, self.tree.visited
        costs = np.minimum(tree.space.costs(moves), MOST_COST)
        offers = self.ranks[moves.sources] + rank(costs, 1)
        if len(ends := moves.ends()):
            end = ends[np.argmin(offers[ends])]
            found = int(offers[end]), int(moves.sources[end])
            self.best_end = min(self.best_end or found, found)
        known, targets = visited.count, tree.add(moves)
        self._make_room(known, visited.count)
        is_better = np.zeros(len(targets), np.bool_)
        ways = self.ranks, self._is_closed, visited.parents, visited.states
        _relax(targets, offers, moves.sources, moves.states, *ways, self.reopens, is_better)
        targets, guesses = targets[is_better], self.guess(moves, is_better)
        self.guesses[targets] = guesses
        self._queue(targets, self.priority(offers[is_better], guesses))
        return _WORK_A_GROUP + 3 * tree.space.take_work()

    def rank_of(self, numbers: Array) -> Array:
        return self.ranks[numbers]

    def _make_room(self, known: int, count: int) -> None:
        if count > len(self.ranks):
            arrays = self.ranks, self.guesses, self._is_closed
            self.ranks, self.guesses, self._is_closed = (
                enlarged(a, known, 2 * count) for a in arrays
            )
        self.ranks[known:count], self._is_closed[known:count] = _NEVER, False

    def _queue(self, numbers: Array, priorities: Array) -> None:
        order = np.argsort(priorities, kind="stable")
        values, firsts = np.unique(priorities[order], return_index=True)
        groups = np.split(numbers[order], firsts[1:])
        for priority, members in zip(values.tolist(), groups, strict=False):
            if priority not in self._buckets:
                heapq.heappush(self._priorities, priority)
            self._buckets.setdefault(priority, []).append(members)


class CheapestFirst(BestFirst):
    """Dijkstra's algorithm, on all the states of one cost and length at a time."""

    def priority(self, ranks: Array, guesses: Array) -> Array:
        return ranks

    def take(self) -> Array | None:
        return None if self.lowest is None else self.close(inf)

    def bound_by(self, best_rank: int) -> CostBound:
        return CostBound(best_rank // LENGTHS, self.method)


class Greedy(BestFirst):
    """The states that look nearest to the goal go first, a block at a time, whatever they cost."""

    method = GREEDY_SEARCH

    def priority(self, ranks: Array, guesses: Array) -> Array:
        return guesses

    def take(self) -> Array | None:
        if self.lowest is None:
            return None
        group = self.close(LANES)
        while self.lowest is not None and len(group) < LANES // 2:
            group = np.append(group, self.close(LANES - len(group)))
        return group

    def bound_by(self, best_rank: int) -> None:
        return None


@kernel
def _relax(
    targets: Array,
    offers: Array,
    sources: Array,
    arrivals: Array,
    ranks: Array,
    is_closed: Array,
    parents: Array,
    states: Array,
    reopens: bool,
    is_better: Array,
) -> None:
    """Keep the better way to each open state. Under symmetry it may arrive with other names."""
    for move, target in enumerate(targets):
        if offers[move] < ranks[target] and (reopens or not is_closed[target]):
            ranks[target], parents[target], is_better[move] = offers[move], sources[move], True
            is_closed[target] = False
            for word in range(states.shape[1]):
                states[target, word] = arrivals[move, word]
