import json
import tracemalloc

import pytest

from pysolve.model.errors import InputError
from pysolve.puzzles.slide.puzzle import Slide

BOARD = ((4, 1, 3), (7, 2, 6), (0, 5, 8))
OTHER = ((1, 2, 3), (4, 5, 6), (7, 0, 8))
FIRST = ((0, 1, 2), (3, 4, 5), (6, 7, 8))


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Each puzzle in a file, or the message for it."""
    monkeypatch.chdir(tmp_path)

    def read_file(text, **options):
        (tmp_path / "in.txt").write_text(text, encoding="utf-8")
        return [str(p) if isinstance(p, InputError) else p for p in Slide.read(["in.txt"], options)]

    return read_file


@pytest.mark.parametrize(
    "text",
    [
        "4 1 3/7 2 6/0 5 8",
        "4,1,3 / 7,2,6 / _,5,8",
        "4 1 3 | 7 2 6 | . 5 8",
        "4 1 3, 7 2 6, X 5 8",
        "4,1,3 7,2,6 0,5,8",
        "4,1,3;7,2,6;,5,8",
        "[4 1 3; 7 2 6; 0 5 8]",
        r"4 1 3\n7 2 6\n0 5 8",
        "4-1-3-7-2-6-0-5-8",
        "4,1,3,7,2,6,,5,8",
        "4,1,3,7,2,6,0,5,8,",
        "04 01 03 07 02 06 00 05 08",
        "413726058",
        "413/726/058",
        "413 726 058",
        "413\n726\n_58",
        "3\n413\n726\n058",
        "3x3\n413\n726\nx58",
        '["413", "726", "058"]',
        "4\n1\n3\n7\n2\n6\n0\n5\n8",
        "3 3\n4 1 3\n7 2 6\n0 5 8",
        "3 x 3\n4 1 3\n7 2 6\n0 5 8",
        "1\n3\n4 1 3\n7 2 6\n0 5 8\n0\n",
        "3\n4 1 3 7 2 6 0 5 8",
        "3 4 1 3 7 2 6 0 5 8",
        "size: 3\nboard:\n4 1 3\n7 2 6\n0 5 8",
        "The 8-puzzle (week 3)\nDate: 01/02/2024\n\n4 1 3\n\n7 2 6\n\n0 5 8\n\nGood luck!",
        "4 1 3 // top\n% middle\n7 2 6\n0 5 8#bottom",
        "4 1 3\n7 2 6\n  5 8",
        "| 4 1 3 |\n| 7 2 6 |\n|   5 8 |",
        "4\t1\t3\n7\t2\t6\n\t5\t8",
        "\t4\t1\t3\t\n\t7\t2\t6\t\n\t\t5\t8\t",
        "4,1,3,\n7,2,6,\n,5,8",
        '"4","1","3"\n"7","2","6"\n"","5","8"',
        "4,0;1,0;3,0\n7,0;2,0;6,0\n0,0;5,0;8,0",
        "4E+00,1E+00,3\n7,2,6\n0,5,8",
        "sep=;\n3;;\n4;1;3\n7;2;6\n;5;8",
        "a,b,c\n4,1,3\n7,2,6\n0,5,8",
        "col 1,col 2,col 3\n4,1,3\n7,2,6\n0,5,8",
        ",0,1,2\n0,4,1,3\n1,7,2,6\n2,0,5,8",
        "   0  1  2\n0  4  1  3\n1  7  2  6\n2  0  5  8",
        "row 1: 4 1 3\nrow 2: 7 2 6\nrow 3: 0 5 8",
        "1. 4 1 3\n2. 7 2 6\n3. 0 5 8",
        "| A | B | C |\n|:--|---|--:|\n| 4 | 1 | 3 |\n| 7 | 2 | 6 |\n|   | 5 | 8 |",
        "┌─┬─┬─┐\n│4│1│3│\n├─┼─┼─┤\n│7│2│6│\n├─┼─┼─┤\n│ │5│8│\n└─┴─┴─┘",
        "[4][1][3]\n[7][2][6]\n[ ][5][8]",
        "4 & 1 & 3 \\\\ \\hline\n7 & 2 & 6 \\\\\n & 5 & 8",
        "[[4. 1. 3.]\n [7. 2. 6.]\n [0. 5. 8.]]",
        "4.0e+00 1.0e+00 3.0e+00\n7.0e+00 2.0e+00 6.0e+00\n0.0e+00 5.0e+00 8.0e+00",
        "array([[4, 1, 3],\n       [7, 2, 6],\n       [0, 5, 8]], dtype=int8)",
        "int start[3][3] = {{4,1,3},{7,2,6},{0,5,8}};",
        "board = [\n  [4, 1, 3],  # top\n  [7, 2, 6],\n  [None, 5, 8],\n]",
        "[['4' '1' '3']\n ['7' '2' '6']\n [' ' '5' '8']]",
        "((4 1 3) (7 2 6) (0 5 8))",
        "board:\n  - [4, 1, 3]\n  - [7, 2, 6]\n  - [0, 5, 8]",
        json.dumps(BOARD, indent=2),
        '{"board": ["4,1,3", "7,2,6", ",5,8"], "size": {"rows": 3, "cols": 3}}',
        '```json\n// pasted\n{"board": "413726058"}\n```',
        json.dumps({"id": 7, "size": 3, "board": BOARD, "moves": 6}, indent=1),
        "\ufeff\uff14\uff0c\uff11\uff0c\uff13\r7\xa02\u200b 6\r\n\x1b[1m0\x1b[0m 5 8",
        "dim((1..3,1..3)). in(1,1,4;1,2,1;1,3,3). in(2,1,7). in(2,2,2). in(2,3,6).\n"
        "%* in(3,1,9). *% in(3,2,5). in(3,3,8). % in(3,1,9).",
        "in0(0,0,4). in0(0,1,1). in0(0,2,3). in0(1,0,7). in0(1,1,2). in0(1,2,6).\n"
        "in0(2,0,0). in0(2,1,5). in0(2,2,8). maxtime(30).",
    ],
)
def test_forms_of_one_board(text):
    assert Slide.parse(text) == Slide(BOARD)


@pytest.mark.parametrize(
    ("text", "options", "board"),
    [
        ("9123/4567", {"blank": "9"}, ((0, 1, 2, 3), (4, 5, 6, 7))),
        ("0 1 2 3\n4 5 6 7", {}, ((0, 1, 2, 3), (4, 5, 6, 7))),
        ("1 2 0 3 4 5 6 7", {"size": "4X2"}, ((1, 2), (0, 3), (4, 5), (6, 7))),
        ("1 2 0 3 4 5", {"goal": "1 2 3/4 5 0"}, ((1, 2, 0), (3, 4, 5))),
        ("2 3\n1 2 0 3 4 5", {}, ((1, 2, 0), (3, 4, 5))),
        ("2 2\n1 2\n0 3", {}, ((1, 2), (0, 3))),
        ("3 2\n1 2\n0 3\n4 5", {}, ((1, 2), (0, 3), (4, 5))),
        ("3 2\n1 4\n0 5\n6 7", {}, ((3, 2), (1, 4), (0, 5), (6, 7))),
        ("2x3\n145", {}, ((2, 0, 3), (1, 4, 5))),
        ("2 x 3\n1 4 5", {}, ((2, 0, 3), (1, 4, 5))),
        ("2 X 3\n1 4 5", {}, ((2, 0, 3), (1, 4, 5))),
        ("1,\n2,3", {}, ((1, 0), (2, 3))),
        ("in(1,1,0). in(1,3,1). go(1,1,0). go(1,2,1).", {}, (("0", 0, 1),)),
        ("1 0 2", {}, ((1, 0, 2),)),
        ("1 0 2 3/", {}, ((1, 0, 2, 3),)),
        ("1/0/2/3", {}, ((1,), (0,), (2,), (3,))),
        ("1 2/# 3", {"blank": "#"}, ((1, 2), (0, 3))),
        ("0 1/3 2", {"blank": "3"}, (("0", 1), (0, 2))),
        ("1 2/3 4", {"blank": "2"}, ((1, 0), (3, 4))),
        ("AB/_C", {}, (("A", "B"), (0, "C"))),
        ("RR\n_G", {"goal": "RG/R_"}, (("R", "R"), (0, "G"))),
        ("red red\n_ blue", {"goal": "RED blue/red _"}, (("red", "red"), (0, "blue"))),
        ("Mine\nred tan\n_ blue", {"goal": "red */* _"}, (("red", "tan"), (0, "blue"))),
        ("1,,\n2,1,3", {"goal": "1 1 2/3 0 0"}, ((1, 0, 0), (2, 1, 3))),
    ],
)
def test_shapes_blanks_and_labels(text, options, board):
    assert Slide.parse(text, **options).board == board


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("1 2 9 3/4 5 6 7", {}, r"no blank.*--blank 9"),
        ("9123/4567", {}, r"no blank.*--blank 9"),
        ("1, 2, 3, #, 4, 5, 6, 7, 8", {}, "--blank #"),
        ("1 2/3 0", {"blank": "9"}, "has no '9'"),
        ("0 1/x 2", {}, "could each be the blank.*--blank"),
        ("1 2 0 3 4 5 6 7", {}, "--size 2x4"),
        ("[[1, 2, 0, 3]]", {}, "--size"),
        ("1 2 0 3 4 5 6 7", {"size": "3x3"}, "8 cells.*3x3"),
        ("1 2 0/3 4 5", {"size": "3x2"}, "is 2x3, but --size is 3x2"),
        ("1 2/3 0", {"size": "big"}, "--size takes"),
        ("4 1 3\n7 2\n0 5 8", {}, "line 2: row 2 has 2 tiles"),
        ("1 2 3\n4 5 6\n7 8", {}, "line 3: row 3 has 2 tiles"),
        ("4 1 3\n7 2 6\n0 5 9", {}, "line 3: tile 9 does not belong.*8 is missing"),
        ("4 1 3\n7 2 6\n0 5 5", {}, "line 3: tile 5 appears more than once"),
        ("1 2 3\n4 5 0\n6 7 ate", {}, "line 3: tile 'ate'"),
        ("1 2/0 0", {}, "more than one blank"),
        ("3\n1 2 3\n4 5 0", {}, "size line above it says 3"),
        ("[[1, 2, 3], [4, 5, 0],", {}, "never closed"),
        ("1 2/3 0", {"goal": "1 2 3/4 5 0"}, "board is 2x2, but the goal is 2x3"),
        ("1 2/3 0", {"goal": "1 2/4 0"}, "tile 4, but the board has none"),
        ("1 2/3 0", {"goal": "1 2/0 0"}, "1 blank, but the goal has 2"),
        ("1 2/3 0", {"goal": "1 2/3 *"}, "in the goal.*no blank"),
        ("1 2/3 0", {"goal": "frist"}, "not last, first, snail"),
        ("1 2/3 9", {"goal": "1 2/3 0", "blank": "9"}, "in the goal.*no '9'"),
        ("1 2/3 0\n1 2/0 3", {}, "more than one puzzle"),
        ("in(1,1,1). in(1,1,2).", {}, "two tiles"),
        ("in(1,1,1). in(1,2,0). go(X,Y,N) :- in(Y,X,N).", {}, "--goal"),
        ("in(1,1,1). in(1,2,2). in(2,1,3). go(1,1,1).", {}, "leaves out.*--goal"),
        ("", {}, "no puzzle"),
        ("1 2 3\n4 5 6\n7 8 0\n1 2 3", {}, "line 4"),
        ("1 2 0 3 first\n1 2 0 3 last", {}, "--goal first"),
        ('{"board": [[0, 1], [2, 3]], "blank": 3}', {}, "--blank 3"),
        ("[" * 50 + "1 0" + "]" * 50, {}, "limit of 20"),
        ('{"board": ' + "[" * 5000, {}, "limit of 20"),
        ("1 2 0\n" + "3 " * 101, {}, "limit of 100x100"),
        ("in(1,1,1). in(999999,1,0).", {}, "limit of 100x100"),
        ("1 0/2 " + "9" * 5000, {}, "limit of 100 characters"),
        ("4294967297 0/2 3", {"goal": "2 3/4294967297 0"}, "limit of 1,000,000"),
        ("1 " * 600_000, {}, "limit of 1,048,576"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_refusals_name_the_cause(text, options, message):
    with pytest.raises(InputError, match=message):
        Slide.parse(text, **options)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("4 1 3 7 2 6 0 5 8\n1 2 3 4 5 6 7 0 8", [None, None]),
        ("2\n413726058\n123456708\n", [None, None]),
        ("4 1 3/7 2 6/0 5 8\n1 2 3/4 5 6/7 0 8", [None, None]),
        ("4 1 3\n7 2 6\n0 5 8\n\n1 2 3\n4 5 6\n7 0 8", [None, None]),
        ("2\n4 1 3\n7 2 6\n0 5 8\n1 2 3\n4 5 6\n7 0 8", [None, None]),
        ("3\n4 1 3\n7 2 6\n0 5 8\n3\n1 2 3\n4 5 6\n7 0 8\n0", [None, None]),
        ("3 3\n4 1 3\n7 2 6\n0 5 8\n3 3\n1 2 3\n4 5 6\n7 0 8", [None, None]),
        ("413\n726\n058\n\n123\n456\n708", [None, None]),
        ("4;1;3\n7;2;6\n;5;8\n;;\n1;2;3\n4;5;6\n7;;8", [None, None]),
        (json.dumps([BOARD, OTHER]), [None, None]),
        (json.dumps([BOARD, OTHER], indent=1), [None, None]),
        (json.dumps([sum(BOARD, ()), sum(OTHER, ())]), [None, None]),
        ("Case 1:\n4 1 3\n7 2 6\n0 5 8\nCase 2:\n1 2 3\n4 5 6\n7 0 8", ["Case 1", "Case 2"]),
        ("hard\n413726058\neasy\n123456708", ["hard", "easy"]),
        ("hard 413726058\neasy 123456708", ["hard", "easy"]),
        ("hard 413/726/058\neasy 1 2 3/4 5 6/7 0 8", ["hard", "easy"]),
        ('name,board\nhard,"4 1 3 7 2 6 0 5 8"\neasy,"1 2 3 4 5 6 7 0 8"', ["hard", "easy"]),
        ("très dur,4 1 3 7 2 6 0 5 8\neasy,1 2 3 4 5 6 7 0 8", ["très dur", "easy"]),
        ("8 4 1 3 7 2 6 0 5 8\n9 1 2 3 4 5 6 7 0 8", ["8", "9"]),
        ("1 4 1 3 7 2 6 0 5 8 6\n2 1 2 3 4 5 6 7 0 8 1", ["1", "2"]),
        ("1) 4 1 3 7 2 6 0 5 8\n2) 1 2 3 4 5 6 7 0 8", ["1", "2"]),
        (f'{{"name": "a", "board": {json.dumps(BOARD)}}}\n{{"board": "123456708"}}', ["a", None]),
    ],
)
def test_forms_of_two_boards(read, text, names):
    puzzles = read(text)
    assert puzzles == [Slide(BOARD), Slide(OTHER)]
    assert [puzzle.name for puzzle in puzzles] == names


@pytest.mark.parametrize(
    "bad", ["1 2 3 4 5 6 7 8 8", "1 2 3 4 5 6 7 0", "no board here", "1 2 3/4 5/6 7 0", "4 1 3"]
)
def test_a_bad_line_is_reported_in_its_place(read, bad):
    good = "4 1 3 7 2 6 0 5 8\n"
    *before, error, after = read(f"{good}{good}{bad}\n{good}")
    assert [*before, after] == [Slide(BOARD)] * 3
    assert error.startswith("in.txt:3: ")


def test_a_bad_board_in_a_stack_spares_the_others(read):
    first, error, last = read("4 1 3\n7 2 6\n0 5 8\n4 1 3\n7 2 2\n0 5 8\n1 2 3\n4 5 6\n7 0 8")
    assert (first.board, last.board) == (BOARD, OTHER)
    assert error.startswith("in.txt:5: tile 2")


@pytest.mark.parametrize(
    "text",
    [
        "Start:\n4 1 3\n7 2 6\n0 5 8\nGoal:\n0 1 2\n3 4 5\n6 7 8",
        "Goal state\n0 1 2\n3 4 5\n6 7 8\n\nInitial state\n4 1 3\n7 2 6\n0 5 8",
        "start = [4,1,3,7,2,6,0,5,8]\ngoal = [0,1,2,3,4,5,6,7,8]",
        "4 1 3\n7 2 6\n0 5 8\ngoal: First",
        "413726058 -> 012345678",
        "'4 1 3/7 2 6/0 5 8' --goal first",
        json.dumps({"start": BOARD, "goal": FIRST}),
        json.dumps({"board": BOARD, "goal": "first"}),
        "3\n4 1 3\n7 2 6\n0 5 8\nGoal:\n3\n0 1 2\n3 4 5\n6 7 8",
        Slide(BOARD, "first").facts(),
        " ".join(
            f"{name}({row},{column},{tile})."
            for name, board in (("in", BOARD), ("go", FIRST))
            for row, tiles in enumerate(board)
            for column, tile in enumerate(tiles)
            if tile
        ),
    ],
)
def test_a_goal_in_the_text_holds_unless_one_is_given(text):
    assert Slide.parse(text) == Slide(BOARD, FIRST)
    assert Slide.parse(text).alternative() is None
    assert Slide.parse(text, goal="snail") == Slide(BOARD, "snail")


def test_a_goal_file_is_read_like_a_board(read, tmp_path):
    (tmp_path / "goal.csv").write_text("Wanted;;\n;1;2\n3;4;5\n6;7;8\n")
    assert read("413726058", goal="goal.csv") == [Slide(BOARD, FIRST)]


def test_a_long_list_is_read_lazily(tmp_path):
    path = tmp_path / "many.txt"
    path.write_text("4 1 3 7 2 6 0 5 8\n" * 100_000)
    puzzles = Slide.read([str(path)], {})
    next(puzzles)
    tracemalloc.start()
    for _ in range(500):
        next(puzzles)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200_000
