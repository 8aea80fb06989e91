"""The horizon loop, which is the spine of pysolve.

A horizon is a number of steps. The loop grounds the rules for 0 steps and asks clingo for an
answer set. If there is none, it grounds one more step and asks again. So the first answer set
holds a shortest plan. One solver serves all horizons, and keeps what it has learnt.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from pysolve.model.reporter import Reporter
from pysolve.model.words import counted
from pysolve.rules.asp.solver import Solver


class Unrolling:
    """The rules, grounded up to some time. `query(time)` asks for the goal there."""

    def __init__(self, solver: Solver) -> None:
        self.solver, self.time = solver, 0
        self.parts = ["step", "check"]
        self.assumptions: list[int] = []
        self._is_solved = False
        solver.ground(("base",), ("check", 0))
        solver.set_external("query", 0, True)

    def grow(self) -> None:
        """Add a step, and move the goal to it."""
        if not self._is_solved:  # Two steps that reach the solver together can mean something else.
            self.skip()
        self._is_solved = False
        self.solver.release_external("query", self.time)
        self.time += 1
        self.solver.ground(*((part, self.time) for part in self.parts))
        self.solver.set_external("query", self.time, True)

    def solve(self, more: Sequence[int] = ()) -> bool | None:
        self._is_solved = True
        return self.solver.solve([*self.assumptions, *more])

    def skip(self) -> None:
        """Hand this horizon to the solver without asking for a plan."""
        self._is_solved = True
        self.solver.simplify()


class Attempt(NamedTuple):
    horizon: int
    has_plan: bool | None
    """None if clingo has only paused, so that other searches get a turn."""
    work: int


def horizon_loop(
    rules: Unrolling,
    reporter: Reporter,
    is_ruled_out: Callable[[int], bool] = lambda horizon: False,
    before_solving: Callable[[], None] = lambda: None,
) -> Iterator[Attempt]:
    """Try horizons 0, 1, 2, ... for as long as the caller goes on asking."""
    for horizon in count():
        reporter.doing(f"horizon {horizon}")
        if horizon > 0:
            rules.grow()
        if is_ruled_out(horizon):
            rules.skip()
            yield _attempt(rules.solver, reporter, horizon, False, "already ruled out")
            continue

        before_solving()
        while (has_plan := rules.solve()) is None:
            yield _attempt(rules.solver, reporter, horizon, None, "paused")
            if is_ruled_out(horizon):
                break
        else:
            outcome = "a plan" if has_plan else "no plan"
            yield _attempt(rules.solver, reporter, horizon, has_plan, outcome)


def _attempt(
    solver: Solver, reporter: Reporter, horizon: int, has_plan: bool | None, outcome: str
) -> Attempt:
    effort = solver.effort()
    reporter.count(ground_rules=effort.new_rules, conflicts=effort.conflicts)
    size = f"{effort.all_rules:,} ground rules, {counted(effort.conflicts, 'conflict')}"
    reporter.trace(f"horizon {horizon}: {size}, {outcome}")
    return Attempt(horizon, has_plan, effort.work)
