"""The horizon loop, which is the driver of pysolve: ground, solve, stop at a plan, decode it.

A horizon is a number of steps. The loop grounds the rules for 0 steps and asks clingo for an
answer set. If there is none, it grounds one more step and asks again. So the first answer set
holds a shortest plan. One solver serves all horizons, and keeps what it has learnt.
"""

from collections import defaultdict
from collections.abc import Callable, Generator, Sequence

from pysolve.model.evidence import HORIZON_LOOP, Bound, Found, NoPlan, OutOfSteps, Search, Work
from pysolve.model.plan import Plan, PlanSet
from pysolve.model.words import counted
from pysolve.rules.asp.solver import Solver, Symbol, parts_of
from pysolve.rules.lint.states import inspect_state
from pysolve.rules.problem import Problem
from pysolve.rules.vocabulary import counted_amount


def horizon_loop(rules: "Unrolling", lower_bound: Callable[[], int] = lambda: 0) -> Search:
    """It skips the horizons below `lower_bound`, which other searches have ruled out.

    It reports each bound, and its work, so that those searches can have a turn in between.
    """
    while rules.problem.settings.allows(max(rules.length, lower_bound())):
        has_plan = yield from attempt(rules, lambda: rules.length < lower_bound())
        if has_plan:
            yield Found(rules.plan(), HORIZON_LOOP, rules.all_plans)
            return
        if rules.is_dead_end:
            yield dead_end(rules.length)
            return
        if has_plan is False:
            yield Bound(rules.length + 1, HORIZON_LOOP)
        yield Work(rules.work)
        if not rules.problem.settings.allows(rules.length + 1):
            break
        rules.problem.reporter.doing(f"grounding step {rules.length + 1}")
        rules.grow()
    yield OutOfSteps()


class Unrolling:
    """The rules, grounded up to some time. `query(time)` asks for the goal there."""

    def __init__(self, problem: Problem, solver: Solver) -> None:
        self.problem, self.solver, self.time = problem, solver, 0
        self.parts = ["step", "check"]
        self.assumptions: list[int] = []
        self.work = 0
        """That of the latest call of the solver."""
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
        """Whether there is an answer set. None if clingo has only paused."""
        self._is_solved = True
        return self.solver.solve([*self.assumptions, *more])

    def skip(self) -> None:
        """Hand this horizon to the solver without asking for a plan."""
        self._is_solved = True
        self.solver.simplify()

    def plan(self) -> Plan:
        """The plan in the answer set that was found last."""
        return decode_plan(self.problem, self.solver.model, self.time)

    def all_plans(self) -> PlanSet:
        """Every plan at this horizon. Answer sets with the same actions count once."""
        self.solver.configure(models=0, project="project", solve_limit="umax")
        models = self.solver.models(self.assumptions)
        if not self.problem.settings.all_plans:
            return PlanSet(sum(1 for _ in models), None)
        plans = sorted(decode_plan(self.problem, model, self.time).actions for model in models)
        return PlanSet(len(plans), tuple(plans))

    @property
    def length(self) -> int:
        """Of a plan that ends here. Moves that were already made do not count."""
        return self.time - len(self.problem.prefix)

    @property
    def is_dead_end(self) -> bool:
        """Whether no later horizon can have an answer set either."""
        return self.solver.is_conflicting


def decode_plan(problem: Problem, model: Sequence[Symbol], last_time: int) -> Plan:
    """Sorts the atoms of `occurs/2`, `holds/3`, `cost/3` and `estimate/3` by their times."""
    atoms: dict[tuple[str, str], list[list[str]]] = defaultdict(list)
    for symbol in model:
        name, (*arguments, time) = parts_of(symbol)
        atoms[name, time].append(arguments)
    times = [str(time) for time in range(last_time + 1)]
    steps = [problem.name_step(action for (action,) in atoms["occurs", t]) for t in times[1:]]
    amounts = ([amount for amount, _ in atoms["cost", time]] for time in times[1:])
    costs = list(map(problem.step_cost, amounts, steps))

    made = len(problem.prefix)
    steps, times = steps[made:], times[made:]
    states = [dict(sorted((v, x) for v, x in atoms["holds", time])) for time in times]
    for time, cause in zip(times, ["", *steps], strict=True):
        inspect_state(problem, atoms["holds", time], states[0], cause)
    estimates = [sum(counted_amount(amount) for amount, _ in atoms["estimate", t]) for t in times]
    return Plan(
        tuple(steps), tuple(states), problem.after_prefix(costs), estimates=tuple(estimates)
    )


def attempt(
    rules: Unrolling, is_ruled_out: Callable[[], bool] = lambda: False
) -> Generator[Work, None, bool | None]:
    """Whether the present horizon has a plan; None if another search has ruled it out."""
    rules.problem.reporter.doing(f"horizon {rules.length - rules.problem.extra_steps}")
    if is_ruled_out():
        rules.skip()
        _report(rules, "already ruled out")
        rules.work += rules.solver.effort().all_rules // 30  # Clingo still looks at them all.
        return None
    while (has_plan := rules.solve()) is None:
        _report(rules, "paused")
        yield Work(rules.work)
        if is_ruled_out():
            rules.work = 0
            return None
    _report(rules, "a plan" if has_plan else "no plan")
    return has_plan


def dead_end(length: int) -> NoPlan:
    reason = f"Play runs out of useful moves before move {length + 1}, without reaching the goal."
    return NoPlan(reason, HORIZON_LOOP)


def _report(rules: Unrolling, outcome: str) -> None:
    effort, reporter = rules.solver.effort(), rules.problem.reporter
    rules.work = effort.work
    reporter.count(ground_rules=effort.new_rules, conflicts=effort.conflicts)
    size = f"{effort.all_rules:,} ground rules, {counted(effort.conflicts, 'conflict')}"
    reporter.trace(f"horizon {rules.length - rules.problem.extra_steps}: {size}, {outcome}")
