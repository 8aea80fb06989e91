"""One iteration of IDA*: every route of a given length that the databases cannot rule out."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from pysolve.jit.kernels import Array, kernel
from pysolve.tiles.kernel.arrays import (
    MoveArrays,
    Nogoods,
    assemble_nogoods,
    hole_on,
    items_on,
)
from pysolve.tiles.kernel.databases import Heuristic, Lookup
from pysolve.tiles.move_table import Arrangement, Nogood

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
    carried: Array


class Iteration:
    def __init__(
        self, heuristic: Heuristic, start: Arrangement, length: int, skips_undo: bool
    ) -> None:
        self._heuristic, self._length, self._skips_undo = heuristic, length, skips_undo
        index = heuristic.indexes(start)
        hole, cursor, route = (np.zeros(length + 1, np.int32) for _ in range(3))
        estimate = np.zeros((length + 1, 2), np.int32)
        estimate[0, : len(index)] = heuristic.lookup.distances[index].sum(axis=1)
        hole[0] = hole_on(heuristic.table, start)
        cursor[0] = heuristic.arrays.first_option[hole[0]]
        board = np.append(items_on(start), np.int32(0))
        self._stack = _Stack(board, index, estimate, hole, cursor, route, board.copy())
        self._depth = 0
        self._nogoods = assemble_nogoods((), len(heuristic.table.moves))

    @property
    def is_done(self) -> bool:
        return self._depth < 0

    def advance(self, nogoods: Sequence[Nogood]) -> tuple[list[int] | None, int]:
        """Search for a while. Returns the next route to the goal, if one came up, and the nodes."""
        table, arrays, lookup = self._heuristic
        if len(nogoods) != len(self._nogoods.first_cell) - 1:
            self._nogoods = assemble_nogoods(nogoods, len(table.moves))
        ending = np.zeros(2, np.int64)
        is_found = _search(
            arrays,
            lookup,
            self._nogoods,
            self._stack,
            self._depth,
            self._length,
            self._skips_undo,
            ending,
        )
        self._depth, nodes = ending.tolist()
        return (self._stack.route[: self._length].tolist() if is_found else None), nodes

    def retreat(self, step: int) -> None:
        """Skip all routes that begin like the last one, up to and including `step`."""
        below = slice(step + 1, self._depth + 1)
        self._stack.cursor[below] = self._heuristic.arrays.first_option[self._stack.hole[below] + 1]


@kernel
def _search(
    arrays: MoveArrays,
    lookup: Lookup,
    nogoods: Nogoods,
    stack: _Stack,
    depth: int,
    length: int,
    skips_undo: bool,
    ending: Array,
) -> int:
    value, goal, transfers, source, target, allowed, hole_from, hole_to = arrays[:8]
    inverse, first_option, options = arrays[8:]
    distances, _, group, offset = lookup
    board, entry, estimate, hole, cursor, route, carried = stack
    spare, mirrored = len(goal), len(group) > 1
    # Unsigned indexes spare Numba its check for negative ones.
    u: Any = np.uint64

    def carry(view: int, item: int, origin: int, end: int) -> int:
        """Move an item in one view's entries. Returns the change of that view's estimate."""
        where = u(group[view, u(item)])
        old = entry[view, where]
        new = old + offset[view, u(item), u(end)] - offset[view, u(item), u(origin)]
        entry[view, where] = new
        return int(np.int64(distances[u(new)]) - np.int64(distances[u(old)]))

    def carry_all(view: int, move: int, back: bool) -> int:
        change = 0
        for slot in range(transfers[move]):
            origin, end = source[move, slot], target[move, slot]
            change += carry(
                view, board[u(origin)], end if back else origin, origin if back else end
            )
        return change

    def is_illegal(move: int) -> bool:
        for slot in range(transfers[move]):
            if not allowed[move, slot, u(board[u(source[move, slot])])]:
                return True
        for nogood in range(nogoods.first[move], nogoods.first[move + u(1)]):
            for at in range(nogoods.first_cell[nogood], nogoods.first_cell[nogood + 1]):
                if value[board[nogoods.cell[at]]] != nogoods.value[at]:
                    break
            else:
                return True
        return False

    def play(move: int, back: bool) -> None:
        hole_item = board[u(hole_to[move] if back else hole_from[move])]
        for slot in range(transfers[move]):
            carried[slot] = board[u(target[move, slot] if back else source[move, slot])]
        for slot in range(transfers[move]):
            board[u(source[move, slot] if back else target[move, slot])] = carried[slot]
        board[u(hole_from[move] if back else hole_to[move])] = hole_item

    nodes = 0
    while nodes < _NODES_A_TURN:
        here = u(depth)
        if cursor[here] >= first_option[u(hole[here] + 1)] or depth == length:
            depth -= 1
            if depth < 0:
                break
            move = u(route[u(depth)])
            play(move, True)
            carry_all(0, move, True)
            if mirrored:
                carry_all(1, move, True)
            continue

        move = u(options[u(cursor[here])])
        cursor[here] += 1
        left = length - depth - 1
        # The last move may undo, because a goal may ask for a particular last move.
        if skips_undo and depth and left and inverse[move] == route[u(depth - 1)]:
            continue
        nodes += 1
        direct = estimate[here, 0] + carry_all(0, move, False)
        if direct > left:
            carry_all(0, move, True)
            continue
        reflected = estimate[here, 1] + carry_all(1, move, False) if mirrored else 0
        if reflected > left or is_illegal(move):
            carry_all(0, move, True)
            if mirrored:
                carry_all(1, move, True)
            continue

        play(move, False)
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
                ending[0], ending[1] = depth, nodes
                return 1
    ending[0], ending[1] = depth, nodes
    return 0
