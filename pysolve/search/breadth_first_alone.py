"""Breadth-first search over the moves of the rules, with no other: `rules-bfs` in `compare`."""

from math import inf

from pysolve.model.evidence import Search
from pysolve.search import conditions as when
from pysolve.search.schedule import Schedule, Turn
from pysolve.search.searches import WORK_BEFORE_COMPILING, Searches
from pysolve.search.states.best_first import BestFirst
from pysolve.search.states.by_replay import ReplaySpace


def _has_states(searches: Searches) -> bool:
    return not searches.problem.what_is_set_aside()


def _needs_clingo(searches: Searches) -> bool:
    return _has_states(searches) and when.needs_clingo(searches)


def _may_compile(searches: Searches) -> bool:
    return _has_states(searches) and when.may_compile(searches)


def search_of_plays(searches: Searches) -> Search:
    """For rules that have no fixed graph of states."""
    problem = searches.problem
    if _has_states(searches) or (problem.translation and problem.translation.obstacle):
        return
    space = ReplaySpace(problem, with_goal=True)
    search = BestFirst(space, problem.settings, problem.reporter, problem.weighs_costs)
    yield from search.run(True, lambda *_: "Every line of play ends short of the goal.")


BREADTH_FIRST = Schedule(
    (
        Turn(search_of_plays, inf),
        Turn(Searches.start_check, inf, 0, _has_states),
        Turn(Searches.state_search, WORK_BEFORE_COMPILING, 100_000, _needs_clingo),
        Turn(Searches.compiler, 400_000, 150_000, _may_compile),
        Turn(Searches.compiled_search, 200_000, 150_000, when.has_circuit),
    )
)
