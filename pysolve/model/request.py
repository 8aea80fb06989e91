"""What is asked of a solver, and what it answers."""

from typing import Literal, NamedTuple

from pysolve.model.puzzle import Values
from pysolve.model.words import amount_of_work

ENGINES = ("plain", "asp", "auto")

Stop = Literal["steps", "time", "memory", "interrupt", "kernel"]


class Request(NamedTuple):
    engine: str = "auto"
    max_steps: int | None = None
    memory_mb: float = float("inf")
    all_plans: bool = False
    count_plans: bool = False
    cheapest: bool = False
    any_plan: bool = False
    trace: bool = False
    in_batch: bool = False
    cores: int = 1
    is_fresh: bool = False
    """If so, nothing is kept from earlier jobs, and so their warnings are raised again."""

    @property
    def enumerates(self) -> bool:
        return self.all_plans or self.count_plans

    def replays_whole(self, length: int) -> bool:
        """Whether a route is put to one answer set. If not, clingo derives each step alone."""
        return not self.in_batch and length <= 200

    def allows(self, length: float) -> bool:
        return self.max_steps is None or length <= self.max_steps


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


COMPILING_A_KERNEL = "compiling a search kernel, which is needed only once"


class Progress(NamedTuple):
    lower_bound: int = 0
    activity: str = "reading the rules"
    work: tuple[tuple[str, int], ...] = ()

    def in_words(self) -> str:
        bound = [f"at least {self.lower_bound} moves"] if self.lower_bound else []
        amounts = (amount_of_work(kind, amount) for kind, amount in self.work)
        return ", ".join([self.activity, *bound, *amounts])
