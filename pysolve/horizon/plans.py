"""Shortest and cheapest plans from the horizon loop."""

from collections.abc import Iterator
from functools import partial

from pysolve.horizon.decoding import all_plans, last_plan
from pysolve.horizon.loop import Attempt, Unrolling, horizon_loop
from pysolve.horizon.pruning import with_pruning
from pysolve.horizon.replay import Replay
from pysolve.model.evidence import HORIZON_LOOP, Bound, CostBound, Found, NoPlan, Search, Work
from pysolve.model.plan import Plan, PlanSet
from pysolve.rules.premises.steps import costs_are_final, steps_are_final
from pysolve.rules.problem import Problem


def plain_loop(problem: Problem) -> Search:
    """The rules as they are written, and nothing derived from them.

    Outside the reference engine `plain`, clingo chooses the earlier actions first. That is quicker,
    but changes what it learns, and so is kept from rules whose meaning may depend on that.
    """
    is_reference = problem.settings.engine == "plain"
    if is_reference or not steps_are_final(problem.program):
        rules = Replay(problem)
    else:
        rules = with_pruning(problem, ["time-order"])
    rules.solver.pauses = not is_reference
    if problem.weighs_costs:
        return _cheapest_plan(problem, rules)
    return shortest_plan(problem, rules, horizon_loop(rules, problem.reporter))


def shortest_plan(problem: Problem, rules: Unrolling, attempts: Iterator[Attempt]) -> Search:
    for horizon, has_plan, work in attempts:
        if has_plan:
            yield Found(last_plan(problem, rules), HORIZON_LOOP, partial(all_plans, problem, rules))
            return
        if rules.solver.is_conflicting:
            yield dead_end(horizon)
            return
        if has_plan is False:
            yield Bound(horizon + 1, HORIZON_LOOP)
            if not problem.settings.allows(horizon + 1):
                return
        yield Work(work)


def dead_end(horizon: int) -> NoPlan:
    reason = f"Play runs out of useful moves before move {horizon + 1}, without reaching the goal."
    return NoPlan(reason, HORIZON_LOOP)


def _cheapest_plan(problem: Problem, rules: Replay) -> Search:
    """Costs are never negative, so it is done once every unfinished plan costs too much."""
    program, best = problem.program, None
    unfinished = rules if steps_are_final(program) else Replay(problem, is_open=True)
    for horizon, has_plan, work in horizon_loop(
        rules, problem.reporter, before_solving=rules.price
    ):
        if has_plan is None:
            yield Work(work)
            continue
        if has_plan:
            plan = last_plan(problem, rules)
            best = plan.cost if best is None else min(best, plan.cost)
            yield Found(plan, HORIZON_LOOP, partial(_equally_cheap, problem, plan))
        elif best is None:
            yield Bound(horizon + 1, HORIZON_LOOP)

        if unfinished is not rules:
            if horizon > 0:
                unfinished.grow()
            unfinished.price()
        unfinished.solver.set_external("query", unfinished.time, False)
        while (can_go_on := unfinished.solve()) is None:
            yield Work(unfinished.solver.effort().work)
        if not can_go_on:
            yield dead_end(horizon) if best is None else CostBound(best, HORIZON_LOOP)
            return
        if best is not None:
            spent = last_plan(problem, unfinished).cost if costs_are_final(program) else 0
            yield CostBound(min(best, spent), HORIZON_LOOP)
        if not problem.settings.allows(horizon + 1):
            return
        yield Work(work + unfinished.solver.effort().work)


def _equally_cheap(problem: Problem, plan: Plan) -> PlanSet:
    rules = Replay(problem)
    for _ in plan.actions:
        rules.grow()
    rules.price()
    rules.solver.configure(opt_mode=f"enum,{plan.cost}")
    return all_plans(problem, rules)
