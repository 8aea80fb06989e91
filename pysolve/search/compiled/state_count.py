"""Counts all the states that can be reached, by compiled breadth-first search."""

from collections.abc import Iterator

import numpy as np

from pysolve.model.evidence import Work
from pysolve.search.compiled.tree import SearchTree
from pysolve.search.jit.kernels import Array
from pysolve.search.states.protocol import State
from pysolve.search.states.state_map import Links, StateCount

_MOVES_A_MEGABYTE = 8000
_MOST_MOVES_KEPT = 25_000_000


class CompiledCount(StateCount):
    def __init__(self, tree: SearchTree, memory_mb: float) -> None:
        super().__init__()
        self._tree = tree
        self._most_kept = min(_MOST_MOVES_KEPT, memory_mb * _MOVES_A_MEGABYTE)
        if not tree.space.reference.with_goal:
            self._most_kept = 0  # The moves are kept only for the distances to the goal.
        if any(move.ends_plan for move in tree.space.starts):
            self.goal_depth = 0
        nothing = np.zeros(0, np.int32)
        goals = np.zeros(1, np.int32) if self.goal_depth == 0 else nothing
        self._pieces: list[tuple[Array, ...]] = [(nothing, nothing, nothing, goals)]
        """The parts of `Links`, for each batch of moves."""

    def grow(self, depth: int | None, most_states: float) -> Iterator[Work]:
        tree, visited = self._tree, self._tree.visited
        while self.layers[-1] < visited.count:
            layer = range(self.layers[-1], visited.count)
            self.layers.append(visited.count)
            is_last = len(self.layers) - 2 == depth or visited.count > most_states
            for moves in tree.moves_from(layer):
                moves = tree.space.distinct(moves)
                self.move_count += len(moves.states)
                targets = visited.find(moves.keys, moves.hashes) if is_last else tree.add(moves)
                if is_last and (targets < 0).any():
                    self.is_complete = False
                ends = moves.ends()
                if self.goal_depth is None and len(ends) and targets[ends].max() >= 0:
                    self.goal_depth = len(self.layers) - 1
                if self.move_count <= self._most_kept:
                    sources = moves.sources.copy()
                    self._pieces.append((sources, targets.copy(), sources[ends], targets[ends]))
                else:
                    self._pieces.clear()
            tree.spot_check()
            yield Work(tree.space.take_work())
        tree.spot_check(is_last=True)

    def states_in(self, numbers: range) -> list[State]:
        return self._tree.states(np.arange(numbers.start, numbers.stop))

    def links(self) -> Links | None:
        if not self._pieces:
            return None
        return Links(*(np.concatenate(part) for part in zip(*self._pieces, strict=True)))

    def atoms_seen(self) -> set[int]:
        return self._tree.atoms_seen()
