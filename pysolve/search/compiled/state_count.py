"""Counts all the states that can be reached, by compiled breadth-first search."""

from collections.abc import Iterator
from math import inf

import numpy as np

from pysolve.model.evidence import Work
from pysolve.search.compiled.breadth_first import BreadthFirst
from pysolve.search.compiled.tree import SearchTree
from pysolve.search.jit.kernels import Array
from pysolve.search.states.by_circuit import PackedMoves
from pysolve.search.states.protocol import State
from pysolve.search.states.state_map import Links, StateCount

_MOVES_A_MEGABYTE = 8000
_MOST_MOVES_KEPT = 25_000_000


class CompiledCount(BreadthFirst, StateCount):
    """It goes on past the goal, and notes the moves as well."""

    def __init__(self, tree: SearchTree, memory_mb: float) -> None:
        StateCount.__init__(self)
        BreadthFirst.__init__(self, tree, finds_all_plans=False)
        self._most_kept = min(_MOST_MOVES_KEPT, memory_mb * _MOVES_A_MEGABYTE)
        if not tree.space.reference.with_goal:
            self._most_kept = 0  # The moves are kept only for the distances to the goal.
        if any(move.ends_plan for move in tree.space.starts):
            self.goal_depth = 0
        nothing = np.zeros(0, np.int32)
        goals = np.zeros(1, np.int32) if self.goal_depth == 0 else nothing
        self._pieces: list[tuple[Array, ...]] = [(nothing, nothing, nothing, goals)]
        """The parts of `Links`, for each batch of moves."""
        self._moves_made = 0
        self._depth: int | None = None
        self._most_states = inf

    def grow(self, depth: int | None, most_states: float) -> Iterator[Work]:
        self._depth, self._most_states = depth, most_states
        return self.run()

    def take(self) -> range | None:
        self.move_count = self._moves_made
        return super().take()

    def enter(self, moves: PackedMoves) -> int:
        tree, moves = self.tree, self.tree.space.distinct(moves)
        self._moves_made += len(moves.states)
        if len(self.layers) - 2 == self._depth or self.layers[-1] > self._most_states:
            targets = tree.visited.find(moves.keys, moves.hashes)
            self.is_complete &= not (targets < 0).any()
        else:
            targets = tree.add(moves)
        ends = moves.ends()
        if self.goal_depth is None and len(ends) and targets[ends].max() >= 0:
            self.goal_depth = len(self.layers) - 1
        if self._moves_made <= self._most_kept:
            sources = moves.sources.copy()
            self._pieces.append((sources, targets.copy(), sources[ends], targets[ends]))
        else:
            self._pieces.clear()
        return tree.space.take_work()

    def states_in(self, numbers: range) -> list[State]:
        return self.tree.states(np.arange(numbers.start, numbers.stop))

    def links(self) -> Links | None:
        if not self._pieces:
            return None
        return Links(*(np.concatenate(part) for part in zip(*self._pieces, strict=True)))

    def atoms_seen(self) -> set[int]:
        return self.tree.atoms_seen()
