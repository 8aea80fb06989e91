"""A* by the number of unmet goals, and what it must know first."""

import random
from math import inf

import pytest
from support import least_cost, run_job

from pysolve import Rules
from pysolve.search.schedule import Schedule, Turn
from pysolve.search.searches import Searches
from pysolve.verbs.jobs import Solve

TOUR = """
at(0,0). seen(0,0).
#program step(t).
1 { go(Y,t) : link(_,Y) } 1.
:- go(Y,t), at(X,t-1), not link(X,Y).
at(Y,t) :- go(Y,t).
seen(Y,t) :- at(Y,t).
seen(Y,t) :- seen(Y,t-1).
#program check(t).
:- query(t), place(X), not seen(X,t).
#program base.
"""
PATH = "place(0..9). link(X,X+1; X+1,X) :- X = 0..8."
COUNTING = Schedule(
    (
        Turn(Searches.start_check, inf),
        Turn(Searches.state_search, 2000),
        Turn(Searches.compiler, inf),
        Turn(Searches.goal_counting_search, inf),
        Turn(Searches.compiled_search, inf),
    )
)


def searched(lp, rules, **options):
    result = run_job(Solve(schedule=COUNTING), Rules([lp(TOUR + rules)]), **options)
    assert not any("fault" in warning for warning in result.warnings)
    return result, "unmet goals" in result.method


@pytest.mark.parametrize("seed", range(8))
def test_a_tour_of_a_random_graph(seed, lp):
    dice = random.Random(seed)
    links = {(x, dice.randrange(x)) for x in range(1, 11) for _ in range(1 + seed % 2)}
    links |= {(y, x) for x, y in links if dice.random() < 0.95}
    shortest = least_cost(
        (0, 1),
        lambda state: (((y, state[1] | 1 << y), 1) for x, y in links if x == state[0]),
        lambda state: state[1] == 2**11 - 1,
    )
    facts = "place(0..10)." + "".join(f"link({x},{y})." for x, y in links)
    result, has_counted = searched(lp, facts)
    assert (result.length, result.status == "solved") == (shortest, shortest is not None)
    assert has_counted or shortest is None


def test_a_move_that_meets_two_goals_halves_the_count(lp):
    far_sight = "place(0..23). link(X,X+1; X,X+2) :- X = 0..21. link(22,23)."
    rule = "#program step(t). seen(Y-1,t) :- go(Y,t)."
    result, has_counted = searched(lp, far_sight + rule)
    assert (result.length, result.optimal, has_counted) == (12, True, True)


def test_a_goal_with_alternatives_is_not_counted(lp):
    rules = TOUR.replace("not seen(X,t).", "not seen(X,t), not at(7,t).")
    result = run_job(Solve(schedule=COUNTING), Rules([lp(rules + PATH)]))
    assert (result.length, result.optimal) == (7, True)


def test_a_move_beyond_the_known_states_may_meet_all_goals(lp):
    """The counter passes what the circuit knows long before the tour could end."""
    rules = """place(0..39). link(X,X+1; X+1,X) :- X = 0..38. tally(a,0).
    #program step(t).
    tally(s(N),t) :- tally(N,t-1).
    seen(X,t) :- place(X), tally(DEEP,t-1).
    """.replace("DEEP", "s(" * 19 + "a" + ")" * 19)
    result, has_counted = searched(lp, rules)
    assert (result.length, result.optimal, has_counted) == (20, True, False)


def test_a_step_limit_gives_the_bound(lp):
    result, _ = searched(lp, PATH, max_steps=7)
    assert (result.status, result.lower_bound) == ("unknown", 9)
