"""The `plain` engine: the rules as written, at horizons 0, 1, 2, ... and nothing derived."""

from pysolve.engines.horizons import Horizons
from pysolve.engines.task import Task
from pysolve.model.request import Outcome, Plan, PlanSet
from pysolve.premises.steps import costs_are_final, steps_are_final

LOOP = "the horizon loop"


def solve(task: Task) -> Outcome:
    return _cheapest(task) if task.weighs_costs else _shortest(task)


def _shortest(task: Task) -> Outcome:
    horizons = Horizons(task)
    while True:
        found = horizons.solve()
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
    horizons = Horizons(task)
    unfinished = horizons if steps_are_final(task.program) else Horizons(task, is_open=True)
    best: Plan | None = None
    while True:
        for each in {horizons, unfinished}:
            each.price()
        found = horizons.solve()
        horizons.record_work(is_last=bool(found))
        if found and (best is None or sum(horizons.plan().costs) < sum(best.costs)):
            best = horizons.plan()
            task.send("partial", Outcome("solved", f"found by {LOOP}", best))
        if best is None:
            task.rule_out(horizons.horizon + 1, LOOP)
        unfinished.solver.set_external("query", horizons.time, False)
        floor = sum(unfinished.solver.cost) if unfinished.solve() else None
        if floor and not costs_are_final(task.program):
            floor = 0
        if best is None and floor is None:
            return dead_end(task, horizons.horizon)
        proved = best is not None and (floor is None or floor >= sum(best.costs))
        if proved or not task.allows(horizons.horizon + 1):
            return task.out_of_steps() if best is None else _priced(task, best, proved)
        for each in {horizons, unfinished}:
            each.grow()


def _priced(task: Task, best: Plan, proved: bool) -> Outcome:
    method = f"found by {LOOP}" + "; cheaper plans ruled out by it too" * proved
    outcome = Outcome("solved", method, best, proved, stop=None if proved else "steps")

    def equally_cheap() -> PlanSet:
        horizons = Horizons(task)
        for _ in best.actions:
            horizons.grow()
        horizons.price()
        horizons.solver.configure(opt_mode=f"enum,{sum(best.costs)}")
        return horizons.all_plans()

    return task.with_plans(outcome, equally_cheap)
