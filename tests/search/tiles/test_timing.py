"""The move table under rules that read the clock."""

import random
from math import inf

import pytest
from support import CHECK, STEP, assert_answer, least_cost, only, run_job, solve

from pysolve import Slide
from pysolve.search.schedule import Schedule, Turn
from pysolve.search.searches import Searches
from pysolve.verbs.jobs import Solve

SLIDES = "occurs(slide(From,_),t), holds(From,{},t-1)"
EVEN_ONLY = STEP + f":- {SLIDES.format(5)}, t\\2 = 1."


def test_a_tile_that_the_clock_strands(lp):
    board = Slide.parse("1 3 7 4/11 13 5 2/10 12 0 8/14 6 9 15")
    result = solve(board, variants=[lp(EVEN_ONLY)])
    assert (result.status, result.proved_by) == ("unsolvable", "move-table")
    assert "tile 5" in result.reason


@pytest.mark.parametrize(
    "edit",
    [
        STEP + f":- {SLIDES.format(5)}, t\\2 = 1, not query(t).",
        STEP
        + f":- {SLIDES.format(5)}, t\\2 = 1, not seen(t-1)."
        + CHECK
        + "seen(t) :- holds(cell(1,1),1,t). seen(t) :- seen(t-1).",
    ],
    ids=["the last move is free", "another memory lifts the ban"],
)
def test_an_exception_to_the_ban_is_not_lost(edit, lp):
    schedule = Schedule((Turn(Searches.move_table, inf),), last_resort=Searches.horizon_loop)
    board = Slide.parse("1 2 3/4 0 5")
    assert run_job(Solve(schedule=schedule), board, variants=[lp(edit)]).length == 1


BANS = {
    "t\\2 = 0": lambda step: step % 2 == 0,
    "t\\2 = 1": lambda step: step % 2 == 1,
    "t\\4 > 0": lambda step: step % 4 > 0,
    "t > 3": lambda step: step > 3,
    "t < 4": lambda step: step < 4,
}


@pytest.mark.parametrize("ban", BANS)
def test_the_bounds_agree_with_a_plain_search(ban, lp):
    dice, goal = random.Random(ban), (1, 2, 3, 4, 5, 0)

    def slides(cells):
        hole = cells.index(0)
        for cell in range(6):
            if abs(cell // 3 - hole // 3) + abs(cell % 3 - hole % 3) == 1:
                after = list(cells)
                after[hole], after[cell] = cells[cell], 0
                yield cells[cell], tuple(after)

    for _ in range(4):
        start, banned = goal, dice.randint(1, 5)
        for _ in range(dice.choice([5, 9, 15])):
            start = dice.choice(list(slides(start)))[1]

        def moves(state, banned=banned):
            cells, step = state
            for tile, after in slides(cells):
                if tile != banned or not BANS[ban](step):
                    yield (after, step + 1 if step < 7 else 4), 1

        expected = least_cost((start, 1), moves, lambda state: state[0] == goal)
        edit = lp(STEP + f":- {SLIDES.format(banned)}, {ban}.")
        job = Solve(schedule=only("guided_search"), advise=False)
        assert_answer(run_job(job, Slide([start[:3], start[3:]]), variants=[edit]), expected)
