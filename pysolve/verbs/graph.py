"""The job behind the graph on a page: maps the states near the start, and finds some moves in it.

It runs under a short time limit, so it sends what it has ahead.
"""

import time
from collections.abc import Sequence

from pysolve.horizon.replay import legal_part
from pysolve.model.errors import InputError
from pysolve.model.graph import StateGraph
from pysolve.model.job import Task
from pysolve.model.plan import Plan
from pysolve.model.reporter import Send
from pysolve.search.mapping import map_states
from pysolve.search.states.state_map import StateMap
from pysolve.verbs.explore import graph_of, space_to_map
from pysolve.verbs.session import open_problem, opening

_MOST_STATES = 20_200
"""Enough for all of a 2x4 board."""


def graph(task: Task, send: Send, moves: Sequence[str]) -> StateGraph:
    with open_problem(task, send) as (problem, caches):
        if isinstance(start := opening(problem), str):
            raise InputError(f"there is nothing to explore. {start}")
        space, played = space_to_map(problem), legal_part(problem, moves).plan()
        # The picture must have the very state that is played, not one with its tubes reordered.
        space.symmetry = None

        def marked(chart: StateMap) -> StateGraph:
            shown = graph_of(problem, chart)
            places = _places(chart, shown, played)
            unbroken = places[: places.index(None)] if None in places else places
            return shown._replace(path=[n for n in unbroken if n is not None], played=places)

        sent, due = 0, time.monotonic() + 0.1
        for chart in map_states(problem, space, caches.circuit, None, _MOST_STATES, True):
            assert isinstance(chart, StateMap)
            if time.monotonic() > due and chart.layers[-1] > 2 * sent:
                send("partial", marked(chart)._replace(complete=False))
                sent = chart.layers[-1]
        assert isinstance(chart, StateMap)
        return marked(chart)


def _places(chart: StateMap, shown: StateGraph, played: Plan) -> list[int | None]:
    """The number of each state played; None for one that is not shown."""
    numbers: dict[frozenset[tuple[str, str]], list[int]] = {
        frozenset(values.items()): [] for values in played.states
    }
    for number in range(len(shown.states)):
        pairs = frozenset(chart.space.values(chart.states[number]).items())
        if pairs in numbers:
            numbers[pairs].append(number)
    edges, places = set(shown.edges), list[int | None]()
    for values, action in zip(played.states, ("", *played.actions), strict=True):
        # States look alike if the rules remember more than the board. The move tells which it is.
        alike = numbers[frozenset(values.items())]
        reached = (n for n in alike if places and (places[-1], n, action) in edges)
        places.append(next(reached, alike[0] if alike else None))
    return places
