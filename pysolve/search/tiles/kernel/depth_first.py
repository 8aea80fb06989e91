"""The inner loop of IDA*: once for any move table, and once more for plain swaps, for speed."""

from typing import Any, NamedTuple

import numpy as np

from pysolve.search.jit.kernels import Array, helper, inlined, kernel, prefetch
from pysolve.search.tiles.kernel.arrays import MoveArrays, Nogoods
from pysolve.search.tiles.kernel.automata import PRUNED, Automaton
from pysolve.search.tiles.kernel.databases import Lookup

DEPTH, FLOOR, CEILING, NODES, IS_CANCELLED = range(5)
_NODES_A_CALL = 10_000_000


class Stack(NamedTuple):
    """A depth-first search lives in arrays, so that it can pause and be copied."""

    status: Array
    """The depth, the two depths between which it searches, and its nodes in the last call."""
    board: Array
    entry: Array
    """By view and group."""
    estimate: Array
    """By depth and view."""
    hole: Array
    state: Array
    """Of the automaton."""
    tried: Array
    route: Array
    """All by depth."""
    carried: Array


u: Any = np.uint64
"""Unsigned indexes spare Numba its check for negative ones."""


@helper
def _is_goal(arrays: MoveArrays, board: Array) -> bool:
    misplaced = 0
    for cell in range(len(arrays.goal)):
        if arrays.goal[cell] >= 0 and arrays.goal[cell] != arrays.value[board[cell]]:
            misplaced += 1
    return misplaced == 0


@inlined
def _carry(
    arrays: MoveArrays, lookup: Lookup, stack: Stack, view: int, move: int, sign: int
) -> int:
    """Make or unmake a move in one view's entries. Returns the change of its estimate."""
    change, offset, distances = 0, lookup.offset, lookup.distances
    for slot in range(arrays.transfers[move]):
        origin, end = u(arrays.source[move, slot]), u(arrays.target[move, slot])
        item = u(stack.board[origin])
        group = u(lookup.group[view, item])
        old = stack.entry[view, group]
        new = old + sign * (offset[view, item, end] - offset[view, item, origin])
        stack.entry[view, group] = new
        change += int(np.int64(distances[u(new)]) - np.int64(distances[u(old)]))
    return change


@inlined
def _is_illegal(arrays: MoveArrays, nogoods: Nogoods, board: Array, move: int) -> bool:
    for slot in range(arrays.transfers[move]):
        if not arrays.allowed[move, slot, u(board[u(arrays.source[move, slot])])]:
            return True
    return _has_nogood(arrays, nogoods, board, move)


@inlined
def _has_nogood(arrays: MoveArrays, nogoods: Nogoods, board: Array, move: int) -> bool:
    for nogood in range(nogoods.first[move], nogoods.first[move + u(1)]):
        for at in range(nogoods.first_cell[nogood], nogoods.first_cell[nogood + 1]):
            if arrays.value[board[nogoods.cell[at]]] != nogoods.value[at]:
                break
        else:
            return True
    return False


@inlined
def _play(arrays: MoveArrays, stack: Stack, move: int, back: bool) -> None:
    board, carried = stack.board, stack.carried
    source, target = (arrays.target, arrays.source) if back else (arrays.source, arrays.target)
    hole_item = board[u(arrays.hole_to[move] if back else arrays.hole_from[move])]
    for slot in range(arrays.transfers[move]):
        carried[slot] = board[u(source[move, slot])]
    for slot in range(arrays.transfers[move]):
        board[u(target[move, slot])] = carried[slot]
    board[u(arrays.hole_from[move] if back else arrays.hole_to[move])] = hole_item


@kernel
def search(
    arrays: MoveArrays,
    lookup: Lookup,
    automaton: Automaton,
    nogoods: Nogoods,
    stack: Stack,
    length: int,
) -> int:
    """Returns 1 at a route to the goal, or at the ceiling if that is lower. Otherwise 0."""
    first_option, options, hole_to = arrays.first_option, arrays.options, arrays.hole_to
    status, board, _, estimate, hole, state, tried, route, _ = stack
    spare, views = len(arrays.goal), len(lookup.group)
    depth, floor, ceiling = status[DEPTH], status[FLOOR], status[CEILING]
    nodes = is_there = 0
    while nodes < _NODES_A_CALL and not is_there:
        here, option = u(depth), tried[u(depth)]
        first = first_option[u(hole[here])]
        if option >= first_option[u(hole[here] + 1)] - first or depth == ceiling:
            depth -= 1
            if depth < floor or status[IS_CANCELLED]:
                break
            move = u(route[u(depth)])
            _play(arrays, stack, move, True)
            for view in range(views):
                _carry(arrays, lookup, stack, view, move, -1)
            continue

        tried[here] += 1
        move, left = u(options[u(first + option)]), length - depth - 1
        following = automaton.successor[u(state[here]), u(option)]
        # The last move is exempt, because a goal may ask for a particular last move.
        if following == PRUNED and left:
            continue
        nodes += 1
        there, carried_in, is_too_far = u(depth + 1), 0, False
        while carried_in < views and not is_too_far:
            estimate[there, carried_in] = estimate[here, carried_in] + _carry(
                arrays, lookup, stack, carried_in, move, 1
            )
            is_too_far = estimate[there, carried_in] > left
            carried_in += 1
        if is_too_far or _is_illegal(arrays, nogoods, board, move):
            for view in range(carried_in):
                _carry(arrays, lookup, stack, view, move, -1)
            continue

        _play(arrays, stack, move, False)
        depth += 1
        route[here], state[there], tried[there] = move, following, 0
        hole[there] = hole[here] if hole_to[move] == spare else hole_to[move]
        if depth == ceiling and (left or _is_goal(arrays, board)):
            is_there = 1
    status[DEPTH], status[NODES] = depth, nodes
    return is_there


@inlined
def _entry_after(lookup: Lookup, entry: Array, view: int, item: int, origin: int, end: int) -> int:
    shift = lookup.offset[view, item, end] - lookup.offset[view, item, origin]
    return int(entry[view, u(lookup.group[view, item])] + shift)


@inlined
def _change(lookup: Lookup, entry: Array, view: int, item: int, new: int) -> int:
    old = entry[view, u(lookup.group[view, item])]
    return int(np.int64(lookup.distances[u(new)]) - np.int64(lookup.distances[u(old)]))


@kernel
def search_swaps(
    arrays: MoveArrays,
    lookup: Lookup,
    automaton: Automaton,
    nogoods: Nogoods,
    stack: Stack,
    length: int,
) -> int:
    """Like `search`, where each move takes one tile to the hole. It has one view or two."""
    status, board, entry, estimate, hole, state, tried, route, _ = stack
    group, mirror = lookup.group, u(len(lookup.group) - 1)
    depth, floor, ceiling = status[DEPTH], status[FLOOR], status[CEILING]
    nodes = is_there = 0
    while nodes < _NODES_A_CALL and not is_there:
        here, left = u(depth), length - depth - 1
        empty, option = u(hole[here]), tried[here]
        first = arrays.first_option[empty]
        options = 0 if depth == ceiling else arrays.first_option[empty + u(1)] - first
        has_child = False
        while option < options and not has_child:
            move = u(arrays.options[u(first + option)])
            following = automaton.successor[u(state[here]), u(option)]
            option += 1
            if following == PRUNED and left:
                continue
            nodes += 1
            cell = u(arrays.hole_to[move])
            item = u(board[cell])
            direct = _entry_after(lookup, entry, 0, item, cell, empty)
            mirrored = _entry_after(lookup, entry, mirror, item, cell, empty)
            prefetch(lookup.distances, mirrored)
            direct_estimate = estimate[here, 0] + _change(lookup, entry, 0, item, direct)
            if direct_estimate > left:
                continue
            mirrored_estimate = estimate[here, mirror] + _change(
                lookup, entry, mirror, item, mirrored
            )
            if mirrored_estimate > left or not arrays.allowed[move, 0, item]:
                continue
            has_child = not _has_nogood(arrays, nogoods, board, move)

        if has_child:
            there, depth = here + u(1), depth + 1
            entry[0, u(group[0, item])], entry[mirror, u(group[mirror, item])] = direct, mirrored
            estimate[there, 0], estimate[there, mirror] = direct_estimate, mirrored_estimate
            board[empty], board[cell] = item, board[empty]
            tried[here], route[here] = option, move
            hole[there], state[there], tried[there] = cell, following, 0
            if depth == ceiling and (left or _is_goal(arrays, board)):
                is_there = 1
            continue
        depth -= 1
        if depth < floor or status[IS_CANCELLED]:
            break
        cell = u(hole[u(depth)])
        item = u(board[cell])
        direct = _entry_after(lookup, entry, 0, item, cell, empty)
        mirrored = _entry_after(lookup, entry, mirror, item, cell, empty)
        entry[0, u(group[0, item])], entry[mirror, u(group[mirror, item])] = direct, mirrored
        board[empty], board[cell] = item, board[empty]
    status[DEPTH], status[NODES] = depth, nodes
    return is_there
