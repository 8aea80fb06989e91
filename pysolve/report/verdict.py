"""The one place where a ledger becomes a result, and a plan becomes words."""

from collections.abc import Sequence
from itertools import pairwise

from pysolve.model.notation import PieceRoute
from pysolve.model.plan import Plan
from pysolve.model.puzzle import StateView
from pysolve.model.terms import TOGETHER, split_step
from pysolve.model.walk import Walk
from pysolve.report.solution import Result, how_far
from pysolve.rules.problem import Problem
from pysolve.rules.vocabulary import COST, LOOK_AT
from pysolve.search.ledger import Ledger

_NO_PROOF = 'No proof is in reach, since {remark}; see "Rules with a memory" in docs/rules.md.'


def result_of(problem: Problem, ledger: Ledger, start: Walk | None) -> Result:
    settings, program, found = problem.settings, problem.program, ledger.found
    result = Result(
        puzzle=problem.puzzle,
        status="unsolvable" if ledger.no_plan else "solved" if found else "unknown",
        method=_method(problem, ledger),
        found_by=found.by.word if found else None,
        proved_by=ledger.proved_by.word if ledger.proved_by else None,
        _has_estimate=problem.has_estimate,
        _horizon_counts_moves=not problem.extra_steps,
        _walk=start,
    )
    horizon = problem.translation.horizon if problem.translation else None
    result.horizon, is_pinned = (
        (horizon.name, horizon.pinned is not None) if horizon else (None, False)
    )
    is_edited = program.constants or program.is_edited
    if problem.weighs_costs or is_edited:
        result.hint = problem.puzzle.scale_note()
    obstacle = ledger.no_quick_way if settings.engine == "auto" else "it needs --engine auto"
    if problem.translation and problem.translation.obstacle:
        obstacle = obstacle or problem.translation.obstacle
    if settings.any_plan and obstacle:
        result.add_hint(f"--any has no quicker way here, since {obstacle}.")
    if ledger.no_plan:
        result.reason = ledger.no_plan.reason
        result.plan_count = 0 if settings.enumerates else None
        result.plans = () if settings.all_plans else None
        return result

    result.lower_bound = problem.in_moves(ledger.lower_bound)
    if ledger.out_of_steps and (found is None or (problem.weighs_costs and not ledger.is_optimal)):
        result.stopped = "steps"
    if found is None:
        reason = ledger.out_of_steps.reason if ledger.out_of_steps else None
        result.reason = reason or how_far("steps", result.lower_bound)
        if ledger.remark and not is_pinned:
            result.add_hint(_NO_PROOF.format(remark=ledger.remark))
        result._remedy = _remedy(problem, ledger)
        return result
    plan = found.plan
    result.length, result.optimal = (
        problem.in_moves(plan.length),
        ledger.is_optimal and not is_pinned,
    )
    result.moves = plan.actions if plan.shown is None else plan.shown
    result.cost = plan.cost if settings.cheapest else None
    if ledger.lucky_step:
        result.add_hint(
            f"Move {ledger.lucky_step} can turn out in several ways. The plan relies on the "
            "outcomes that lead to the goal; it is no strategy for the others."
        )
    if problem.translation and plan.shown is not None:
        from pysolve.horizon.written import clock_of

        clock, minimizes = clock_of(problem.translation), problem.translation.source.minimizes
        result._timeless = tuple(atom for atom in plan.shown if clock.time_of(atom) is None)
        result._counted_noun = "optimal answer set" if minimizes else "answer set"
    elif plan.states:
        result._walk = walk_of(problem, plan)
        result.states = result._walk.states
    return result


def _remedy(problem: Problem, ledger: Ledger) -> str | None:
    settings = problem.settings
    if ledger.remark or (settings.any_plan and ledger.no_quick_way):
        return ""
    if settings.engine != "auto":
        return f"Without --engine {settings.engine}, faster searches take part."
    if ledger.no_quick_way:
        return f"The fast searches do not apply, since {ledger.no_quick_way}."
    if ledger.has_quick_way and not (settings.any_plan or settings.enumerates):
        return "--any looks for a plan without proving that it is the best."
    return None


def _method(problem: Problem, ledger: Ledger) -> str | None:
    finder, prover = ledger.found and ledger.found.by, ledger.proved_by
    parts = [f"found by {finder.phrase}"] if finder else []
    better = "cheaper" if finder and problem.weighs_costs else "shorter"
    if prover and ledger.no_plan:
        parts.append(f"proved by {prover.phrase}")
    elif prover and prover == finder:
        parts.append(f"the same search ruled out {better} plans")
    elif prover:
        parts.append(f"{better} plans ruled out by {prover.phrase}")
    if ledger.remark:
        parts.append(f"shortcuts were limited, since {ledger.remark}")
    return "; ".join(parts) or None


def walk_of(problem: Problem, plan: Plan) -> Walk:
    """With the cost of each move and the sights of each state, where the rules derive those."""
    walk, program = plain_walk_of(problem, plan), problem.program
    if problem.weighs_costs:
        walk = walk._replace(costs=plan.costs)
    lacks_costs = program.defines(COST) and len(walk.costs) < plan.length
    if problem.translation or not (lacks_costs or program.defines(LOOK_AT)):
        return walk
    from pysolve.horizon.observing import observe

    observed = observe(problem, plan)
    amounts = [observation.amounts or ["1"] for observation in observed[1:]]
    if lacks_costs and all(amount.isdecimal() for step in amounts for amount in step):
        walk = walk._replace(costs=tuple(sum(map(int, step)) for step in amounts))
    sights = (observation.sights for observation in observed)
    return walk._replace(states=tuple(map(walk.puzzle.with_sights, walk.states, sights)))


def plain_walk_of(problem: Problem, plan: Plan) -> Walk:
    puzzle = problem.puzzle
    states = tuple(map(puzzle.decode, plan.states))
    routes = _routes(problem, plan, states)

    def in_words(step: str, ends: tuple[StateView, StateView], route: PieceRoute | None) -> str:
        return ", and ".join(
            problem.program.wording(action)
            or (route.words if route else puzzle.move_in_words(action, *ends))
            for action in split_step(step)
        )

    words = tuple(map(in_words, plan.actions, pairwise(states), routes))
    added = {variable for variable in set().union(*plan.states) if not puzzle.owns(variable)}
    extras = (
        " ".join(f"{v}={x}" for v, x in values.items() if v in added) for values in plan.states
    )
    return Walk(
        plan.actions, states, words, tuple(extras), puzzle, routes, problem.program.rules.variants
    )


def _routes(
    problem: Problem, plan: Plan, states: Sequence[StateView]
) -> tuple[PieceRoute | None, ...]:
    puzzle = problem.puzzle
    steps = list(zip(plan.actions, states, strict=False))
    is_asked = [TOGETHER not in step and puzzle.needs_route(step, before) for step, before in steps]
    if not any(is_asked):
        return (None,) * len(steps)
    from pysolve.horizon.legs import legs_of

    return tuple(
        puzzle.route(*step, legs) if asked else None
        for step, legs, asked in zip(steps, legs_of(problem, plan), is_asked, strict=True)
    )
