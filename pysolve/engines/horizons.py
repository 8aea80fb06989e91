"""The user's rules, unrolled one step at a time on a single multi-shot solver."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from time import monotonic

from pysolve.asp.solver import Symbol, parts_of
from pysolve.asp.syntax import Statement
from pysolve.engines.task import Task
from pysolve.model.puzzle import Values
from pysolve.model.request import Plan, PlanSet
from pysolve.model.terms import split_step
from pysolve.premises.steps import freed_externals, steps_are_final

_OUTPUT = """
#show holds/3. #show occurs/2. #show cost/3.
#program step(t). #project occurs(Action,t) : occurs(Action,t).
#program tally(t,_count). _more_than(_count,t) :- _count+1 { occurs(Action,t) }.
#program price(_first,t). #external _priced(t).
#minimize { Amount,(Reason,),T,t : cost(Amount,Reason,T), T = _first..t, _priced(t);
            1,(),T,t : not cost(_,_,T), T = _first..t, _priced(t) }.
#program base.
"""


class Horizons:
    def __init__(
        self,
        task: Task,
        extra: str = "",
        options: Sequence[str] = (),
        edits: Mapping[Statement, str] | None = None,
        is_open: bool = False,
    ) -> None:
        """Starts after the task's prefix. `extra` may hold further parts for `grow`.

        If it `is_open`, externals are free, so it allows whatever a later step may yet make legal.
        """
        self.task = task
        edits = {**(freed_externals(task.program) if is_open else {}), **(edits or {})}
        rules = task.program.without(edits=edits)
        self.solver = task.solver(rules, _OUTPUT + extra, ["--stats", *options])
        self.time = 0
        self._fixes_steps = steps_are_final(task.program)
        self._assumed: list[int] = []
        self._tallied: set[tuple[int, int]] = set()
        self._recorded = monotonic()
        self.solver.ground(("base",), ("check", 0))
        self.solver.set_external("query", 0, True)
        if not self.follow(task.prefix):
            self._assumed += 1, -1

    @property
    def horizon(self) -> int:
        return self.time - len(self.task.prefix)

    def grow(self, *parts: str) -> None:
        """Add a step, and move the goal to it."""
        self.solver.release_external("query", self.time)
        self.solver.release_external("_priced", self.time)
        self.time += 1
        self.solver.ground(*((part, self.time) for part in ("step", "check", *parts)))
        self.solver.set_external("query", self.time, True)

    def price(self) -> None:
        """Until the next step, prefer the answer sets that cost least."""
        self.solver.ground(("price", len(self.task.prefix) + 1, self.time))
        self.solver.set_external("_priced", self.time, True)

    def solve(self, assumptions: Sequence[int] = ()) -> bool | None:
        return self.solver.solve([*self._assumed, *assumptions])

    def _assuming(self, step: str) -> list[int] | None:
        """The literals for the last step to hold just these actions; None if it never can."""
        actions = set() if step == self.task.program.idle_step else set(split_step(step))
        found = [self.solver.literal(f"occurs({action},{self.time})") for action in sorted(actions)]
        if (self.time, len(actions)) not in self._tallied:
            self._tallied.add((self.time, len(actions)))
            self.solver.ground(("tally", self.time, len(actions)))
        more = self.solver.literal(f"_more_than({len(actions)},{self.time})")
        return None if None in found else [*filter(None, found), *([-more] if more else [])]

    def allows(self, step: str) -> bool:
        """Whether the last step can be this one, goal or no goal."""
        literals = self._assuming(step)
        return literals is not None and self.is_possible(literals)

    def take(self, step: str) -> None:
        """Keep to this step, which must be allowed."""
        literals = self._assuming(step) or ()
        if self._fixes_steps:
            self.solver.require(literals)  # The grounder can then forget the other futures.
        else:
            self._assumed += literals

    def is_possible(self, assumptions: Sequence[int] = ()) -> bool:
        self.solver.set_external("query", self.time, None)
        possible = self.solve(assumptions)
        self.solver.set_external("query", self.time, True)
        return bool(possible)

    def follow(self, steps: Sequence[str]) -> bool:
        """Grow along given steps. False if that is seen to be impossible on the way."""
        for step in steps:
            self.grow()
            if self._assuming(step) is None:
                return False
            self.take(step)
            if self._fixes_steps and not self.is_possible():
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
        actions = [self.task.name_step(a for (a,) in atoms["occurs", time]) for time in times[1:]]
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
            return PlanSet(sum(1 for _ in self.solver.models(self._assumed)), None)
        plans = sorted(self.plan(model).actions for model in self.solver.models(self._assumed))
        return PlanSet(len(plans), tuple(plans))

    def record_work(self, is_last: bool) -> None:
        """clingo's statistics cost more than a small horizon, so they are read sparingly."""
        is_due = is_last or monotonic() - self._recorded > 0.1
        self.task.doing(f"horizon {self.horizon}", **(self.solver.work() if is_due else {}))
        self._recorded = monotonic() if is_due else self._recorded


def accept(task: Task, actions: Sequence[str]) -> Plan | None:
    """The plan with these actions, if one answer set of the real rules holds all of it."""
    horizons = Horizons(task)
    if not horizons.follow(actions):
        return None
    if task.weighs_costs:
        horizons.price()
    return horizons.plan() if horizons.solve() else None
