"""Best-first searches, which differ in the order in which they take up states."""

from collections.abc import Callable
from functools import partial
from math import inf

import numpy as np

from pysolve.model.errors import NoShortcut
from pysolve.model.evidence import (
    COMPILED_SEARCH,
    ESTIMATED_SEARCH,
    GOAL_COUNT,
    GREEDY_SEARCH,
    Bound,
    CostBound,
    Found,
    Method,
    NoPlan,
    OutOfSteps,
    Proposal,
    Search,
    Work,
)
from pysolve.model.plan import Plan, PlanSet
from pysolve.rules.lint.estimates import doubt_estimates
from pysolve.rules.problem import Problem
from pysolve.search.circuit.running import LANES
from pysolve.search.compiled.frontier import Frontier
from pysolve.search.compiled.goal_count import GoalCount
from pysolve.search.compiled.tree import LENGTHS, SearchTree, rank
from pysolve.search.estimates import prove_consistent
from pysolve.search.jit.kernels import Array
from pysolve.search.states.best_first import Exhausted
from pysolve.search.states.by_circuit import PackedMoves

_WORK_A_GROUP = 60


def cheapest_first(
    tree: SearchTree, problem: Problem, is_exact: bool, exhausted: Exhausted
) -> Search:
    """Dijkstra's algorithm, on all the states of one cost and length at a time."""
    frontier = Frontier(tree, lambda ranks, guesses: ranks)
    while _may_improve(frontier, lambda best: best):
        for _ in frontier.expand(frontier.take(inf)):
            yield _work(tree)
    if frontier.best_end:
        yield CostBound(frontier.best_end[0] // LENGTHS, COMPILED_SEARCH)
    yield from _conclusion(tree, frontier, problem, is_exact, exhausted, COMPILED_SEARCH)


def a_star(tree: SearchTree, problem: Problem, is_exact: bool, exhausted: Exhausted) -> Search:
    """A* with the author's estimate. It proves a bound only if that is proved consistent."""
    if not tree.space.circuit.has_estimate:
        raise NoShortcut("no estimate follows from the memoryless rules")
    is_proved = prove_consistent(problem, tree.space.reference, tree.space.circuit.packing.atoms)
    if problem.weighs_costs and not is_proved:
        raise NoShortcut("a search for the cheapest plan needs an estimate that is proved")

    def without_length(ranks: Array) -> Array:
        """Only among the cheapest plans must the shorter ones come first."""
        return ranks if problem.weighs_costs else ranks - ranks % LENGTHS

    frontier = Frontier(tree, lambda ranks, guesses: without_length(ranks) + rank(guesses, 0))
    while _may_improve(frontier, lambda best: int(without_length(np.array(best)))):
        if is_proved and not problem.weighs_costs:
            yield Bound((frontier.lowest or 0) // LENGTHS, ESTIMATED_SEARCH)
        for moves in frontier.expand(frontier.take(LANES)):
            _look_for_doubts(tree, frontier, problem, moves)
            yield _work(tree)
    if frontier.best_end and is_proved:
        bound = CostBound if problem.weighs_costs else Bound
        yield bound(frontier.best_end[0] // LENGTHS, ESTIMATED_SEARCH)
    yield from _conclusion(tree, frontier, problem, is_exact, exhausted, ESTIMATED_SEARCH)


def by_goal_count(
    count: GoalCount, tree: SearchTree, problem: Problem, is_exact: bool, exhausted: Exhausted
) -> Search:
    """A* with the number of missing goal atoms."""

    frontier = Frontier(tree, lambda ranks, guesses: ranks % LENGTHS + guesses, count.moves_left)
    while _may_improve(frontier, lambda best: best % LENGTHS):
        yield Bound(frontier.lowest or 0, GOAL_COUNT)
        if not problem.settings.allows(frontier.lowest or 0):
            yield OutOfSteps()
        for _ in frontier.expand(frontier.take(LANES)):
            yield _work(tree)
    if frontier.best_end:
        yield Bound(frontier.best_end[0] % LENGTHS, GOAL_COUNT)
    yield from _conclusion(tree, frontier, problem, is_exact, exhausted, GOAL_COUNT)


def greedy(tree: SearchTree, problem: Problem, is_exact: bool, exhausted: Exhausted) -> Search:
    """The states that look nearest to the goal go first, a block at a time, whatever they cost."""
    frontier = Frontier(tree, lambda ranks, guesses: guesses)
    while frontier.lowest is not None and not frontier.best_end:
        group = frontier.take(LANES)
        while frontier.lowest is not None and len(group) < LANES // 2:
            group = np.append(group, frontier.take(LANES - len(group)))
        for _ in frontier.expand(group):
            yield _work(tree)
    yield from _conclusion(tree, frontier, problem, is_exact, exhausted, GREEDY_SEARCH)


def _may_improve(frontier: Frontier, as_priority: Callable[[int], int]) -> bool:
    if frontier.lowest is None:
        return False
    return frontier.best_end is None or frontier.lowest < as_priority(frontier.best_end[0])


def _work(tree: SearchTree) -> Work:
    return Work(_WORK_A_GROUP + 3 * tree.space.take_work())


def _conclusion(
    tree: SearchTree,
    frontier: Frontier,
    problem: Problem,
    is_exact: bool,
    exhausted: Exhausted,
    method: Method,
) -> Search:
    """These searches take no notice of a step limit, and give up if their plan is beyond it."""
    tree.spot_check(is_last=True)
    if frontier.best_end is None:
        yield NoPlan(exhausted(tree.visited.count, tree.atoms_seen), method)
        return
    plan = tree.plan_through(frontier.best_end[1], problem)
    if not problem.settings.allows(plan.length):
        raise NoShortcut("its plan is beyond the step limit")
    all_plans: Callable[[], PlanSet]
    all_plans = partial(
        tree.all_plans, plan, frontier.ranks.__getitem__, problem.settings.all_plans
    )
    yield Proposal(Found(plan, method, all_plans), is_exact)


def _look_for_doubts(
    tree: SearchTree, frontier: Frontier, problem: Problem, moves: PackedMoves
) -> None:
    """Show the author a move that lowers the estimate by more than it costs, or a goal above 0."""
    space, before = tree.space, frontier.guesses[moves.sources]
    costs, after = space.costs(moves), space.guesses(moves)
    ends_plan = moves.labels & 1 == 1
    for move in np.flatnonzero((before > costs + after) | (ends_plan & (after > 0)))[:1]:
        states = *tree.states([moves.sources[move]]), *space.unpack(moves.states[move : move + 1])
        step, estimates = (
            space.steps[moves.labels[move] >> 1],
            (int(before[move]), int(after[move])),
        )
        example = Plan(
            (step,), tuple(map(space.values, states)), (int(costs[move]),), None, estimates
        )
        doubt_estimates(problem, example, bool(ends_plan[move]))
