import json
import pickle

import pytest

from pysolve.model.errors import InputError
from pysolve.puzzles.slide.puzzle import Slide

EIGHT = Slide([[4, 1, 3], [7, 2, 6], [0, 5, 8]])


def rows(text):
    return tuple(tuple(map(int, row)) for row in text.split("/"))


@pytest.mark.parametrize(
    ("board", "goal", "wanted"),
    [
        ("120/345", "last", "123/450"),
        ("120/345", "First", "012/345"),
        ("120/345/678", "snail", "123/804/765"),
        ("12/03/45/67", "snail", "12/03/74/65"),
        ("1023", "snail", "1230"),
        ("120/345", "543210", "543/210"),
    ],
)
def test_goals(board, goal, wanted):
    assert Slide(rows(board), goal).goal == rows(wanted)


def test_facts_and_decoding():
    puzzle = Slide([['a"b', "0"], [0, 7]], [["*", 0], [7, "*"]])
    assert puzzle.facts().split() == [
        *('init(cell(1,1),"a\\"b").', "init(cell(1,2),0)."),
        *("init(cell(2,1),blank).", "init(cell(2,2),7)."),
        *("goal_any_tile(cell(1,1)).", "goal(cell(1,2),blank)."),
        *("goal(cell(2,1),7).", "goal_any_tile(cell(2,2))."),
    ]
    state = puzzle.decode({"cell(1,1)": '"a\\"b"', "cell(1,2)": "0", "cell(2,1)": "blank"})
    assert state == (('a"b', "0"), (0, "?"))
    assert [puzzle.owns(v) for v in ("cell(2,2)", "cell(3,1)", "turn")] == [True, False, False]


@pytest.mark.parametrize(
    "board", ["1 2/0 3", [1, 2, 0, 3], [], [[1, 2], [0]], [[0, 10**5000]]], ids=type
)
def test_what_is_no_board(board):
    with pytest.raises(InputError):
        Slide(board)


def test_only_the_default_goal_has_an_alternative():
    assert pickle.loads(pickle.dumps(EIGHT)).alternative().puzzle == Slide(EIGHT.board, "first")
    assert Slide.parse("1 2/3 4", blank=2).alternative().puzzle.goal == rows("01/34")
    assert Slide(EIGHT.board, "last").alternative() is None


@pytest.mark.parametrize("board", ["413/726/058", "1023", "1/0/2/3"])
def test_a_state_line_reads_back(board):
    puzzle = Slide(rows(board))
    assert Slide.parse(puzzle.state_line(puzzle.board)) == puzzle


@pytest.mark.parametrize(
    ("action", "after", "words"),
    [
        ("slide(cell(3,2),cell(3,1))", "413/726/508", "slide 5 left"),
        ("slide(cell(2,2),cell(3,1))", "413/706/258", "slide 2 down-left"),
        ("slide(cell(3,3),cell(3,1))", "413/726/850", "slide 8 to row 3, column 1"),
        ("shift(cell(3,3),cell(3,1))", "413/726/580", "slide 5 and 8 left"),
        ("swap", "143/726/058", "swap, moving 4 and 1"),
    ],
)
def test_moves_in_words(action, after, words):
    assert EIGHT.move_in_words(action, EIGHT.board, rows(after)) == words


@pytest.mark.parametrize(
    ("plan", "actions"),
    [
        ("uR", ["slide(cell(2,1),cell(3,1))", "slide(cell(3,2),cell(3,1))"]),
        ("Left, down", ["slide(cell(3,3),cell(3,1))", "slide(cell(1,1),cell(3,1))"]),
        ("[07, 5]", ["slide(cell(2,1),cell(3,1))", "slide(cell(3,2),cell(3,1))"]),
    ],
)
def test_notations(plan, actions):
    assert [EIGHT.read_move(move, EIGHT.board)[0] for move in EIGHT.split_moves(plan)] == actions


@pytest.mark.parametrize(("plan", "message"), [("5 9", "'9' is neither"), ("5 left", "mixes")])
def test_unreadable_plans(plan, message):
    with pytest.raises(InputError, match=message):
        EIGHT.split_moves(plan)


def test_letters_name_tiles_only_if_all_can():
    puzzle = Slide.parse("LR/R_", goal="RR/L_")
    assert puzzle.split_moves("R l") == ["R", "L"]
    assert puzzle.split_moves("L U") == puzzle.split_moves("LU") == ["blank left", "blank up"]


def test_every_candidate_is_offered_nearest_first():
    puzzle = Slide.parse("1 2 1 0/", goal="1 1 2 0/")
    assert puzzle.read_move("1", puzzle.board) == [
        f"{verb}(cell(1,{column}),cell(1,4))" for column in (3, 1) for verb in ("slide", "shift")
    ]
    assert puzzle.read_move("blank up", puzzle.board) == []


def test_the_scene_picks_out_the_tile_that_moved():
    scene = EIGHT.scene(rows("413/726/508"), EIGHT.board)
    painted = zip(scene.labels, scene.shapes[1:], strict=True)
    assert [label.text for label, shape in painted if shape.paint == "moved"] == ["5"]


@pytest.mark.parametrize("wanted", ["0", "*"])
def test_a_tile_named_zero_is_read_back_from_json(wanted):
    puzzle = Slide([[0, 2, 4], ["0", 3, 1]], [[wanted, 1, 2], [3, 4, 0]])
    assert Slide.parse(json.dumps(puzzle.record())) == puzzle


def test_a_flat_json_board_keeps_its_tile_named_zero():
    puzzle = Slide.parse('{"board": ["0", 1, 3, 0], "goal": ["0", 3, 1, 0]}')
    assert puzzle == Slide([["0", 1], [3, 0]], [["0", 3], [1, 0]])


@pytest.mark.parametrize("text", ['[["0", 1], [3, 0]]', "(('0', 1),\n (3, 0))"])
def test_a_bare_list_with_both_kinds_of_zero_is_refused(text):
    with pytest.raises(InputError, match='both 0 and "0"'):
        Slide.parse(text, goal="0 3/1 0")
    assert Slide.parse(text, goal="0 3/1 0", blank=0).board == ((0, 1), (3, 0))


def test_json_does_not_say_whether_zero_or_x_is_the_blank():
    text = '{"board": [[0, 1], ["x", 2]], "goal": [[0, 1], [2, "x"]]}'
    assert Slide.parse(text, blank="x").board == (("0", 1), (0, 2))
    with pytest.raises(InputError, match="--blank"):
        Slide.parse(text)
