"""How the states and goals of a puzzle written only in rules are shown."""

import re
from itertools import accumulate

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
        "look_cell(here)",
        "look_wall(cell(1,1),sideways)",
        "look_wall(cell(1,1),cell(2,2))",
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


def test_a_level_is_no_scenery_where_the_rules_lay_it_out_anew():
    result = solve(Rules("pancakes", "31524"))
    labels = result.puzzle.scene(result.states[0]).labels
    assert start_of(result) == "3/1/5/2/4" and [label.text for label in labels] == list("31524")


@pytest.mark.parametrize("side", ["cell(1,2),down", "cell(1,2),south", "cell(1,2),cell(2,2)"])
def test_a_thin_wall_stands_between_two_cells(side, lp):
    look = f"floor(cell(1..2,1..3)). look_wall({side}). look_wall(cell(2,1),right)."
    result = solve(Rules(lp(WALKER + look)))
    assert start_of(result) == " r . .\n   -\n .|. ."
    shapes = result.puzzle.scene(result.states[0]).shapes
    corners = [shape.outline[::2] for shape in shapes if shape.paint == "wall"]
    middles = [((x0 + x1) / 2 - 0.08, (y0 + y1) / 2 - 0.08) for (x0, y0), (x1, y1) in corners]
    assert middles == [pytest.approx((1.5, 1)), pytest.approx((1, 1.5))]


def test_rows_and_columns_without_a_chosen_cell_are_left_out(lp):
    rules = WALKER.replace("C+1", "C+2") + "look_cell(cell((1;3),(1;3))). seen(C) :- grid(C,_)."
    result = solve(Rules(lp(rules), ["r#.", "###", "x#."]))
    assert start_of(result) == "r .\nx ."
    assert [label.text for label in result.puzzle.coordinates(result.states[0])] == list("1313")


@pytest.mark.parametrize(
    "rule, boards",
    [
        (
            CHECK + "look_at(cell(R,C+1..3),ray,t) :- holds(robot,cell(R,C),t).",
            ["r--", ".r-", "..r"],
        ),
        (STEP + "look_at(Cell,ray,t) :- holds(robot,Cell,t-1).", ["r..", "-r.", ".-r"]),
    ],
)
def test_derived_atoms_are_shown_but_are_no_state(rule, boards, lp):
    plain = solve(Rules(lp(WALKER)))
    result = solve(Rules(lp(f'{WALKER}look_text(ray,"-"). look_colour(ray,"#123456").{rule}')))
    assert [result.puzzle.state_text(state) for state in result.states] == boards
    shapes = result.puzzle.scene(result.states[1]).shapes
    assert sum(shape.colour == "#123456" for shape in shapes) == 1
    assert result.to_dict()["states"] == plain.to_dict()["states"] and not result.warnings
    assert boards[1] in command("rules", result.puzzle.files[0]).stdout


@pytest.mark.parametrize("cheapest", [True, False])
def test_a_plan_shows_its_costs_and_still_reads_back(cheapest):
    text = str(solve(Rules("bridge"), cheapest=cheapest))
    costs, totals = zip(*re.findall(r"cost (\d+), total (\d+)", text), strict=True)
    assert list(accumulate(map(int, costs))) == list(map(int, totals)) and len(costs) == 5
    assert "elder: 10 min" in text and (totals[-1] == "17" or not cheapest)
    assert check(Rules("bridge"), text).status == "valid"


@pytest.mark.parametrize("name, plan", [("river", "ferry(wolf)"), ("sokoban", "l")])
def test_a_refused_move_has_an_arrow(name, plan):
    (x0, _), *_, (x1, _) = check(Rules(name), plan)._refusal.arrow
    assert (x1 > x0) == (name == "river") and x0 != x1
