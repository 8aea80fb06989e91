"""One iteration of IDA*: every route of a given length that the databases cannot rule out.

The tree is cut into subtrees, which other threads search ahead. Their results are taken in the
order of the tree, so the routes come in the same order on any number of cores.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from math import log
from typing import Any, NamedTuple

import numpy as np

from pysolve.jit.kernels import Array, helper, inlined, kernel
from pysolve.tiles.kernel.arrays import MoveArrays, Nogoods, assemble_nogoods, hole_on, items_on
from pysolve.tiles.kernel.automata import PRUNED, Automaton
from pysolve.tiles.kernel.databases import Heuristic, Lookup
from pysolve.tiles.move_table import Arrangement, Nogood

_NODES_A_CALL = 10_000_000
_NODES_A_SUBTREE = 100_000
_SUBTREES_AHEAD = 32
_DEPTH, _FLOOR, _CEILING, _NODES, _IS_CANCELLED = range(5)


class _Stack(NamedTuple):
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


class Iteration:
    def __init__(
        self,
        heuristic: Heuristic,
        automaton: Automaton,
        nogoods: Sequence[Nogood],
        length: int,
        cores: int,
    ) -> None:
        """The list of `nogoods` may grow between routes."""
        self._heuristic, self._automaton, self._nogoods = heuristic, automaton, nogoods
        self._length, self._cores = length, cores
        self._assembled = assemble_nogoods((), len(heuristic.table.moves))
        self._refused: list[int] | None = None

    def routes(
        self, start: Arrangement, expected_nodes: int
    ) -> Iterator[tuple[list[int] | None, int]]:
        """The next route to the goal, or None for a mere pause; each with the nodes it took."""
        subtrees = self._subtrees(start, expected_nodes)
        ahead: deque[tuple[_Stack, Callable[[], bool]]] = deque()
        threads = ThreadPoolExecutor(self._cores)
        is_parallel = self._cores > 1 and expected_nodes > _NODES_A_SUBTREE
        try:
            while True:
                for stack in islice(subtrees, _SUBTREES_AHEAD - len(ahead)):
                    search = partial(self._advance, stack, self._current_nogoods())
                    ahead.append((stack, threads.submit(search).result if is_parallel else search))
                if not ahead:
                    return
                yield from self._finish(*ahead[0])
                ahead.popleft()
        finally:
            for stack, _ in ahead:
                stack.status[_IS_CANCELLED] = 1
            threads.shutdown(cancel_futures=True)

    def refuse(self, beginning: list[int]) -> None:
        """Skip the other routes that begin like this."""
        self._refused = beginning

    def _finish(
        self, stack: _Stack, first_result: Callable[[], bool]
    ) -> Iterator[tuple[list[int] | None, int]]:
        has_route = first_result()
        while True:
            route = stack.route[: stack.status[_DEPTH]].tolist()
            is_wanted = has_route and not self._is_refused(route)
            yield (route if is_wanted else None), int(stack.status[_NODES])
            if self._refused and self._is_refused(route):
                stack.tried[len(self._refused) : len(route) + 1] = np.iinfo(np.int32).max
            if stack.status[_DEPTH] < stack.status[_FLOOR]:
                return
            has_route = self._advance(stack, self._current_nogoods())

    def _is_refused(self, route: list[int]) -> bool:
        return self._refused is not None and route[: len(self._refused)] == self._refused

    def _subtrees(self, start: Arrangement, expected_nodes: int) -> Iterator[_Stack]:
        table, arrays, lookup = self._heuristic
        entry = self._heuristic.indexes(start)
        hole, state, tried, route = np.zeros((4, self._length + 1), np.int32)
        estimate = np.zeros((self._length + 1, len(entry)), np.int32)
        estimate[0] = lookup.distances[entry].sum(axis=1)
        hole[0] = state[0] = hole_on(table, start)
        board = np.append(items_on(start), np.int32(0))
        branching = max(
            np.diff(arrays.first_option)[hole[0]], len(arrays.options) / table.size - 1, 2
        )
        cut = round(
            log(max(expected_nodes / _NODES_A_SUBTREE, 1), min(branching, 1 + branching / 2))
        )
        status = np.array([0, 0, cut if 0 < cut < self._length else self._length, 0, 0])
        top = _Stack(status, board, entry, estimate, hole, state, tried, route, board.copy())
        if status[_CEILING] == self._length:
            yield top
            return
        while status[_DEPTH] >= 0:
            if self._advance(top, self._current_nogoods()):
                subtree = _Stack(*(array.copy() for array in top))
                subtree.status[_FLOOR], subtree.status[_CEILING] = cut, self._length
                yield subtree

    def _current_nogoods(self) -> Nogoods:
        if len(self._nogoods) != len(self._assembled.first_cell) - 1:
            self._assembled = assemble_nogoods(self._nogoods, len(self._heuristic.table.moves))
        return self._assembled

    def _advance(self, stack: _Stack, nogoods: Nogoods) -> bool:
        _, arrays, lookup = self._heuristic
        return bool(_search(arrays, lookup, self._automaton, nogoods, stack, self._length))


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
    arrays: MoveArrays, lookup: Lookup, stack: _Stack, view: int, move: int, sign: int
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
    for nogood in range(nogoods.first[move], nogoods.first[move + u(1)]):
        for at in range(nogoods.first_cell[nogood], nogoods.first_cell[nogood + 1]):
            if arrays.value[board[nogoods.cell[at]]] != nogoods.value[at]:
                break
        else:
            return True
    return False


@inlined
def _play(arrays: MoveArrays, stack: _Stack, move: int, back: bool) -> None:
    board, carried = stack.board, stack.carried
    source, target = (arrays.target, arrays.source) if back else (arrays.source, arrays.target)
    hole_item = board[u(arrays.hole_to[move] if back else arrays.hole_from[move])]
    for slot in range(arrays.transfers[move]):
        carried[slot] = board[u(source[move, slot])]
    for slot in range(arrays.transfers[move]):
        board[u(target[move, slot])] = carried[slot]
    board[u(arrays.hole_from[move] if back else arrays.hole_to[move])] = hole_item


@kernel
def _search(
    arrays: MoveArrays,
    lookup: Lookup,
    automaton: Automaton,
    nogoods: Nogoods,
    stack: _Stack,
    length: int,
) -> int:
    """Returns 1 at a route to the goal, or at the ceiling if that is lower. Otherwise 0."""
    first_option, options, hole_to = arrays.first_option, arrays.options, arrays.hole_to
    status, board, _, estimate, hole, state, tried, route, _ = stack
    spare, views = len(arrays.goal), len(lookup.group)
    depth, floor, ceiling = status[_DEPTH], status[_FLOOR], status[_CEILING]
    nodes = is_there = 0
    while nodes < _NODES_A_CALL and not is_there:
        here, option = u(depth), tried[u(depth)]
        first = first_option[u(hole[here])]
        if option >= first_option[u(hole[here] + 1)] - first or depth == ceiling:
            depth -= 1
            if depth < floor or status[_IS_CANCELLED]:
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
    status[_DEPTH], status[_NODES] = depth, nodes
    return is_there
