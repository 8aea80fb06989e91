"""A* on the circuit with the pattern databases, for a board whose rules have a memory.

The move table has every real move, so its distances are never too high. IDA* over the table
cannot see the memory, and has to put each of its routes before clingo. The circuit can.
"""

from typing import NamedTuple

import numpy as np

from pysolve.model.errors import NoShortcut
from pysolve.model.evidence import DATABASE_SEARCH
from pysolve.search.compiled.a_star import AStar
from pysolve.search.compiled.tree import SearchTree
from pysolve.search.jit.kernels import Array, kernel
from pysolve.search.states.by_circuit import PackedMoves
from pysolve.search.tiles.kernel.databases import Databases, Lookup
from pysolve.search.tiles.view import TileView


class _Board(NamedTuple):
    """Where a packed state keeps its cells."""

    shift: Array
    mask: Array
    first_item: Array
    """By cell and code: the first of the copies of that value."""


class AStarByDatabases(AStar):
    method = DATABASE_SEARCH
    reopens = True
    """A database ignores where the hole is, so one move may lower the estimate by several."""

    def __init__(self, tree: SearchTree, tiles: TileView, databases: Databases) -> None:
        super().__init__(tree, weighs_costs=False, is_proved=True)
        self._databases, self._board = databases, _board_in(tree, tiles)

    def guess(self, moves: PackedMoves, wanted: Array) -> Array:
        states, lookup = moves.states[wanted], self._databases.heuristic.lookup
        items, placed = np.empty((2, len(self._board.shift)), np.int64)
        entries, guesses = (
            np.empty(len(lookup.first_entry), np.int64),
            np.empty(len(states), np.int64),
        )
        _estimate(self._board, lookup, states, items, placed, entries, guesses)
        return guesses


def _board_in(tree: SearchTree, tiles: TileView) -> _Board:
    packing, space, step = tree.space.circuit.packing, tree.space.reference, tiles.step
    shift, mask = np.zeros((2, len(step.cells)), np.int64)
    first_item = np.zeros((len(step.cells), packing.fields.code.max() + 1), np.int64)
    found = set()
    for atom, field, code in zip(
        packing.atoms, packing.field_of_entries(), packing.fields.code, strict=True
    ):
        variable, value = space.pair(space.number(atom)) or ("", "")
        if variable in step.cells and value in step.values:
            found.add(cell := step.cells.index(variable))
            shift[cell], mask[cell] = (
                packing.fields.shift[field],
                (1 << packing.fields.width[field]) - 1,
            )
            first_item[cell, code] = sum(step.copies[: step.values.index(value)])
    if len(found) < len(step.cells):
        raise NoShortcut("the circuit does not hold the board")
    return _Board(shift * (mask > 0), mask, first_item)


@kernel
def _estimate(
    board: _Board,
    lookup: Lookup,
    states: Array,
    items: Array,
    placed: Array,
    entries: Array,
    guesses: Array,
) -> None:
    """As `Heuristic.estimate` does it for one arrangement."""
    for row in range(len(states)):
        placed[:] = 0
        for cell in range(len(items)):
            shift = board.shift[cell]
            first = board.first_item[
                cell, states[row, shift >> 6] >> (shift & 63) & board.mask[cell]
            ]
            items[cell] = first + placed[first]
            placed[first] += 1
        guesses[row] = 0
        for view in range(len(lookup.group)):
            entries[:] = lookup.first_entry[-1]
            for group in lookup.group[view]:
                entries[group] = lookup.first_entry[group]
            for cell in range(len(items)):
                entries[lookup.group[view, items[cell]]] += lookup.offset[view, items[cell], cell]
            total = 0
            for entry in entries:
                total += lookup.distances[entry]
            guesses[row] = max(guesses[row], total)
