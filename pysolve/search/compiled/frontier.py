"""The open list of the compiled best-first searches."""

import heapq
from collections.abc import Callable, Iterator

import numpy as np

from pysolve.model.errors import NoShortcut
from pysolve.search.circuit.visited import enlarged
from pysolve.search.compiled.tree import MOST_COST, SearchTree, rank
from pysolve.search.jit.kernels import Array, kernel
from pysolve.search.states.by_circuit import PackedMoves

_NEVER = np.iinfo(np.int64).max


class Frontier:
    def __init__(
        self,
        tree: SearchTree,
        priority: Callable[[Array, Array], Array],
        guess: Callable[[Array], Array] | None = None,
    ) -> None:
        """`priority` is given the rank of the way to a state, and the guess at what is to come.

        That is the circuit's own, unless a `guess` is given that reads packed states.
        """
        self._tree, self._priority, self._guess = tree, priority, guess
        self.ranks, self.guesses = np.zeros((2, 1024), np.int64)
        self._is_closed = np.zeros(1024, np.bool_)
        self._priorities = [0]
        self._buckets = {0: [np.arange(tree.visited.count, dtype=np.int32)]}
        self.best_end: tuple[int, int] | None = None
        """The rank of the best plan so far, and the state before its last move."""

    @property
    def lowest(self) -> int | None:
        return self._priorities[0] if self._priorities else None

    def take(self, most: float) -> Array:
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
        return group

    def expand(self, group: Array) -> Iterator[PackedMoves]:
        """Yields the moves once their states are in the queue."""
        tree, visited = self._tree, self._tree.visited
        tree.expanded.append(group)
        if len(group) and self.ranks[group].max() > rank(MOST_COST // 2, 0):
            raise NoShortcut("the costs are too large")
        for moves in tree.moves_from(group):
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
            _relax(targets, offers, moves.sources, moves.states, *ways, is_better)
            guesses = self._guess(moves.states) if self._guess else tree.space.guesses(moves)
            targets, guesses = targets[is_better], guesses[is_better]
            self.guesses[targets] = guesses
            self._queue(targets, self._priority(offers[is_better], guesses))
            yield moves
            tree.spot_check()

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
    is_better: Array,
) -> None:
    """Keep the better way to each open state. Under symmetry it may arrive with other names."""
    for move, target in enumerate(targets):
        if offers[move] < ranks[target] and not is_closed[target]:
            ranks[target], parents[target], is_better[move] = offers[move], sources[move], True
            for word in range(states.shape[1]):
                states[target, word] = arrivals[move, word]
