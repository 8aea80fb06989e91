"""Cases in which a shortcut would give a wrong verdict, had it not checked its premise."""

import pytest
from support import BOTTLES, CHECK, ENGINES, ROOT, SEARCHES, STEP, explore, solve

from pysolve import Blocks, InputError, Pour, Rules, Slide

ODD = Slide.parse("2 1 3/4 5 6/7 8 0")


def test_parity_proves_a_large_board_unsolvable():
    tiles = [2, 1, *range(3, 36), 0]
    result = solve(Slide([tiles[first : first + 6] for first in range(0, 36, 6)]), engine="asp")
    assert result.status == "unsolvable" and "parity" in result.method and "blank" in result.reason


def test_parity_holds_for_lines_of_tiles():
    board = Slide.parse("2 1 3 4/5 6 7 8/9 10 11 12/13 14 15 0")
    assert "parity" in solve(board, variants=["line"]).method


def test_parity_needs_one_goal_state():
    assert solve(Slide.parse("2 1 3/4 5 6/7 0 8", "* * 3/4 5 6/7 8 0")).length == 1


def test_parity_needs_two_colours():
    assert solve(ODD, variants=["wrap"]).length == 5


@pytest.mark.parametrize("search", SEARCHES)
def test_distances_follow_the_goal_that_check_enforces(lp, search):
    core = (ROOT / "encodings/core.lp").read_text()
    lenient = core.replace("goal(Variable,Value), not", "goal(Variable,Value), Value > 2, not")
    assert lenient != core
    lp(lenient, "core.lp")
    rules = lp((ROOT / "encodings/slide.lp").read_text(), "slide.lp")
    assert solve(Slide.parse("2 1 3/4 5 6/0 7 8"), rules=rules, by=search).length == 2


@pytest.mark.parametrize("search", SEARCHES)
def test_a_plan_may_have_to_undo_a_move(lp, search):
    late = lp(CHECK + ":- query(t), t < 4.")
    assert solve(Slide.parse("1 0 2"), variants=[late], by=search).length == 5


def test_a_tile_that_cannot_get_home_is_named():
    board = Slide.parse("2 1 4 3/5 6 7 8/9 10 11 12/13 14 15 0")
    assert "tile 1" in solve(board, variants=["locked"]).reason


def test_exhaustion_counts_the_states_and_names_the_amounts():
    result = solve(Pour((2, 6), goal=5), variants=["tap"])
    assert result.status == "unsolvable"
    assert "8 states" in result.reason and "0, 2, 4 and 6" in result.reason


@pytest.mark.parametrize("engine", ENGINES)
def test_a_step_limit_is_not_a_proof(engine):
    result = solve(BOTTLES, engine=engine, max_steps=6)
    assert (result.status, result.lower_bound) == ("unknown", 7)
    assert "no plan of 6 moves or fewer" in result.reason
    assert solve(BOTTLES, engine=engine, max_steps=7).length == 7


def test_effects_that_read_the_clock_fall_back_on_plain_and_say_why(lp):
    path = lp("action(rain).\n" + STEP + "becomes(jug(1),t,t) :- occurs(rain,t).")
    result = solve(Pour((9, 1), (0, 0), goal=(4, None)), variants=[path])
    assert result.length == 4 and f"{path}:3" in result.method
    with pytest.raises(InputError, match=r"edit\.lp:3"):
        explore(BOTTLES, variants=[path])


def test_a_constant_cannot_hide_the_clock(lp):
    path = lp("#const parity=t\\2.\n" + STEP + ":- occurs(pour(1,_),t), parity = 1.")
    answers = {solve(BOTTLES, variants=[path], engine=engine).length for engine in ENGINES}
    assert len(answers) == 1


PAIR = Blocks.parse("ABC/...")


@pytest.mark.parametrize(
    "rule, states",
    [
        ("", 20),
        (STEP + ':- occurs(move("A",cell(9,9)),t).', 60),
        ('#const star="A".' + STEP + ":- occurs(move(star,cell(9,9)),t).", 60),
        ("heavy(P) :- init(P,cell(1,1))." + STEP + ":- occurs(move(P,cell(9,9)),t), heavy(P).", 60),
        (STEP + ":- occurs(move(P,cell(9,9)),t), holds(Q,_,t), P < Q.", 120),
    ],
)
def test_pieces_are_interchangeable_unless_a_rule_tells_them_apart(lp, rule, states):
    assert explore(PAIR, variants=[lp(rule)]).state_count == states


def test_a_ban_on_moving_equal_tiles_spares_other_tiles(lp):
    rule = ":- occurs(shift(F,T),t), on_line(F,T,A,B), B != T, holds(A,X,t-1), holds(B,X,t-1)."
    board = Slide.parse("0 2 3/4 4 2/1 1 3", "1 1 2/2 3 3/4 4 0")
    assert solve(board, variants=["line", lp(STEP + rule)], by="tile_search").length == 17


def test_constants_cannot_rename_the_engines_own_terms(lp):
    constants = "".join(f"#const {name}=5." for name in ("end", "do", "pay", "level", "true"))
    path = lp(constants + STEP + "cost(pay,toll,t) :- occurs(pour(1,_),t).")
    result = solve(BOTTLES, variants=[path], cheapest=True)
    assert (result.cost, result.moves[0]) == (15, "pour(1,3)")


def test_a_puzzles_facts_can_be_a_timetable(lp):
    path = lp(STEP + ":- occurs(slide(_,To),t), init(To,t).")
    assert solve(Slide.parse("4 1 3/7 2 6/0 5 8"), variants=[path]).length == 6


@pytest.mark.parametrize("name", ["finish", "prune", "watch"])
def test_a_part_named_like_one_of_the_drivers_is_refused_too(name, lp):
    with pytest.raises(InputError, match="never be used"):
        solve(Slide.parse("4 1 3/7 2 6/0 5 8"), variants=[lp(f"#program {name}(t). :- t < 40.")])


def test_a_flood_of_free_choices_does_not_hold_up_the_loop(lp):
    path = lp(STEP + "{ mood(1..30,t) }. :- occurs(pour(1,2),t), mood(1,t-1).")
    assert solve(BOTTLES, variants=[path]).length == 7


def test_a_state_first_seen_as_an_ending_is_still_explored(lp):
    rules = "init(at,0). goal(at,2). action(walk;leap)." + STEP
    rules += "becomes(at,X+1,t) :- occurs(walk,t), holds(at,X,t-1). :- holds(at,6,t)."
    rules += "becomes(at,2,t) :- occurs(leap,t). :- occurs(leap,t), not query(t)."
    found = explore(Rules([lp(rules)]), variants=["core"])
    assert (found.state_count, found.goal_depth, found.complete) == (6, 1, True)
