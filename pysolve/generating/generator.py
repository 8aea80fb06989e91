"""Fills an order: from a map of all states if one can be finished, and otherwise by sampling."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from pysolve.generating.from_map import distances_hold_afresh, read_off, restarts_alike, solve_each
from pysolve.generating.sampling import Sampler
from pysolve.generating.shelf import Shelf
from pysolve.model.errors import NoShortcut
from pysolve.results.generation import Generation
from pysolve.search.distances import distances_to_goal
from pysolve.search.exploring import exact_space, map_states
from pysolve.search.state_map import Census, StateMap
from pysolve.space.by_clingo import ClingoSpace

_STATES_A_MEGABYTE = 1000


class _Round(NamedTuple):
    """Budgets count states and tries, so that a seed gives the same puzzles on any machine."""

    states_by_clingo: int
    states_by_circuit: int
    maps: float
    """A map begins anew when play outgrows the circuit's values, as an endless counter does."""
    patience: int


_ROUNDS = (_Round(30_000, 500_000, 3, 15), _Round(400_000, 4_000_000, inf, 200))


def generate(shelf: Shelf) -> Generation:
    problem, sampler = shelf.problem, Sampler(shelf)
    try:
        space = exact_space(problem, with_goal=True)
    except NoShortcut as obstacle:
        problem.reporter.trace(f"there is no graph of states: {obstacle}")
        sampler.run(_ROUNDS[-1].patience)
        return shelf.result()
    if not restarts_alike(problem, space):
        space.symmetry = None  # Objects that are alike from this start need not be from another.
    maps = map_states(problem, space, shelf.caches.circuit, None, inf, needs_edges=False)
    for budget in _ROUNDS:
        if census := _finished(maps, budget, problem.request.memory_mb):
            return from_census(shelf, space, census) or _sampled(shelf, sampler)
        sampler.run(budget.patience)
        if shelf.is_full:
            break
    return shelf.result()


def from_census(shelf: Shelf, space: ClingoSpace, census: Census) -> Generation | None:
    """None if the census was too large to keep its moves."""
    if (links := census.links()) is None:
        return None
    distances = distances_to_goal(links, census.layers[-1])
    if space.symmetry:
        shelf.merges_objects = True
        shelf.kept.clear()  # A sampled board may be in the map under other names.
    take = read_off if distances_hold_afresh(shelf, space, census) else solve_each
    return take(shelf, space, census, distances)


def _sampled(shelf: Shelf, sampler: Sampler) -> Generation:
    sampler.run(_ROUNDS[-1].patience)
    return shelf.result()


def _finished(maps: Iterator[Census], budget: _Round, memory_mb: float) -> Census | None:
    """Lets the map grow. None if it is not finished within the budget."""
    latest, begun = None, 0
    for census in maps:
        if census is not latest:
            latest, begun = census, begun + 1
        most = budget.states_by_clingo if isinstance(census, StateMap) else budget.states_by_circuit
        if begun > budget.maps or census.layers[-1] > min(most, memory_mb * _STATES_A_MEGABYTE):
            return None
    return latest
