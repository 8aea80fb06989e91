"""Rush Hour in its usual forms, other marks for empty cells, and short goals."""

import json

import pytest
from support import ENGINES, solve

import pysolve
from pysolve import Blocks, InputError

ROWS = ("......", "...A..", "XX.A..", "...A..", "....BB", "......")
EXIT = ("......", "......", "....XX", "......", "......", "......")
HEADER = "car,orientation,col,row,length\n"


@pytest.mark.parametrize(
    "text",
    [
        "".join(ROWS),
        "card-1 " + "".join(ROWS).replace(".", "0"),
        "\n".join(ROWS).replace(".", "o"),
        HEADER + "X,H,1,3,2\nA,V,4,2,3\nB,H,5,5,2",
        "Row;Column;Size;Direction;Id\n2;0;2;horizontal;red\n1;3;3;vertical;A\n4;4;2;h;B",
        "id x y dir len\nX 0 2 H 2\nA 3 1 V 3\nB 4 4 H 2",
        json.dumps(
            {
                "size": 6,
                "vehicles": [
                    {"id": "A", "x": 3, "y": 1, "isHorizontal": False, "length": 3},
                    {"id": "R", "x": 0, "y": 2, "isHorizontal": True, "length": 2, "isRed": True},
                    {"id": "blue", "x": 4, "y": 4, "isHorizontal": True, "length": 2},
                ],
            }
        ),
    ],
)
def test_forms_of_one_card(text):
    puzzle = Blocks.parse(text)
    assert (puzzle.board, puzzle.goal, puzzle.implied_variants()) == (ROWS, EXIT, ("rush-hour",))
    assert "X at row 3, column 5" in puzzle.goal_text()


@pytest.mark.parametrize(("row", "column"), [(2, 1), (3, 2)])
def test_the_exit_row_tells_how_a_sparse_table_counts(row, column):
    assert Blocks.parse(f"{HEADER}X,H,{column},{row},2").board[2] == ".XX..."


def test_a_size_for_a_table():
    assert Blocks.parse(f"{HEADER}X,H,0,1,2", size="3x4").board == ("....", "XX..", "....")


@pytest.mark.parametrize(
    "text",
    [
        "AA0\n0BC",
        "AA \n BC",
        "A A  \n  B C",
        "A,A,\n,B,C",
        "+---+\n|AA |\n| BC|\n+---+",
        "2 3\nAA.\n.BC",
        "```text\nAA.\n.BC\n```",
        '{"board": [["A", "A", null], ["", "B", "C"]]}',
    ],
)
def test_other_marks_for_empty_cells(text):
    assert Blocks.parse(text) == Blocks(["AA.", ".BC"])


def test_beside_dots_a_zero_is_a_piece():
    assert Blocks.parse("00./1..").board == ("00.", "1..")


@pytest.mark.parametrize(
    ("text", "goal", "message"),
    [
        (HEADER + "X,H,1,3,2\nA,V,2,2,3", None, "line 3: A and X overlap"),
        (HEADER + "X,H,1,3,2\nX,V,4,2,3", None, "line 3: a second car"),
        (HEADER + "X,H,1,3,2\nA,V,4,2,3,9", None, "line 3: .*more fields"),
        (HEADER + "X,H,1,3,2\nA,N,4,2,3", None, "line 3: .*neither H nor V"),
        (HEADER + "X,H,1,1,2", None, "from 0 or from 1"),
        ("X02H\nA31V", None, "needs a header"),
        ("AA \nBB ", None, "no empty cell"),
        ("AA.. red car\n.B..\n.B..", None, "line 1: .*neither one cell"),
        ("#ab c #\n#a c#\n#####", None, "line 1: .*neither one cell"),
        ("10 10 00\n11 12 00", None, "'10' is neither one cell"),
        ("AA./.B.", "C:right", "the pieces are A and B"),
        ("AA./.B.", "A:1,3", "does not fit"),
        ("AA./.B.", "A:1,1 B:1,2", "on one cell"),
        ("AA./.B#", "A:2,2", "on a wall"),
        ("AA./.B.", "A:east", "a short goal is"),
    ],
)
def test_refusals_name_the_cause(text, goal, message):
    with pytest.raises(InputError, match=message):
        Blocks.parse(text, goal)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("board", "goal", "length"),
    [
        ("AB#/...", "A:right", 3),
        ("AB./...", "B:right", 1),
        ("AB./...", "A:left", 0),
        ("AB./...", "A:bottom B:left", 2),
        ("AB./...", "A:2,3", 3),
        ("A../A../...", "A:bottom A:right", 3),
        ("####/#..#/#A.#/####", "A:top", 1),
        ("AB.", "A:right", None),
    ],
)
def test_short_goals(board, goal, length, engine):
    assert solve(Blocks.parse(board, goal), engine=engine, max_steps=4).length == length


@pytest.mark.parametrize(
    ("puzzle", "variants", "length"),
    [
        (Blocks(["AB.", "..."], "A:right"), [], 3),
        (Blocks(["..B.", "AAB.", "....", "x..."]), ["rush-hour"], 2),
    ],
)
def test_the_baselines_agree(puzzle, variants, length):
    runs = pysolve.compare(puzzle, variants=variants).solvers
    assert {run.length for run in runs if run.name in ("asp", "bfs", "networkx")} == {length}


def test_an_upright_red_car_is_not_driven():
    with pytest.raises(InputError, match="only a flat X"):
        solve(Blocks(["X..", "XAA"]), variants=["rush-hour"])
