"""Files as people have them, through the command. Each was once misread or refused."""

from pathlib import Path

import pytest
from support import command, lines_of

INPUTS = Path(__file__).parent / "inputs"


@pytest.mark.parametrize(
    ("arguments", "length"),
    [
        ("blocks rush-red-x.txt", 2),
        ("blocks rush-red-x-upright-a.txt", 3),
        ("blocks rush-drawn-wall.txt --with rush-hour", None),
        ("blocks cars.csv", 2),
        ("blocks cars.json", 2),
        ("blocks klotski-zero-empty.txt --goal ..../.11./.11.", 2),
        ("blocks klotski-spaces.txt --goal ....../....../..aa../......", 2),
        ("blocks blocks-goal-after-percent.txt", 4),
        ("slide word-tiles.json", None),
        ("slide goal-label-with-verb.txt", 4),
        ("slide java-arrays.txt", 4),
        ("slide game-id-3x2.txt", 2),
        ("slide grid-dollar-corners.txt", 2),
        ("pour jugs-capacities-last.txt --with tap", 4),
        ("pour jugs-state-labels.txt", 6),
    ],
)
def test_answers(arguments, length):
    run = command(f"{arguments} --json", cwd=INPUTS)
    (result,) = lines_of(run)
    status = "unsolvable" if length is None else "solved"
    assert (result["status"], result["length"], run.stderr) == (status, length, "")


@pytest.mark.parametrize(
    ("arguments", "passages"),
    [
        (
            "blocks rush-size-count-exit.txt --with rush-hour --goal P:right",
            ["txt:1: ", "size or count lines", "exit mark"],
        ),
        ("blocks rush-line-trailing-fields.txt", ["txt:1: ", "fields after the board, 'B3 C0'"]),
        ("blocks cars-pack.txt", ["txt:3: ", "needs a header", "car,orientation,col,row,length"]),
        ("blocks bricks-sbp.txt", ["txt:4: '-1'", "AAB/C.B/C.#"]),
        ("blocks klotski-arrows.txt --goal ..../11../11../..../....", ["a character of its own"]),
        ("pour jugs-judge-triples.txt --with tap", ["txt:2: ", "3 jugs", "`2,7,3 --goal 1`"]),
    ],
)
def test_refusals(arguments, passages):
    run = command(arguments, cwd=INPUTS)
    assert run.returncode == 2
    assert [passage for passage in passages if passage not in run.stderr] == []


def test_two_bare_boards_are_two_puzzles_with_a_note():
    run = command("slide start-then-goal.txt", cwd=INPUTS)
    places = [line.split(": ")[0] for line in run.stdout.splitlines()]
    assert places == ["1. start-then-goal.txt:1", "2. start-then-goal.txt:5"]
    assert "note: start-then-goal.txt:5: " in run.stderr and "write `Goal:`" in run.stderr


def test_a_name_with_a_line_break():
    results = lines_of(command("pour name-line-break.csv --json", cwd=INPUTS))
    assert [(result["name"], result["place"]) for result in results] == [
        ("first puzzle", "name-line-break.csv:2"),
        ("second", "name-line-break.csv:4"),
    ]


def test_a_plan_in_words_and_arrows():
    run = command("check pour 3,5 --goal 2,0 --with tap --plan tap-plan.txt --json", cwd=INPUTS)
    assert lines_of(run)[0]["status"] == "valid"
