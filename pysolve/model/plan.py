"""What a search answers."""

from typing import NamedTuple

from pysolve.model.puzzle import Values


class Plan(NamedTuple):
    actions: tuple[str, ...]
    states: tuple[Values, ...]
    """Start first. Empty for a program in a vocabulary of its own."""
    costs: tuple[int, ...]
    """One for each step."""
    horizon: int | None = None
    """Given where the actions are a program's shown atoms, and not one for each step."""

    estimates: tuple[int, ...] = ()
    """What `estimate/3` adds up to in each state, where that is known."""

    @property
    def length(self) -> int:
        return len(self.actions) if self.horizon is None else self.horizon

    @property
    def cost(self) -> int:
        return sum(self.costs)


class PlanSet(NamedTuple):
    """Plans are told apart by their actions."""

    total: int
    listed: tuple[tuple[str, ...], ...] | None
