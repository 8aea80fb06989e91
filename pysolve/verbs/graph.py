"""The job behind the graph on a page: maps the states near the start, and finds some moves in it.

It runs under a short time limit, so it sends what it has ahead.
"""

import time
from collections.abc import Sequence

from pysolve.horizon.replay import legal_part
from pysolve.model.errors import InputError
from pysolve.model.graph import StateGraph
from pysolve.model.job import Task
from pysolve.model.puzzle import Values
from pysolve.model.reporter import Send
from pysolve.search.mapping import map_states
from pysolve.search.states.by_clingo import ClingoSpace
from pysolve.search.states.state_map import StateMap
from pysolve.verbs.explore import graph_of, space_to_map
from pysolve.verbs.session import open_problem, opening

_MOST_STATES = 20_200
"""Enough for all of a 2x4 board."""


def graph(task: Task, send: Send, moves: Sequence[str]) -> StateGraph:
    with open_problem(task, send) as (problem, caches):
        if isinstance(start := opening(problem), str):
            raise InputError(f"there is nothing to explore. {start}")
        space, played = space_to_map(problem), legal_part(problem, moves).plan().states

        def marked(chart: StateMap) -> StateGraph:
            path = _path(chart, space, played)
            return graph_of(problem, chart)._replace(path=path, follows_play=True)

        sent, due = 0, time.monotonic() + 0.1
        for chart in map_states(problem, space, caches.circuit, None, _MOST_STATES, True):
            assert isinstance(chart, StateMap)
            if time.monotonic() > due and chart.layers[-1] > 2 * sent:
                send("partial", marked(chart)._replace(complete=False))
                sent = chart.layers[-1]
        assert isinstance(chart, StateMap)
        return marked(chart)


def _path(chart: StateMap, space: ClingoSpace, played: Sequence[Values]) -> list[int]:
    """The numbers of the states played, for as long as they are in the finished layers."""
    size = chart.layers[-1]
    if space.is_bare:  # The map may hold a state with its like pieces swapped.
        numbers = [chart.number_of(space.state_of(values)) for values in played]
    else:
        shown = [space.values(state) for state in chart.states[:size]]
        numbers = [shown.index(values) if values in shown else None for values in played]
    path = []
    for number in numbers:
        if number is None or number >= size:
            break
        path.append(number)
    return path
