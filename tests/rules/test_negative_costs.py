"""Nothing is called cheapest until it is known that no step can cost less than 0."""

import random
from itertools import product
from pathlib import Path

import pytest
from support import BOTTLES, ENGINES, STEP, check, problem_of, solve

from pysolve import InputError, Pour, Rules, Slide
from pysolve.rules.asp.arithmetic import Interval, apply
from pysolve.rules.asp.solver import evaluate
from pysolve.rules.asp.tree import terms_in
from pysolve.rules.bounds.signs import is_never_negative, may_derive_negative
from pysolve.rules.vocabulary import COST
from pysolve.search import costs

REFUND = Path(__file__).parent / "faults/refund.lp"
NEAR = Pour((10, 5, 6), (10, 1, 0), (4, 1, 6))
LARGE = Pour((100_003, 70_001, 29_989, 1), (100_003, 0, 0, 0), (50_000, None, None, None))
COUNTER = '#include "core.lp". init(n,0). action(go). goal(n,1).\n' + STEP
COUNTER += "becomes(n,N+1,t) :- holds(n,N,t-1).\n"


def suspects(puzzle, **options):
    problem = problem_of(puzzle, **options)
    rules = [rule for rule in problem.program.active if rule.derives(COST)]
    assert rules
    return [r for r in rules if may_derive_negative(problem.program, problem.base, r, COST)]


@pytest.mark.parametrize("engine", ENGINES)
def test_refund(engine):
    with pytest.raises(InputError, match=r"refund.lp:4: pour\(3,2\) costs -100"):
        solve(NEAR, variants=[REFUND], cheapest=True, engine=engine)


def test_check_calls_no_plan_cheapest_either():
    with pytest.raises(InputError, match=r"refund.lp:4: "):
        check(NEAR, "pour(1,3)", variants=[REFUND], cheapest=True)
    assert solve(NEAR, variants=[REFUND]).length == 1


@pytest.mark.parametrize(
    "puzzle, variants",
    [
        (LARGE, ["volume"]),
        (LARGE, ["volume", "tap", "leak"]),
        (
            Slide(((1, 2, 3, 4), (5, 6, 7, 8), (9, 10, 11, 12), (13, 14, 0, 15))),
            ["weighted", "line"],
        ),
        (Rules(["bridge"]), []),
    ],
)
def test_bounds_clear_the_shipped_costs(puzzle, variants):
    assert not suspects(puzzle, variants=variants)


@pytest.mark.parametrize(
    "rule, is_clear",
    [
        ("cost(|A-B|,a,t) :- occurs(pour(A,B),t).", True),
        ("cost(X-Y,a,t) :- holds(jug(1),X,t), holds(jug(2),Y,t), X > Y.", True),
        ("cost(X-Y,a,t) :- holds(jug(1),X,t), holds(jug(2),Y,t), not X < Y.", True),
        ("cost(X-Y,a,t) :- holds(jug(1),X,t), holds(jug(2),Y,t), X < Y.", False),
        ("cost((X-Y)*(X-Y),a,t) :- holds(jug(1),X,t), holds(jug(2),Y,t).", True),
        ("cost((-1..1)*(-1..1),a,t).", False),
        ("cost(C-X,J,t) :- holds(jug(J),X,t), capacity(J,C).", True),
        ("cost(C-X-1,J,t) :- holds(jug(J),X,t), capacity(J,C).", False),
        ("cost(2*A/3+1,a,t) :- flows(_,_,A,t).", True),
        ("cost(S,a,t) :- S = #sum { A,J : flows(J,_,A,t) }.", True),
        ("cost(S,a,t) :- S = #sum { -A,J : flows(J,_,A,t) }.", False),
        ("cost(S,a,t) :- S = #max { A : flows(_,_,A,t) }.", True),
        ("cost(S,a,t) :- S = #min { A-1 : flows(_,_,A,t) }.", False),
        ("cost(X,a,t) :- X = @price(t), X >= 0.", True),
        ("cost(X,a,t) :- X = @price(t).", False),
        ("cost(t,a,t).", True),
        ("cost(-70000*70000,a,t).", False),
        ("cost(50-t,a,t).", False),
        ("cost((1;-1),a,t).", False),
        ("#const fee = -1. cost(fee,a,t).", False),
        ("#const left = 9-t. cost(left,a,t).", False),
        ("{ cost(X,a,t) : X = -1..1 }.", False),
        ("#external cost(-1,a,t). [true]", False),
        ("#external tip(-1,t). [true] cost(X,a,t) :- tip(X,t).", False),
        ("cost(-1,a,t) :- query(t).", False),
        ("cost(X,a,t) :- capacity(X+2,_).", False),
        ("debt(5,t). debt(N-1,t) :- debt(N,t-1). cost(N,a,t) :- debt(N,t).", False),
        ("debt(5,t). debt(N-1,t) :- debt(N,t-1), N > 0. cost(N,a,t) :- debt(N,t).", True),
        ("#program base. cost(-1,a,40).", False),
    ],
)
def test_what_the_bounds_clear(rule, is_clear, lp):
    assert (not suspects(LARGE, variants=[lp(STEP + rule)])) == is_clear


def test_a_search_clears_what_the_bounds_cannot(lp):
    total = "cost(11-X-Y,a,t) :- holds(jug(1),X,t), holds(jug(2),Y,t)."
    path = lp(STEP + total)
    assert suspects(NEAR, variants=[path])
    assert solve(NEAR, variants=[path], cheapest=True).cost == 6


@pytest.mark.parametrize(
    "rule, cause",
    [("cost(50-t,a,t).", "depend on the time"), ("cost(900-N,a,t) :- holds(n,N,t).", "too many")],
)
def test_a_doubt_that_remains_is_an_error_with_a_remedy(rule, cause, lp, monkeypatch):
    monkeypatch.setattr(costs, "_MOST_WORK", 10_000)
    with pytest.raises(InputError, match=f"edit.lp:4: .*{cause}.*Amount >= 0"):
        solve(Rules([lp(COUNTER + rule)]), cheapest=True)


def test_the_remedy_works(lp):
    path = lp(COUNTER + "cost(Amount,a,t) :- holds(n,N,t), Amount = 9-N, Amount >= 0.")
    assert solve(Rules([path]), cheapest=True).cost == 8


@pytest.mark.parametrize(
    "condition, expected",
    [("flows(_,_,W,T)", True), ("occurs(W,T)", True), ("flows(_,_,A,T), W = A-1", False)],
)
def test_whether_a_weight_is_never_negative(condition, expected, lp):
    problem = problem_of(BOTTLES, variants=[lp(STEP + f":- #sum {{ W,T : {condition} }} > 9.")])
    rule = problem.program.statements[-1]
    weight = next(term for term in terms_in(*rule.trees) if term.text == "W")
    assert is_never_negative(problem.program, problem.base, rule, weight) == expected


def test_intervals_hold_whatever_clingo_works_out():
    dice = random.Random(3)
    for operator in ["+", "-", "*", "/", "\\", "**", "&", "?", "^"] * 25:
        sides = [Interval(low := dice.randint(-5, 4), low + dice.randint(0, 3)) for _ in range(2)]
        bounds = apply(operator, *sides)
        for a, b in product(*(range(low, high + 1) for low, high in sides)):
            if (value := evaluate(f"({a}){operator}({b})")) is not None:
                assert bounds.low <= int(value) <= bounds.high, (a, operator, b)
