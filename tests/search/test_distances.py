"""Distances to the goal, compiled and not, against networkx on random graphs."""

import random
from array import array
from itertools import islice

import networkx
import numpy as np
import pytest

from pysolve.search.distances import NO_WAY, distances_to_goal
from pysolve.search.states.state_map import Links

STATES, GOAL = 40, 0


@pytest.mark.parametrize("as_array", [lambda n: array("l", n), lambda n: np.array(n, np.int32)])
@pytest.mark.parametrize("seed", range(5))
def test_lengths_and_uniqueness(as_array, seed):
    graph = networkx.gnm_random_graph(STATES, 90, random.Random(seed), directed=True)
    sources, targets = zip(*graph.edges, strict=True)
    parts = sources, targets, list(graph.predecessors(GOAL)), [GOAL]
    found = distances_to_goal(Links(*map(as_array, parts)), STATES)
    for state in graph:
        if networkx.has_path(graph, state, GOAL):
            paths = list(islice(networkx.all_shortest_paths(graph, state, GOAL), 2))
            expected = len(paths[0]) - 1, len(paths) == 1
        else:
            expected = NO_WAY, False
        assert (found.lengths[state], found.is_unique[state]) == expected
