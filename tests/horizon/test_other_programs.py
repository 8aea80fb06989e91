"""Correct programs in other styles: the plan is in the order of time, and nothing is warned of."""

import pytest
from support import ROOT, solve

from pysolve import Rules

INPUTS = ROOT / "tests/puzzles/reading/inputs"
DESCENT = """\
size(7). at(0,4).
#program step(t).
go(t,P-1) :- at(t-1,P).
at(t,P) :- go(t,P).
#program check(t).
:- query(t), not at(t,1).
"""
AHEAD = """\
at(1,4). seen(T,P) :- at(T,P).
#program step(k).
go(k,P-1) :- at(k,P).
at(k+1,P) :- go(k,P).
seen(k+1,P) :- at(k+1,P).
first(P) :- go(k,P), k = 1.
#program check(k).
:- query(k), not at(k+1,1).
#show go/2.
"""
CHOSEN_IN_BASE = """\
1 { do(T,1..3) } 1 :- T = 1..3.
:- do(T,P), P != 4-T.
#show. #show go(T,P) : do(T,P).
#program step(t). done(t) :- do(t,_).
#program check(t). :- query(t), not done(3).
"""


def test_the_time_may_come_first():
    result = solve(Rules(INPUTS / "time-first.lp"))
    assert (result.moves, result.warnings) == (("go(1,3)", "go(2,2)", "go(3,1)"), ())


def test_a_head_may_be_timed_by_an_equation():
    result = solve(Rules(INPUTS / "time-by-equation.lp"))
    assert (result.length, result.warnings) == (3, ())
    assert [move[-2] for move in result.moves] == ["1", "2", "3"]


@pytest.mark.parametrize(
    "text, form",
    [
        (AHEAD, "go({time},{place})"),
        (CHOSEN_IN_BASE, "go({time},{place})"),
        (DESCENT + "#show. #show (P,on(t),P) : go(t,P).", "({place},on({time}),{place})"),
        (DESCENT + "#show. #show to(P,S,P) : go(S,P), S = t.", "to({place},{time},{place})"),
        (DESCENT + "to(P,S,P) :- go(S,P), S = t. #show to/3.", "to({place},{time},{place})"),
    ],
)
def test_the_plan_is_in_order(text, form, lp):
    result = solve(Rules(lp(text)))
    moves = tuple(form.format(time=time, place=4 - time) for time in (1, 2, 3))
    assert (result.moves, result.warnings) == (moves, ())


def test_facts_without_a_time_are_printed_apart(lp):
    result = solve(Rules(lp(DESCENT + "#show go/2. #show size/1.")))
    assert "\n\ngo(1,3)\ngo(2,2)\ngo(3,1)\n\nAlso shown:\nsize(7)\n" in str(result)
    assert "size(7)" in result.moves
