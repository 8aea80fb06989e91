"""Breadth-first search: every state at one distance from the start, before any farther one."""

from functools import partial

import numpy as np

from pysolve.model.evidence import (
    COMPILED_SEARCH,
    Bound,
    Found,
    NoPlan,
    OutOfSteps,
    Proposal,
    Search,
    Work,
)
from pysolve.rules.problem import Problem
from pysolve.search.compiled.tree import SearchTree, rank
from pysolve.search.jit.kernels import Array
from pysolve.search.states.best_first import Exhausted

_WORK_BETWEEN_PAUSES = 3000


def breadth_first(
    tree: SearchTree, problem: Problem, is_exact: bool, exhausted: Exhausted
) -> Search:
    """The start must be known not to meet the goal."""
    settings = problem.settings
    layer, work = range(tree.visited.count), 0
    while layer:
        depth = len(tree.expanded)
        if not settings.allows(depth):
            tree.spot_check(is_last=True)
            yield Bound(depth + 1, COMPILED_SEARCH)
            yield OutOfSteps()
        tree.expanded.append(layer)
        last = None
        for moves in tree.moves_from(layer):
            if last is None and len(ends := moves.ends()):
                last = int(moves.sources[ends[0]])
            if last is not None and not settings.enumerates:  # A count needs the whole layer.
                break
            tree.add(moves)
            work += tree.space.take_work()
            if work > _WORK_BETWEEN_PAUSES:
                tree.spot_check()
                yield Bound(depth + 1, COMPILED_SEARCH)
                yield Work(work)
                work = 0
        if last is not None:
            yield from _route(tree, last, problem, is_exact)
            return
        layer = range(layer.stop, tree.visited.count)
    tree.spot_check(is_last=True)
    yield NoPlan(exhausted(tree.visited.count, tree.atoms_seen), COMPILED_SEARCH)


def _route(tree: SearchTree, last: int, problem: Problem, is_exact: bool) -> Search:
    settings = problem.settings
    tree.spot_check(is_last=True)
    plan = tree.plan_through(last, problem)
    yield Bound(plan.length, COMPILED_SEARCH)
    if not settings.allows(plan.length):
        yield OutOfSteps()
    layer_ends = np.cumsum([len(layer) for layer in tree.expanded])

    def rank_of(numbers: Array) -> Array:
        ranks: Array = np.searchsorted(layer_ends, numbers, side="right") * rank(1, 1)
        return ranks

    all_plans = partial(tree.all_plans, plan, rank_of, settings.all_plans)
    yield Proposal(Found(plan, COMPILED_SEARCH, all_plans), is_exact)
