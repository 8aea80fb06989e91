import pickle

import pytest

from pysolve.model.errors import InputError
from pysolve.puzzles.blocks.puzzle import Blocks

PUZZLE = Blocks(["#AAb", "#C.b", "CC.."], ["....", "....", "..AA"])
START = {'"A"': "cell(1,2)", '"b"': "cell(1,4)", '"C"': "cell(2,1)"}


def test_facts():
    facts = set(PUZZLE.facts().split())
    assert {fact for fact in facts if '"C"' in fact} == {
        *('init("C",cell(2,1)).', 'part("C",0,1).', 'part("C",1,0).', 'part("C",1,1).')
    }
    assert {fact for fact in facts if fact.startswith("goal")} == {'goal("A",cell(3,3)).'}
    assert sum(fact.startswith("floor") for fact in facts) == 10


def test_decoding():
    assert PUZZLE.decode(START) == PUZZLE.board
    assert pickle.loads(pickle.dumps(PUZZLE)) == PUZZLE
    odd = {'"A"': "cell(3,4)", '"b"': "cell(2,4)", '"C"': "gone"}
    assert PUZZLE.decode(odd) == ("#...", "#..b", "...?")
    assert [PUZZLE.owns(variable) for variable in ('"b"', "b", '"B"')] == [True, False, False]


def test_moves_in_words():
    words = PUZZLE.move_in_words('move("b",cell(2,3))', PUZZLE.board, PUZZLE.board)
    assert words == "move b to row 2, column 3"


@pytest.mark.parametrize(
    ("plan", "actions"),
    [
        ("A+1, b-1", ['move("A",cell(1,3))', 'move("b",cell(0,4))']),
        ("b:DL A:d2r", ['move("b",cell(2,3))', 'move("A",cell(3,3))']),
        ("move b down 1 and left 1; C right", ['move("b",cell(2,3))', 'move("C",cell(2,2))']),
        ("CR bD1", ['move("C",cell(2,2))', 'move("b",cell(2,4))']),
    ],
)
def test_notations(plan, actions):
    assert [PUZZLE.read_move(m, PUZZLE.board)[0] for m in PUZZLE.split_moves(plan)] == actions


def test_moves_that_mean_nothing():
    assert PUZZLE.read_move("Z+1", PUZZLE.board) == []
    with pytest.raises(InputError, match="no length"):
        PUZZLE.read_move("C+1", PUZZLE.board)
    with pytest.raises(InputError, match="cannot read"):
        PUZZLE.split_moves("A sideways")


def test_each_piece_is_one_polygon():
    scene = PUZZLE.scene(("#AA.", "#C.b", "CC.b"), PUZZLE.board)
    assert [
        (shape.paint, len(shape.outline)) for shape in scene.shapes if shape.paint != "ground"
    ] == [*(("target", 4), ("piece", 6), ("moved", 4), ("wall", 4), ("wall", 4))]


def test_a_ring_does_not_hide_the_piece_inside_it():
    ring = Blocks(["AAA.", "ABA.", "AAA."])
    assert [shape.paint for shape in ring.scene(ring.board).shapes[-3:]] == [
        "piece",
        "ground",
        "piece",
    ]
