"""What has been established about one puzzle so far, checked against itself."""

from pysolve.model.evidence import (
    Bound,
    CostBound,
    Evidence,
    Found,
    LengthParity,
    Method,
    NoPlan,
    OutOfSteps,
)
from pysolve.model.plan import Plan


class Contradiction(Exception):
    """Two pieces of evidence cannot both be true, which is a fault in pysolve."""


class Ledger:
    def __init__(
        self, weighs_costs: bool = False, takes_any_plan: bool = False, remark: str | None = None
    ) -> None:
        self._weighs_costs, self._takes_any_plan = weighs_costs, takes_any_plan
        self.lower_bound = 0
        """No plan has fewer moves."""
        self.bound_by: Method | None = None
        self.cost_bound: CostBound | None = None
        self.found: Found | None = None
        """The best plan so far."""
        self.no_plan: NoPlan | None = None
        self.out_of_steps: OutOfSteps | None = None
        self.remark = remark
        """Why the shortcuts are off, or leave a rule out."""
        self.has_quick_way = False
        """Whether a search is at hand that trades the shortest plan for speed."""
        self.no_quick_way: str | None = None
        """Why none will be."""
        self.lucky_step: int | None = None
        """The first step of the plan that could also turn out otherwise."""
        self._parity: int | None = None

    def add(self, evidence: Evidence) -> bool:
        """Returns whether it was news."""
        match evidence:
            case Bound(moves, by) if moves > self.lower_bound:
                self.lower_bound, self.bound_by = self.round_up(moves), by
            case LengthParity(remainder):
                self._parity = remainder
                self.lower_bound = self.round_up(self.lower_bound)
            case CostBound(cost) if self.cost_bound is None or cost > self.cost_bound.cost:
                self.cost_bound = evidence
            case Found(plan) if self.found is None or _rank(plan) < _rank(self.found.plan):
                self.found = evidence
            case NoPlan():
                self.no_plan = evidence
            case OutOfSteps():
                self.out_of_steps = evidence
            case _:
                return False
        self._check()
        return True

    def _check(self) -> None:
        if self.found is None:
            return
        plan = self.found.plan
        if self.no_plan:
            raise Contradiction(f"{self.no_plan.by.phrase} denies a plan that exists")
        if plan.length < self.lower_bound or plan.length != self.round_up(plan.length):
            raise Contradiction(f"a plan of {plan.length} moves had been ruled out")
        if self.cost_bound and plan.cost < self.cost_bound.cost:
            raise Contradiction(f"a plan that costs {plan.cost} had been ruled out")

    def round_up(self, length: int) -> int:
        """The first length from here on that parity allows."""
        return length if self._parity in (None, length % 2) else length + 1

    @property
    def is_optimal(self) -> bool:
        """A plan is optimal only once everything better has been ruled out."""
        if self.found is None:
            return False
        if self._weighs_costs:
            return self.found.plan.cost <= (self.cost_bound.cost if self.cost_bound else 0)
        return self.found.plan.length <= self.lower_bound

    @property
    def is_settled(self) -> bool:
        has_plan = self.is_optimal or (self._takes_any_plan and self.found)
        return bool(has_plan or self.no_plan or self.out_of_steps)

    @property
    def proved_by(self) -> Method | None:
        """What ruled out all plans, all better ones, or else all that were tried."""
        if self.no_plan:
            return self.no_plan.by
        if self.found and not self.is_optimal:
            return None
        if self.found and self.cost_bound:
            return self.cost_bound.by
        return self.bound_by


def _rank(plan: Plan) -> tuple[int, int]:
    return plan.cost, plan.length
