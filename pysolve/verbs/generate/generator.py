"""Fills an order: from a map of all states if one can be finished, and otherwise by sampling."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from pysolve.model.errors import NoShortcut
from pysolve.report.generation import Generation
from pysolve.search.distances import distances_to_goal
from pysolve.search.mapping import exact_space, map_states
from pysolve.search.states.by_clingo import ClingoSpace
from pysolve.search.states.state_map import StateCount, StateMap
from pysolve.verbs.generate.candidates import Candidates
from pysolve.verbs.generate.from_map import (
    distances_hold_afresh,
    read_off,
    restarts_alike,
    solve_each,
)
from pysolve.verbs.generate.sampling import Sampler

_STATES_A_MEGABYTE = 1000


class _Round(NamedTuple):
    """Budgets count states and tries, so that a seed gives the same puzzles on any machine."""

    states_by_clingo: int
    states_by_circuit: int
    maps: float
    """A map begins anew when play outgrows the circuit's values, as an endless counter does."""
    patience: int


_ROUNDS = (_Round(30_000, 500_000, 2, 15), _Round(400_000, 4_000_000, inf, 200))


def fill_order(candidates: Candidates) -> Generation:
    problem, sampler = candidates.problem, Sampler(candidates)
    try:
        space = exact_space(problem, with_goal=True)
    except NoShortcut as obstacle:
        problem.reporter.trace(f"there is no graph of states: {obstacle}")
        sampler.run(_ROUNDS[-1].patience)
        return candidates.result()
    if not restarts_alike(problem, space):
        space.symmetry = None  # Objects that are alike from this start need not be from another.
    maps = map_states(problem, space, candidates.caches.circuit, None, inf, needs_edges=False)
    for budget in _ROUNDS:
        if reached := _finished(maps, budget, problem.settings.memory_mb):
            return from_count(candidates, space, reached) or _sampled(candidates, sampler)
        sampler.run(budget.patience)
        if candidates.is_full:
            break
    return candidates.result()


def from_count(
    candidates: Candidates, space: ClingoSpace, reached: StateCount
) -> Generation | None:
    """None if the reached was too large to keep its moves."""
    if (links := reached.links()) is None:
        return None
    distances = distances_to_goal(links, reached.layers[-1])
    if space.symmetry:
        candidates.merges_objects = True
        candidates.kept.clear()  # A sampled board may be in the map under other names.
    take = read_off if distances_hold_afresh(candidates, space, reached) else solve_each
    return take(candidates, space, reached, distances)


def _sampled(candidates: Candidates, sampler: Sampler) -> Generation:
    sampler.run(_ROUNDS[-1].patience)
    return candidates.result()


def _finished(maps: Iterator[StateCount], budget: _Round, memory_mb: float) -> StateCount | None:
    """Lets the map grow. None if it is not finished within the budget."""
    latest, begun = None, 0
    for reached in maps:
        if reached is not latest:
            latest, begun = reached, begun + 1
        most = (
            budget.states_by_clingo if isinstance(reached, StateMap) else budget.states_by_circuit
        )
        if begun > budget.maps or reached.layers[-1] > min(most, memory_mb * _STATES_A_MEGABYTE):
            return None
    return latest
