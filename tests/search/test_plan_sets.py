"""--all, --count, --cheapest and --any."""

import random

import pytest
from support import BOTTLES, ENGINES, SEARCHES, STEP, check, solve

from pysolve import Blocks, InputError, Pour, Slide


@pytest.mark.parametrize("search", sorted(set(SEARCHES) - {"state_search"}))
def test_the_hardest_3x3_board_has_40_shortest_plans(search):
    result = solve(Slide.parse("8 6 7/2 5 4/3 0 1"), all=True, by=search)
    assert (result.length, result.plan_count, len(set(result.plans))) == (31, 40, 40)


@pytest.mark.parametrize("engine", ENGINES)
def test_hidden_choices_do_not_multiply_plans(engine, lp):
    path = lp("{ mood(1..3) }.\n" + STEP + "{ hum(t) } :- mood(1).")
    assert solve(BOTTLES, engine=engine, variants=[path], count=True).plan_count == 1


def test_interchangeable_pieces_keep_their_own_plans():
    puzzle = Blocks.parse("ABC/...", "..A/...")
    plans = {solve(puzzle, engine=engine, all=True).plans for engine in ENGINES}
    assert len(plans) == 1 and len(plans.pop()) > 1


@pytest.mark.parametrize("engine", ENGINES)
def test_a_solved_start_has_one_empty_plan(engine):
    result = solve(Pour((3, 2), goal=3), engine=engine, all=True)
    assert (result.length, result.plans, result.optimal) == (0, ((),), True)


TOLL = STEP + "cost(9,toll,t) :- occurs(pour(1,3),t)."
TOLL_PUZZLE = Pour((3, 3, 3), goal=(0, 0, 3))


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("clock", ["", " :- occurs(pour(3,1),t), t = 5.", " cost(0,x,t) :- t = 9."])
def test_the_cheapest_plan_may_be_longer(engine, clock, lp):
    result = solve(
        TOLL_PUZZLE, engine=engine, variants=[lp(TOLL + clock)], cheapest=True, count=True
    )
    assert (result.length, result.cost, result.optimal, result.plan_count) == (2, 2, True, 1)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_step_limit_keeps_a_dearer_plan_but_claims_nothing(engine, lp):
    result = solve(TOLL_PUZZLE, engine=engine, variants=[lp(TOLL)], cheapest=True, max_steps=1)
    assert (result.length, result.cost, result.optimal) == (1, 9, False)


def test_free_moves_do_not_keep_the_search_going(lp):
    free = lp(STEP + "cost(0,free,t) :- occurs(_,t).")
    result = solve(BOTTLES, variants=[free], cheapest=True)
    assert (result.cost, result.length) == (0, 7)


@pytest.mark.parametrize("amount", ["-1", "dear"])
def test_a_cost_is_a_whole_number(amount, lp):
    with pytest.raises(InputError, match=r"edit\.lp:2: .* costs"):
        solve(BOTTLES, variants=[lp(STEP + f"cost({amount},x,t).")], cheapest=True)


@pytest.mark.parametrize("size", [5, 7])
def test_any_gives_a_legal_plan_and_a_bound(size):
    dice, tiles, blank = random.Random(size), [*range(1, size * size), 0], size * size - 1
    for _ in range(5000):
        cell = blank + dice.choice([1, -1, size, -size])
        if 0 <= cell < size * size and abs(cell % size - blank % size) <= 1:
            tiles[blank], tiles[cell], blank = tiles[cell], 0, cell
    result = solve(Slide.parse(" ".join(map(str, tiles))), any=True)
    assert result.optimal is False and size**2 < result.lower_bound < result.length
    assert result.states[-1] == result.puzzle.goal
    for before, after in zip(result.states, result.states[1:], strict=False):
        changed = [(r, c) for r in range(size) for c in range(size) if before[r][c] != after[r][c]]
        (r, c), (row, column) = changed
        assert abs(r - row) + abs(c - column) == 1 and 0 in (before[r][c], after[r][c])


def test_check_weighs_a_plan_against_the_cheapest(lp):
    review = check(TOLL_PUZZLE, "1>3", variants=[lp(TOLL)], cheapest=True)
    assert review.optimal is False and "costs 9, but 2" in review.reason
