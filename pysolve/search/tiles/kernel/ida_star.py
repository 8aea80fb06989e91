"""One iteration of IDA*: every route of a given length that the databases cannot rule out.

The tree is cut into subtrees, which other threads search ahead. Their results are taken in the
order of the tree, so the routes come in the same order on any number of cores.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, partial
from itertools import islice
from math import log

import numpy as np

from pysolve.search.tiles.kernel.arrays import Nogoods, assemble_nogoods, hole_on, items_on
from pysolve.search.tiles.kernel.automata import Automaton
from pysolve.search.tiles.kernel.databases import Heuristic
from pysolve.search.tiles.kernel.depth_first import (
    CEILING,
    DEPTH,
    FLOOR,
    IS_CANCELLED,
    NODES,
    Stack,
    search,
    search_swaps,
)
from pysolve.search.tiles.move_table import Arrangement, Nogood

_NODES_A_SUBTREE = 100_000
_SUBTREES_AHEAD = 32

_threads = cache(ThreadPoolExecutor)
"""They serve all iterations, most of which take hardly longer than starting a thread."""


class _Subtree:
    """Another thread may search it ahead of time, up to its first route or pause."""

    def __init__(self, stack: Stack, search: Callable[[], bool]) -> None:
        self.stack, self._search = stack, search
        self._future: Future[bool] | None = None

    def start(self, threads: ThreadPoolExecutor) -> None:
        self._future = self._future or threads.submit(self._search)

    def postpone(self) -> None:
        """Take it back, unless a thread has begun."""
        if self._future and self._future.cancel():
            self._future = None

    def first_result(self) -> bool:
        return self._future.result() if self._future else self._search()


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
        self._search = search_swaps if heuristic.table.only_swaps else search
        self._refused: list[int] | None = None

    def routes(
        self, start: Arrangement, expected_nodes: int
    ) -> Iterator[tuple[list[int] | None, int]]:
        """The next route to the goal, or None for a mere pause; each with the nodes it took."""
        stacks = self._subtrees(start, expected_nodes)
        ahead: deque[_Subtree] = deque()
        is_parallel = self._cores > 1 and expected_nodes > _NODES_A_SUBTREE
        try:
            while True:
                for stack in islice(stacks, _SUBTREES_AHEAD - len(ahead)):
                    task = partial(self._advance, stack, self._current_nogoods())
                    ahead.append(_Subtree(stack, task))
                if not ahead:
                    return
                for subtree in ahead if is_parallel else ():
                    subtree.start(_threads(self._cores))
                for route, nodes in self._finish(ahead[0]):
                    # A route is likely to end the search, and busy threads would slow its replay.
                    for subtree in ahead if route else ():
                        subtree.postpone()
                    yield route, nodes
                ahead.popleft()
        finally:
            for subtree in ahead:
                subtree.postpone()
                subtree.stack.status[IS_CANCELLED] = 1

    def refuse(self, beginning: list[int]) -> None:
        """Skip the other routes that begin like this."""
        self._refused = beginning

    def _finish(self, subtree: _Subtree) -> Iterator[tuple[list[int] | None, int]]:
        stack, has_route = subtree.stack, subtree.first_result()
        while True:
            route = stack.route[: stack.status[DEPTH]].tolist()
            is_wanted = has_route and not self._is_refused(route)
            yield (route if is_wanted else None), int(stack.status[NODES])
            if self._refused and self._is_refused(route):
                stack.tried[len(self._refused) : len(route) + 1] = np.iinfo(np.int32).max
            if stack.status[DEPTH] < stack.status[FLOOR]:
                return
            has_route = self._advance(stack, self._current_nogoods())

    def _is_refused(self, route: list[int]) -> bool:
        return self._refused is not None and route[: len(self._refused)] == self._refused

    def _subtrees(self, start: Arrangement, expected_nodes: int) -> Iterator[Stack]:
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
        top = Stack(status, board, entry, estimate, hole, state, tried, route, board.copy())
        if status[CEILING] == self._length:
            yield top
            return
        while status[DEPTH] >= 0:
            if self._advance(top, self._current_nogoods()):
                subtree = Stack(*(array.copy() for array in top))
                subtree.status[FLOOR], subtree.status[CEILING] = cut, self._length
                yield subtree

    def _current_nogoods(self) -> Nogoods:
        if len(self._nogoods) != len(self._assembled.first_cell) - 1:
            self._assembled = assemble_nogoods(self._nogoods, len(self._heuristic.table.moves))
        return self._assembled

    def _advance(self, stack: Stack, nogoods: Nogoods) -> bool:
        _, arrays, lookup = self._heuristic
        return bool(self._search(arrays, lookup, self._automaton, nogoods, stack, self._length))
