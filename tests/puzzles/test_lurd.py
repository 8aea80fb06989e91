"""LURD notation, in and out."""

import pytest
from support import ROOT, STEP, check, solve

from pysolve import InputError, Rules

LEVEL = "######/#@   #/#$ $.#/#.   #/######"
ROOM = Rules("sokoban", grid="######/#@ $.#/#    #/######")
WALKER = f"""#include "core.lp".
init(at,(0,0)). goal(at,(1,2)). action(STEP(WAY)) :- way(WAY,_,_).
way(north,-1,0; south,1,0; west,0,-1; east,0,1).
{STEP}becomes(at,(R+D,C+E),t) :- occurs(STEP(W),t), way(W,D,E), holds(at,(R,C),t-1).
"""


@pytest.mark.parametrize(
    "plan",
    [
        "rR",
        "RR",
        "2R",
        "r r",
        "right, right",
        "2(du)r\nR",
        "go(right) R",
        "Solution\nrR",
        "Solution (2/1): rR",
        "\u2192\u2192",
    ],
)
def test_spellings_of_a_plan(plan):
    review = check(ROOM, plan)
    assert review.status == "valid" and "(1 push)" in review.reason


@pytest.mark.parametrize("plan", ["R2", "r1 R1", "rX", "2(r", "999999999r", "999(999(999(r)))"])
def test_what_is_not_lurd(plan):
    with pytest.raises(InputError):
        check(ROOM, plan)


def test_a_step_into_a_wall_has_its_rule_and_words():
    review = check(ROOM, "U")
    assert (review.status, review._refusal.move) == ("illegal", "go up")
    assert "A wall stops the keeper" in review.reason


def test_pushes_are_capitals_and_are_counted():
    result = solve(Rules("sokoban", grid=LEVEL))
    assert (result.short_plan, result.to_dict()["pushes"]) == ("DrR", 2)
    assert "2 pushes" in str(result)


def test_letters_for_the_marks():
    letters = solve(Rules("sokoban", grid="#######/#P b B#/#     #/#######"))
    symbols = solve(Rules("sokoban", grid="#######/#+ $ *#/#     #/#######"))
    assert letters.states == symbols.states and letters.length == 7


def test_rules_that_mark_no_pushes_read_lurd_and_print_terms(lp):
    rules = (ROOT / "encodings/examples/sokoban.lp").read_text().replace("lurd_pushes(box).", "")
    puzzle = Rules(lp(rules), grid=LEVEL)
    assert check(puzzle, "DrR").status == "valid"
    result = solve(puzzle)
    assert (result.short_plan, result.pushes) == ("go(down) go(right) go(right)", None)


@pytest.mark.parametrize("action", ["move", ""])
def test_any_four_directions_will_do(action, lp):
    assert check(Rules(lp(WALKER.replace("STEP", action))), "d2r").status == "valid"
