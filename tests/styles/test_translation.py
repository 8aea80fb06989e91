"""Each rule of a fixed-horizon program keeps its meaning in the steps, or is declined."""

import clingo
import pytest
from styles.walks import ANY_TIME, FROM_ZERO, GOAL, WALK, rules
from support import assert_answer, only, run_job, solve

from pysolve import InputError
from pysolve.verbs.jobs import Explore, Solve

MID_PLAY = "reads the horizon in the middle of play"
LOOSE = FROM_ZERO.replace(", T < n", "")
UNLESS_LAST = FROM_ZERO.replace("time(T+1)", "T != n")
BY_NEXT = """\
#const n=9. time(0..n). next(T,U) :- time(T), time(U), U = T+1. at(1,0).
{ go(T) : next(T,_) }.
at(P+1,U) :- at(P,T), go(T), next(T,U), P < 6.
at(P,U) :- at(P,T), not go(T), next(T,U).
"""
RESTS = FROM_ZERO + GOAL + "-go(T) :- time(T), not go(T).\n"

TRANSLATED = {
    "unless it is the last time": UNLESS_LAST + GOAL,
    "next/2": BY_NEXT + GOAL,
    "a move at the last time": LOOSE + GOAL + ":- not go(n).",
    "no effect after the last time": LOOSE + GOAL + ":- at(_,n+1).",
    "a constraint that skips the last time": FROM_ZERO + GOAL + ":- at(4,T), T < n.",
    "a rule from the third step on": WALK + GOAL + "tired(T) :- time(T), T > 2. :- tired(1).",
    "a constraint from the third step on": WALK + GOAL + ":- go(T), go(T-1), T > 2.",
    "every other time": WALK
    + GOAL
    + "odd(1) :- time(1). odd(T+2) :- odd(T), time(T+2). :- go(T), odd(T).",
    "a range with a large number": WALK + GOAL + "early(T) :- time(T), T < 5. :- go(T), early(T).",
    "one bound over all times": WALK
    + GOAL
    + "{ rest(T) : time(T) } 1. :- go(T), go(T-1), not rest(T).",
    "a goal that is only used at the end": WALK + "want(4,n). :- want(P,n), not at(P,n).",
    "a table of times": WALK + GOAL + "shut(2;3). :- go(T), shut(T).",
    "a later fact": WALK + GOAL + "go(2).",
    "the names of the driver": WALK + "query(4). holds(a,b,0). :- query(P), not at(P,n).",
    "a closed world of moves": RESTS,
    "which the goal reads": RESTS + ":- not -go(n).",
    "which is shown": RESTS + "#show -go/1.",
    "which a constraint reads": RESTS + ":- -go(T), at(4,T), not at(4,T-1).",
    "which is forbidden by a loop": RESTS + "bad(T) :- -go(T), at(4,T), not at(4,T-1), not bad(T).",
    "which is contradicted": RESTS + "p(T) :- -go(T). -p(T) :- -go(T), at(4,T), not at(4,T-1).",
    "after which one must choose": RESTS
    + "1 { say(T) : at(4,T-1); say(T) : not at(4,T) } :- -go(T).",
}

DECLINED = {
    "a countdown": (WALK + GOAL + ":- go(T), n-T < 2.", MID_PLAY),
    "an early end": (WALK + GOAL + ":- time(T), T < n-1, go(T).", MID_PLAY),
    "a time that may pass the horizon": (LOOSE + GOAL + ":- at(4,T), T != n.", MID_PLAY),
    "a range that ends before the rule": (
        WALK + GOAL + ":- go(T), not at(1,S) : S = 0..n-3, S < T.",
        MID_PLAY,
    ),
    "a time that the horizon may lie before": (
        WALK + ":- not at(2,n). a(T) :- go(T). a(T) :- T = 1..3, T != n. :- not a(3).",
        MID_PLAY,
    ),
    "a plan before a rule of the start": (
        FROM_ZERO + "a(T) :- at(1,T), T < n. a(T) :- at(2,T). :- a(n). :- not at(1,n).",
        "horizon 0",
    ),
    "a range that is not empty at 0": (
        WALK.replace("time(1..n).", "time(1). time(T+1) :- time(T), T < n.") + ":- not at(2,_).",
        "horizon 0",
    ),
    "a range in the goal": (WALK + ":- at(P,n), P != 4, not time(P).", MID_PLAY),
    "the future": (WALK + GOAL + "soon(T) :- time(T), go(S), S > T. :- soon(2).", "still to come"),
    "a later number": (WALK + GOAL + ":- go(T), not go(3).", "still to come"),
    "a cycle through time": (
        WALK + GOAL + "at(P,T) :- at(P,T+1), not go(T+1), time(T).",
        "reads a later time than it derives",
    ),
    "all of play": (WALK + ANY_TIME + "ok(T) :- time(T), won. :- not ok(1).", "all of play"),
    "a later step, without a time": (WALK + GOAL + "slow :- at(1,2). :- not slow.", "later step"),
    "several times at once": (WALK + GOAL + "1 { a(T); a(T-1); a(0) } :- go(T).", "several times"),
    "a computed time": (
        WALK + GOAL + "a(2*T) :- go(T). a(T) :- go(T). :- a(4).",
        "not that of one",
    ),
    "no bound": (WALK + GOAL + "shut(2). a(T) :- shut(T). a(T) :- go(T). :- a(1).", "not bounded"),
    "an external": (WALK + GOAL + "#external x. [true] :- x, go(1).", "#external"),
    "a constant t": (WALK + GOAL + "#const t=1. :- go(t).", "sets t"),
    "a plan before a fact": (
        WALK + ":- not at(1,n). a(3). a(T) :- go(T). :- not a(3).",
        "horizon 0",
    ),
    "a plan before a rule": (WALK + ":- not at(1,n). :- at(1,T), n > 1.", "horizon 0"),
}


def least_horizon(text):
    for horizon in range(12):
        control = clingo.Control(["--warn=none", f"--const=n={horizon}"])
        control.add(text)
        control.ground([("base", [])])
        if control.solve().satisfiable:
            return horizon
    return None


@pytest.mark.parametrize("text", TRANSLATED.values(), ids=TRANSLATED)
def test_the_steps_mean_what_the_rules_do(text, lp):
    result = run_job(Solve(schedule=only("state_search")), rules(lp, text), max_steps=11)
    assert_answer(result, least_horizon(text))
    assert "state-search" in (result.found_by, result.proved_by) and not result.warnings


@pytest.mark.parametrize("text, reason", DECLINED.values(), ids=DECLINED)
def test_the_loop_answers_where_a_rule_is_declined(text, reason, lp):
    result = solve(rules(lp, text), max_steps=11, horizon="n")
    assert result.length == least_horizon(text)
    assert reason in result.method
    with pytest.raises(InputError, match=reason):
        run_job(Explore(), rules(lp, text), is_fresh=False, horizon="n")


def test_a_closed_world_of_moves_adds_no_step_and_no_state(lp):
    found = run_job(Explore(), rules(lp, RESTS))
    assert (found.state_count, found.goal_depth) == (7, 3)
