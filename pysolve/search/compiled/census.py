"""Counts all the states that can be reached, by compiled breadth-first search."""

from collections.abc import Iterator

import numpy as np

from pysolve.search.compiled.tree import SearchTree
from pysolve.search.state_map import Census
from pysolve.space.protocol import State
from pysolve.verdict.evidence import Work


class CompiledCensus(Census):
    def __init__(self, tree: SearchTree) -> None:
        super().__init__()
        self._tree = tree
        if any(move.ends_plan for move in tree.space.starts):
            self.goal_depth = 0

    def grow(self, depth: int | None, most_states: float) -> Iterator[Work]:
        tree, visited = self._tree, self._tree.visited
        while self.layers[-1] < visited.count:
            layer = range(self.layers[-1], visited.count)
            self.layers.append(visited.count)
            is_last = len(self.layers) - 2 == depth or visited.count > most_states
            for moves in tree.moves_from(layer):
                self.move_count += len(moves.states)
                targets = visited.find(moves.keys, moves.hashes) if is_last else tree.add(moves)
                if is_last and (targets < 0).any():
                    self.is_complete = False
                if (
                    self.goal_depth is None
                    and len(ends := moves.ends())
                    and targets[ends].max() >= 0
                ):
                    self.goal_depth = len(self.layers) - 1
            tree.spot_check()
            yield Work(tree.space.take_work())
        tree.spot_check(is_last=True)

    def states_in(self, numbers: range) -> list[State]:
        return self._tree.states(np.arange(numbers.start, numbers.stop))

    def atoms_seen(self) -> set[int]:
        return self._tree.atoms_seen()
