"""Beam search, for boards too large to solve optimally: keep only the best boards at each depth."""

from collections.abc import Iterator, Sequence

import numpy as np

from pysolve.kernel.jit import compiled
from pysolve.kernel.library import Lookup, Tables
from pysolve.kernel.machine import Array, Bans, Machine, assemble_bans, hole_on, items_on
from pysolve.model.moves import Ban, Board, after

_SEEN_SLOTS = 1 << 22


def beam_search(
    tables: Tables, start: Board, width: int, bans: Sequence[Ban], most_steps: int | None
) -> Iterator[tuple[list[int] | None, int]]:
    """Yields the nodes of each layer; with the last, the route, if one was found."""
    table, machine, lookup = tables
    size, banned = table.size, assemble_bans(bans, len(table.moves))
    origins = np.array([after(range(size), move) for move in table.moves]).reshape(-1, size)
    keys = np.random.default_rng(0).integers(0, 2**63, (len(table.copies), size))
    seen = np.zeros(_SEEN_SLOTS, np.int64)
    weights = _weights(tables)
    boards = items_on(start).astype(np.int16)[None]
    holes = np.array([hole_on(table, start)], np.int32)
    history: list[tuple[Array, Array]] = []
    best, patience = np.inf, 0
    while len(boards) and patience < 4 * size and len(history) != most_steps:
        parents, moves, scores = _children(
            machine, lookup, banned, weights, keys, seen, boards, holes
        )
        kept = np.argsort(scores, kind="stable")[:width]
        parents, moves = parents[kept], moves[kept]
        history.append((parents, moves))
        boards = np.take_along_axis(boards[parents], origins[moves], axis=1)
        holes = np.where(machine.hole_to[moves] == size, holes[parents], machine.hole_to[moves])
        home = np.flatnonzero(scores[kept] == 0)
        placed = (machine.value[boards[home]] == machine.goal) | (machine.goal < 0)
        for row in home[placed.all(axis=1)][:1]:
            route = []
            for parents, moves in reversed(history):
                route.append(int(moves[row]))
                row = parents[row]
            yield route[::-1], len(scores)
            return
        least = scores.min(initial=2**31 - 1)
        best, patience = min(best, least), 0 if least < best else patience + 1
        yield None, len(scores)


def _weights(tables: Tables) -> Array:
    """Tiles whose homes are far from the hole's count for more. They are then placed first, and
    what is left to solve shrinks around the hole instead of being scattered."""
    table, _, lookup = tables
    away = np.minimum(table.distances(table.hole), table.size)
    weights = np.ones(len(lookup.first_entry), np.int64)
    for item, value in enumerate(tables.machine.value):
        far = max((away[home] for home in table.homes(int(value))), default=0)
        weights[lookup.group[0, item]] = max(weights[lookup.group[0, item]], WEIGHT(far))
    return weights


WEIGHT = lambda far: 4 + far


@compiled(allocates=True)
def _children(
    machine: Machine,
    lookup: Lookup,
    bans: Bans,
    weights: Array,
    keys: Array,
    seen: Array,
    boards: Array,
    holes: Array,
) -> tuple[Array, Array, Array]:
    """The parent, move and score of each child not seen lately."""
    value, _, transfers, source, target, allowed, hole_from, hole_to, _, first_option, options = (
        machine
    )
    distances, first_entry, group, offset = lookup
    room = (first_option[holes + 1] - first_option[holes]).sum()
    parents, moves, scores = (
        np.empty(room, np.int32),
        np.empty(room, np.int32),
        np.empty(room, np.int32),
    )
    found, size = 0, boards.shape[1]
    index = first_entry.copy()
    for parent in range(len(boards)):
        board = boards[parent]
        index[:] = first_entry
        key, score = 0, 0
        for cell in range(size):
            index[group[0, board[cell]]] += offset[0, board[cell], cell]
            key ^= keys[value[board[cell]], cell]
        for number in range(len(index)):
            score += weights[number] * distances[index[number]]
        for move in options[first_option[holes[parent]] : first_option[holes[parent] + 1]]:
            legal, child_key, child_score = True, key, score
            for ban in range(bans.first[move], bans.first[move + 1]):
                matches = True
                for at in range(bans.first_cell[ban], bans.first_cell[ban + 1]):
                    matches &= value[board[bans.cell[at]]] == bans.value[at]
                legal &= not matches
            for slot in range(transfers[move]):
                item, origin, end = (
                    board[source[move, slot]],
                    source[move, slot],
                    target[move, slot],
                )
                legal &= allowed[move, slot, item]
                child_key ^= keys[value[item], origin] ^ keys[value[item], end]
                number = group[0, item]
                child_score -= weights[number] * distances[index[number]]
                index[number] += offset[0, item, end] - offset[0, item, origin]
                child_score += weights[number] * distances[index[number]]
            for slot in range(transfers[move]):
                item = board[source[move, slot]]
                index[group[0, item]] += (
                    offset[0, item, source[move, slot]] - offset[0, item, target[move, slot]]
                )
            if hole_to[move] < size:
                hole = value[board[hole_from[move]]]
                child_key ^= keys[hole, hole_from[move]] ^ keys[hole, hole_to[move]]
            if legal and seen[child_key % len(seen)] != child_key:
                seen[child_key % len(seen)] = child_key
                parents[found], moves[found], scores[found] = parent, move, child_score
                found += 1
    return parents[:found], moves[:found], scores[:found]
