"""Builds one pattern database: the distance home of a few tiles, from every placement of them.

The search runs backward from the goal. In an additive database a move costs 1 only if one of the
pattern's tiles makes its paying transfer, so those of disjoint patterns add up, whatever a move
shifts. In any other, every move costs 1.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from pysolve.search.jit.kernels import Array, kernel, lowest_bit
from pysolve.search.tiles.kernel.arrays import in_paying_order, integers, ragged
from pysolve.search.tiles.move_table import MoveTable

UNREACHED = 255
MOST_CELLS_IN_A_MASK = 63


class _Moves(NamedTuple):
    """Swaps of the hole with one tile go by bit masks. All other moves are spelt out."""

    free: Array
    """By each byte of a mask of holes: where they may have come from, past outside tiles."""
    back: Array
    """By tile and cell: where that tile may have come from."""
    first_move: Array
    listed: Array
    """By the hole's cell after the move; then, if it has no hole, by each cell that it fills."""
    transfers: Array
    source: Array
    target: Array
    allowed: Array
    """By move, transfer and tile; the last tile stands for those outside the pattern."""
    hole_from: Array
    follows_hole: bool
    is_additive: bool
    stride: Array
    cells: Array
    tile_at: Array
    """Scratch space, like `cells`, for the placement in hand."""


def build(table: MoveTable, values: Sequence[int], is_additive: bool, distances: Array) -> None:
    """Fill `distances`, indexed by the tiles' cells as digits.

    Each placement carries a bit mask of the cells where the hole may be.
    """
    size = table.size
    follows_hole = table.has_lone_hole and size <= MOST_CELLS_IN_A_MASK
    kind = np.uint16 if size <= 16 or not follows_hole else np.uint32 if size <= 32 else np.int64
    seen, now, later = (np.zeros(len(distances), kind) for _ in range(3))
    busy_now, busy_later = (np.zeros(len(distances) // size, np.bool_) for _ in range(2))
    moves = _tabulate(table, values, follows_hole, is_additive)

    places, holes = goal_placements(table, values, follows_hole)
    placements = places @ size ** np.arange(len(values))
    now[placements], busy_now[placements // size] = holes, True
    distances[:] = UNREACHED
    depth = 0
    while busy_now.any():
        while busy_now.any():
            level = min(depth, UNREACHED - 1)
            _expand(moves, size, level, distances, seen, now, later, busy_now, busy_later)
        now, later, busy_now, busy_later, depth = later, now, busy_later, busy_now, depth + 1


def goal_placements(
    table: MoveTable, values: Sequence[int], follows_hole: bool
) -> tuple[Array, Array]:
    """The cells where the tiles may end, a row for each way; and where the hole may then be."""
    rows = np.zeros((1, 0), np.int16)
    for value in values:
        homes = np.array(table.homes(value), np.int16)
        rows = np.column_stack([np.repeat(rows, len(homes), axis=0), np.tile(homes, len(rows))])
        rows = rows[(rows[:, :-1] != rows[:, -1:]).all(axis=1)]
    holes = np.full(len(rows), 0 if follows_hole else 1, np.int64)
    for cell in table.homes(table.hole) if follows_hole else ():
        holes |= (rows != cell).all(axis=1).astype(np.int64) << cell
    return rows, holes


def _tabulate(
    table: MoveTable, values: Sequence[int], follows_hole: bool, is_additive: bool
) -> _Moves:
    size = table.size
    outside = sum(1 << v for v, copies in enumerate(table.copies) if copies > values.count(v))
    kinds = [*(1 << value for value in values), outside]
    free, back = np.zeros(size, np.int64), np.zeros((len(values), size), np.int64)
    shape = len(table.moves), max([1, *map(len, table.moves)])
    source, target = np.zeros(shape, np.int32), np.zeros(shape, np.int32)
    allowed = np.zeros((*shape, len(kinds)), np.bool_)
    listed: list[list[int]] = [[] for _ in range(2 * size)]
    hole_from = []
    for index, move in enumerate(table.moves):
        trip = table.hole_trip(move) if follows_hole else None
        hole_from.append(trip.source if trip else -1)
        for slot, transfer in enumerate(in_paying_order(table, move)):
            source[index, slot], target[index, slot] = transfer[:2]
            allowed[index, slot] = [bool(transfer.allowed & kind) for kind in kinds]
        if trip and len(move) == 2 and is_additive:
            free[trip.target] |= int(allowed[index, 0, -1]) << trip.source
            back[:, trip.source] |= allowed[index, 0, :-1].astype(np.int64) << trip.target
        else:
            for row in [trip.target] if trip else [size + transfer.target for transfer in move]:
                listed[row].append(index)
    transfers = integers(map(len, table.moves))
    fields = (
        _by_bytes(free if follows_hole else free[:0]),
        back,
        *ragged(listed),
        transfers,
        source,
        target,
        allowed,
        integers(hole_from),
    )
    digits = np.arange(len(values))
    return _Moves(
        *fields, follows_hole, is_additive, size**digits, digits, np.full(size, len(values))
    )


def _by_bytes(masks: Array) -> Array:
    """The union of the masks that each value of each byte selects."""
    rows = np.pad(masks, (0, -len(masks) % 8)).reshape(-1, 1, 8)
    selected = np.arange(256)[:, None] >> np.arange(8) & 1
    unions: Array = np.bitwise_or.reduce(rows * selected, axis=2)
    return unions


@kernel
def _expand(
    moves: _Moves,
    size: int,
    depth: int,
    distances: Array,
    seen: Array,
    now: Array,
    later: Array,
    busy_now: Array,
    busy_later: Array,
) -> None:
    """One sweep in memory order. Successors are written unseen, and filtered when swept."""
    free, back, first_move, listed, transfers, source, target, allowed, hole_from = moves[:9]
    masks, is_additive, stride, cells, tile_at = moves[9:]
    tiles = len(back)
    u: Any = np.uint64  # Unsigned indexes spare Numba its check for negative ones.
    for block in range(len(busy_now)):
        if not busy_now[block]:
            continue
        busy_now[block] = False
        rest, others = block, 0
        for tile in range(1, tiles):
            rest, cells[tile] = divmod(rest, size)
            others |= 1 << (cells[tile] & 63)
        for lowest in range(size):
            index = block * size + lowest
            if not now[u(index)]:
                continue
            known = np.int64(seen[u(index)])
            region = np.int64(now[u(index)]) & ~known
            now[u(index)] = 0
            if not region:
                continue
            cells[0] = lowest
            closed = others | 1 << (lowest & 63) | known
            pending = region
            while pending:
                fresh = 0
                for byte in range(len(free)):
                    fresh |= free[byte, u(pending >> 8 * byte & 255)]
                pending = fresh & ~(closed | region)
                region |= pending
            seen[u(index)] = known | region
            if not known:
                distances[u(index)] = depth

            for tile in range(tiles):
                cell = cells[tile]
                pending = back[tile, u(cell)] & region
                while pending:
                    shift = lowest_bit(pending) - cell
                    later[u(index + shift * stride[tile])] |= 1 << cell
                    busy_later[u(block + shift * stride[tile - 1] if tile else block)] = True
                    pending &= pending - 1
            if not len(listed):
                continue

            for tile in range(tiles):
                tile_at[cells[tile]] = tile
            for row in range(0 if masks else size, size + tiles):
                if row < size and not region >> row & 1:
                    continue
                at = row if row < size else size + cells[row - size]
                for position in range(first_move[at], first_move[at + 1]):
                    move = listed[position]
                    before, holes = index, region
                    for slot in range(transfers[move]):
                        tile = tile_at[target[move, slot]]
                        # A move that shifts several of the tiles is listed under each.
                        if tile < row - size or not allowed[move, slot, tile]:
                            break
                        if tile < tiles:
                            before += (source[move, slot] - target[move, slot]) * stride[tile]
                        if masks:
                            holes &= ~(1 << target[move, slot])
                    else:
                        if hole_from[move] >= 0:
                            holes = 1 << hole_from[move]
                        if tile_at[target[move, 0]] < tiles or not is_additive:
                            later[before] |= holes
                            busy_later[before // size] = True
                        elif holes & ~np.int64(seen[before]):
                            now[before] |= holes
                            busy_now[before // size] = True
            for tile in range(tiles):
                tile_at[cells[tile]] = tiles
