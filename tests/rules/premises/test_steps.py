"""The premises about steps, costs, the choice of an action, and the estimate."""

import pytest
from support import BOTTLES, CHECK, STEP, problem_of

from pysolve import Rules
from pysolve.rules.premises import steps


def program(path):
    return problem_of(BOTTLES, variants=[path]).program


@pytest.mark.parametrize(
    "text, is_final",
    [
        (STEP + ":- occurs(A,t), occurs(A,t-2).", True),
        ("#external switch.", False),
        (CHECK + "query(t) :- holds(jug(1),9,t).", False),
        (STEP + "#edge (A,B) : occurs(pour(A,B),t).", False),
        ("#theory notes { word {}; &note/0 : word, any }. &note { a }.", False),
    ],
)
def test_steps_are_final(text, is_final, lp):
    assert steps.steps_are_final(program(lp(text))) == is_final


@pytest.mark.parametrize(
    "text, names",
    [
        ("#external p. #external q. q :- p.", []),
        (STEP + "#external p(t). #external q(t). [true] #external r(t). [free]", []),
        (STEP + "#external query(t+1).", ["query"]),
        ("#external query(1..3).", ["query"]),
        ("#external p(1..3)." + STEP + "p(t). q(t).", ["p"]),
        ("#external p." + STEP + "#external p. [true]", ["p"]),
        ("value(1,true)." + STEP + "#external p : value(t,V). [V]", ["p"]),
    ],
)
def test_only_externals_that_may_change_are_open(text, names, lp):
    assert [name for name, _ in steps.open_externals(program(lp(text)))] == names


@pytest.mark.parametrize(
    "text, is_final",
    [("cost(1,a,5)." + STEP + "cost(2,b,t). p(1,2,3).", True), (STEP + "cost(0,a,t-1).", False)],
)
def test_costs_are_final(text, is_final, lp):
    assert steps.costs_are_final(program(lp(text))) == is_final


@pytest.mark.parametrize(
    "choice, at_most_one",
    [
        (STEP + "1 { occurs(1..2,t) } 1.", True),
        (STEP + "{ occurs(1..2,t) } = 1.", True),
        (STEP + "1 >= { occurs(1..2,t) }.", True),
        (STEP + "1 { occurs(1..2,t) }.", False),
        (STEP + "{ occurs(1..2,t) } >= 1.", False),
        (STEP + "{ occurs(1..2,t) } 2.", False),
        (STEP + "{ occurs(A,t) } 1 :- A = 1..2.", False),
        (STEP + "{ occurs(1,t) } 1. { occurs(2,t) } 1.", False),
        (STEP + "#count { a : occurs(1..2,t) } 1.", False),
        (STEP + "{ occurs(1..2,t) } 1. occurs(3,t).", False),
        (CHECK + "{ occurs(1..2,t) } 1.", False),
    ],
)
def test_one_action_at_most(choice, at_most_one, lp):
    assert steps.allows_one_action_at_most(problem_of(Rules([lp(choice)])).program) == at_most_one


@pytest.mark.parametrize(
    "text, count",
    [
        ("estimate(1,J,t) :- far(J,t). far(J,t) :- holds(J,0,t), capacity(_,_). other(t).", 2),
        ("estimate(1,J,t) :- holds(J,0,t-1).", None),
        ("estimate(1,a,t) :- moved(t). moved(t) :- occurs(_,t).", None),
        ("estimate(1,a,t) :- not query(t).", None),
        ("estimate(9,t,2) :- holds(jug(1),0,t).", None),
        ("#program base. estimate(9,a,2).", None),
        ("estimate(1,a,t) :- p(t), not -p(t). p(t). -p(t) :- holds(jug(1),0,t).", None),
    ],
)
def test_an_estimate_can_be_proved_only_if_it_depends_on_the_state_alone(text, count, lp):
    problem = problem_of(BOTTLES, variants=[lp(CHECK + text)])
    rules = steps.rules_of_estimate(problem.form())
    assert (rules and len({rule.text for rule in rules})) == count
