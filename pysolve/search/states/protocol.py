"""All that a search needs to know of the rules: the moves from given states."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple, Protocol

from pysolve.model.puzzle import Values

State = tuple[int, ...]
"""The sorted numbers of all the atoms that the next step can read."""


class Move(NamedTuple):
    """One that meets the goal comes twice: as the end of a plan, and as a move like any other."""

    step: str
    cost: int
    ends_plan: bool
    state: State


class Space(Protocol):
    @property
    def starts(self) -> list[Move]:
        """The states at time 0, as moves without a step or a cost."""

    def moves_from(self, states: Sequence[State]) -> Iterator[list[Move]]:
        """The moves from each state in turn, always in the same order."""

    def key(self, state: State) -> Hashable:
        """Equal for states that differ only by swapping interchangeable objects."""

    def values(self, state: State) -> Values: ...

    def take_work(self) -> int:
        """The work done since the last call."""
