"""Whether a search applies. That depends on the problem alone, never on a clock or a cache."""

from math import factorial, prod

from pysolve.search.searches import Searches

_NARROW, _LONG = 8, 40
_FEW_STATES = 20_000
_MOST_MOVES_MADE = 20
_MOST_ARRANGEMENTS = 10**8
"""So many states fit into memory."""


def always(searches: Searches) -> bool:
    return True


def starts_small(searches: Searches) -> bool:
    return searches.problem.settings.starts_small


def loop_is_cheap(searches: Searches) -> bool:
    """The loop has to replay the moves that were already made."""
    return starts_small(searches) and len(searches.problem.prefix) <= _MOST_MOVES_MADE


def counts_moves(searches: Searches) -> bool:
    return not searches.problem.weighs_costs


def has_own_words(searches: Searches) -> bool:
    """Such a program was written for the loop, which may well be the best way to solve it."""
    return searches.problem.translation is not None and counts_moves(searches)


def has_table(searches: Searches) -> bool:
    return searches.tiles is not None


def has_tiles(searches: Searches) -> bool:
    """Whether pattern databases can be built, and bound what is asked for."""
    is_auto = searches.problem.settings.engine == "auto"
    return is_auto and has_table(searches) and counts_moves(searches)


def has_circuit(searches: Searches) -> bool:
    return searches.compiled is not None


def needs_clingo(searches: Searches) -> bool:
    """Clingo's moves may stay ahead of the compiled ones, where each layer has only a few states.

    Under costs there is no bound to judge the two by, so the compiled ones take over.
    """
    if has_tiles(searches):
        return starts_small(searches) and not has_circuit(searches)
    return has_table(searches) or counts_moves(searches) or not has_circuit(searches)


def takes_any_plan(searches: Searches) -> bool:
    return searches.problem.settings.any_plan and has_circuit(searches)


def seeks_one_shortest(searches: Searches) -> bool:
    """The search from both ends weighs no costs, and keeps too little to count plans."""
    is_wanted = counts_moves(searches) and not searches.problem.settings.enumerates
    return is_wanted and has_circuit(searches)


def has_many_states(searches: Searches) -> bool:
    """Among a few states, the search from the start ends before a cleverer one is proved sound."""
    return seeks_one_shortest(searches) and searches.states_reached > _FEW_STATES


def has_estimate(searches: Searches) -> bool:
    """A* finds one plan, so it is of no use for counting them."""
    settings = searches.problem.settings
    return (
        _has_guide(searches)
        and has_circuit(searches)
        and not (settings.enumerates or settings.any_plan)
    )


def _has_guide(searches: Searches) -> bool:
    """The author's estimate, or pattern databases for a board whose rules have a memory."""
    return searches.problem.has_estimate or (has_tiles(searches) and not searches.space.is_bare)


def _is_long_and_narrow(searches: Searches) -> bool:
    """A circuit too large for one turn would then take longer for each layer than clingo does."""
    return 0 < searches.widest_layer <= _NARROW and searches.ledger.lower_bound > _LONG


def may_compile(searches: Searches) -> bool:
    """A blind search of the circuit must be able to hold all the states of a board with tiles."""
    settings, tiles = searches.problem.settings, searches.tiles
    if settings.engine != "auto" or searches.has_visited_all or searches.awaits_table:
        return False
    if searches.compilation and _is_long_and_narrow(searches):
        return False
    if not (tiles and has_tiles(searches)) or _has_guide(searches) or settings.any_plan:
        return True
    size, copies = tiles.table.size, tiles.table.copies
    return factorial(size) // prod(map(factorial, copies)) <= _MOST_ARRANGEMENTS
