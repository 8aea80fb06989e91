"""Levels under a label such as `Goal:`. The rules fix the goal, so a written one must agree."""

from collections import Counter
from collections.abc import Sequence

from pysolve.model.errors import InputError
from pysolve.puzzles.tubes.contents import Tube

ANY_ORDER = "any tube may take any colour, so a plan may end in another order than the written goal"


def is_sorted(tubes: Sequence[Tube], height: int) -> bool:
    return all(tube == tube[:1] * height for tube in tubes)


def check_goal(start: Sequence[Tube], goal: Sequence[Tube], height: int) -> None:
    if not is_sorted(goal, height):
        raise InputError("the goal of tubes is always each tube empty or full of one colour")
    if len(goal) != len(start) or _amounts(goal) != _amounts(start):
        raise InputError("the goal does not have the tubes and the colours of the start")


def _amounts(tubes: Sequence[Tube]) -> Counter[str]:
    return Counter(colour for tube in tubes for colour in tube)
