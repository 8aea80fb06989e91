import csv
import shlex
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from baselines import reference

from pysolve.baselines.problem import REPORT_EVERY
from pysolve.baselines.registry import names, obstacle, prepare, run
from pysolve.model.errors import InputError
from pysolve.puzzles.blocks.puzzle import Blocks
from pysolve.puzzles.pour.puzzle import Pour
from pysolve.puzzles.slide.puzzle import Slide

CASES = Path(__file__).parents[3] / "shared" / "cases"
BOTTLES = Pour((10, 5, 6), (10, 1, 0), (8, None, None))
KLOTSKI = Blocks.parse("HAAI/HAAI/JBBK/JNOK/P..Q", "..../..../..../.AA./.AA.")
SEVEN = Slide.parse("2 1 5 0/3 7 4 6", "first")


def solve(name, puzzle, *variants, max_steps=None):
    return run(name, puzzle, frozenset(variants), max_steps, lambda states: None)


def with_each_baseline(*puzzles, lesson=True):
    return [
        pytest.param(name, puzzle, id=f"{name}-{puzzle.family}")
        for puzzle in puzzles
        for name in names(puzzle, lesson)
        if not obstacle(name, puzzle, frozenset())
    ]


FOUR_MOVES = with_each_baseline(
    Pour((8, 5, 3), (8, 0, 0), (6, 0, 2)),
    Slide.parse("4 1 2/0 5 3"),
    Blocks.parse("AB./...", ".../.BA"),
)


@pytest.mark.parametrize(
    ("name", "puzzle"),
    with_each_baseline(
        Pour((3, 5), (0, 5), 5), Slide.parse("1 2/3 0"), Blocks.parse("A./..", "A./..")
    ),
)
def test_a_solved_puzzle_needs_no_moves(name, puzzle):
    assert solve(name, puzzle, max_steps=0)[:2] == ("solved", ())


@pytest.mark.parametrize(("name", "puzzle"), FOUR_MOVES)
def test_a_limit_equal_to_the_optimum_is_enough(name, puzzle):
    prepare(name)
    moves = solve(name, puzzle, max_steps=4).moves
    assert len(moves) == 4
    assert reference.reaches_goal(puzzle, (), moves)


@pytest.mark.parametrize(("name", "puzzle"), FOUR_MOVES)
@pytest.mark.parametrize("limit", [0, 3])
def test_a_limit_too_low_proves_nothing(name, puzzle, limit):
    assert solve(name, puzzle, max_steps=limit)[:2] == ("unknown", None)


@pytest.mark.parametrize(
    ("name", "puzzle"),
    with_each_baseline(
        Pour((6, 4, 2), goal=3),
        SEVEN,
        Slide.parse("2 1 0 3 4/"),
        Blocks.parse("AB./###", ".BA/..."),
        lesson=False,
    ),
)
def test_an_impossible_puzzle_is_proved_so(name, puzzle):
    assert solve(name, puzzle)[:2] == ("unsolvable", None)


def test_the_bottles_have_one_shortest_plan():
    pours = ["1,3", "3,2", "2,1", "3,2", "1,3", "3,2", "2,1"]
    assert solve("bfs", BOTTLES).moves == tuple(f"pour({pour})" for pour in pours)


@pytest.mark.parametrize(
    ("puzzle", "variants", "first_move"),
    [
        (Pour((3, 5, 5), goal=(3, None, None)), (), "pour(2,1)"),
        (Pour((3, 5), goal=5), ("tap",), "fill(2)"),
        (Pour((2.5, 4), goal=1.5), (), "pour(2,1)"),
    ],
)
def test_default_starts_and_fractions(puzzle, variants, first_move):
    assert solve("bfs", puzzle, *variants).moves == (first_move,)


@pytest.mark.parametrize(
    ("name", "puzzle", "variants", "length"),
    [
        ("bfs", KLOTSKI, (), 116),
        ("bfs", KLOTSKI, ("any-path",), 81),
        ("bfs", Pour((997, 1000), (0, 0), 500), ("tap",), 1994),
        ("ida-star", SEVEN, ("diagonal",), 18),
        ("ida-star", SEVEN, ("wrap",), None),
        ("ida-star", Slide.parse("2 1 3/4 5 6/7 8 0"), ("wrap",), 5),
        *[
            (name, Slide.parse("8 6 7/2 5 4/3 0 1"), (), 31)
            for name in ("bidirectional", "a-star", "ida-star")
        ],
    ],
)
def test_famous_puzzles(name, puzzle, variants, length):
    moves = solve(name, puzzle, *variants).moves
    assert (moves and len(moves)) == length
    assert length is None or reference.reaches_goal(puzzle, variants, moves)


def test_pieces_of_one_shape_are_interchangeable():
    assert solve("networkx", KLOTSKI).states == 25_955


@pytest.mark.parametrize("name", names(SEVEN, lesson=True))
def test_work_is_reported_on_the_way(name):
    reports = []

    def stop_at_the_second(states):
        reports.append(states)
        if len(reports) == 2:
            raise InterruptedError

    hard = Slide.parse("0 15 14 13/12 11 10 9/8 7 6 5/4 3 2 1")
    with pytest.raises(InterruptedError):
        run(name, hard, frozenset(), None, stop_at_the_second)
    assert reports == [REPORT_EVERY, 2 * REPORT_EVERY]


@pytest.mark.parametrize(
    ("name", "puzzle", "variants", "reason"),
    [
        ("bfs", BOTTLES, {"tap", "leak"}, "does not know the variant leak"),
        ("bfs", KLOTSKI, {"any-path", "rush-hour"}, "any-path and rush-hour together"),
        ("bfs", Pour((3, 5)), set(), "needs a goal"),
        ("a-star", BOTTLES, set(), "does not know the family pour"),
        ("bidirectional", BOTTLES, set(), "undone"),
        ("bidirectional", KLOTSKI, set(), "places every piece"),
    ],
)
def test_obstacles(name, puzzle, variants, reason):
    assert reason in obstacle(name, puzzle, frozenset(variants))
    with pytest.raises(InputError, match=reason):
        solve(name, puzzle, *variants)


def test_the_lesson_is_opt_in_and_other_families_have_no_baselines():
    assert names(BOTTLES, lesson=True) == [*names(BOTTLES), "naive-queue"]
    assert names(SimpleNamespace(family="rules"), lesson=True) == []


def test_the_registry_imports_no_heavy_library():
    code = "import sys, pysolve.baselines.registry; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True, timeout=60).split()
    assert not {"networkx", "numpy"} & set(loaded)


@pytest.mark.skipif(not CASES.is_dir(), reason="the shared cases are absent")
@pytest.mark.parametrize(
    ("family", "name", "longest"),
    [(Pour, "bfs", 100), (Slide, "ida-star", 28), (Blocks, "bfs", 60)],
)
def test_published_cases(family, name, longest):
    text = (CASES / f"{family.family}.tsv").read_text()
    expected, found = {}, {}
    for row in csv.DictReader(text.splitlines(), delimiter="\t"):
        _, board, *words = shlex.split(row["arguments"])
        if "--cheapest" in words or (row["answer"].isdigit() and int(row["answer"]) > longest):
            continue
        options = {key[2:]: value for key, value in zip(words[::2], words[1::2], strict=True)}
        variants = options.pop("with", "").split()
        result = solve(name, family.parse(board, **options), *variants)
        expected[row["name"]] = row["answer"]
        found[row["name"]] = result.status if result.moves is None else str(len(result.moves))
    assert expected
    assert found == expected
