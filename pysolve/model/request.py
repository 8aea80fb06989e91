"""What is asked of a solver, and what it answers."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from pysolve.model.puzzle import Values

ENGINES = ("plain", "asp", "auto")

Status = Literal["solved", "unsolvable", "unknown"]
Stop = Literal["steps", "time", "memory", "interrupt"]


class Request(NamedTuple):
    engine: str = "auto"
    max_steps: int | None = None
    memory_mb: float = float("inf")
    all_plans: bool = False
    count_plans: bool = False
    cheapest: bool = False
    any_plan: bool = False

    @property
    def enumerates(self) -> bool:
        return self.all_plans or self.count_plans


class Plan(NamedTuple):
    actions: tuple[str, ...]
    states: tuple[Values, ...]
    """Start first. Empty for a program in a vocabulary of its own."""
    costs: tuple[int, ...]
    """One for each step."""
    horizon: int | None = None
    """Given where the actions are a program's shown atoms, and not one for each step."""

    @property
    def length(self) -> int:
        return len(self.actions) if self.horizon is None else self.horizon


class PlanSet(NamedTuple):
    """Plans are told apart by their actions."""

    total: int
    listed: tuple[tuple[str, ...], ...] | None


@dataclass
class Outcome:
    status: Status
    method: str
    plan: Plan | None = None
    optimal: bool = False
    reason: str | None = None
    plans: PlanSet | None = None
    stop: Stop | None = None


class Progress(NamedTuple):
    """How far a search has got. It is all that is left of one that has to be killed."""

    lower_bound: int = 0
    proof: str = ""
    """What ruled out the plans below the bound."""
    activity: str = "reading the rules"
    work: tuple[tuple[str, int], ...] = ()
