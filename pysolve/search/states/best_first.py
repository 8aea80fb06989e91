"""Best-first search over a state space.

It is breadth-first search if every move costs 1, Dijkstra's algorithm if moves have costs, and A*
if there is a heuristic. It finds long plans in small spaces, and proofs by exhaustion.
"""

import heapq
from collections import defaultdict
from collections.abc import Callable, Hashable
from itertools import pairwise
from math import inf

from pysolve.model.evidence import (
    STATE_SEARCH,
    Bound,
    CostBound,
    Found,
    NoPlan,
    OutOfSteps,
    Proposal,
    Search,
    Work,
)
from pysolve.model.plan import Plan, PlanSet
from pysolve.model.reporter import Reporter
from pysolve.model.settings import Settings
from pysolve.search.states.all_plans import collect_plans
from pysolve.search.states.protocol import Move, Space, State

Exhausted = Callable[[int | None, Callable[[], set[int]]], str]
"""Words a proof, given the number of states (None if some were pruned) and their atoms."""

_LARGEST_ROUND = 256


class _Node:
    """One way to reach a state."""

    __slots__ = "cost", "earlier", "is_open", "length", "move", "parents"

    def __init__(self, move: Move, cost: int, length: int, parents: "tuple[_Node, ...]") -> None:
        self.move, self.cost, self.length = move, cost, length
        self.parents = parents
        """If plans are being counted, all the nodes that lead here equally well."""
        self.earlier: _Node | None = None
        """The way to the same state that was known before this one."""
        self.is_open = True


class BestFirst:
    def __init__(
        self,
        space: Space,
        settings: Settings,
        reporter: Reporter,
        weighs_costs: bool,
        heuristic: Callable[[State], float] | None = None,
    ) -> None:
        """The `heuristic` never overestimates, and is infinite where the goal is out of reach."""
        self._space, self._settings, self._reporter = space, settings, reporter
        self._weighs_costs, self._heuristic = weighs_costs, heuristic
        self._best: dict[Hashable, _Node] = {}
        self._buckets: dict[float, list[_Node]] = defaultdict(list)
        self._priorities: list[float] = []
        self._ends: list[_Node] = []
        """The best ends of plans so far."""
        self._cheapest_cut_off = inf
        """The least cost of a way that was dropped for passing the step limit."""
        self._has_pruned = False
        self.widest_round = 0
        self.has_ended = False

    def run(self, is_exact: bool, exhausted: Exhausted) -> Search:
        self._offer(None, self._space.starts)
        size, expanded, work, paid = 1, 0, 0, 0
        while self._priorities and not self._has_all_best_ends():
            priority = self._priorities[0]
            if not self._weighs_costs:
                yield Bound(self._least_open_cost(), STATE_SEARCH)
                if not self._settings.allows(priority):
                    yield OutOfSteps()
            # With a heuristic, rounds start small, since a good one leads straight to the goal.
            size = min(size + 1 + size // 4, _LARGEST_ROUND) if self._heuristic else _LARGEST_ROUND
            bucket = self._buckets[priority]
            if not self._heuristic:
                # Paid ahead, so that a layer too wide for this turn is left to a quicker search.
                due = work + len(bucket) * work // max(expanded, 1)
                yield Work(max(due - paid, 0))
                paid = max(due, paid)
            nodes = sorted((n for n in bucket[-size:] if n.is_open), key=lambda n: n.length)
            del bucket[-size:]
            if not bucket:
                del self._buckets[heapq.heappop(self._priorities)]
            self.widest_round = max(self.widest_round, len(nodes))
            known = len(self._best)
            successors = self._space.moves_from([node.move.state for node in nodes])
            for node, moves in zip(nodes, successors, strict=True):
                self._offer(node, moves)
            self._reporter.count(states=len(self._best) - known)
            self._reporter.doing("searching the states")
            expanded, work = expanded + len(nodes), work + self._space.take_work()
            yield Work(max(work - paid, 0))
            paid = max(work, paid)

        self.has_ended = True
        if self._ends:
            yield from self._best_route(is_exact)
        elif self._cheapest_cut_off == inf:
            count = None if self._has_pruned else len(self._best)
            yield NoPlan(exhausted(count, self._atoms_seen), STATE_SEARCH)
        else:
            yield Bound((self._settings.max_steps or 0) + 1, STATE_SEARCH)
            yield OutOfSteps()

    def _atoms_seen(self) -> set[int]:
        return {atom for node in self._best.values() for atom in node.move.state}

    def _least_open_cost(self) -> int:
        """What any plan through an open node costs at least."""
        priority = int(self._priorities[0])
        # An open node needs one more move to end a plan, unless its priority already counts that.
        return priority if self._heuristic or self._weighs_costs else priority + 1

    def _has_all_best_ends(self) -> bool:
        if not self._ends:
            return False
        if self._settings.enumerates or self._weighs_costs:  # Then ties matter too.
            return self._least_open_cost() > self._ends[0].cost
        return self._least_open_cost() >= self._ends[0].cost

    def _offer(self, parent: _Node | None, moves: list[Move]) -> None:
        spent, length, parents = (
            (parent.cost, parent.length + 1, (parent,)) if parent else (0, 0, ())
        )
        is_too_long = self._weighs_costs and not self._settings.allows(length)
        for move in moves:
            cost = spent + move.cost if self._weighs_costs else length
            key = None if move.ends_plan else self._space.key(move.state)
            if known := self._as_good_a_way(self._best.get(key), cost, length):
                if self._settings.enumerates and (known.cost, known.length) == (cost, length):
                    known.parents += parents
            elif is_too_long:
                self._cheapest_cut_off = min(self._cheapest_cut_off, cost)
            elif move.ends_plan:
                self._add_end(_Node(move, cost, length, parents))
            else:
                self._open(key, _Node(move, cost, length, parents))

    def _as_good_a_way(self, known: _Node | None, cost: int, length: int) -> _Node | None:
        """Look through the known ways to a state, and close those that the new one beats."""
        # Under a step limit, a dearer but shorter way may be the only one that fits.
        is_limited = self._weighs_costs and self._settings.max_steps is not None
        while known:
            if known.cost <= cost and known.length <= length:
                return known
            if not is_limited:
                if known.cost < cost:
                    return known
                known.is_open = False
            known = known.earlier
        return None

    def _open(self, key: Hashable, node: _Node) -> None:
        node.earlier, self._best[key] = self._best.get(key), node
        priority = node.cost + (self._heuristic(node.move.state) if self._heuristic else 0)
        if priority == inf:
            self._has_pruned = True
            return
        if priority not in self._buckets:
            heapq.heappush(self._priorities, priority)
        self._buckets[priority].append(node)

    def _add_end(self, node: _Node) -> None:
        best = (self._ends[0].cost, self._ends[0].length) if self._ends else (inf, inf)
        if (node.cost, node.length) < best:
            self._ends = [node]
        elif (node.cost, node.length) == best:
            self._ends.append(node)

    def _best_route(self, is_exact: bool) -> Search:
        nodes = [self._ends[0]]
        while nodes[0].parents:
            nodes.insert(0, nodes[0].parents[0])
        plan = Plan(
            tuple(node.move.step for node in nodes[1:]),
            tuple(self._space.values(node.move.state) for node in nodes),
            tuple(after.cost - before.cost for before, after in pairwise(nodes)),
        )
        if self._weighs_costs:
            yield CostBound(int(min(plan.cost, self._cheapest_cut_off)), STATE_SEARCH)
        else:
            yield Bound(plan.length, STATE_SEARCH)
        if self._settings.allows(plan.length):
            yield Proposal(Found(plan, STATE_SEARCH, self._all_plans), is_exact)
        if is_exact or not self._settings.allows(plan.length):
            yield OutOfSteps()  # Only that limit can have kept the route from settling it.

    def _all_plans(self) -> PlanSet:
        layers = [self._ends]
        while layers[0][0].parents:
            layers.insert(0, list({parent for node in layers[0] for parent in node.parents}))
        useful = [{self._space.key(node.move.state) for node in layer} for layer in layers]
        return collect_plans(self._space, useful, self._ends[0].cost, self._settings.all_plans)
