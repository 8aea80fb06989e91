import json

import pytest
from support import check

from pysolve import InputError, Pour, Rules, Slide
from pysolve.puzzles.reading.plans import read_plan

JUGS = Pour((3, 5), goal=(2, 0))


def moves_of(text, actions=(), puzzle=JUGS):
    return [move.text for move in read_plan(text, actions, puzzle.split_moves)]


@pytest.mark.parametrize(
    "plan",
    [
        "fill 2 2>1 empty 1 2>1",
        "Fill jug 2, pour from jug 2 into jug 1, empty jug 1, pour 2 1",
        "1. Fill jug 2 from the tap.\n2. pour 3 from jug 2 into jug 1\n3. empty(1)\n4. pour 2 -> 1",
    ],
)
def test_an_actions_words_mix_with_the_other_forms(plan):
    review = check(JUGS, plan, variants=["tap"])
    assert (review.status, review.length) == ("valid", 4)


def test_the_words_of_a_puzzle_without_a_notation():
    rules, actions = Rules(["river.lp"]), ["cross(goat)", "rest"]
    plan = "cross goat\nrest\nrow back alone"
    assert moves_of(plan, actions, rules) == ["cross(goat)", "rest", "row back alone"]


def test_an_amount_is_not_taken_for_a_jug():
    words = "pour 2 from jug 1 into jug 3"
    assert moves_of(words, ["pour(2,1)", "pour(1,3)"]) == [words]


def test_run_lengths():
    assert check(Slide.parse("413/726/058"), "u2r D2R").status == "valid"


def test_clingos_json_gives_its_last_answer():
    answers = [{"Value": ["occurs(a,1)"]}, {"Value": ["occurs(c,2)", "occurs(b,1)"]}]
    assert moves_of(json.dumps({"Call": [{}, {"Witnesses": answers}]})) == ["b", "c"]
    with pytest.raises(InputError, match="no answer"):
        moves_of(json.dumps({"Call": [{}], "Result": "UNSATISFIABLE"}))


def test_answers_are_not_merged():
    text = "Solving...\nAnswer: 1\noccurs(a,1)\nOptimization: 3\nAnswer: 2\noccurs(b,1)\nOPTIMUM"
    assert moves_of(text) == ["b"]


def test_each_time_is_one_step():
    text = "occurs(c,4) occurs(a,2) occurs(b,2)"
    assert moves_of(text) == ["", "a + b", "", "c"]


def test_a_missing_time_is_not_skipped():
    review = check(Pour((3, 2, 1), goal=(1, 1, 1)), "occurs(pour(1,2),1) occurs(pour(2,3),3)")
    assert (review.status, review.step) == ("illegal", 2)
    with pytest.raises(InputError, match="no action at more than"):
        moves_of("occurs(a,999999999)")
