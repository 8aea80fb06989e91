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
        ("pour jugs-decimal-comma.csv", 1),
        ("tubes tubes-count-line.txt", 10),
        ("tubes tubes-count-and-height.txt", 10),
        ("tubes tubes-braces.txt", 10),
        ("rules sokoban --grid rooms.slc", 2),
        ("rules sokoban --grid room-run-length.txt", 4),
        ("rules sokoban --grid room-letters.txt", 4),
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
        ("tubes key-twice.json", ["json:1: ", "'tubes' is given twice"]),
        ("tubes tubes-last-semicolon.txt", ["txt:1: ", "write - for an empty tube"]),
    ],
)
def test_refusals(arguments, passages):
    run = command(arguments, cwd=INPUTS)
    assert run.returncode == 2
    assert [passage for passage in passages if passage not in run.stderr] == []


@pytest.mark.parametrize(
    ("arguments", "lengths"),
    [
        ("tubes tubes-table.csv", {"easy": 5, "harder": 10}),
        ("tubes tubes-header-fields.txt", {None: 10}),
        ("tubes tubes-e-for-empty.txt", {None: 7}),
        ("rules sokoban --grid rooms.sok", {"First room": 2, "Second room": 4}),
        ("pour jugs-mixed-counts.csv", {"two": 1, "three": 6}),
    ],
)
def test_names_and_answers(arguments, lengths):
    results = lines_of(command(f"{arguments} --json", cwd=INPUTS))
    assert {result["name"]: result["length"] for result in results} == lengths


def test_header_fields_get_a_note_on_the_order():
    assert "add --top-first" in command("tubes tubes-header-fields.txt", cwd=INPUTS).stderr


def test_cells_with_a_spreadsheets_errors():
    run = command("pour error-cells.csv --json", cwd=INPUTS)
    assert [result["status"] for result in lines_of(run)] == ["solved", "error", "error"]
    assert "csv:3: #REF! is" in run.stderr and "csv:4: #N/A is" in run.stderr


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


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ("pour 3,5 --goal 2,0 --with tap --plan tap-plan.txt", "valid"),
        ("tubes ABA/BAB/. --plan tubes-pair-plan.txt", "valid"),
        ("rules sokoban --grid room.xsb --plan rR", "valid"),
        ("rules sokoban --grid room.xsb --plan 2R", "valid"),
        ("rules sokoban --grid room.xsb --plan U", "illegal"),
    ],
)
def test_plans(arguments, status):
    assert lines_of(command(f"check {arguments} --json", cwd=INPUTS))[0]["status"] == status


def test_a_name_that_is_not_ascii_is_marked_as_utf_8_for_a_spreadsheet(tmp_path):
    (tmp_path / "jugs.txt").write_text("Zo\xeb: 3,2 --goal 2\n", encoding="cp1252")
    command("pour jugs.txt -o out.csv", cwd=tmp_path)
    table = (tmp_path / "out.csv").read_bytes()
    assert table.startswith(b"\xef\xbb\xbfname,") and "Zo\xeb".encode() in table
