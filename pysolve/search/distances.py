"""How far each state of a finished map is from the goal, by breadth-first search backward."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from pysolve.search.state_map import Links

if TYPE_CHECKING:
    from pysolve.jit.kernels import Array

NO_WAY = -1


class Distances(NamedTuple):
    lengths: "Array"
    """For each state, the moves of its shortest plan, or `NO_WAY`."""
    is_unique: "Array"
    """Whether only one path is that short."""


def distances_to_goal(links: Links, state_count: int) -> Distances:
    sources, targets = np.asarray(links.sources), np.asarray(links.targets)
    # The moves into state s are those from `first[s]` on, in this order.
    sources = sources[np.argsort(targets)]
    arrivals = np.bincount(targets, minlength=state_count)
    first = np.cumsum(arrivals) - arrivals

    lengths = np.full(state_count, NO_WAY, np.int32)
    paths = np.zeros(state_count, np.int32)
    goals = np.asarray(links.goals, int)
    lengths[goals], paths[goals] = 0, 1
    before = np.asarray(links.last_sources, int)
    paths_onward = np.ones(len(before), np.int32)
    length = 1
    while len(before):
        is_new = lengths[before] == NO_WAY
        layer, places = np.unique(before[is_new], return_inverse=True)
        lengths[layer] = length
        # Only "one or more than one" matters, and the true counts would overflow.
        paths[layer] = np.minimum(np.bincount(places, paths_onward[is_new]), 2)
        counts = arrivals[layer]
        offsets = np.repeat(first[layer] - (np.cumsum(counts) - counts), counts)
        before = sources[offsets + np.arange(len(offsets))]
        paths_onward = np.repeat(paths[layer], counts)
        length += 1
    return Distances(lengths, paths == 1)
