"""Which search gets a turn, and when.

A turn is a budget of work and not of time, so a busy machine gives the same plan as an idle one.
The unit is one ground rule. Conflicts, moves and search nodes count at fixed rates, chosen so
that 300,000 units of any search take about a second.
"""

from collections.abc import Callable, Iterator
from math import inf
from typing import NamedTuple

from pysolve.model.evidence import Search
from pysolve.search import conditions as when
from pysolve.search.searches import Searches

WORK_BEFORE_COMPILING = 45_000
"""Less than loading the kernel takes, yet enough for most small puzzles."""
WORK_OF_COMPILING = 500_000
"""A compiler that needs more has to take turns with the search over clingo's moves."""


class Turn(NamedTuple):
    search: Callable[[Searches], Search]
    work: float
    condition: Callable[[Searches], bool] = when.always


class Schedule(NamedTuple):
    opening: tuple[Turn, ...]
    rounds: tuple[Turn, ...] = ()
    """Repeated until all of its searches have ended."""
    last_resort: tuple[Turn, ...] = ()

    def turns(self, is_running: Callable[[Turn], bool]) -> Iterator[Turn]:
        yield from self.opening
        while any(map(is_running, self.rounds)):
            yield from self.rounds
        yield from self.last_resort


PLAIN = Schedule(opening=(Turn(Searches.horizon_loop, inf),))

INCMODE = Schedule(opening=(Turn(Searches.incmode, inf),))

WITH_SHORTCUTS = Schedule(
    opening=(
        Turn(Searches.horizon_loop, 6_500, when.is_alone),
        Turn(Searches.start_check, inf),
        Turn(Searches.state_search, 10_000, when.is_large),
        Turn(Searches.state_search, 100_000, when.is_huge),
        Turn(Searches.move_table, inf),
        Turn(Searches.guided_search, WORK_BEFORE_COMPILING, when.circuit_leads),
        Turn(Searches.compiler, WORK_OF_COMPILING, when.circuit_leads),
        Turn(Searches.compiled_search, 300_000, when.has_circuit),
        Turn(Searches.guided_search, 150_000, when.is_near_goal),
        Turn(Searches.state_search, 3_000, when.may_be_stuck),
        Turn(Searches.pruned_loop, 150_000, when.loop_leads),
        Turn(Searches.tile_search, 100_000, when.suits_tile_search),
        Turn(Searches.compiler, 100_000, when.is_small_board),
        Turn(Searches.compiled_search, 100_000, when.has_circuit),
        Turn(Searches.tile_search, 1_100_000, when.suits_tile_search),
        Turn(Searches.state_search, WORK_BEFORE_COMPILING, when.has_only_clingo),
        Turn(Searches.state_search, 250_000, when.is_narrow),
        Turn(Searches.compiler, WORK_OF_COMPILING, when.needs_circuit),
        Turn(Searches.estimated_search, 600_000, when.has_estimate),
        Turn(Searches.compiled_search, 10_000, when.has_circuit),
        Turn(Searches.greedy_search, 1_200_000, when.takes_any_plan),
        Turn(Searches.compiled_search, 1_200_000, when.has_circuit),
    ),
    rounds=(
        Turn(Searches.tile_search, 300_000, when.suits_tile_search),
        Turn(Searches.compiler, 60_000, when.suits_circuit),
        Turn(Searches.greedy_search, 1_200_000, when.takes_any_plan),
        Turn(Searches.estimated_search, 600_000, when.has_estimate),
        Turn(Searches.compiled_search, 300_000, when.has_circuit),
        Turn(Searches.guided_search, 30_000, when.has_table),
        Turn(Searches.state_search, 60_000, when.has_only_clingo),
        Turn(Searches.pruned_loop, 30_000, when.loop_keeps_up),
        Turn(Searches.pruned_loop, 1_000, when.counts_moves),
    ),
    last_resort=(Turn(Searches.horizon_loop, inf),),
)

COMPILING_FIRST = WITH_SHORTCUTS._replace(
    opening=(
        Turn(Searches.start_check, inf),
        Turn(Searches.compiler, 2 * WORK_OF_COMPILING),
        Turn(Searches.greedy_search, 1_200_000, when.takes_any_plan),
        *WITH_SHORTCUTS.opening,
    )
)
"""For a hint about a puzzle like one that has just needed the circuit."""

_COMPILING = Turn(Searches.start_check, inf), Turn(Searches.compiler, inf)

# For `compare`: the same compiled moves, searched in two ways.
WITH_ESTIMATE = Schedule((*_COMPILING, Turn(Searches.estimated_search, inf, when.has_circuit)))
WITHOUT_ESTIMATE = Schedule((*_COMPILING, Turn(Searches.compiled_search, inf, when.has_circuit)))

GLANCE = Schedule(
    opening=(
        Turn(Searches.start_check, inf),
        Turn(Searches.move_table, inf),
        Turn(Searches.guided_search, 5_000, when.has_table),
    )
)
"""For a hint about another puzzle, which is worth no long search."""
