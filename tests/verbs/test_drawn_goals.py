"""What `explore --draw` and `generate` say of a length holds when the puzzle is solved."""

import pytest
from support import BOTTLES, CHECK, STEP, explore, problem_of, solve

from pysolve import Blocks, InputError, Pour, Slide, Tubes, generate
from pysolve.search.searches import Caches
from pysolve.verbs.generate.candidates import solved_anew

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


def test_a_board_that_came_earlier_with_tubes_swapped_is_not_drawn(lp):
    drawn = explore(Tubes.parse("ABA/BAB/./."), 2, 99, variants=[lp(TICK)]).drawn
    levels = ["/".join(map("".join, tubes)) for tubes in drawn]
    assert "AB/BA/B/A" in levels and "AB/BAB//A" not in levels


@pytest.mark.parametrize("option", ["cheapest", "any"])
def test_generate_goes_by_shortest_plans_alone(option):
    with pytest.raises(InputError, match="shortest plans"):
        generate(BOTTLES, **{option: True})


def test_a_drawn_puzzle_is_measured_by_length_even_if_costs_are_asked_for():
    puzzle, rules = Pour((2, 5, 9), (0, 3, 0), (None, None, 6)), ["volume", "tap"]
    problem = problem_of(puzzle, variants=rules, cheapest=True)
    assert solve(puzzle, variants=rules, cheapest=True).length == 5
    assert solved_anew(problem, problem.program, puzzle, Caches(), None).plan.length == 4
