"""A long replay goes on in new solvers, which must change nothing."""

import pytest
from support import CHECK, STEP, assert_answer, problem_of, run_job

from pysolve import Rules
from pysolve.horizon.observing import observe
from pysolve.horizon.replay import Replay, accept
from pysolve.verbs.jobs import Check, Solve

BASE = "#program base.\n"
CORRIDOR = f"""init(x,0). goal(x,20). action(go). {STEP}
becomes(x,N+1,t) :- occurs(go,t), holds(x,N,t-1), N < 20.
"""
WALK = ["go"] * 20


@pytest.fixture
def corridor(lp):
    return lambda edit: Rules([lp(CORRIDOR + edit)])


def review_of(puzzle):
    return run_job(Check(plan=" ".join(WALK), advise=False), puzzle, variants=["core"])


def test_a_value_may_have_the_name_of_the_time(corridor):
    puzzle = corridor(f"{BASE} init(letter,t). goal(letter,t).")
    assert review_of(puzzle).status == "valid"


def test_an_early_step_settles_a_choice_in_base_for_good(corridor):
    edit = f"""{BASE} {{ tall }}. {STEP}
    :- holds(x,0,t-1), tall.
    :- holds(x,18,t-1), not tall.
    """
    review = review_of(corridor(edit))
    assert (review.status, review.step) == ("illegal", 19)


@pytest.mark.parametrize("side", ["a", "b"])
def test_the_start_stays_the_one_that_the_steps_need(side, corridor):
    edit = f"{BASE} 1 {{ init(y,a); init(y,b) }} 1. {STEP} :- not holds(y,{side},t-1)."
    plan = accept(problem_of(corridor(edit), variants=["core"]), WALK)
    assert {state["y"] for state in plan.states} == {side}


def test_moves_already_made_are_not_priced_again(corridor):
    options = {"variants": ["core"], "cheapest": True, "count": True, "engine": "plain"}
    result = run_job(Solve(after=WALK[:18]), corridor("cost(2,toll,t)."), **options)
    assert_answer(result, 4)
    assert result.plan_count == 1


def test_the_early_steps_are_observed_too(corridor):
    edit = f"cost(2,toll,t). {CHECK} look_at(N,walker,t) :- holds(x,N,t)."
    problem = problem_of(corridor(edit), variants=["core"])
    seen = observe(problem, accept(problem, WALK))
    assert [each.sights for each in seen] == [[(str(n), "walker")] for n in range(21)]
    assert [each.amounts for each in seen] == [[], *[["2"]] * 20]


def test_plain_rules_do_get_a_new_solver(corridor):
    replay = Replay(problem_of(corridor(""), variants=["core"]))
    first = replay.solver
    assert replay.follow(WALK) and replay.solver is not first
