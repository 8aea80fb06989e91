"""What `explore --draw` and `generate` say of a length holds when the puzzle is solved."""

import pytest
from support import BOTTLES, CHECK, STEP, explore, problem_of, solve

from pysolve import Blocks, InputError, Pour, Rules, Slide, generate
from pysolve.generating.shelf import solved_anew
from pysolve.search.searches import Caches

TICK = "init(side,0)." + STEP + "becomes(side,1-S,t) :- holds(side,S,t-1)."
STAY_HOME = STEP + ":- occurs(slide(From,_),t), holds(From,Tile,t-1), goal(From,Tile)."
END_IN_JUG_1 = CHECK + ":- query(t), not occurs(pour(_,1),t)."


@pytest.mark.parametrize(
    "puzzle, edit, depth",
    [
        (BOTTLES, "", 4),
        (Pour(["1.5", "1", "0.5"]), "", 2),
        (BOTTLES, END_IN_JUG_1, 3),
        (Slide.parse("0 5 4/3 2 1"), STAY_HOME, 6),
        (Blocks.parse("AB./.#."), TICK, 3),
    ],
)
def test_a_drawn_goal_needs_just_that_many_moves(puzzle, edit, depth, lp):
    rules = [lp(edit)]
    drawn = explore(puzzle, depth, 9, variants=rules).drawn
    assert {solve(puzzle.aimed_at(goal), variants=rules).length for goal in drawn} == {depth}


def test_a_board_that_came_earlier_under_other_names_is_not_drawn(lp):
    """The memory is no variable, so the states of a puzzle written only in rules do not show it."""
    rules = lp(
        """#include "core.lp".
        piece(a;b). place(1..3). init(a,1). init(b,2).
        action(put(P,X)) :- piece(P), place(X).
        #program step(t).
        :- occurs(put(_,X),t), holds(_,X,t-1).
        becomes(P,X,t) :- occurs(put(P,X),t).
        odd(t) :- not odd(t-1).
        #program check(t).
        :- query(t), holds(_,1,t)."""
    )
    seen = [explore(Rules(rules), depth, 9).drawn for depth in (1, 2, 3)]
    assert list(map(len, seen)) == [2, 2, 1]
    assert seen[2] == ((("a", "2"), ("b", "1")),)


@pytest.mark.parametrize("option", ["cheapest", "any"])
def test_generate_goes_by_shortest_plans_alone(option):
    with pytest.raises(InputError, match="shortest plans"):
        generate(BOTTLES, **{option: True})


def test_a_drawn_puzzle_is_measured_by_length_even_if_costs_are_asked_for():
    puzzle, rules = Pour((2, 5, 9), (0, 3, 0), (None, None, 6)), ["volume", "tap"]
    problem = problem_of(puzzle, variants=rules, cheapest=True)
    assert solve(puzzle, variants=rules, cheapest=True).length == 5
    assert solved_anew(problem, problem.program, puzzle, Caches(), None).plan.length == 4
