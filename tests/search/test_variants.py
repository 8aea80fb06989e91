"""Each shipped variant against a search written for that rule alone."""

import random
from itertools import permutations

import pytest
from support import assert_answer, least_cost, solve

import pysolve
from pysolve import Pour, Slide

ROWS, COLUMNS = 2, 3


def pours(capacities, allowed=lambda a, b: True, arrives=lambda flow: flow, cost=lambda flow: 1):
    def moves(state):
        for a, b in permutations(range(len(state)), 2):
            flow = min(state[a], capacities[b] - state[b])
            if flow and allowed(a, b):
                after = list(state)
                after[a] -= flow
                after[b] += arrives(flow)
                yield tuple(after), cost(flow)

    return moves


def with_tap(capacities, **rules):
    def moves(state):
        yield from pours(capacities, **rules)(state)
        for jug, capacity in enumerate(capacities):
            for level in (0, capacity):
                yield (*state[:jug], level, *state[jug + 1 :]), 1

    return moves


POURING = {
    "tap": with_tap,
    "volume": lambda jugs: pours(jugs, cost=lambda flow: flow),
    "leak": lambda jugs: pours(jugs, arrives=lambda flow: flow - 1),
    "one-way": lambda jugs: pours(jugs, allowed=lambda a, b: b == (a + 1) % len(jugs)),
    "receive-only": lambda jugs: pours(jugs, allowed=lambda a, b: a != len(jugs) - 1),
    "tap leak volume": lambda jugs: with_tap(jugs, arrives=lambda f: f - 1, cost=lambda f: f),
}


def slides(reach, may_move=lambda tile: True, cost=lambda tile: 1):
    """`reach` gives the runs of cells, from the blank outward, that one move shifts."""

    def moves(state):
        blank = state.index(0)
        for run in reach(*divmod(blank, COLUMNS)):
            cells = [r * COLUMNS + c for r, c in run if 0 <= r < ROWS and 0 <= c < COLUMNS]
            if len(cells) == len(run) and all(may_move(state[cell]) for cell in cells):
                after = list(state)
                for to, cell in zip([blank, *cells], cells, strict=False):
                    after[to], after[cell] = state[cell], 0
                yield tuple(after), sum(cost(state[cell]) for cell in cells) if cost else 1

    return moves


SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def sides(r, c):
    return [[(r + y, c + x)] for y, x in SIDES]


def lines(r, c):
    return [[(r + y * i, c + x * i) for i in range(1, n)] for y, x in SIDES for n in (2, 3)]


SLIDING = {
    "wrap": slides(lambda r, c: [[((r + y) % ROWS, (c + x) % COLUMNS)] for y, x in SIDES]),
    "diagonal": slides(
        lambda r, c: sides(r, c) + [[(r + y, c + x)] for y in (1, -1) for x in (1, -1)]
    ),
    "line": slides(lines, cost=None),
    "locked": slides(sides, may_move=lambda tile: tile != 1),
    "weighted": slides(sides, cost=lambda tile: tile),
    "line weighted": slides(lines, cost=lambda tile: tile),
    "line locked": slides(lines, may_move=lambda tile: tile != 1, cost=None),
}


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("names", POURING)
def test_pouring(names, seed):
    dice = random.Random(seed)
    jugs = (dice.randint(8, 12), dice.randint(4, 7), dice.randint(2, 5))
    start, goal = (jugs[0], 0, 0), dice.randint(1, 6)
    result = solve(Pour(jugs, start, goal), variants=names.split(), cheapest=True)
    assert_answer(result, least_cost(start, POURING[names](jugs), lambda state: goal in state))
    assert not result.warnings


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("names", SLIDING)
def test_sliding(names, seed):
    start = tuple(random.Random(seed).sample(range(6), 6))
    if "locked" in names:
        start = (1, *(tile for tile in start if tile != 1))
    result = solve(Slide([start[:3], start[3:]]), variants=names.split(), cheapest=True)
    assert_answer(result, least_cost(start, SLIDING[names], (1, 2, 3, 4, 5, 0).__eq__))
    assert not result.warnings


def test_wrap_joins_top_and_bottom():
    assert solve(Slide.parse("1 2 0/4 5 6/7 8 3"), variants=["wrap"]).length == 1


def test_constants_set_a_variants_quantity():
    result = solve(Pour((8, 5), goal=(3, 3)), variants=["leak"], constants={"leak": 2})
    assert result.states == ((8, 0), (3, 3))
    board = Slide.parse("1 2/0 3")
    assert solve(board, variants=["locked"], constants={"locked": 3}).status == "unsolvable"


def test_no_variant_is_left_untested():
    tested = {name for names in (*POURING, *SLIDING) for name in names.split()}
    shipped = {encoding.name for encoding in pysolve.encodings() if encoding.variant_of}
    # The others are in test_random_puzzles, test_tubes and test_generate.
    assert shipped == tested | {"any-path", "rush-hour", "balls", "whole-run", "some-jugs"}
