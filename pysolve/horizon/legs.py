"""Asks the rules which way each move of a plan went, where a move has several legs."""

from collections import defaultdict
from contextlib import suppress

from pysolve.model.errors import NoShortcut
from pysolve.model.notation import Leg
from pysolve.model.plan import Plan
from pysolve.model.terms import split_step
from pysolve.rules.asp.solver import ClingoError, parts_of
from pysolve.rules.premises.legs import legs_are_readable
from pysolve.rules.problem import Problem


def legs_of(problem: Problem, plan: Plan) -> list[list[Leg]]:
    """For each step, the legs that the family's `legs_query` finds in the rules.

    The states and actions are given as facts, so there is nothing to search. Where that is not
    enough to tell the legs for certain, there are none.
    """
    program, puzzle, first = problem.program, problem.puzzle, len(problem.prefix)
    needed = program.with_helpers(
        rule for rule in program.active if any(map(rule.derives, puzzle.leg_predicates))
    )
    if not legs_are_readable(program, needed, puzzle.leg_predicates, puzzle.leg_rules):
        return [[] for _ in plan.actions]
    facts = [
        f"holds({variable},{value},{time})."
        for time, values in enumerate(plan.states, first)
        for variable, value in values.items()
    ]
    times = range(first + 1, first + len(plan.actions) + 1)
    for time, step in zip(times, plan.actions, strict=True):
        facts += (f"occurs({action},{time})." for action in split_step(step))
    rules = program.without(rule for rule in program.active if rule not in needed)
    extra = f"{' '.join(facts)}\n#program step(t). {puzzle.legs_query}"
    legs = defaultdict(list)
    with suppress(ClingoError, NoShortcut):  # A plan stands without its routes.
        solver = problem.solver(rules, extra, ["--models=2"], real=False)
        solver.ground(("base",), *(("step", time) for time in times))
        models = list(solver.models())
        if len(models) == 1:  # Of several, it is not known which the plan went by.
            for _, (source, direction, target, when) in map(parts_of, models[0]):
                legs[when].append(Leg(source, direction, target))
    return [sorted(legs[str(time)]) for time in times]
