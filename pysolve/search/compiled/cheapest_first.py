"""Dijkstra's algorithm, on all the states of one cost and length at a time."""

import heapq
from functools import partial

import numpy as np

from pysolve.circuit.visited import enlarged
from pysolve.jit.kernels import Array, kernel
from pysolve.model.errors import NoShortcut
from pysolve.model.request import Request
from pysolve.search.best_first import Exhausted
from pysolve.search.compiled.tree import LENGTHS, MOST_COST, SearchTree, rank
from pysolve.verdict.evidence import COMPILED_SEARCH, CostBound, Found, NoPlan, Route, Search, Work


class Buckets:
    """A priority queue that gives out all the states of the lowest priority at once."""

    def __init__(self) -> None:
        self._priorities: list[int] = []
        self._members: dict[int, list[Array]] = {}

    def __bool__(self) -> bool:
        return bool(self._priorities)

    def add(self, numbers: Array, priorities: Array) -> None:
        order = np.argsort(priorities, kind="stable")
        values, firsts = np.unique(priorities[order], return_index=True)
        for priority, members in zip(
            values.tolist(), np.split(numbers[order], firsts[1:]), strict=False
        ):
            if priority not in self._members:
                heapq.heappush(self._priorities, priority)
            self._members.setdefault(priority, []).append(members)

    def pop(self) -> tuple[int, Array]:
        priority = heapq.heappop(self._priorities)
        return priority, np.concatenate(self._members.pop(priority))


def cheapest_first(
    tree: SearchTree, request: Request, is_exact: bool, exhausted: Exhausted
) -> Search:
    """It takes no notice of a step limit, and gives up if the cheapest plan is beyond it."""
    ranks, queue = np.zeros(1024, np.int64), Buckets()
    queue.add(np.arange(tree.visited.count, dtype=np.int32), ranks[: tree.visited.count])
    best: tuple[int, int] | None = None
    """The rank of the best end of a plan, and the state before it."""
    while queue:
        lowest, group = queue.pop()
        if best and lowest >= best[0]:
            break
        if lowest > rank(MOST_COST // 2, 0):
            raise NoShortcut("the costs are too large")
        group = group[ranks[group] == lowest]  # The others have been reached more cheaply since.
        tree.expanded.append(group)
        for moves in tree.moves_from(group):
            offers = lowest + rank(np.minimum(tree.space.costs(moves), MOST_COST), 1)
            if len(ends := moves.ends()):
                end = ends[np.argmin(offers[ends])]
                best = min(best or (2**63, 0), (int(offers[end]), int(moves.sources[end])))
            known, targets = tree.visited.count, tree.add(moves)
            if tree.visited.count > len(ranks):
                ranks = enlarged(ranks, known, 2 * tree.visited.count)
            ranks[known : tree.visited.count] = np.iinfo(np.int64).max
            is_better = np.zeros(len(targets), np.bool_)
            visited = tree.visited
            _relax(
                targets,
                offers,
                moves.sources,
                moves.states,
                ranks,
                visited.parents,
                visited.states,
                is_better,
            )
            queue.add(targets[is_better], offers[is_better])
            tree.spot_check()
            yield Work(30 + 2 * tree.space.take_work())

    tree.spot_check(is_last=True)
    if best is None:
        yield NoPlan(exhausted(tree.visited.count, tree.atoms_seen), COMPILED_SEARCH)
        return
    plan = tree.plan_through(best[1], request)
    yield CostBound(best[0] // LENGTHS, COMPILED_SEARCH)
    if not request.allows(plan.length):
        raise NoShortcut("the cheapest plan is beyond the step limit")
    all_plans = partial(tree.all_plans, plan, ranks.__getitem__, request.all_plans)
    yield Route(Found(plan, COMPILED_SEARCH, all_plans), is_exact)


@kernel
def _relax(
    targets: Array,
    offers: Array,
    sources: Array,
    arrivals: Array,
    ranks: Array,
    parents: Array,
    states: Array,
    is_better: Array,
) -> None:
    """Keep the better way to each state. Under symmetry it may arrive with other names."""
    for move, target in enumerate(targets):
        if offers[move] < ranks[target]:
            ranks[target], parents[target], is_better[move] = offers[move], sources[move], True
            for word in range(states.shape[1]):
                states[target, word] = arrivals[move, word]
