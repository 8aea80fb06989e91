"""When a search is worth a turn. That depends on the problem alone, never on a clock or a cache."""

from math import factorial, prod

from pysolve.search.searches import Searches

_NARROW = 6
_SHORT_PLAN = 10
_EASY_BOUND = 25
_MOST_ARRANGEMENTS = 10**8


def always(searches: Searches) -> bool:
    return True


def is_alone(searches: Searches) -> bool:
    return searches.problem.settings.starts_small


def is_large(searches: Searches, variables: int = 16) -> bool:
    """Then the move table takes long to read, so a short search first is worth its while."""
    return is_alone(searches) and any(len(move.state) > variables for move in searches.space.starts)


def is_huge(searches: Searches) -> bool:
    return is_large(searches, variables=64)


def counts_moves(searches: Searches) -> bool:
    return not searches.problem.weighs_costs


def has_table(searches: Searches) -> bool:
    return searches.has_table


def may_be_stuck(searches: Searches) -> bool:
    """Bounds never show that an edit leaves only a handful of states, but a glance at them does."""
    return is_alone(searches) and has_table(searches)


def has_circuit(searches: Searches) -> bool:
    return searches.compilation is not None and searches.compilation.result is not None


def takes_any_plan(searches: Searches) -> bool:
    return searches.problem.settings.any_plan and has_circuit(searches)


def has_estimate(searches: Searches) -> bool:
    """A* finds one plan, so it is of no use for counting them."""
    problem = searches.problem
    is_wanted = problem.has_estimate and not (
        problem.settings.enumerates or problem.settings.any_plan
    )
    return is_wanted and has_circuit(searches)


def has_only_clingo(searches: Searches) -> bool:
    return not (has_table(searches) or has_circuit(searches))


def is_narrow(searches: Searches) -> bool:
    """With so few states at each depth, the space is likely to be small."""
    search = searches.best_first
    return has_only_clingo(searches) and search is not None and search.widest_round <= _NARROW


def suits_tile_search(searches: Searches) -> bool:
    is_auto = searches.problem.settings.engine == "auto"
    return is_auto and has_table(searches) and counts_moves(searches)


def may_compile(searches: Searches) -> bool:
    """Once a search over clingo's moves has ended, compiling them would only repeat it."""
    has_ended = searches.best_first is not None and searches.best_first.has_ended
    return searches.problem.settings.engine == "auto" and not has_ended


def needs_circuit(searches: Searches) -> bool:
    return may_compile(searches) and not suits_tile_search(searches)


def suits_circuit(searches: Searches) -> bool:
    """Beside the tile search, it is worth its memory only with a guide, or with few states."""
    has_guide = searches.problem.settings.any_plan or searches.problem.has_estimate
    if has_guide and may_compile(searches):
        return True
    return needs_circuit(searches) or is_small_board(searches)


def is_small_board(searches: Searches) -> bool:
    """Whether the circuit could visit every state of a puzzle that suits the tile search."""
    if not (may_compile(searches) and suits_tile_search(searches)):
        return False
    table = searches.tiles.table
    return factorial(table.size) // prod(map(factorial, table.copies)) <= _MOST_ARRANGEMENTS


def circuit_leads(searches: Searches) -> bool:
    """Where the move table leaves a rule out, visiting every state is the surer way."""
    return suits_tile_search(searches) and not searches.tiles.is_exact and suits_circuit(searches)


def looks_easy(searches: Searches) -> bool:
    """Whether clingo alone may be done before the pattern databases are built."""
    if not suits_tile_search(searches):
        return has_table(searches)
    return is_alone(searches) and searches.tiles.bounds.lower < _EASY_BOUND


def is_near_goal(searches: Searches) -> bool:
    """Whether the guided search knows more of the start than the pruned loop can be told."""
    if not looks_easy(searches):
        return False
    from pysolve.search.tiles.heuristic import perimeter_of

    return searches.tiles.bounds.lower < perimeter_of(searches.tiles.table).beyond


def loop_leads(searches: Searches) -> bool:
    is_outdone = is_near_goal(searches) and searches.tiles.is_exact
    return counts_moves(searches) and looks_easy(searches) and not is_outdone


def loop_keeps_up(searches: Searches) -> bool:
    """Whether the loop is a match for the other searches, which it seldom is on long plans."""
    if has_table(searches):
        is_outdone = suits_tile_search(searches) and searches.tiles.is_exact
    else:
        is_outdone = searches.is_exact and searches.ledger.lower_bound > _SHORT_PLAN
    return counts_moves(searches) and not is_outdone
