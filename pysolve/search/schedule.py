"""Which search gets a turn, and how long it is.

The searches take turns from the top of the table to its bottom, round after round, until the
verdict is settled. A turn is a budget of work and not of time, so a busy machine gives the same
plan as an idle one. The unit is one ground rule. Conflicts, moves and search nodes count at fixed
rates, chosen so that 300,000 units of any search take about a second.
"""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

from pysolve.model.evidence import Search
from pysolve.search import conditions as when
from pysolve.search.searches import WORK_BEFORE_COMPILING, Searches

_SHORT_PLAN = 8


class Turn(NamedTuple):
    search: Callable[[Searches], Search]
    first: float
    """The budget in the first round."""
    later: float = 0
    """That in each later round, of which the search gets the `share` that it has earned."""
    applies: Callable[[Searches], bool] = when.always
    case: str = ""
    """A puzzle that needs this turn. `benchmarks/schedule.py` solves it with and without."""
    is_relaxed: bool = False
    """Whether it searches the rules without their memory, which have fewer states."""

    @property
    def name(self) -> str:
        words = self.search.__name__.replace("_", " ")
        return f"the relaxed {words}" if self.is_relaxed else f"the {words}"

    def relaxed(self, case: str) -> "Turn":
        return self._replace(is_relaxed=True, case=case)


class Schedule(NamedTuple):
    turns: tuple[Turn, ...]
    most_rounds: float = inf
    last_resort: Callable[[Searches], Search] | None = None
    """It runs without a budget, if all the others have ended."""


def share(moves_behind: int, least: float = 1 / 32) -> float:
    """A search is judged by the lower bound that it has proved, against the best one so far."""
    return max(0.5 ** max(moves_behind - 1, 0), least)


def least_share_of_the_loop(lower_bound: int) -> float:
    """It may find a short plan at any moment, however far behind it is, but hardly a long one."""
    return max(min(_SHORT_PLAN / max(lower_bound, 1), 1) ** 4, 1 / 256)


_BY_CLINGO = Turn(
    Searches.state_search, WORK_BEFORE_COMPILING, 100_000, when.needs_clingo, "large jugs"
)
_COMPILER = Turn(Searches.compiler, 500_000, 100_000, when.may_compile, "Klotski")
_COMPILED = Turn(Searches.compiled_search, 150_000, 150_000, when.has_circuit, "Klotski")
_BOTH_ENDS = Turn(
    Searches.search_from_both_ends, 600_000, 600_000, when.has_many_states, "Lights Out"
)

WITH_SHORTCUTS = Schedule(
    (
        Turn(Searches.horizon_loop, 6_500, 0, when.loop_is_cheap, "the bottles"),
        Turn(Searches.start_check, inf, 0, when.always, "a start that meets the goal"),
        Turn(Searches.move_table, 60_000, 1_000_000, when.always, "an odd 4x4 board"),
        _BY_CLINGO.relaxed("jugs with a rule that never bites"),
        _BY_CLINGO,
        Turn(Searches.tile_search, 100_000, 300_000, when.has_tiles, "a 4x4 board"),
        Turn(Searches.pruned_loop, 60_000, 0, when.has_own_words, "many moves a step"),
        _COMPILER.relaxed("Hanoi with a rule that never bites"),
        _COMPILED.relaxed("Hanoi with a rule that never bites"),
        _BOTH_ENDS.relaxed("Lights Out with a rule that never bites"),
        _COMPILER,
        Turn(Searches.estimated_search, 600_000, 300_000, when.has_estimate, "a clock on 4x4"),
        Turn(Searches.greedy_search, 1_200_000, 600_000, when.takes_any_plan, "English pegs"),
        _COMPILED,
        Turn(Searches.goal_counting_search, 400_000, 300_000, when.has_many_states, "a tour"),
        _BOTH_ENDS,
        Turn(Searches.pruned_loop, 0, 200_000, when.counts_moves, "many moves a step"),
    ),
    last_resort=Searches.horizon_loop,
)

PLAIN = Schedule((), last_resort=Searches.horizon_loop)

# For `compare`: the same compiled moves, searched in two ways.
_COMPILING = Turn(Searches.start_check, inf), Turn(Searches.compiler, inf)
WITH_ESTIMATE = Schedule((*_COMPILING, Turn(Searches.estimated_search, inf, 0, when.has_circuit)))
WITHOUT_ESTIMATE = Schedule((*_COMPILING, Turn(Searches.compiled_search, inf, 0, when.has_circuit)))

GLANCE = Schedule(
    (
        Turn(Searches.start_check, inf),
        Turn(Searches.move_table, inf),
        Turn(Searches.state_search, 5_000, 0, when.has_table),
    )
)
"""For a hint about another puzzle, which is worth no long search."""
