"""--any for any rules, and the author's estimate."""

import pytest
from support import BOTTLES, CHECK, STEP, only, run_job, solve, solve_or_loop

import pysolve
from pysolve import Rules
from pysolve.verbs.jobs import Check, Solve

WALK = "init(x,0). init(y,0). goal(x,9). goal(y,9). action(go((x;y),(-1;1)))." + STEP
WALK += "becomes(V,N+D,t) :- occurs(go(V,D),t), holds(V,N,t-1). :- becomes(_,(-10;10),t)."
WALK += "cost(2,y,t) :- occurs(go(y,_),t)."
TRUE = CHECK + "estimate(9-N,V,t) :- holds(V,N,t)."


def walk(lp, estimate, **options):
    puzzle = Rules([lp(WALK + estimate)])
    return solve(puzzle, variants=["core"], **{"by": "estimated_search"} | options)


def test_greedy_search_follows_the_unmet_goals(lp):
    lamps = "init(on(1..40),no). goal(on(1..40),yes). action(flip(1..40)). next(no,yes;yes,no)."
    flip = "becomes(on(L),Y,t) :- occurs(flip(L),t), holds(on(L),X,t-1), next(X,Y), L > 0."
    puzzle = Rules([lp(lamps + STEP + flip)])
    result = solve(puzzle, variants=["core"], any=True)
    assert (result.found_by, result.optimal, result.hint) == ("greedy-search", False, None)
    assert result.lower_bound < 40 == result.length
    details = {"plan": " ".join(result.moves), "advise": False}
    assert run_job(Check(**details), puzzle, variants=["core"]).status == "valid"


@pytest.mark.parametrize(
    "text, options, cause",
    [
        ("", {"engine": "asp"}, "--engine auto"),
        (STEP + "becomes(jug(1),t,t) :- t = 99.", {}, "edit.lp:2"),
    ],
)
def test_any_says_when_it_has_no_quicker_way(text, options, cause, lp):
    result = solve(pysolve.Pour((14, 9, 5), goal=7), variants=[lp(text)], any=True, **options)
    assert result.length and "no quicker way" in result.hint and cause in result.hint


def test_any_has_no_quicker_way_in_clingos_own_loop(lp):
    puzzle = Rules([lp(CHECK + "#external query(t). :- query(t), t < 2.")])
    result = solve(puzzle, any=True, constants={"imax": 5})
    assert result.length == 2 and "no quicker way" in result.hint


def test_a_proved_estimate_proves_the_plan_with_fewer_states(lp):
    guided, blind = walk(lp, TRUE), walk(lp, TRUE, by="compiled_search")
    assert (guided.length, guided.proved_by, guided.warnings) == (18, "estimated-search", ())
    assert guided.stats["expanded"] < blind.stats["expanded"] / 2


def test_an_estimate_of_costs(lp):
    result = walk(lp, TRUE + "estimate(9-N,more,t) :- holds(y,N,t).", cheapest=True)
    assert (result.cost, result.proved_by, result.warnings) == (27, "estimated-search", ())


@pytest.mark.parametrize(
    "estimate, fault",
    [
        ("estimate(5,a,t).", "too high: it is 5 at x=9 y=9, which meets the goal"),
        ("estimate(2*(9-N),V,t) :- holds(V,N,t).", "inconsistent: it falls from"),
        ("estimate(50,a,t) :- holds(x,5,t).", "No proof rests on it"),
    ],
)
def test_a_false_estimate_proves_nothing_and_is_shown(estimate, fault, lp):
    puzzle = Rules([lp(WALK + CHECK + estimate)])
    details = {"schedule": only("estimated_search")}
    alone = run_job(Solve(**details), puzzle, variants=["core"])
    assert alone.length >= 18 and not alone.optimal and fault in " ".join(alone.warnings)
    result = solve(puzzle, variants=["core"])
    assert (result.length, result.optimal) == (18, True)


def test_an_estimate_is_not_proved_for_values_that_it_was_not_tried_on(lp):
    """The counter outgrows the circuit's values, and only out there is the estimate too high."""
    rules = (
        "init(n,0). action(up;skip)." + STEP + "becomes(n,N+1,t) :- occurs(up,t), holds(n,N,t-1)."
    )
    rules += (
        CHECK
        + ":- query(t), not holds(n,3,t). estimate(0,a,t). estimate(9,a,t) :- holds(n,1000,t)."
    )
    result = run_job(
        Solve(schedule=only("estimated_search")), Rules([lp(rules)]), variants=["core"]
    )
    assert (result.length, result.optimal) == (3, False)


@pytest.mark.parametrize("head", ["1 { shows(P,t) : pass(P) } 1", "shows(P,t) : pass(P)"])
def test_a_step_rule_that_the_start_breaks_does_not_prove_any_estimate(head, lp):
    """Coming back to the start needs a pass, and there is none."""
    edit = f"#defined pass/1. {head} :- holds(x,0,t), holds(y,0,t)."
    edit += CHECK + "estimate(1,P,t) :- shows(P,t). estimate(50,a,t) :- holds(x,5,t)."
    details = {"schedule": only("estimated_search")}
    result = run_job(Solve(**details), Rules([lp(WALK + edit)]), variants=["core"])
    assert result.found_by == "estimated-search"
    assert result.lower_bound <= 18 and not result.optimal


def test_costs_that_overflow_the_proof_leave_the_estimate_unproved(lp):
    strides = WALK.replace("(-1;1)", "-3..3").replace("N+D,t) :- ", "N+D,t) :- |N+D| < 10, ")
    toll = "cost(900000+X,(A,Y),t) :- occurs(A,t), holds(x,X,t-1), holds(y,Y,t-1)."
    puzzle = Rules([lp(strides + toll + TRUE)])
    details = {"schedule": only("estimated_search")}
    result = run_job(Solve(**details), puzzle, variants=["core"], cheapest=True)
    assert result.status == "unknown"


def test_the_estimate_is_checked_along_a_plan_of_the_loop(lp):
    result = solve(BOTTLES, variants=[lp(CHECK + "estimate(9,a,t) :- holds(jug(1),9,t).")])
    assert (
        result.length == 7 and "too high: it is 9 at 9,2,0, but 3 is enough" in result.warnings[0]
    )


def test_compare_counts_the_states_with_and_without_the_estimate(lp):
    found = pysolve.compare(Rules([lp(WALK + TRUE)]), variants=["core"])
    rows = {run.name: run for run in found.solvers}
    assert found.agree and rows["with-estimate"].length == rows["without-estimate"].length == 18
    assert "expanded" in rows["with-estimate"].work


def test_the_unmet_goals_do_not_pass_for_an_estimate_that_was_set_aside(lp):
    puzzle = Rules([lp(WALK + TRUE + "estimate(t,late,t).")])
    result = solve_or_loop(puzzle, "estimated_search", variants=["core"], max_steps=3)
    assert result.status == "unknown" and "expanded" not in result.stats
