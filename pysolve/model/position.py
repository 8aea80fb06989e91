"""A puzzle in play: the moves so far, and those that could follow."""

from typing import NamedTuple

from pysolve.model.gesture import Gesture
from pysolve.model.walk import Refusal, Walk


class Choice(NamedTuple):
    action: str
    words: str
    is_legal: bool
    gesture: Gesture | None


class Position(NamedTuple):
    walk: Walk
    is_finished: bool
    choices: list[Choice]
    is_cut_short: bool
    """Whether there were too many legal moves to list."""
    refusal: Refusal | None
