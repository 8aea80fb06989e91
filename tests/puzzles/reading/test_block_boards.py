import json

import pytest

from pysolve.model.errors import InputError
from pysolve.puzzles.blocks.puzzle import Blocks

ROWS = ("#AAb", "#C.b", "CC..")
GOAL = ("....", "....", "..AA")
CARS = "ooooooooBoooAABoooxoooooooCCoooooooo"


@pytest.mark.parametrize(
    "text",
    [
        "#AAb/#C.b/CC..",
        "#AAb #C.b CC..",
        "# A A b / # C . b / C C . .",
        "easy #AAb/#C.b/CC..",
        "Klotski\n#AAb\n#C.b\nCC..\n",
        "My own board\n\n% a comment\n# A A b\n# C . b\nC C . .",
        "#,A,A,b\n#,C,.,b\nC,C,.,.",
        "+----+\n|#AAb|\n|#C.b|\n|CC..|\n+----+",
        json.dumps(ROWS),
        json.dumps([list(row) for row in ROWS]),
        json.dumps({"board": ROWS}),
    ],
)
def test_forms_of_one_board(text):
    assert Blocks.parse(text) == Blocks(ROWS)


@pytest.mark.parametrize(
    "text",
    [
        "#AAb\n#C.b\nCC..\n\nGoal\n....\n....\n..AA",
        "'#AAb/#C.b/CC..' --goal '..../..../..AA'",
        json.dumps({"board": ROWS, "goal": GOAL}),
    ],
)
def test_a_goal_in_the_text(text):
    assert Blocks.parse(text) == Blocks(ROWS, GOAL)


@pytest.mark.parametrize("text", [CARS, f"03 {CARS} 120", CARS.replace("o", ".")])
def test_rush_hour_lines(text):
    puzzle = Blocks.parse(text)
    assert puzzle.board[2] == "AAB..."
    assert puzzle.goal == ("......",) * 2 + ("....AA",) + ("......",) * 3
    assert puzzle.implied_variants() == ("rush-hour",)
    assert Blocks(puzzle.board, puzzle.goal).implied_variants() == ()


def test_a_file_of_rush_hour_lines(tmp_path):
    (path := tmp_path / "rush.txt").write_text(f"3 {CARS} 9\n3 {CARS[1:]} 9\n3 {CARS} 9\n")
    goal = "....../....../.AA.../....../....../......"
    first, error, last = Blocks.read([str(path)], {"goal": goal})
    assert first == last == Blocks.parse(CARS, goal)
    assert first.goal[2] == ".AA..."
    assert str(error).startswith(f"{path}:2: ")
    assert "36" in str(error)


@pytest.mark.parametrize(
    ("text", "goal", "message"),
    [
        ("AA.\nB.\nC..", None, "line 2: row 2 has 2 cells"),
        ("A.\n.A", None, "line 2: the 'A' at row 2, column 2 is not joined"),
        ("AB/CD", None, "no empty cell"),
        ("../..", None, "no piece"),
        ("Easy\nAA..\nB...", None, "may be a title or a row"),
        ("AA./...", "../..", "no piece"),
        ("AA./...", "AA/..", "2x3, but the goal is 2x2"),
        ("AA./...", "A../A..", "another shape"),
        ("AA./...", "aa./...", "not on the board"),
        ("AA./..#", ".../.AA", "on a wall"),
        ("AA./...", "#../.AA", "a wall that is not on the board"),
        ("A.\nGoal\n..\n..\n.AA", None, "line 5: in the goal, row 3"),
        ("A" + "." * 100, None, "limit of 100x100"),
    ],
)
def test_refusals_name_the_cause(text, goal, message):
    with pytest.raises(InputError, match=message):
        Blocks.parse(text, goal)
