"""How the states and goals of a puzzle written only in rules are shown."""

import pytest
from support import CHECK, STEP, check, command, solve

from pysolve import Rules

WALKER = f"""#include "core.lp".
init(robot,cell(1,1)). goal(robot,cell(1,3)). action(go).
{STEP}becomes(robot,cell(R,C+1),t) :- holds(robot,cell(R,C),t-1).
#program base.
"""
LAMPS = f"""#include "core.lp".
init(cell(1..2,1..2),lit). goal(cell(1,1),off). action(tap(cell(1..2,1..2))).
{STEP}becomes(Cell,off,t) :- occurs(tap(Cell),t).
#program base.
"""
COUNTERS = f"""#include "core.lp".
init(at(1;2;10),0). goal(at(10),1). action(add(1;2;10)).
{STEP}becomes(at(N),1,t) :- occurs(add(N),t).
"""


def start_of(result):
    return result.puzzle.state_text(result.states[0])


def test_cells_as_variables_make_a_board(lp):
    result = solve(Rules(lp(LAMPS)))
    assert [result.puzzle.state_text(state) for state in result.states] == ["l l\nl l", ". l\nl l"]
    assert result.puzzle.goal_text() == ". ?\n? ?" and "(l = lit)" in result.puzzle.title()
    assert result.to_dict()["states"][1]["cell(1,1)"] == "off"


def test_cells_as_values_make_a_board_with_the_other_variables_under_it(lp):
    result = solve(Rules(lp(WALKER + "init(fuel,3). wall(cell(2,2)).")))
    assert start_of(result) == "r . .\n. # .\nfuel=3"
    assert result.puzzle.goal_line() == "robot at (1,3)"


def test_two_things_never_look_alike_or_hide_each_other(lp):
    more = "init(rabbit,cell(1,2)). init(box(1..2),cell(1,3))."
    assert start_of(solve(Rules(lp(WALKER + more)))).split() == ["robot", "rabbit", "b1+b2"]


def test_other_states_sort_by_number_and_show_what_changed(lp):
    text = str(solve(Rules(lp(COUNTERS))))
    assert "Start : at(1)=0 at(2)=0 at(10)=0\nGoal  : at(10)=1\n" in text
    assert "->  at(10)=1  [add(10)]" in text


def test_a_goal_that_is_a_rule_is_shown_by_its_caption(lp):
    rule = f"{CHECK}% The first is set too.\n:- query(t), holds(at(1),0,t)."
    assert solve(Rules(lp(COUNTERS + rule))).puzzle.goal_text() == "at(10)=1\nThe first is set too."


def test_atoms_choose_the_look(lp):
    look = 'look_text(robot,"@"; pad,"_"; robot,pad,"&"). look_ground(cell(1,2..3),pad).'
    look += 'look_colour(robot,"#123456"). look_shape(robot,triangle).'
    result = solve(Rules(lp(WALKER + look)))
    assert [result.puzzle.state_text(state) for state in result.states] == ["@__", " &_", " _&"]
    shapes = result.puzzle.scene(result.states[0]).shapes
    assert [len(shape.outline) for shape in shapes if shape.colour == "#123456"] == [3]
    assert not result.warnings


def test_things_that_share_a_shape_keep_their_labels(lp):
    result = solve(Rules(lp(WALKER + "init(cat,cell(1,2)). look_shape((robot;cat),star).")))
    assert [label.text for label in result.puzzle.scene(result.states[0]).labels] == ["r", "c"]


def test_piles_have_the_widest_at_the_bottom():
    assert start_of(solve(Rules("hanoi"))) == "peg(1): 3 2 1 | peg(2): | peg(3):"


@pytest.mark.parametrize(
    "atom",
    [
        "look_colour(robot,f(3))",
        "look_shape(robot,7)",
        "look_width(robot,-2)",
        "look_ground(here,there)",
        "look_pile(a,b)",
        'look_text(robot,"")',
    ],
)
def test_an_atom_that_is_no_look_is_left_out(atom, lp):
    result = solve(Rules(lp(f"{WALKER}{atom}.")))
    assert start_of(result) == "r . ." and result.length == 2
    assert [warning.split(" does not")[0] for warning in result.warnings] == [atom]


@pytest.mark.parametrize(
    "atoms",
    [
        'bad_grid(1,"x"). grid(1,2). wall(5). floor(a). look_pile(a,1).',
        "init(far,cell(1000000,-1000000)).",
        "init(cell(0,-1),cell(2,2)). init((a,b),()).",
    ],
)
def test_odd_atoms_and_cells_are_still_solved_and_drawn(atoms, lp):
    result = solve(Rules(lp(WALKER + atoms)))
    assert "Solved in 2 moves" in str(result) and "Move 2" in result._repr_svg_()


def test_a_plan_with_boards_reads_back():
    assert check(Rules("sokoban"), str(solve(Rules("sokoban")))).status == "valid"


@pytest.mark.parametrize("line", ["-c size=7 --time-limit 1", "compare -c size=2"])
def test_a_stopped_search_and_a_comparison_show_the_look(line):
    assert "Start : **" in command(line, "rules", "lights-out").stdout
