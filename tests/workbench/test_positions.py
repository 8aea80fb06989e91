"""The moves on offer in play are those that `check` accepts."""

import random

import pytest
from support import BOTTLES, CHECK, STEP, run_job

from pysolve import Blocks, InputError, Pour, Rules, Slide, Tubes
from pysolve.verbs.jobs import Check, Play, Solve

GAMES = [
    (BOTTLES, ["tap"], ""),
    (BOTTLES, [], STEP + ":- occurs(A,t), occurs(A,t-2)."),
    (BOTTLES, [], CHECK + ":- not query(t), holds(jug(1),9,t)."),
    (Slide.parse("1 2 0/4 5 3"), ["line"], "#external lucky." + STEP + ":- lucky, occurs(_,t)."),
    (Blocks.parse("AAB/C.B/C..", "C:1,1"), ["any-path"], ""),
    (Tubes.parse("AB/BA/."), [], ""),
    (Rules("river"), [], ""),
]


@pytest.mark.parametrize("puzzle, variants, edit", GAMES)
def test_a_random_game_agrees_with_check(puzzle, variants, edit, lp):
    options, dice, moves = (
        {"variants": [*variants, lp(edit)], "is_fresh": False},
        random.Random(1),
        [],
    )

    def status(plan):
        details = {"plan": " ".join(plan), "advise": False}
        return run_job(Check(**details), puzzle, **options).status

    for _ in range(5):
        position = run_job(Play(moves=moves), puzzle, **options)
        assert position.walk.moves == tuple(moves) and position.refusal is None
        assert not moves or position.is_finished == (status(moves) == "valid")
        for choice in dice.sample(position.choices, min(len(position.choices), 4)):
            assert choice.is_legal == (status([*moves, choice.action]) != "illegal")
        legal = [choice.action for choice in position.choices if choice.is_legal]
        if not legal:
            break
        moves = [*moves, dice.choice(legal)]


def test_play_stops_before_the_first_illegal_move():
    position = run_job(Play(moves=["pour(1,3)", "pour(2,3)", "pour(3,1)"]), BOTTLES)
    assert position.walk.moves == ("pour(1,3)",)
    assert position.refusal.rule == ":- occurs(pour(_,To),t), room_in(To,0,t)."


def test_a_finished_game_shows_the_outcome_that_reaches_the_goal(lp):
    spill = STEP + "instead(jug(J),N-1,t) :- query(t), occurs(pour(_,J),t), becomes(jug(J),N,t)."
    puzzle = Pour((10, 5, 6), (10, 1, 0), (None, 4, None))
    position = run_job(Play(moves=["pour(1,2)"]), puzzle, variants=[lp(spill)])
    assert position.is_finished and position.walk.states[-1] == (6, 4, 0)


def test_the_cheapest_way_on_counts_what_it_adds_to_the_moves_made(lp):
    hasty = STEP + "cost(10,hasty,t-1) :- occurs(fill(J),t-1), occurs(pour(J,_),t). :- t > 5."
    options = {"variants": ["tap", lp(hasty)], "cheapest": True}
    puzzle = Pour((2, 3), (0, 0), (None, 2))
    result = run_job(Solve(after=["fill(1)"]), puzzle, **options)
    assert result.optimal and result.moves == ("fill(2)", "empty(2)", "pour(1,2)")


def test_the_loop_of_clingo_gives_no_advice_that_ignores_the_moves_made(lp):
    options = {"variants": [lp("#const imax=30.")]}
    with pytest.raises(InputError, match="only from the start"):
        run_job(Solve(after=["row(goat)"]), Rules("river"), **options)
