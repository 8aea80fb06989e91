"""Which search gets a turn, and when.

A turn is a budget of work and not of time, so a busy machine gives the same plan as an idle one.
The unit is one ground rule. Conflicts, moves and search nodes count at fixed rates, chosen so
that 300,000 units of any search take about a second.
"""

from collections.abc import Callable, Iterator
from math import inf
from typing import NamedTuple

from pysolve.search.searches import Searches
from pysolve.verdict.evidence import Search

WORK_BEFORE_COMPILING = 35_000
"""Less than loading the kernel takes, yet enough for most small puzzles."""
WORK_OF_COMPILING = 500_000
"""A compiler that needs more has to take turns with the search over clingo's moves."""


class Turn(NamedTuple):
    search: Callable[[Searches], Search]
    work: float
    when: Callable[[Searches], bool] = Searches.always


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

GLANCE = Schedule(
    opening=(
        Turn(Searches.start_check, inf),
        Turn(Searches.move_table, inf),
        Turn(Searches.guided_search, 5_000, when=Searches.has_table),
    )
)
"""For a hint about another puzzle, which is worth no long search."""

WITH_SHORTCUTS = Schedule(
    opening=(
        Turn(Searches.horizon_loop, 7_500, when=Searches.is_alone),
        Turn(Searches.start_check, inf),
        Turn(Searches.state_search, 5_000, when=Searches.may_be_tiny),
        Turn(Searches.move_table, inf),
        Turn(Searches.state_search, 20_000, when=Searches.lacks_table),
        Turn(
            Searches.state_search,
            WORK_BEFORE_COMPILING - 20_000,
            when=Searches.is_alone_without_table,
        ),
        Turn(Searches.guided_search, 240_000, when=Searches.is_near_goal),
        Turn(Searches.pruned_loop, 240_000, when=Searches.loop_may_lead),
        Turn(Searches.tile_search, 1_200_000, when=Searches.suits_kernel),
        Turn(Searches.compiler, WORK_OF_COMPILING, when=Searches.leads_with_circuit),
        Turn(Searches.compiled_search, 1_200_000, when=Searches.has_circuit),
    ),
    rounds=(
        Turn(Searches.compiler, 60_000, when=Searches.suits_circuit),
        Turn(Searches.compiled_search, 300_000, when=Searches.has_circuit),
        Turn(Searches.tile_search, 90_000, when=Searches.suits_kernel),
        Turn(Searches.guided_search, 30_000, when=Searches.has_table),
        Turn(Searches.state_search, 60_000, when=Searches.needs_clingos_moves),
        Turn(Searches.pruned_loop, 30_000, when=Searches.favours_loop),
        Turn(Searches.pruned_loop, 1_000, when=Searches.counts_moves),
    ),
    last_resort=(Turn(Searches.horizon_loop, inf),),
)
