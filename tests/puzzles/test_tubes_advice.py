"""What is said about a level beyond its verdict, and where in a file it came from."""

import pytest
from support import solve

import pysolve
from pysolve import InputError, Tubes
from pysolve.cli.reporting import exit_status


@pytest.mark.parametrize(
    "level, advice, then",
    [
        ("ABAB/BABA", "With one more empty tube, it can be solved.", "solved"),
        ("ABCD/ABCD/ABCD/ABCD", "One more empty tube would not be enough.", "unsolvable"),
    ],
)
def test_one_more_tube(level, advice, then):
    result = solve(Tubes.parse(level), engine="asp")
    assert result.status == "unsolvable" and result.hint.endswith(advice)
    assert solve(Tubes.parse(f"{level}/."), engine="asp").status == then


def test_nothing_is_claimed_beyond_the_step_limit():
    result = solve(Tubes.parse("ABAB/BABA"), max_steps=4, engine="asp")
    assert result.status == "unsolvable" and "more empty tube" not in (result.hint or "")


def test_a_limit_that_ends_the_advice_leaves_the_verdict(lp):
    endless = lp("big(0) :- tube(3). big(N+1) :- big(N).")
    puzzle = Tubes.parse("ABAB/BABA")
    result = pysolve.solve(puzzle, variants=[endless], memory_limit=100)
    assert (result.status, result.stopped, exit_status(result)) == ("unsolvable", "memory", 3)
    assert "more empty tube" not in str(result)


@pytest.mark.parametrize(
    "text",
    [
        "Start:\nAB/BA/.\nGoal:\nAA/BB/.",
        "goal: BB/./AA\nstart: AB/BA/.",
        "# Target\nAA\nBB\n-\n# Initial state\nAB\nBA\n-",
        '{"goal": ["AA", "BB", ""], "tubes": ["AB", "BA", ""]}',
    ],
)
def test_a_labelled_goal_is_no_second_level(text):
    level = Tubes.parse(text)
    assert level == Tubes.parse("AB/BA/.") and "another order" in level.notes[0]


@pytest.mark.parametrize("goal", ["BA/AB/.", "AA/CC/.", "AA/BB"])
def test_another_goal_is_refused(goal):
    with pytest.raises(InputError, match="line 2: the goal"):
        Tubes.parse(f"AB/BA/.\nGoal: {goal}")


def test_levels_know_their_place_and_name(lp):
    path = lp("AB/BA/.\n\nFinal round: BA/AB/.\n", "levels.txt")
    found = [(level.place, level.name) for level in Tubes.read([path], {})]
    assert found == [(f"{path}:1", None), (f"{path}:3", "Final round")]
