"""Small rule edits, each aimed at one construct that a shortcut could overlook."""

from pathlib import Path

import pytest
from support import ENGINES, check, solve

from pysolve import Pour, Rules, Slide

TRAPS = Path(__file__).parent / "traps"
JUGS = Pour((8, 5, 3), goal=4)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    "trap, length",
    [
        ("negated-state", 7),
        ("negated-move", 7),
        ("eventually", 7),
        ("waypoint", 7),
        ("licence", 6),
    ],
)
def test_the_shortest_plan_is_found_and_check_agrees(trap, length, engine):
    options = {"variants": [TRAPS / f"{trap}.lp"], "engine": engine}
    result = solve(JUGS, **options)
    assert (result.length, result.optimal) == (length, True)
    review = check(JUGS, " ".join(result.moves), **options)
    assert (review.status, review.optimal) == ("valid", True)


def test_classical_negation_names_a_tile():
    trap = TRAPS / "negated-step.lp"
    large = Slide.parse("5 1 2 3/9 6 7 4/13 10 11 8/14 15 12 0")
    assert solve(large, variants=[trap, "wrap"]).length == 12
    assert solve(Slide.parse("4 1 3/7 2 6/0 5 8"), variants=[trap], max_steps=8).length == 6


@pytest.mark.parametrize("engine", ENGINES)
def test_base_may_state_the_costs_of_later_steps(engine):
    result = solve(JUGS, variants=[TRAPS / "toll.lp"], cheapest=True, engine=engine)
    assert (result.cost, result.optimal) == (18, True)


def test_a_step_of_four_actions_holds_no_fifth():
    plan = "press(1) + press(2) + press(3) + press(4)"
    assert check(Rules([TRAPS / "many.lp"]), plan).status == "incomplete"


def test_a_plan_is_valid_under_edges_without_a_cycle():
    board = Slide.parse("1 2 3/0 4 5")
    assert check(board, "4 5", variants=[TRAPS / "edge.lp"]).status == "valid"


def test_an_action_may_be_called_no_action():
    review = check(Pour((8, 5, 3), goal=5), "pour(1,2) no_action", variants=[TRAPS / "wait.lp"])
    assert review.status == "valid"


@pytest.mark.parametrize("engine", ENGINES)
def test_edges_that_forbid_every_plan(engine):
    bottles = Pour((10, 5, 6), (10, 1, 0), (8, None, None))
    result = solve(bottles, variants=[TRAPS / "no-circuit.lp"], max_steps=10, engine=engine)
    assert result.status in ("unknown", "unsolvable")
