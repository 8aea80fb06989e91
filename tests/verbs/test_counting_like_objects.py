"""States and plans are counted up to swaps only where all like states are merged."""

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


def test_a_map_of_tubes_merges_tubes_even_if_other_objects_are_more(lp):
    level, lamps = Tubes.parse("AB/BA/./."), lp("init(lamp(1..5),off).")
    assert explore(level, variants=[lamps]).state_count == explore(level).state_count == 7


def test_a_proof_gives_no_count_where_objects_are_too_wide_to_be_sorted(lp):
    clocks = """#include "core.lp".
    clock(a;b). init(face(C,1..16),0) :- clock(C). action(turn(C)) :- clock(C).
    #program step(t).
    becomes(face(C,F),(X+1)\\16,t) :- occurs(turn(C),t), holds(face(C,F),X,t-1), F > 0.
    #program check(t).
    :- query(t), not holds(face(_,1),99,t)."""
    result = solve(Rules(lp(clocks)), by="compiled_search")
    assert result.status == "unsolvable" and "256 states" not in result.reason
