"""Rule files that `encodings --copy` wrote in the first release keep working."""

from pathlib import Path

import pytest
from support import solve

from pysolve import Blocks, InputError

OLD_BLOCKS = str(Path(__file__).parent / "first_release" / "blocks.lp")
RUSH_HOUR = "BBoooooooooCAAoooCoooooooooooooooooo"


@pytest.mark.parametrize(
    "text, goal",
    [
        (RUSH_HOUR, None),
        (f"02 {RUSH_HOUR[:-1]}x 100", None),
        (RUSH_HOUR, "....../....../...AA./....../....../......"),
        ("AAB/C.B/C..", "CAA/C../..."),
        ("AA.\n.#.\nGoal\n.AA\n...", None),
        ("AAB/C.B/C..", "A:1,2"),
    ],
)
def test_the_old_rules_give_the_same_length(text, goal):
    puzzle = Blocks.parse(text, goal)
    old = solve(puzzle, rules=OLD_BLOCKS)
    assert (old.status, old.length, old.warnings) == ("solved", solve(puzzle).length, ())


@pytest.mark.parametrize("goal", ["A:right", "A:right C:2,1"])
def test_a_goal_that_they_cannot_see_is_refused(goal):
    with pytest.raises(InputError, match="goal_edge/3"):
        solve(Blocks.parse("AAB/C.B/C..", goal), rules=OLD_BLOCKS)
