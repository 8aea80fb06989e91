"""How far each state of a finished map is from the goal, by breadth-first search backward."""

from typing import NamedTuple

import numpy as np

from pysolve.search.jit.kernels import Array, kernel
from pysolve.search.states.state_map import Links

NO_WAY = -1
_NO_MOVE = -1


class Distances(NamedTuple):
    lengths: Array
    """For each state, the moves of its shortest plan, or `NO_WAY`."""
    is_unique: Array
    """Whether only one path is that short."""


class _Arrivals(NamedTuple):
    """The moves into each state, as a linked list."""

    first: Array
    """For each state, one move into it."""
    following: Array
    """For each move, the next one into the same state."""
    sources: Array


def distances_to_goal(links: Links, state_count: int) -> Distances:
    link, search = _link_moves, _search_backward
    if isinstance(links.sources, np.ndarray):  # A compiled search made the map, so it may be large.
        link, search = _KERNELS

    sources, targets, last_sources, goals = (np.asarray(part, np.int32) for part in links)
    arrivals = _Arrivals(np.full(state_count, _NO_MOVE, np.int32), np.empty_like(sources), sources)
    link(targets, arrivals)
    lengths, paths = np.full(state_count, NO_WAY, np.int32), np.zeros(state_count, np.int8)
    lengths[goals], paths[goals] = 0, 1
    search(arrivals, last_sources, np.empty_like(lengths), lengths, paths)
    return Distances(lengths, paths == 1)


def _link_moves(targets: Array, arrivals: _Arrivals) -> None:
    for move in range(len(targets)):
        arrivals.following[move] = arrivals.first[targets[move]]
        arrivals.first[targets[move]] = move


def _search_backward(
    arrivals: _Arrivals, last_sources: Array, queue: Array, lengths: Array, paths: Array
) -> None:
    """`paths` are counted up to 2: only "one or more than one" matters."""
    queued = 0
    for source in last_sources:
        if lengths[source] == NO_WAY:
            lengths[source], queue[queued] = 1, source
            queued += 1
        if lengths[source] == 1:
            paths[source] = min(paths[source] + 1, 2)
    done = 0
    while done < queued:
        state = queue[done]
        done += 1
        move, length = arrivals.first[state], lengths[state] + 1
        while move != _NO_MOVE:
            source = arrivals.sources[move]
            if lengths[source] == NO_WAY:
                lengths[source], queue[queued] = length, source
                queued += 1
            if lengths[source] == length:
                paths[source] = min(paths[source] + paths[state], 2)
            move = arrivals.following[move]


_KERNELS = kernel(_link_moves), kernel(_search_backward)
