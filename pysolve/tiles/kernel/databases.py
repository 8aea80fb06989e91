"""The pattern databases of one move table: small at first, larger once the work repays them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pysolve.jit.kernels import Array
from pysolve.tiles.kernel import building, cache, patterns
from pysolve.tiles.kernel.arrays import (
    MoveArrays,
    assemble,
    integers,
    items_on,
    values_of_items,
)
from pysolve.tiles.move_table import Arrangement, MoveTable

_ENTRIES = (3_300_000, 45_000_000)
"""The budget of each size. On a 4x4 board they give patterns of 5-5-5 and 6-6-3 tiles."""
_BYTES_AN_ENTRY = 8
_BASE_MB = 300
_NODES_AN_ENTRY = 0.4
"""A larger size is built once the search has cost about a third of what building it will."""
_EFFORT_FOR_OTHER_MOVES = 5


class Lookup(NamedTuple):
    """Row 0 of `group` and `offset` reads a board as it is, and row 1 its mirror image."""

    distances: Array
    first_entry: Array
    """By group. The last group is of the items in no pattern, and always at distance 0."""
    group: Array
    """By view and item."""
    offset: Array
    """By view, item and cell: what that placement adds to the group's index."""


class Heuristic(NamedTuple):
    table: MoveTable
    arrays: MoveArrays
    lookup: Lookup

    def indexes(self, board: Arrangement) -> Array:
        """By view and group."""
        _, first_entry, group, offset = self.lookup
        items, found = items_on(board), np.tile(first_entry, (len(group), 1))
        for view, row in enumerate(found):
            np.add.at(row, group[view, items], offset[view, items, np.arange(len(items))])
        return found

    def estimate(self, board: Arrangement) -> int | None:
        """A lower bound on the moves to the goal; None if it cannot be reached."""
        distances = self.lookup.distances[self.indexes(board)]
        return None if building.UNREACHED in distances else int(distances.sum(axis=1).max())


class Databases:
    def __init__(self, table: MoveTable, memory_mb: float, stays_small: bool = False) -> None:
        """Beam search `stays_small`, since its plan would depend on what is in the cache."""
        self.table = table
        self._arrays, self._mirror = assemble(table), patterns.mirror(table)
        affordable = max((memory_mb - _BASE_MB) * 2**20 / _BYTES_AN_ENTRY, _ENTRIES[0])
        sizes = (patterns.partition(table, int(min(entries, affordable))) for entries in _ENTRIES)
        self._larger = [next(sizes)] if stays_small else list(dict.fromkeys(sizes))
        self._heuristic: Heuristic | None = None
        self._nodes = 0

    @property
    def heuristic(self) -> Heuristic:
        assert self._heuristic, "prepare comes first"
        return self._heuristic

    def spend(self, nodes: int) -> None:
        self._nodes += nodes

    @property
    def wants_more(self) -> bool:
        if not self._larger:
            return False
        effort = 1 if self.table.only_swaps else _EFFORT_FOR_OTHER_MOVES
        return self._nodes > effort * _NODES_AN_ENTRY * int(
            self._first_entries(self._larger[0])[-1]
        )

    def prepare(self) -> Iterator[str]:
        """Load or build what the work so far calls for, saying what it is doing."""
        if self._heuristic is None:
            for index, groups in reversed(list(enumerate(self._larger))):
                distances = self._blank(groups)
                if cache.load((self.table, groups), distances.data):
                    return self._adopt(index, distances)
        elif not self.wants_more:
            return None
        groups, values = self._larger[0], values_of_items(self.table)
        distances, first = self._blank(groups), self._first_entries(groups)
        for number, group in enumerate(groups):
            part = distances[first[number] : first[number + 1]]
            for _ in building.build(self.table, [values[item] for item in group], part):
                yield f"building pattern database {number + 1} of {len(groups)}"
        cache.store((self.table, groups), distances.data)
        return self._adopt(0, distances)

    def _first_entries(self, groups: patterns.Partition) -> Array:
        return integers(np.cumsum([0, *(self.table.size ** len(group) for group in groups)]))

    def _blank(self, groups: patterns.Partition) -> Array:
        return np.zeros(self._first_entries(groups)[-1] + 1, np.uint8)

    def _adopt(self, index: int, distances: Array) -> None:
        groups, size = self._larger[index], self.table.size
        del self._larger[: index + 1]
        group, offset = np.full(size, len(groups), np.int32), np.zeros((size, size), np.int32)
        for number, items in enumerate(groups):
            for digit, item in enumerate(items):
                group[item], offset[item] = number, np.arange(size) * size**digit
        views = [(group, offset)]
        if self._mirror:
            cells, values = self._mirror
            views.append((group[values], offset[values][:, cells]))
        by_view = (np.ascontiguousarray(np.stack(arrays)) for arrays in zip(*views, strict=True))
        lookup = Lookup(distances, self._first_entries(groups), *by_view)
        self._heuristic = Heuristic(self.table, self._arrays, lookup)
