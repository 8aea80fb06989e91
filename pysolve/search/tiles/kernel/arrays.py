"""A move table as flat arrays."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from pysolve.search.jit.kernels import Array
from pysolve.search.tiles.move_table import Arrangement, MoveTable, Nogood, Rearrangement, Transfer


class MoveArrays(NamedTuple):
    """Boards hold items, which are the copies of the values told apart.

    A lone hole is followed by its position and left out of the transfers. Several holes are
    ordinary items, and the position stays at a spare cell beyond the board.
    """

    value: Array
    """By item."""
    goal: Array
    transfers: Array
    """By move: its transfers. The first is the one that pays for the move."""
    source: Array
    target: Array
    allowed: Array
    """By move, transfer and item."""
    hole_from: Array
    hole_to: Array
    """By move; the spare cell if the move leaves the hole alone."""
    inverse: Array
    first_option: Array
    options: Array
    """The moves to try for each position of the hole."""


class Nogoods(NamedTuple):
    first: Array
    """By move."""
    first_cell: Array
    """By nogood."""
    cell: Array
    value: Array


def integers(values: Iterable[Any]) -> Array:
    return np.array(list(values), dtype=np.int32)


def ragged(rows: Sequence[Sequence[int]]) -> tuple[Array, Array]:
    """Row i is `items[first[i] : first[i + 1]]`."""
    return integers(np.cumsum([0, *map(len, rows)])), integers(x for row in rows for x in row)


def values_of_items(table: MoveTable) -> list[int]:
    return [value for value, copies in enumerate(table.copies) for _ in range(copies)]


def items_on(board: Arrangement) -> Array:
    return integers(np.argsort(np.argsort(board, kind="stable")))


def hole_on(table: MoveTable, board: Arrangement) -> int:
    return board.index(table.hole) if table.has_lone_hole else table.size


def in_paying_order(table: MoveTable, move: Rearrangement) -> list[Transfer]:
    hole = table.hole_trip(move)
    return sorted(
        move, key=lambda t: (t.allowed == 1 << table.hole, not hole or t.target != hole.source)
    )


def assemble(table: MoveTable) -> MoveArrays:
    size, lone = table.size, table.has_lone_hole
    value = values_of_items(table)
    shape = len(table.moves), max([1, *map(len, table.moves)])
    source, target = np.zeros(shape, np.int32), np.zeros(shape, np.int32)
    allowed = np.zeros((*shape, size), np.bool_)
    count, trips = [], []
    options: list[list[int]] = [[] for _ in range(size + 1)]
    for index, move in enumerate(table.moves):
        trip = table.hole_trip(move) if lone else None
        transfers = [transfer for transfer in in_paying_order(table, move) if transfer != trip]
        for slot, transfer in enumerate(transfers):
            source[index, slot], target[index, slot] = transfer[:2]
            allowed[index, slot] = [transfer.allowed >> v & 1 for v in value]
        count.append(len(transfers))
        trips.append(trip[:2] if trip else (size, size))
        untouched = set(range(size + 1)) - {transfer.source for transfer in move}
        for cell in [trip.source] if trip else untouched:
            options[cell].append(index)

    paths = [
        frozenset((t.source, t.target, t.allowed == 1 << table.hole) for t in m)
        for m in table.moves
    ]
    numbers = {path: index for index, path in enumerate(paths)}
    inverse = (numbers.get(frozenset((t, s, h) for s, t, h in path), -1) for path in paths)
    return MoveArrays(
        integers(value),
        integers(table.goal or ()),
        integers(count),
        source,
        target,
        allowed,
        integers(start for start, _ in trips),
        integers(end for _, end in trips),
        integers(inverse),
        *ragged(options),
    )


def assemble_nogoods(nogoods: Sequence[Nogood], moves: int) -> Nogoods:
    ordered = sorted(nogoods)
    first = integers(np.searchsorted([nogood.move for nogood in ordered], np.arange(moves + 1)))
    first_cell, cell = ragged([[cell for cell, _ in nogood.contents] for nogood in ordered])
    return Nogoods(
        first, first_cell, cell, integers(v for nogood in ordered for _, v in nogood.contents)
    )
