"""Where a state ties two like objects together, nothing is counted up to swaps."""

import pytest
from support import STEP, explore, solve

from pysolve import Rules, Tubes

STACKS = """#include "core.lp".
block(a;b;c;d). init(B,table) :- block(B). action(pick(B);put(B);put(table)) :- block(B).
#program step(t).
:- occurs(pick(_),t), holds(_,hand,t-1).
:- occurs(pick(B),t), holds(_,B,t-1).
:- occurs(put(_),t), not holds(_,hand,t-1).
:- occurs(put(B),t), block(B), holds(_,B,t-1).
:- occurs(put(B),t), holds(B,hand,t-1).
becomes(B,hand,t) :- occurs(pick(B),t).
becomes(B,P,t) :- occurs(put(P),t), holds(B,hand,t-1).
#program check(t).
:- query(t), holds(_,hand,t).
:- query(t), #count { B : holds(B,table,t) } != STACKS.
"""
NOT_STRAIGHT_BACK = (
    STEP + "bulk(F,T,t) :- occurs(pour(F,T),t), flows(2,t). :- bulk(F,T,t-1), occurs(pour(T,F),t)."
)


def test_the_map_of_stacked_blocks(lp):
    found = explore(Rules(lp(STACKS.replace("STACKS", "1"))))
    assert (found.state_count, found.move_count, len(found.depths)) == (125, 272, 7)


def test_the_map_of_tubes_that_remember_a_pour(lp):
    found = explore(Tubes.parse("ABAB/BABA/./."), variants=[lp(NOT_STRAIGHT_BACK)])
    assert (found.state_count, len(found.depths)) == (803, 11)


@pytest.mark.parametrize("option", ["all", "count"])
def test_every_order_of_the_tower_is_a_plan(option, lp):
    puzzle = Rules(lp(STACKS.replace("STACKS", "1")))
    assert solve(puzzle, by="state_search", **{option: True}).plan_count == 24


def test_a_proof_gives_no_count_of_partly_merged_states(lp):
    result = solve(Rules(lp(STACKS.replace("STACKS", "0"))), by="state_search")
    assert result.status == "unsolvable" and "up to swaps" not in result.reason
