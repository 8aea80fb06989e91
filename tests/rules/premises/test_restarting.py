"""One graph serves for every start only if the rules make no other use of the start."""

import pytest
from support import BOTTLES, CHECK, STEP, problem_of

from pysolve import Rules
from pysolve.rules.premises.restarting import checks_only_the_state, ignores_start


@pytest.mark.parametrize(
    "text, with_new_init, with_old_init",
    [
        ("jug(J) :- init(J,_)." + STEP + ":- jug(9).", True, True),
        ('doubtful_setting(X,"is odd") :- init(_,X), X > 99.', True, True),
        ("doubtful_setting(X,odd) :- init(_,X), X > 99. :- doubtful_setting(_,_).", False, True),
        ("1 { doubtful_setting(E,a) : excuse(E) } :- init(_,99). excuse(1..0).", False, True),
        ("doubtful_setting(E,a) : excuse(E) :- init(_,99). excuse(1..0).", False, True),
        ("doubtful_setting(a,b) :- init(_,99). -doubtful_setting(a,b).", False, True),
        ("full(J) :- init(J,10).", False, True),
        (STEP + ":- occurs(pour(J,_),t), init(jug(J),0).", False, True),
        ("full(J) :- holds(J,10,0).", False, False),
        (STEP + ":- occurs(pour(J,_),t), holds(jug(J),0,0).", False, False),
        ("holds(lamp,on,0).", False, False),
        ("-holds(jug(2),3,0).", False, False),
        ("init(jug(3),0).", False, True),
        ("-init(jug(3),4).", False, True),
        ("full(J) :- given_start(J,10).", False, False),
        ("given_start(jug(3),4).", True, False),
    ],
)
def test_ignores_start(text, with_new_init, with_old_init, lp):
    problem = problem_of(BOTTLES, variants=[lp(text)])
    found = [ignores_start(problem.form(), new) for new in (True, False)]
    assert found == [with_new_init, with_old_init]


def test_a_given_start_only_takes_the_place_of_the_usual_one(lp):
    puzzle = Rules([lp("init(x,0). action(go)." + STEP + "becomes(x,1,t).")], start={"x": 1})
    problem = problem_of(puzzle, variants=["core"])
    assert ignores_start(problem.form(), changes_init=False)


@pytest.mark.parametrize(
    "text, expected",
    [
        (CHECK + "low(t) :- holds(jug(1),0,t). :- low(t).", True),
        (CHECK + ":- query(t), not occurs(pour(1,2),t).", False),
        (CHECK + ":- holds(jug(1),0,t-1).", False),
        (CHECK + "low(t) :- holds(jug(1),0,t). :- query(t), not low(t-1).", False),
        (CHECK + "low(t) :- holds(jug(1),0,t)." + STEP + ":- low(t-1).", False),
        (CHECK + "low(t) :- holds(jug(1),0,t)." + STEP + ":- low(t), occurs(pour(1,2),t).", False),
        (STEP + ":- query(t), occurs(pour(1,2),t).", False),
        ("fresh(0)." + CHECK + ":- query(t), fresh(t).", False),
        ("fresh(0)." + CHECK + ":- query(t), fresh(0), fresh(t).", False),
        (CHECK + "-occurs(pour(1,2),t) :- query(t).", False),
        (CHECK + "low(t) :- holds(jug(1),0,t)." + STEP + "-low(t) :- occurs(pour(1,2),t).", False),
        ("small(2)." + CHECK + ":- small(J), holds(jug(J),3,t).", True),
    ],
)
def test_checks_only_the_state(text, expected, lp):
    problem = problem_of(BOTTLES, variants=[lp(text)])
    assert checks_only_the_state(problem.form()) == expected
