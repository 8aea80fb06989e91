"""The pattern databases of one move table: small at first, larger once the work repays them.

A pattern database holds the exact distance home of a few tiles, from every placement of them.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from pysolve.model.settings import Settings
from pysolve.search.jit.kernels import Array
from pysolve.search.tiles.kernel import automata, building, cache, patterns, swap_building
from pysolve.search.tiles.kernel.arrays import (
    MoveArrays,
    assemble,
    integers,
    items_on,
    values_of_items,
)
from pysolve.search.tiles.move_table import Arrangement, MoveTable


class _Size(NamedTuple):
    entries: int
    sequences: int
    """For the automaton that prunes duplicates."""


_SIZES = _Size(3_300_000, 20_000), _Size(45_000_000, 300_000), _Size(1_000_000_000, 2_000_000)
"""They give patterns of 5-5-5, 6-6-3 and 7-7-1 tiles on a 4x4 board, and up to 6-6-6-6 on 5x5."""
_BASE_MB = 300


class _Builder(NamedTuple):
    sizes: int
    bytes_an_entry: float
    nodes_an_entry: float
    """A larger size is built once the search has cost about a third of what building it will."""


_BY_SWAPS, _GENERAL = _Builder(3, 1.6, 0.15), _Builder(2, 8, 1)


class Lookup(NamedTuple):
    """A view is one way to estimate: it adds up the entries of some groups. The largest counts."""

    distances: Array
    first_entry: Array
    """By group. The last group is of the items that a view ignores, and always at distance 0."""
    group: Array
    """By view and item."""
    offset: Array
    """By view, item and cell: what that placement adds to the group's index."""


class Heuristic(NamedTuple):
    table: MoveTable
    arrays: MoveArrays
    lookup: Lookup

    def indexes(self, cells: Arrangement) -> Array:
        """By view and group. A group that a view does not use points to the entry that is 0."""
        _, first_entry, group, offset = self.lookup
        items, found = items_on(cells), np.full((len(group), len(first_entry)), first_entry[-1])
        for view, row in enumerate(found):
            row[group[view]] = first_entry[group[view]]
            np.add.at(row, group[view, items], offset[view, items, np.arange(len(items))])
        return found

    def estimate(self, cells: Arrangement) -> int | None:
        """A lower bound on the moves to the goal; None if it cannot be reached."""
        distances = self.lookup.distances[self.indexes(cells)]
        return None if building.UNREACHED in distances else int(distances.sum(axis=1).max())


class _Pattern(NamedTuple):
    items: tuple[int, ...]
    is_additive: bool
    """If not, it counts every move, and stands alone. That is stronger if moves shift many."""


class Databases:
    heuristic: Heuristic

    def __init__(self, table: MoveTable, settings: Settings) -> None:
        self.table, self._settings, self._arrays = table, settings, assemble(table)
        self._builder = _BY_SWAPS if swap_building.applies(table) else _GENERAL
        self._kinds = (True,) if table.most_tiles == 1 else (True, False)
        room = (settings.memory_mb - _BASE_MB) * 2**20 / self._builder.bytes_an_entry
        self._affordable = max(room / len(self._kinds), _SIZES[0].entries)
        self._effort = max(table.most_tiles / 3, 1)
        """Moves that shift many tiles are slow to follow, so their databases are smaller."""
        self._level, self._nodes = -1, 0
        self._patterns: dict[int, list[_Pattern]] = {}
        self._automaton: automata.Automaton | None = None

    def spend(self, nodes: int) -> None:
        self._nodes += nodes

    @property
    def wants_more(self) -> bool:
        level = self._level + 1
        if level == self._builder.sizes:
            return False
        # The first test saves looking for a partition that is far from due.
        due = self._nodes / self._builder.nodes_an_entry
        return due > sum(self._sizes(self._level)) and due > sum(self._sizes(level))

    def prepare(self) -> Iterator[str]:
        """Load or build what the work so far calls for, saying what it is doing.

        A stored size is not taken any sooner, so that no plan depends on what is in the cache.
        """
        if self._level >= 0 and not self.wants_more:
            return
        level = self._level + 1
        is_new = self._level < 0 or self._patterns_at(level) != self._patterns_at(self._level)
        self._level, self._automaton = level, None
        if is_new:
            distances = np.zeros(sum(self._sizes(level)) + 1, np.uint8)
            if not cache.load(self._key(level), distances.data):
                yield f"building pattern databases of {len(distances) / 2**20:,.0f} MB"
                self._build(distances)
                distances[-1] = 0  # A damaged file may have left something else there.
                cache.store(self._key(level), distances.data)
            self.heuristic = Heuristic(self.table, self._arrays, self._lookup(distances))

    def without_duplicates(self) -> automata.Automaton:
        if self._automaton is None:
            sequences = _SIZES[self._level].sequences * 16 // max(self.table.size, 16)
            self._automaton = automata.without_duplicates(self.table, self._arrays, sequences)
        return self._automaton

    def _patterns_at(self, level: int) -> list[_Pattern]:
        if level not in self._patterns:
            entries = min(_SIZES[level].entries, self._affordable) / self._effort
            groups = patterns.partition(self.table, int(entries))
            self._patterns[level] = [
                _Pattern(group, kind) for kind in self._kinds for group in groups
            ]
        return self._patterns[level]

    def _key(self, level: int) -> object:
        return self.table, self._patterns_at(level)

    def _sizes(self, level: int) -> list[int]:
        return [self.table.size ** len(pattern.items) for pattern in self._patterns_at(level)]

    def _entries(self, level: int) -> Array:
        """Where each pattern's entries begin, and where the last one's end."""
        return integers(np.cumsum([0, *self._sizes(level)]))

    def _build(self, distances: Array) -> None:
        table, values, first = self.table, values_of_items(self.table), self._entries(self._level)
        wanted = self._patterns_at(self._level)
        lengths = {len(pattern.items) for pattern in wanted if self._builder is _BY_SWAPS}
        graphs = {length: swap_building.graph_of(table, length) for length in lengths}

        def build(number: int) -> None:
            tiles = [values[item] for item in wanted[number].items]
            part = distances[first[number] : first[number + 1]]
            if graphs:
                swap_building.build(table, graphs[len(tiles)], tiles, part)
            else:
                building.build(table, tiles, wanted[number].is_additive, part)

        with ThreadPoolExecutor(self._settings.cores) as threads:
            list(threads.map(build, range(len(wanted))))

    def _lookup(self, distances: Array) -> Lookup:
        """The first view adds up the additive patterns. Each other pattern is a view alone."""
        wanted, size = list(enumerate(self._patterns_at(self._level))), self.table.size
        selections = [[each for each in wanted if each[1].is_additive]]
        selections += ([each] for each in wanted if not each[1].is_additive)
        views = []
        for selection in selections:
            group, offset = np.full(size, len(wanted), np.int32), np.zeros((size, size), np.int32)
            for number, pattern in selection:
                for digit, item in enumerate(pattern.items):
                    group[item], offset[item] = number, np.arange(size) * size**digit
            views.append((group, offset))
        if mirror := patterns.mirror(self.table):
            cells, values = mirror
            views += [(group[values], offset[values][:, cells]) for group, offset in views]
        by_view = (np.ascontiguousarray(np.stack(arrays)) for arrays in zip(*views, strict=True))
        return Lookup(distances, self._entries(self._level), *by_view)
