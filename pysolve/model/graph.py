"""The states reachable from a start, and the moves between them."""

from collections.abc import Sequence
from typing import NamedTuple

from pysolve.model.puzzle import StateView


class StateGraph(NamedTuple):
    """States are numbered in breadth-first order, so the start is 0.

    Two numbers may show the same state when the rules remember more than the board.
    """

    states: Sequence[StateView]
    depths: Sequence[int]
    """The distance of each state from the start."""
    edges: Sequence[tuple[int, int, str]]
    """Source, target and action term."""
    goals: frozenset[int]
    path: Sequence[int]
    """The states along one shortest plan; empty if no goal was reached."""
    complete: bool
    """False if a limit cut the exploration short."""
    played: Sequence[int | None] = ()
    """The states along some given moves, with None for those beyond the graph."""

    @property
    def follows_play(self) -> bool:
        """If so, `path` is that of the given moves, until they first leave the graph."""
        return bool(self.played)
