"""The horizon loop under costs. A longer plan may be cheaper, so the first plan does not end it."""

from functools import partial

from pysolve.horizon.loop import attempt, dead_end
from pysolve.horizon.replay import Replay
from pysolve.model.evidence import HORIZON_LOOP, Bound, CostBound, Found, Search, Work
from pysolve.model.plan import Plan, PlanSet
from pysolve.rules.premises.steps import costs_are_final, steps_are_final
from pysolve.rules.problem import Problem


def cheapest_loop(rules: Replay) -> Search:
    """Costs are never negative, so it is done once every unfinished plan costs too much."""
    problem, best = rules.problem, None
    unfinished = rules if steps_are_final(problem.program) else Replay(problem, is_open=True)
    while True:
        rules.price()
        if (yield from attempt(rules)):
            plan = rules.plan()
            best = plan.cost if best is None else min(best, plan.cost)
            yield Found(plan, HORIZON_LOOP, partial(_equally_cheap, problem, plan))
        elif best is None:
            yield Bound(rules.length + 1, HORIZON_LOOP)

        if unfinished is not rules:
            unfinished.price()
        unfinished.solver.set_external("query", unfinished.time, False)
        while (can_go_on := unfinished.solve()) is None:
            yield Work(unfinished.solver.effort().work)
        if not can_go_on:
            yield dead_end(rules.length) if best is None else CostBound(best, HORIZON_LOOP)
            return
        if best is not None:
            spent = unfinished.plan().cost if costs_are_final(problem.program) else 0
            yield CostBound(min(best, spent), HORIZON_LOOP)
        if not problem.settings.allows(rules.length + 1):
            return
        yield Work(rules.work + unfinished.solver.effort().work)
        for each in {rules, unfinished}:
            each.grow()


def _equally_cheap(problem: Problem, plan: Plan) -> PlanSet:
    rules = Replay(problem)
    for _ in plan.actions:
        rules.grow()
    rules.price()
    rules.solver.configure(opt_mode=f"enum,{plan.cost}")
    return rules.all_plans()
