"""The `plain` engine: the rules as written, at horizons 0, 1, 2, ... and nothing derived."""

from pysolve.engines.horizons import Horizons
from pysolve.engines.task import STEP_COSTS, Task
from pysolve.model.request import Outcome, Plan, PlanSet

LOOP = "the horizon loop"


def solve(task: Task) -> Outcome:
    return _cheapest(task) if task.weighs_costs else _shortest(task)


def _shortest(task: Task) -> Outcome:
    horizons = Horizons(task)
    while True:
        found = horizons.solver.solve()
        horizons.record_work(is_last=bool(found))
        if found:
            return task.with_plans(task.solved(horizons.plan(), LOOP), horizons.all_plans)
        if horizons.solver.is_conflicting:
            return dead_end(task, horizons.horizon)
        task.rule_out(horizons.horizon + 1, LOOP)
        if not task.allows(horizons.horizon + 1):
            return task.out_of_steps()
        horizons.grow()


def dead_end(task: Task, horizon: int) -> Outcome:
    return task.unsolvable(
        f"Play runs out of useful moves before move {horizon + 1}, without reaching the goal.", LOOP
    )


def _cheapest(task: Task) -> Outcome:
    """Costs are never negative, so it can stop once every unfinished plan costs too much."""
    horizons = Horizons(task, STEP_COSTS)
    solver = horizons.solver
    solver.configure(opt_mode="opt", models=0)
    best: Plan | None = None
    while True:
        found = solver.solve()
        horizons.record_work(is_last=bool(found))
        if found and (best is None or sum(horizons.plan().costs) < sum(best.costs)):
            best = horizons.plan()
            task.send("partial", Outcome("solved", f"found by {LOOP}", best))
        if best is None:
            task.rule_out(horizons.horizon + 1, LOOP)
        solver.set_query(horizons.time, False)
        floor = sum(horizons.plan().costs) if solver.solve() else None
        if best is None and floor is None:
            return dead_end(task, horizons.horizon)
        proved = best is not None and (floor is None or floor >= sum(best.costs))
        if proved or not task.allows(horizons.horizon + 1):
            return task.out_of_steps() if best is None else _priced(task, best, proved)
        horizons.grow()


def _priced(task: Task, best: Plan, proved: bool) -> Outcome:
    method = f"found by {LOOP}" + "; cheaper plans ruled out by it too" * proved
    outcome = Outcome("solved", method, best, proved, stop=None if proved else "steps")

    def equally_cheap() -> PlanSet:
        total = f"#sum {{ A,R,T : _paid(A,R,T), T > {len(task.prefix)} }}"
        horizons = Horizons(task, f"{STEP_COSTS} #program budget. :- {total} > {sum(best.costs)}.")
        for _ in best.actions:
            horizons.grow()
        horizons.solver.ground("budget")
        return horizons.all_plans()

    return task.with_plans(outcome, equally_cheap)
