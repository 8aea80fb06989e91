"""The verbs and their options, on programs in their own words."""

import clingo
import pytest
from styles.walks import FROM_ONE, FROM_ZERO, GOAL, WALK, rules
from support import check, explore, run_job, solve

from pysolve import InputError
from pysolve.verbs.jobs import PrintProgram

LIFT = """\
#const n=9. step(0..n). floor(1..4). holds(at(1),0).
occurs(to(F),I) | -occurs(to(F),I) :- floor(F), step(I), I < n.
-occurs(to(F),I) :- floor(F), step(I), not holds(at(F-1),I).
holds(at(F),I+1) :- occurs(to(F),I).
-holds(at(G),I) :- holds(at(F),I), floor(G), F != G.
holds(F,I+1) :- holds(F,I), not -holds(F,I+1), I < n.
:- not holds(at(4),n).
#show occurs/2.
"""
STEPS = """\
at(1,0).
#program step(t).
1 { go(1..2,t) } 1. at(P+D,t) :- at(P,t-1), go(D,t), P < 6.
cost(D*D,fuel,t) :- go(D,t).
#program check(t).
:- query(t), not at(5,t).
#show go/2.
"""


@pytest.mark.parametrize(
    "plan", ["occurs(to(2),0) occurs(to(3),1) occurs(to(4),2)", "to(2) to(3) to(4)"]
)
def test_a_plan_is_read_with_its_times_or_in_order(plan, lp):
    review = check(rules(lp, LIFT), plan)
    assert (review.status, review.length, review.optimal) == ("valid", 3, True)


def test_a_rule_that_denies_an_action_is_the_one_at_fault(lp):
    review = check(rules(lp, LIFT), "to(2) to(4)")
    assert (review.status, review.step, review.rule[-9:]) == ("illegal", 2, "walk.lp:3")


def test_a_state_that_is_denied_is_there_from_the_start(lp):
    found = explore(rules(lp, LIFT))
    assert (found.depths, found.goal_depth) == ((1, 1, 1, 1), 3)


@pytest.mark.parametrize("goal, length", [(":- not at(4,n-1).", 4), (":- not at(4,6).", 6)])
def test_a_plan_may_end_in_steps_that_show_nothing(goal, length, lp):
    review = check(rules(lp, WALK + goal), "go(1) go(2) go(3)")
    assert (review.status, review.length) == ("valid", length)


def test_a_step_after_the_horizon_is_no_move_to_go(lp):
    loose = rules(lp, FROM_ZERO.replace(", T < n", "") + GOAL)
    review = check(loose, "go(0)", max_steps=2)
    assert (review.status, review.next_move, review.remaining) == ("incomplete", "go", 2)
    assert check(loose, "go(0) go(1) go(2)").length == 3


@pytest.mark.parametrize("engine", ["plain", "auto"])
def test_an_empty_plan_is_told_its_first_move(engine, lp):
    review = check(rules(lp, LIFT), "", engine=engine)
    assert (review.next_move, review.remaining) == ("occurs(to(2))", 3)


def test_a_move_before_the_first_step_is_illegal(lp):
    review = check(rules(lp, WALK + GOAL), "go(0) go(1)")
    assert (review.status, review.step) == ("illegal", 1)


def test_a_horizon_that_is_not_the_number_of_moves_is_not_called_that(lp):
    result = solve(rules(lp, FROM_ONE + GOAL))
    assert (len(result.moves), result.verdict) == (3, "Solved at horizon 4, the least possible.")


def test_a_constant_fixes_the_horizon(lp):
    result = solve(rules(lp, WALK + GOAL), constants={"n": 4}, count=True)
    assert (result.length, result.optimal, result.plan_count) == (4, False, 4)
    assert solve(rules(lp, WALK + GOAL), constants={"n": 2}).status == "unknown"
    assert solve(rules(lp, WALK), constants={"n": 2}).status == "solved"


def test_a_program_without_a_goal_can_be_explored(lp):
    assert explore(rules(lp, WALK)).state_count == 7


def test_a_plan_that_needs_luck_says_so(lp):
    text = WALK.replace("P < 6", "P < 6, six(T)") + "{ six(T) } :- go(T)." + GOAL
    assert "relies on the outcomes" in solve(rules(lp, text)).hint


@pytest.mark.parametrize(
    "text, length, cost",
    [(STEPS, 4, 4), (FROM_ZERO + GOAL + "cost(2,fuel,T) :- go(T).", 3, 6)],
)
def test_a_program_may_have_costs_in_the_driver_s_words(text, length, cost, lp):
    result = solve(rules(lp, text), cheapest=True, count=True)
    assert (result.length, result.cost, result.plan_count) == (length, cost, 1)


@pytest.mark.parametrize(
    "costs, reason",
    [
        ("", "states none"),
        (":~ at(P,T). [P,T]", "does not belong to one step"),
        (":~ go(T). [1]", "does not belong to one step"),
        (":~ go(T). [1@T,T]", "several levels"),
    ],
)
def test_other_costs_only_choose_among_the_shortest_plans(costs, reason, lp):
    with pytest.raises(InputError, match=reason):
        solve(rules(lp, WALK + GOAL + costs), cheapest=True)
    assert solve(rules(lp, WALK + GOAL + costs), by="state_search").length == 3


def test_a_fixed_horizon_is_printed_without_the_incremental_mode(lp):
    text = run_job(PrintProgram(), rules(lp, WALK + GOAL), constants={"n": 2})
    control = clingo.Control()
    control.add(text)
    control.ground([("base", [])])
    assert "incmode" not in text and control.solve().unsatisfiable
