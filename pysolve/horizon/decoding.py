"""From the atoms of an answer set to a plan."""

from collections import defaultdict
from collections.abc import Sequence

from pysolve.horizon.loop import Unrolling
from pysolve.model.plan import Plan, PlanSet
from pysolve.model.puzzle import Values
from pysolve.rules.asp.solver import Symbol, parts_of
from pysolve.rules.lint.estimates import counted_amount
from pysolve.rules.lint.states import inspect_state
from pysolve.rules.premises.steps import costs_are_final
from pysolve.rules.problem import Problem


def decode_state(model: Sequence[Symbol], time: int) -> Values:
    atoms = (arguments for name, arguments in map(parts_of, model) if name == "holds")
    return {variable: value for variable, value, when in atoms if when == str(time)}


def decode_plan(problem: Problem, model: Sequence[Symbol], last_time: int) -> Plan:
    atoms: dict[tuple[str, str], list[list[str]]] = defaultdict(list)
    for symbol in model:
        name, (*arguments, time) = parts_of(symbol)
        atoms[name, time].append(arguments)
    times = [str(time) for time in range(len(problem.prefix), last_time + 1)]
    steps = [problem.name_step(action for (action,) in atoms["occurs", time]) for time in times[1:]]
    states = [dict(sorted((v, x) for v, x in atoms["holds", time])) for time in times]
    for time, cause in zip(times, ["", *steps], strict=True):
        inspect_state(problem, atoms["holds", time], states[0], cause)
    costs = [
        problem.step_cost([amount for amount, _ in atoms["cost", time]], step)
        for time, step in zip(times[1:], steps, strict=True)
    ]
    if costs and problem.prefix and problem.weighs_costs and not costs_are_final(problem.program):
        # What the steps already made cost depends on the plan, so its first step bears that too.
        for number, step in enumerate(problem.prefix, 1):
            costs[0] += problem.step_cost(
                [amount for amount, _ in atoms["cost", str(number)]], step
            )
    estimates = [sum(counted_amount(amount) for amount, _ in atoms["estimate", t]) for t in times]
    return Plan(tuple(steps), tuple(states), tuple(costs), estimates=tuple(estimates))


def last_plan(problem: Problem, rules: Unrolling) -> Plan:
    """The plan in the answer set that was found last."""
    return decode_plan(problem, rules.solver.model, rules.time)


def all_plans(problem: Problem, rules: Unrolling) -> PlanSet:
    """Every plan at this horizon. Answer sets with the same actions count once."""
    rules.solver.configure(models=0, project="project", solve_limit="umax")
    models = rules.solver.models(rules.assumptions)
    if not problem.settings.all_plans:
        return PlanSet(sum(1 for _ in models), None)
    plans = sorted(decode_plan(problem, model, rules.time).actions for model in models)
    return PlanSet(len(plans), tuple(plans))
