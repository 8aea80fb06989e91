"""Every verb under rules that read the clock or the past."""

from itertools import product
from pathlib import Path

import pytest
from support import (
    BOTTLES,
    CHECK,
    STEP,
    check,
    explore,
    least_cost,
    only,
    problem_of,
    run_job,
    solve,
)

from pysolve import Blocks, Pour, Slide, Tubes
from pysolve.model.order import Order
from pysolve.report.pictures.wording import graph_line
from pysolve.verbs.jobs import Generate, Solve

TIME = Path(__file__).parent / "time"
JUGS = 31, 19, 13, 7
HARDEST = Slide.parse("8 6 7/2 5 4/3 0 1")
KLOTSKI = Blocks.parse("BAAC/BAAC/DEEF/DGHF/I..J", goal="A:4,2")
KNOWN = {
    "tap-twice": (Pour((8, 14, 20, 27), (0, 0, 0, 0), (1, 1, 1, None)), ["tap"], 14),
    "evaporate": (Pour(JUGS, goal=(9, 9, 9, 0)), [], 14),
    "each-once": (Pour(JUGS, goal=(10, 10, 11, 0)), [], None),
    "via": (Pour(JUGS, goal=(15, 15, 1, 0)), [], 13),
    "timetable": (Pour(JUGS, goal=(15, 15, 1, 0)), [], 15),
    "even-steps": (HARDEST, [], None),
    "within-five": (HARDEST, [], 39),
    "joker": (Slide.parse("8 6 7/2 5 4/1 0 3"), [], 22),
    "every-fifth": (KLOTSKI, ["any-path"], 95),
    "late-tube": (Tubes.parse("ABCD/EFGA/BDFC/GEAB/CFDE/AGBF/DCEG/./."), [], 22),
}


@pytest.mark.parametrize("name", KNOWN)
def test_a_known_answer_is_proved(name):
    puzzle, variants, length = KNOWN[name]
    result = solve(puzzle, variants=[*variants, TIME / f"{name}.lp"])
    assert (result.status, result.length) == ("solved" if length else "unsolvable", length)
    assert result.optimal or length is None
    assert result.proved_by and not result.warnings


TWO_JUGS = Pour((3, 5), (0, 0), (None, 4))
TAP_TWICE = {"variants": ["tap", TIME / "tap-twice.lp"]}
TAP_ONCE = STEP + ":- 2 { occurs(fill(_),_) }."


def moves_with_two_fills(state):
    """Written apart from the rules. The third number counts the fills."""
    small, big, fills = state
    down, up = min(big, 3 - small), min(small, 5 - big)
    moves = {(0, big, fills), (small, 0, fills)}
    moves |= {(small + down, big - down, fills), (small - up, big + up, fills)}
    filled = {(3, big), (small, 5)} - {(small, big)} if fills < 2 else ()
    return [(after, 1) for after in (moves - {state}) | {(*each, fills + 1) for each in filled}]


def distance(start, is_goal=lambda state: state[1] == 4):
    return least_cost(start, moves_with_two_fills, is_goal)


def test_explore_shows_the_users_own_states_and_says_what_else_tells_them_apart():
    found = explore(TWO_JUGS, **TAP_TWICE)
    every = product(range(4), range(6), range(3))
    reached = [state for state in every if distance((0, 0, 0), state.__eq__) is not None]
    assert sorted(found._graph.states) == sorted(state[:2] for state in reached)
    assert found.goal_depth == distance((0, 0, 0))
    assert found.solvable_count == sum(distance(state) is not None for state in reached)
    assert found.remembers.endswith("tap-twice.lp:3") and "look alike differ" in str(found)
    assert "look alike differ" in graph_line(TWO_JUGS, found._graph)


def test_explore_names_a_rule_that_remembers_only_the_last_move(lp):
    found = explore(BOTTLES, variants=[lp(STEP + ":- occurs(pour(A,_),t), occurs(pour(_,A),t-1).")])
    assert found.remembers.endswith("edit.lp:2")
    plain = explore(BOTTLES)
    assert plain.remembers is None and "alike" not in graph_line(BOTTLES, plain._graph)


def test_a_proof_says_what_else_tells_its_states_apart(lp):
    result = solve(TWO_JUGS, variants=["tap", lp(TAP_ONCE)], by="state_search")
    assert result.status == "unsolvable" and "remembered for" in result.reason


def test_a_generated_puzzle_starts_with_nothing_remembered():
    made = run_job(Generate(order=Order(50, 2, None)), TWO_JUGS, **TAP_TWICE)
    assert len(made.puzzles) > 3 and made.proved
    assert list(made.lengths) == [distance((*puzzle.start, 0)) for puzzle in made.puzzles]


@pytest.mark.parametrize("search", ["state_search", "compiled_search"])
def test_plans_are_counted_though_like_jugs_differ_in_their_past(search, lp):
    edit = lp(STEP + ":- occurs(fill(J),t), occurs(fill(J),T), T < t.")
    puzzle, options = Pour((3, 3, 3, 7), (0, 0, 0, 0), (None, None, None, 6)), {"count": True}
    expected = solve(puzzle, variants=["tap", edit], engine="plain", **options)
    result = solve(puzzle, variants=["tap", edit], by=search, **options)
    assert (result.length, result.plan_count) == (expected.length, expected.plan_count) == (4, 18)


@pytest.mark.parametrize("search", [None, "state_search", "compiled_search"])
@pytest.mark.parametrize("fills, to_go", [(1, 5), (2, None)])
def test_the_workbenchs_moves_to_go_depend_on_what_is_used_up(fills, to_go, search):
    played = ["fill(2)", "empty(2)", "fill(2)"][: 2 * fills - 1]
    result = run_job(Solve(after=played, schedule=search and only(search)), TWO_JUGS, **TAP_TWICE)
    assert result.length == distance((0, 5, fills)) == to_go
    assert result.status == ("solved" if to_go else "unsolvable")


def test_so_does_the_advice_of_check():
    fresh = check(TWO_JUGS, "fill(2)", **TAP_TWICE)
    assert fresh.remaining == distance((0, 5, 1)) == 5
    spent = check(TWO_JUGS, "fill(2) empty(2) fill(2)", **TAP_TWICE)
    assert spent.remaining is None and "cannot be reached" in spent.reason


def test_a_count_that_another_rule_bounds_leaves_the_proof(lp):
    count = "fills(N,t) :- N = #count { T : occurs(fill(_),T) }."
    edit = lp(f"{CHECK}{count} :- query(t), fills(N,t), N > 1.")
    assert solve(TWO_JUGS, variants=["tap", edit], max_steps=30).status == "unsolvable"


def test_a_rule_for_after_the_start_leaves_the_proof(lp):
    edit = lp(CHECK + ":- holds(jug(1),8,t), t > 0.")
    assert problem_of(BOTTLES, variants=[edit]).relaxation().objections == []
    assert solve(BOTTLES, variants=[edit]).status == "unsolvable"
