"""Labels, JSON and tables, which all families read by the same rules."""

import json

import pytest

from pysolve import Blocks, InputError, Pour, Slide

FAMILIES = {
    "slide": ("1 2\n0 3", "0 1\n2 3", Slide([[1, 2], [0, 3]], "first")),
    "blocks": ("AA.\n.B.", "...\n.AA", Blocks(["AA.", ".B."], ["...", ".AA"])),
}
LABELS = [
    ("Start:", "Goal:"),
    ("Type the initial state:", "Type the goal state:"),
    ("% Start", "% Goal"),
    ("# initial state", "# final state"),
    ("startBoard =", "targetBoard ="),
    ("final int[][] board =", "final int[][] GOAL_STATE ="),
    ("Start", "End state"),
    ("Enter the start", "Enter the target"),
]


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read_file(family, text):
        (tmp_path / "f").write_text(text, encoding="utf-8")
        return list(family.read(["f"], {}))

    return read_file


@pytest.mark.parametrize("labels", LABELS, ids=lambda labels: labels[1])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("family", FAMILIES)
def test_labelled_boards_in_either_order(family, order, labels):
    start, goal, puzzle = FAMILIES[family]
    text = "\n".join([f"{labels[0]}\n{start}", f"{labels[1]}\n{goal}"][::order])
    assert puzzle.parse(text) == puzzle


@pytest.mark.parametrize("family", FAMILIES)
def test_a_goal_is_never_dropped(family):
    start, goal, puzzle = FAMILIES[family]
    with pytest.raises(InputError, match="no board below"):
        puzzle.parse(f"{start}\nGoal:\n")
    with pytest.raises(InputError, match="has no start"):
        puzzle.parse(f"Goal:\n{goal}")


@pytest.mark.parametrize("family", FAMILIES)
def test_a_title_with_a_goal_word_gets_a_note(family):
    start, _, puzzle = FAMILIES[family]
    titled = puzzle.parse(f"Final exam\n{start}")
    assert titled == puzzle.parse(start) and "is read as a title" in titled.notes[0]


def test_each_goal_holds_for_the_boards_below_it(read):
    puzzles = read(Slide, "goal: first\na: 1 2/0 3\nb: 1 2/3 0\ngoal: last\nc: 1 2/0 3")
    assert [puzzle.goal[0] for puzzle in puzzles] == [(0, 1), (0, 1), (1, 2)]


@pytest.mark.parametrize(
    "text",
    [
        "Target: 4\nInitial state: 0 0\nCapacities: 3 5",
        "Jug A: 3\nJug B: 5\nstart: 0 0\nEnter the target amount: 4",
        "Puzzle 1\nCapacities:\n3 5\n\n# Start\n0 0\n\nFinal state:\n4",
        "int[] capacities = {3, 5};\nint[] initialState = {0, 0};\nint target = 4;",
        "target,jug2,jug1,start_a,start_b\n4,5,3,0,0",
        "Name: Bob\nname,capacities,start,goal\n# 2 jugs, 1/2 hard\na,3 5,0 0,4",
        "Start\n3,5 --start 0,0 --goal 4",
        "Name,Capacities (L),Start,Goal state\nPuzzle #1,3 5,0 0,4",
        '{"jug1Capacity": 3, "jug2Capacity": 5, "start": [0, 0], "targetCapacity": 4}',
        '{"capacities": [3, 5], "start": [0, 0], "goal": 4, "target_moves": 6}',
    ],
)
def test_labelled_jugs(read, text):
    assert read(Pour, text) == [Pour((3, 5), (0, 0), 4)]


def test_a_labelled_line_stays_with_its_paragraph(read):
    text = "Capacities: 5 3\nGoal: 4\n\nStart: 0 0\nCapacities: 7 4\nGoal: 2"
    assert read(Pour, text) == [Pour((5, 3), None, 4), Pour((7, 4), (0, 0), 2)]


def test_wrapped_objects_keep_their_lines_and_the_shared_goal(read):
    text = '{"goal": "first", "set": [\n{"board": "1203"},\n\n{"name": "goal", "board": "1230"}]}'
    assert [(p.place, p.goal[0]) for p in read(Slide, text)] == [("f:2", (0, 1)), ("f:4", (0, 1))]


def test_a_table_of_boards_with_goals(read):
    slides = read(Slide, 'name,board,goal\nfinal,"1 2\n0 3",0 1 2 3\nb,1 2/3 0,')
    assert slides == [Slide([[1, 2], [0, 3]], "first"), Slide([[1, 2], [3, 0]])]
    assert read(Blocks, "board;goal\nAA./.B.;A:right") == [Blocks(["AA.", ".B."], "A:right")]


@pytest.mark.parametrize(
    ("family", "text", "passage"),
    [
        (Slide, "red 1 2\nblue 0 3", "read as names"),
        (Slide, json.dumps({"board": "1203", "solved": [0, 1, 2, 3]}), "from 'solved'"),
        (Blocks, "AA./.x.", "x is read as a piece"),
        (Blocks, "car,orientation,col,row,length\nX,H,8,5,2", "read as 9x9"),
    ],
)
def test_a_choice_gets_a_note(family, text, passage):
    (note,) = family.parse(text).notes
    assert passage in note


@pytest.mark.parametrize(
    ("family", "text", "message"),
    [
        (Slide, "red A B\nblue 0 C\nGoal:\nblue A B\nred C 0", "may be names or tiles"),
        (Slide, '[["red", "A", "B"], ["blue", 0, "C"]]', "may be names or tiles"),
        (Slide, "[[0, 1], [1, 2], [0, 3]]", "more than once"),
        (Slide, '{"board": [[0, 1], [1, 2], [0, 3]]}', "more than once"),
        (Slide, '{"board": "1203", "board": "1230"}', "given twice"),
        (Slide, '{"board": "1203", "target": "0123", "final": "1230"}', "each give the goal"),
        (Slide, "3x2:1,2,0,3", "game ID has 4 cells"),
        (Pour, '{"capacities": [3, 5], "goal": {"jug": 1}}', "not an object"),
        (Pour, "jug1,jug2,target\n,5,4", "line 2: .* an amount for every jug"),
        (Pour, "a,b,target\n3,5,4", "gives the capacities"),
        (Pour, 'name,capacities\n"a,3 5\nb,4 7', "line 2: a double quote is never closed"),
        (Pour, "Target: four\n3 5", "'four' is not an amount"),
    ],
)
def test_refusals_name_the_cause(family, text, message):
    with pytest.raises(InputError, match=message):
        family.parse(text)
