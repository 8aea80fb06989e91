"""What a search answers."""

from typing import NamedTuple

from pysolve.model.puzzle import Values


class Plan(NamedTuple):
    actions: tuple[str, ...]
    states: tuple[Values, ...]
    """Start first. Empty for a program in a vocabulary of its own."""
    costs: tuple[int, ...]
    """One for each step."""
    shown: tuple[str, ...] | None = None
    """For a program in a vocabulary of its own: its shown atoms, in the order of time."""
    estimates: tuple[int, ...] = ()
    """What `estimate/3` adds up to in each state, where that is known."""

    @property
    def length(self) -> int:
        return len(self.actions)

    @property
    def cost(self) -> int:
        return sum(self.costs)


class PlanSet(NamedTuple):
    """Plans are told apart by their actions."""

    total: int
    listed: tuple[tuple[str, ...], ...] | None
