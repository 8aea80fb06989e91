"""Every engine against an independent search, with each plan replayed."""

import random

import pytest
from baselines import reference
from support import ENGINES, SEARCHES, assert_answer, least_cost, solve, solve_or_loop

from pysolve import Blocks, Pour, Slide


def judge(puzzle, variants, limit=None, **options):
    def moves(state):
        return reference.moves(puzzle, variants, state)

    def is_goal(state):
        return reference.is_goal(puzzle, state)

    start = reference.start(puzzle)
    expected = least_cost(start, lambda s: ((a, 1) for a in moves(s).values()), is_goal)
    # Parity may settle a board before the search has its turn. Who found a plan is tested below.
    run = solve_or_loop if "by" in options else solve
    result = run(puzzle, variants=variants, max_steps=limit, **options)
    assert_answer(result, expected, limit)
    assert not result.warnings
    if "by" in options and result.length:
        assert result.found_by == SEARCHES[options["by"]]
    if options.get("by") not in (None, "pruned_loop"):
        assert "horizon-loop" not in (result.found_by, result.proved_by) or not result.length
    if result.moves is not None:
        states = [start]
        for move in result.moves:
            states.append(moves(states[-1])[move])
        assert tuple(states) == result.states and is_goal(states[-1])


def random_pour(dice):
    capacities = [dice.randint(1, 8) for _ in range(dice.randint(1, 3))]
    start = [dice.randint(0, capacity) for capacity in capacities]
    by_jug = [dice.choice([None, dice.randint(0, capacity)]) for capacity in capacities]
    goal = dice.choice([by_jug, dice.randint(0, 8), f"total={dice.randint(0, 12)}"])
    return Pour(capacities, start, goal), dice.choice([[], ["tap"]])


def random_slide(dice):
    rows, columns = dice.choice([(2, 2), (2, 3), (3, 2), (2, 3), (1, 4)])
    size = rows * columns
    tiles = dice.choice(
        [range(size), range(size), [0, 0, *range(1, size - 1)], [0, 1, 1, *range(2, size - 1)]]
    )
    start, goal = (dice.sample(list(tiles), size) for _ in range(2))
    if dice.random() < 0.3:
        goal = ["*" if tile and dice.random() < 0.5 else tile for tile in goal]
    return Slide(*([flat[r * columns :][:columns] for r in range(rows)] for flat in (start, goal)))


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("seed", range(25))
def test_pouring(seed, engine):
    judge(*random_pour(random.Random(seed)), 8 if engine == "plain" else None, engine=engine)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("seed", range(20))
def test_sliding(seed, engine):
    judge(random_slide(random.Random(seed)), [], 10 if engine == "plain" else None, engine=engine)


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize("seed", range(20, 40))
def test_sliding_by_each_search_alone(seed, search):
    judge(random_slide(random.Random(seed)), [], 14, by=search)


@pytest.mark.parametrize("variants", [[], ["any-path"], ["rush-hour"]])
@pytest.mark.parametrize("engine", ["plain", "asp"])
@pytest.mark.parametrize(
    "board, goal",
    [
        ("AAB/C.B/C..", "CAA/C../..."),
        ("AAB/C.B/C..", ".../.../.AA"),
        ("ABC/D#./E..", ".../.#./..A"),
        ("AA.B/A.CB/..CD", "..../..AA/..A."),
        ("..B./AAB./..../.CC.", "..../..AA/..../...."),
        ("AB/..", "A./.."),
    ],
)
def test_blocks(board, goal, engine, variants):
    judge(Blocks.parse(board, goal), variants, 7 if engine == "plain" else None, engine=engine)
