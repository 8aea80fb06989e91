"""The user's rules, unrolled one step at a time on a single multi-shot solver."""

from collections import defaultdict
from collections.abc import Sequence
from time import monotonic

from pysolve.asp.solver import Symbol, parts_of
from pysolve.engines.task import Task, name_step
from pysolve.model.puzzle import Values
from pysolve.model.request import Plan, PlanSet
from pysolve.model.terms import IDLE, TOGETHER

_OUTPUT = """
#show holds/3. #show occurs/2. #show cost/3.
#program step(t). #project occurs(Action,t) : occurs(Action,t).
#program tally(t). _more_than(N,t) :- N = 0..3, N+1 { occurs(Action,t) }.
#program base.
"""


class Horizons:
    def __init__(
        self, task: Task, extra: str = "", options: Sequence[str] = (), rules: str | None = None
    ) -> None:
        """Starts after the task's prefix. `extra` may hold further parts for `grow`."""
        self.task = task
        self.solver = task.solver(
            task.program.without() if rules is None else rules,
            _OUTPUT + extra,
            ["--stats", *options],
        )
        self.solver.configure(opt_mode="ignore")
        self.time = self._tallied = 0
        self._recorded = monotonic()
        self.solver.ground("base", "check", at=0)
        self.solver.set_query(0, True)
        self.follow(task.prefix)

    @property
    def horizon(self) -> int:
        return self.time - len(self.task.prefix)

    def grow(self, *parts: str) -> None:
        """Add a step, and move the goal to it."""
        self.solver.release_query(self.time)
        self.time += 1
        self.solver.ground("step", "check", *parts, at=self.time)
        self.solver.set_query(self.time, True)

    def _assuming(self, step: str) -> list[int] | None:
        """The literals for the last step to hold just these actions; None if it never can."""
        actions = [] if step == IDLE else step.split(TOGETHER)
        found = [self.solver.literal(f"occurs({action},{self.time})") for action in actions]
        if self._tallied < self.time:
            self._tallied = self.time
            self.solver.ground("tally", at=self.time)
        more = self.solver.literal(f"_more_than({len(actions)},{self.time})")
        return None if None in found else [*filter(None, found), *([-more] if more else [])]

    def allows(self, step: str) -> bool:
        """Whether the last step can be this one, goal or no goal."""
        literals = self._assuming(step)
        return literals is not None and self.is_possible(literals)

    def take(self, step: str) -> bool:
        """Fix the last step, if it is allowed."""
        is_allowed = self.allows(step)
        if is_allowed:
            self.solver.require(self._assuming(step) or ())
        return is_allowed

    def is_possible(self, assumptions: Sequence[int] = ()) -> bool:
        self.solver.set_query(self.time, None)
        possible = self.solver.solve(assumptions)
        self.solver.set_query(self.time, True)
        return bool(possible)

    def follow(self, actions: Sequence[str]) -> bool:
        """Grow along given actions. Solving after each lets the grounder forget other futures."""
        for action in actions:
            self.grow()
            if not self.take(action):
                return False
        return True

    def state(self, model: Sequence[Symbol]) -> Values:
        """The state after the last step."""
        atoms = (arguments for name, arguments in map(parts_of, model) if name == "holds")
        return {variable: value for variable, value, time in atoms if time == str(self.time)}

    def plan(self, model: Sequence[Symbol] | None = None) -> Plan:
        """The plan in a model, by default the last one found."""
        atoms: dict[tuple[str, str], list[list[str]]] = defaultdict(list)
        for symbol in self.solver.model if model is None else model:
            name, (*arguments, time) = parts_of(symbol)
            atoms[name, time].append(arguments)
        times = [str(time) for time in range(len(self.task.prefix), self.time + 1)]
        actions = [name_step(a for (a,) in atoms["occurs", time]) for time in times[1:]]
        states = [dict(sorted((v, x) for v, x in atoms["holds", time])) for time in times]
        for time, cause in zip(times, ["", *actions], strict=True):
            self.task.inspect(atoms["holds", time], states[0], cause)
        costs = [
            self.task.step_cost([amount for amount, _ in atoms["cost", time]], action)
            for time, action in zip(times[1:], actions, strict=True)
        ]
        return Plan(tuple(actions), tuple(states), tuple(costs))

    def all_plans(self) -> PlanSet:
        """Every plan at this horizon."""
        self.solver.configure(models=0, project="project", solve_limit="umax")
        if not self.task.request.all_plans:
            return PlanSet(sum(1 for _ in self.solver.models()), None)
        plans = sorted(self.plan(model).actions for model in self.solver.models())
        return PlanSet(len(plans), tuple(plans))

    def record_work(self, is_last: bool) -> None:
        """clingo's statistics cost more than a small horizon, so they are read sparingly."""
        is_due = is_last or monotonic() - self._recorded > 0.1
        self.task.doing(f"horizon {self.horizon}", **(self.solver.work() if is_due else {}))
        self._recorded = monotonic() if is_due else self._recorded


def accept(task: Task, actions: Sequence[str]) -> Plan | None:
    """The plan with these actions, if one answer set of the real rules holds all of it."""
    horizons = Horizons(task)
    return horizons.plan() if horizons.follow(actions) and horizons.solver.solve() else None
