import pickle
import subprocess
import sys
from fractions import Fraction

import clingo
import pytest

from pysolve.model.errors import InputError
from pysolve.puzzles.pour.puzzle import Pour

BOTTLES = Pour((10, 5, 6), (10, 1, 0), (8, None, None))


def atoms(program):
    warnings = []
    control = clingo.Control(logger=lambda _, message: warnings.append(message))
    control.add(program)
    control.ground()
    assert not warnings
    return {str(atom.symbol) for atom in control.symbolic_atoms if atom.is_fact}


@pytest.mark.parametrize(
    ("goal", "atom", "words"),
    [
        ((None, 2), "goal(jug(2),2)", "2 in jug 2"),
        ("0,_", "goal(jug(1),0)", "0 in jug 1"),
        (0, "goal_in_any_jug(0)", "0 in any jug"),
        ("9", "goal_in_any_jug(9)", "9 in any jug"),
        ("Total = 4", "goal_total(4)", "4 in all jugs together"),
    ],
)
def test_goals(goal, atom, words):
    puzzle = Pour((3, 5), (1, 0), goal)
    equipment = {"capacity(1,3)", "capacity(2,5)", "init(jug(1),1)", "init(jug(2),0)"}
    assert atoms(puzzle.facts()) == {*equipment, atom}
    assert puzzle.goal_text() == words


@pytest.mark.parametrize(("rules", "amount"), [("", 5), ("tap.", 0)])
def test_the_default_start_follows_the_rules(rules, amount):
    start = {atom for atom in atoms(Pour((3, 5, 5)).facts() + rules) if atom.startswith("init")}
    assert start == {"init(jug(1),0)", f"init(jug(2),{amount})", "init(jug(3),0)"}


def test_states_are_in_the_users_scale():
    puzzle = pickle.loads(pickle.dumps(Pour.parse("6L,2.5L", "6,0", "500ml")))
    assert (puzzle.scale, puzzle.scaled_start, puzzle.scaled_goal) == (2, (12, 0), 1)
    state = puzzle.decode({"jug(1)": "7", "jug(2)": "4"})
    assert state == (Fraction(7, 2), 2)
    assert repr(puzzle.state_json(state)) == "[3.5, 2]"
    assert (puzzle.state_text(state), puzzle.state_line(state)) == ("3.5L, 2L", "3.5,2")


def test_odd_values_are_shown():
    state = BOTTLES.decode({"jug(1)": "ice", "jug(3)": "-1"})
    assert BOTTLES.state_line(state) == "ice,?,-1"
    assert BOTTLES.move_in_words("pour(1,2)", state, state) == "pour jug 1 into jug 2"
    assert "ice" in [label.text for label in BOTTLES.scene(state).labels]


@pytest.mark.parametrize(
    ("action", "after", "words"),
    [
        ("pour(1,3)", (4, 1, 6), "pour 6 from jug 1 into jug 3"),
        ("pour(1,3)", (4, 1, 5), "pour 6 from jug 1 into jug 3, which gains 5"),
        ("fill(2)", (10, 5, 0), "fill 2"),
    ],
)
def test_moves_in_words(action, after, words):
    assert BOTTLES.move_in_words(action, (10, 1, 0), after) == words


@pytest.mark.parametrize(
    ("amounts", "summary"),
    [
        ([4, 0, 2, 4], "The only amounts that ever appear are 0, 2 and 4."),
        (range(0, 101, 5), "The only amounts that ever appear are 0 to 100 in steps of 5."),
        ([*range(20), 50], "Only 21 amounts ever appear: 0, 1, 2, 3, 4, 5, 6, 7, 8, ..., 50."),
    ],
)
def test_summaries(amounts, summary):
    values = [("turn", "1000"), *(("jug(1)", str(amount)) for amount in amounts)]
    assert BOTTLES.summarise_values(values) == summary


def test_notations():
    moves = BOTTLES.split_moves("1>3, 3 -> 2\n2\u21921")
    actions = [BOTTLES.read_move(move, (10, 1, 0)) for move in moves]
    assert actions == [["pour(1,3)"], ["pour(3,2)"], ["pour(2,1)"]]
    with pytest.raises(InputError, match="cannot read the move at '2'"):
        BOTTLES.split_moves("1>3 2")


def test_the_scene_fills_each_jug():
    paints = [shape.paint for shape in BOTTLES.scene((4, 1, 6), (10, 1, 0)).shapes]
    assert paints == ["vessel", "liquid"] * 3


def test_whole_amounts_load_nothing_slow():
    script = (
        "import sys; from pysolve import Blocks, Pour, Slide;"
        "next(Pour.read(['10,5,6'], {'start': '10,1,0', 'goal': '8,_,_'})).facts();"
        "print(*{'fractions', 'csv', 'json', 'pysolve.puzzles.slide.boards'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""


def test_a_picture_calls_the_capacity_a_size_since_holds_is_the_amount():
    assert "size 5" in [label.text for label in Pour((3, 5)).scene((0, 2)).labels]
