"""One iteration of IDA*: every route of a given length that the databases cannot rule out."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from pysolve.kernel.jit import compiled
from pysolve.kernel.library import Lookup, Tables
from pysolve.kernel.machine import Array, Bans, Machine, assemble_bans, hole_on, items_on
from pysolve.model.moves import Ban, Board

_NODES_A_TURN = 2_000_000


class _Stack(NamedTuple):
    """The search lives in arrays, so that it can pause for progress and for clingo's verdicts."""

    board: Array
    entry: Array
    """By view and group."""
    estimate: Array
    """By depth and view."""
    hole: Array
    cursor: Array
    route: Array


class Deepening:
    def __init__(self, tables: Tables, start: Board, length: int, skips_undo: bool) -> None:
        self._tables, self._length, self._skips_undo = tables, length, skips_undo
        index = tables.indexes(start)
        hole, cursor, route = (np.zeros(length + 1, np.int32) for _ in range(3))
        estimate = np.zeros((length + 1, 2), np.int32)
        estimate[0, : len(index)] = tables.lookup.distances[index].sum(axis=1)
        hole[0] = hole_on(tables.table, start)
        cursor[0] = tables.machine.first_option[hole[0]]
        board = np.append(items_on(start), np.int32(0))
        self._stack = _Stack(board, index, estimate, hole, cursor, route)
        self._depth = 0
        self._bans = assemble_bans((), len(tables.table.moves))

    @property
    def is_done(self) -> bool:
        return self._depth < 0

    def advance(self, bans: Sequence[Ban]) -> tuple[list[int] | None, int]:
        """Search for a while. Returns the next route to the goal, if one came up, and the nodes."""
        table, machine, lookup = self._tables
        if len(bans) != len(self._bans.first_cell) - 1:
            self._bans = assemble_bans(bans, len(table.moves))
        self._depth, nodes, found = _search(
            machine, lookup, self._bans, self._stack, self._depth, self._length, self._skips_undo
        )
        return (self._stack.route[: self._length].tolist() if found else None), nodes

    def retreat(self, step: int) -> None:
        """Skip all routes that begin like the last one, up to and including `step`."""
        below = slice(step + 1, self._depth + 1)
        self._stack.cursor[below] = self._tables.machine.first_option[self._stack.hole[below] + 1]


@compiled
def _search(
    machine: Machine,
    lookup: Lookup,
    bans: Bans,
    stack: _Stack,
    depth: int,
    length: int,
    skips_undo: bool,
) -> tuple[int, int, bool]:
    value, goal, transfers, source, target, allowed, _, hole_to, inverse, first_option, options = (
        machine
    )
    distances, _, group, offset = lookup
    board, index, estimate, hole, cursor, route = stack
    spare, mirrored = len(goal), len(group) > 1
    carried = np.zeros(source.shape[1], np.int32)
    # Unsigned indexes spare Numba its check for negative ones.
    u: Any = np.uint64

    def shift(view: int, move: int, origin: Array, end: Array) -> int:
        """Update one view's indexes for the carried items. Returns the change of its estimate."""
        change = 0
        for slot in range(transfers[move]):
            item = u(carried[slot])
            where = u(group[view, item])
            old = index[view, where]
            new = (
                old
                + offset[view, item, u(end[move, slot])]
                - offset[view, item, u(origin[move, slot])]
            )
            index[view, where] = new
            change += int(distances[u(new)]) - int(distances[u(old)])
        return change

    def is_banned(move: int) -> bool:
        for ban in range(bans.first[move], bans.first[move + 1]):
            for at in range(bans.first_cell[ban], bans.first_cell[ban + 1]):
                if value[board[bans.cell[at]]] != bans.value[at]:
                    break
            else:
                return True
        return False

    nodes = 0
    while nodes < _NODES_A_TURN:
        here = u(depth)
        if cursor[here] >= first_option[u(hole[here] + 1)] or depth == length:
            depth -= 1
            if depth < 0:
                break
            move = u(route[u(depth)])
            for slot in range(transfers[move]):
                carried[slot] = board[u(target[move, slot])]
            board[u(machine.hole_from[move])] = board[u(hole_to[move])]
            for slot in range(transfers[move]):
                board[u(source[move, slot])] = carried[slot]
            shift(0, move, target, source)
            if mirrored:
                shift(1, move, target, source)
            continue

        move = u(options[u(cursor[here])])
        cursor[here] += 1
        left = length - depth - 1
        # The last move may undo, because a goal may ask for a particular last move.
        if skips_undo and depth and left and inverse[move] == route[u(depth - 1)]:
            continue
        is_allowed = True
        for slot in range(transfers[move]):
            carried[slot] = board[u(source[move, slot])]
            is_allowed &= allowed[move, slot, u(carried[slot])]
        if not is_allowed:
            continue
        nodes += 1
        direct = estimate[here, 0] + shift(0, move, source, target)
        if direct > left:
            shift(0, move, target, source)
            continue
        reflected = estimate[here, 1] + shift(1, move, source, target) if mirrored else 0
        if reflected > left or is_banned(move):
            shift(0, move, target, source)
            if mirrored:
                shift(1, move, target, source)
            continue

        hole_item = board[u(machine.hole_from[move])]
        for slot in range(transfers[move]):
            board[u(target[move, slot])] = carried[slot]
        board[u(hole_to[move])] = hole_item
        route[here] = move
        depth += 1
        there = u(depth)
        hole[there] = hole[here] if hole_to[move] == spare else hole_to[move]
        cursor[there] = first_option[u(hole[there])]
        estimate[there, 0], estimate[there, 1] = direct, reflected
        if not left:
            for cell in range(spare):
                if goal[cell] >= 0 and goal[cell] != value[board[cell]]:
                    break
            else:
                return depth, nodes, True
    return depth, nodes, False
