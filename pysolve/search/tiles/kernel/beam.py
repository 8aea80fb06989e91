"""Beam search, for boards too large to solve optimally: keep only the best boards at each depth."""

from collections.abc import Generator, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from pysolve.search.jit.kernels import Array, kernel
from pysolve.search.tiles.kernel.arrays import (
    MoveArrays,
    Nogoods,
    assemble_nogoods,
    hole_on,
    items_on,
)
from pysolve.search.tiles.kernel.databases import Heuristic, Lookup
from pysolve.search.tiles.kernel.patterns import steps_between
from pysolve.search.tiles.move_table import Arrangement, Nogood, after

_SEEN_SLOTS = 1 << 20
_URGENT = 24
"""The weight of a group that a stage must bring home, against 1 for those that can wait."""
_PULL = 6


class _Aim(NamedTuple):
    weights: Array
    """By group."""
    keys: Array
    """Random, by item and cell. They are 0 for items that can wait, which then do not count
    toward a board's being new."""
    strays: Array
    """By item and cell: whether the hole is drawn to that item there."""
    apart: Array
    """By the hole's cell and any other."""


class Beam:
    """Its searches yield the nodes of each layer, and leave a `route` unless they get stuck."""

    def __init__(self, heuristic: Heuristic, width: int, nogoods: Sequence[Nogood]) -> None:
        table, arrays, lookup = self._heuristic = heuristic
        size = table.size
        self.route: list[int] | None = None
        self._width, self._nogoods = width, assemble_nogoods(nogoods, len(table.moves))
        origins = [after(range(size), move) for move in table.moves]
        self._origins = np.array(origins, np.int64).reshape(-1, size)
        self._keys = np.random.default_rng(0).integers(1, 2**63, (size, size))[arrays.value]
        self._apart = np.array([*steps_between(table), [0] * size])
        self._strays = np.array([table.distances[value] for value in arrays.value]) > 0
        remoteness = np.where(self._strays, 0, self._apart[table.homes(table.hole)].min(axis=0))
        self._remoteness = np.zeros(len(lookup.first_entry), np.int64)
        np.maximum.at(self._remoteness, lookup.group[0], remoteness.max(axis=1))

    def all_at_once(self, start: Arrangement) -> Iterator[int]:
        """Finds short routes, but on large boards tends to leave a few tiles scattered."""
        aim = _Aim(4 + self._remoteness, self._keys, np.zeros_like(self._strays), self._apart)
        self.route = yield from self._descend(start, aim, None)

    def in_stages(self, start: Arrangement) -> Iterator[int]:
        """Brings the groups home one by one, beginning farthest from the hole's own place."""
        table, _, lookup = self._heuristic
        group = lookup.group[0]
        order = np.argsort(-self._remoteness[:-1], kind="stable")
        placed = np.arange(len(lookup.first_entry)) == len(order)
        route: list[int] = []
        for stage in order:
            placed[stage] = True
            keys, strays = (
                self._keys * placed[group, None],
                self._strays & (group == stage)[:, None],
            )
            aim = _Aim(np.where(placed, _URGENT, 1), keys, strays, self._apart)
            leg = yield from self._descend(start, aim, None if placed.all() else placed)
            if leg is None:
                return
            route += leg
            for move in leg:
                start = after(start, table.moves[move])
        self.route = route

    def _descend(
        self, start: Arrangement, aim: _Aim, placed: Array | None
    ) -> Generator[int, None, list[int] | None]:
        """Until the `placed` groups are home, or else until the goal."""
        table, arrays, lookup = self._heuristic
        if (
            placed is not None
            and not lookup.distances[self._heuristic.indexes(start)[0, placed]].any()
        ):
            return []
        due = np.ones(len(aim.weights), np.bool_) if placed is None else placed
        seen = np.zeros(_SEEN_SLOTS, np.int64)
        boards = items_on(start).astype(np.int16)[None]
        holes = np.array([hole_on(table, start)], np.int32)
        history: list[Array] = []
        best, stalled = np.inf, 0
        while len(boards) and stalled < 4 * table.size:
            options = (arrays.first_option[holes + 1] - arrays.first_option[holes]).sum()
            entry, children = lookup.first_entry.copy(), np.empty((options, 4), np.int32)
            found = _children(
                arrays, lookup, self._nogoods, aim, due, seen, boards, holes, entry, children
            )
            children = children[:found]
            order = np.lexsort((children[:, 2], children[:, 3] > 0))
            parents, moves, scores, owed = children[order[: self._width]].T
            history.append(np.stack([parents, moves]))
            boards = np.take_along_axis(boards[parents], self._origins[moves], axis=1)
            ends = arrays.hole_to[moves]
            holes = np.where(ends == table.size, holes[parents], ends)
            done = np.flatnonzero(owed == 0)
            if placed is None:
                matches = (arrays.value[boards[done]] == arrays.goal) | (arrays.goal < 0)
                done = done[matches.all(axis=1)]
            if len(done):
                return _trace(history, done[0])
            least = scores.min(initial=2**31 - 1)
            best, stalled = min(best, least), 0 if least < best else stalled + 1
            yield len(children)
        return None


def _trace(history: list[Array], row: int) -> list[int]:
    route = []
    for parents, moves in reversed(history):
        route.append(int(moves[row]))
        row = parents[row]
    return route[::-1]


@kernel
def _children(
    arrays: MoveArrays,
    lookup: Lookup,
    nogoods: Nogoods,
    aim: _Aim,
    due: Array,
    seen: Array,
    boards: Array,
    holes: Array,
    entry: Array,
    children: Array,
) -> int:
    """List each child not seen lately: its parent, move, score and distance in `due` groups."""
    value, _, transfers, source, target, allowed, hole_from, hole_to = arrays[:8]
    _, first_option, options = arrays[8:]
    distances, first_entry, group, offset = lookup
    weights, keys, strays, apart = aim
    found, size = 0, boards.shape[1]
    for parent in range(len(boards)):
        hole, lure = holes[parent], -1
        for number in range(len(entry)):
            entry[number] = first_entry[-1]
        for item in range(size):
            entry[group[0, item]] = first_entry[group[0, item]]
        key = score = owed = 0
        for cell in range(size):
            item = boards[parent, cell]
            entry[group[0, item]] += offset[0, item, cell]
            key ^= keys[item, cell]
            if strays[item, cell] and (lure < 0 or apart[hole, cell] < apart[hole, lure]):
                lure = cell
        for number in range(len(entry)):
            score += weights[number] * distances[entry[number]]
            owed += distances[entry[number]] if due[number] else 0

        for option in range(first_option[hole], first_option[hole + 1]):
            move = options[option]
            is_legal, its_key, its_score, its_owed = True, key, score, owed
            for nogood in range(nogoods.first[move], nogoods.first[move + 1]):
                matches = True
                for at in range(nogoods.first_cell[nogood], nogoods.first_cell[nogood + 1]):
                    matches &= value[boards[parent, nogoods.cell[at]]] == nogoods.value[at]
                is_legal &= not matches
            for slot in range(transfers[move]):
                origin, end = source[move, slot], target[move, slot]
                item = boards[parent, origin]
                is_legal &= allowed[move, slot, item]
                its_key ^= keys[item, origin] ^ keys[item, end]
                number = group[0, item]
                change = -np.int64(distances[entry[number]])
                entry[number] += offset[0, item, end] - offset[0, item, origin]
                change += distances[entry[number]]
                its_score += weights[number] * change
                its_owed += change if due[number] else 0
            for slot in range(transfers[move]):
                origin, end = source[move, slot], target[move, slot]
                item = boards[parent, origin]
                entry[group[0, item]] -= offset[0, item, end] - offset[0, item, origin]
            if hole_to[move] < size:
                item = boards[parent, hole]
                its_key ^= keys[item, hole_from[move]] ^ keys[item, hole_to[move]]
                if lure >= 0:
                    its_score += _PULL * apart[hole_to[move], lure]
            if is_legal and seen[its_key % len(seen)] != its_key:
                seen[its_key % len(seen)] = its_key
                children[found, 0], children[found, 1] = parent, move
                children[found, 2], children[found, 3] = its_score, its_owed
                found += 1
    return found
