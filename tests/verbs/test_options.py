"""An option never turns a plan into the best one by ignoring the others."""

import pytest
from support import BOTTLES, STEP, check, explore, solve

import pysolve
from pysolve import InputError, Pour, Rules, Slide, Tubes, compare

BOARD = Slide.parse("13 6 4 3/0 5 12 10/1 2 14 7/9 11 8 15")
ROAD = """#include "core.lp".
init(x,0). goal(x,3). action(walk;jump).
#program step(t).
becomes(x,X+1,t) :- occurs(walk,t), holds(x,X,t-1).
becomes(x,X+2,t) :- occurs(jump,t), holds(x,X,t-1).
cost(10,effort,t) :- occurs(jump,t).
"""


def test_the_loop_of_clingo_is_not_asked_for_the_cheapest_plan(lp):
    assert solve(Rules(lp(ROAD)), cheapest=True).cost == 3
    with pytest.raises(InputError, match="--max-steps"):
        solve(Rules(lp(ROAD)), cheapest=True, constants={"imax": 20})


@pytest.mark.parametrize(
    "limit, advice", [(None, "next move is walk"), (1, "next move within the step limit is jump")]
)
def test_advice_names_the_limit_that_it_was_found_under(limit, advice, lp):
    assert advice in check(Rules(lp(ROAD)), "walk", cheapest=True, max_steps=limit).reason


def test_advice_is_a_shortest_way_even_if_any_plan_would_do():
    assert solve(BOARD, any=True).length > 45
    assert pysolve.check(BOARD, "", any=True).remaining == 45


def test_rule_sets_are_compared_by_shortest_plans_even_if_any_would_do(lp):
    rows = compare(BOARD, against=lp(""), any=True).solvers
    assert [row.length for row in rows] == [45, 45]


def test_states_are_not_offered_as_goals_where_none_could_be_tried(lp):
    text = str(explore(Rules(lp(ROAD)), 1, 1))
    assert "1 move from the start:" in text


def test_any_plan_where_no_move_exists(lp):
    frozen = lp(STEP + ":- occurs(pour(_,To),t), not tube(To+1).")
    options = {"variants": [frozen], "any": True, "max_steps": 5}
    assert solve(Tubes.parse("AB/BA/."), by="tile_search", **options).moves is None


def test_a_variant_is_compared_from_the_same_start():
    assert compare(Pour((3, 5), goal=2), against="tap").verdict == "With tap: the same."


def test_a_plan_that_imin_has_drawn_out_is_no_yardstick(lp):
    padded = lp(ROAD.replace("walk;jump", "walk;jump;rest"))
    result = solve(Rules(padded), constants={"imin": 4}, count=True)
    assert not result.optimal and "answer sets at that horizon" in str(result)
    found = compare(Rules(padded), against=lp("#const imin=4.", "imin.lp"))
    assert found.verdict.endswith("not known.")


def test_a_count_calls_no_plan_cheapest_that_is_not_proved_so(lp):
    text = str(solve(Rules(lp(ROAD)), cheapest=True, count=True, max_steps=2))
    assert "There are 2 plans of that cost and length." in text


def test_a_count_under_minimize_says_that_it_is_of_optimal_answer_sets(lp):
    rules = lp(ROAD + "#minimize { t : occurs(jump,t) }. #const imax=9.")
    assert "There is 1 optimal answer set" in str(solve(Rules(rules), count=True))


def test_no_solver_is_judged_under_rules_that_cannot_check_a_plan(lp):
    rules = lp(
        "#program step(t). { go(t) }. #program check(t). :- query(t), not go(1). #const imax=3."
    )
    with pytest.raises(InputError, match="one step at a time"):
        compare(Rules(rules), solver="echo go")


def test_a_family_says_that_it_does_not_heed_imax():
    assert "only `rules` heeds imax" in solve(BOTTLES, constants={"imax": 3}).warnings[0]


def test_check_names_the_unit_of_a_cost():
    puzzle = Pour((2.5, 1.5), goal=1)
    plan = " ".join(solve(puzzle, cheapest=True).moves)
    assert "units of 0.5" in check(puzzle, plan, cheapest=True).reason
