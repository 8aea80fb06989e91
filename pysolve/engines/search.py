"""Best-first search over the states that clingo derives.

With unit costs and no estimate it is breadth-first. It is the source of proofs by exhaustion,
of long plans in small spaces, and of cheapest plans.
"""

import heapq
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from pysolve.engines.estimates import HOPELESS, Estimate
from pysolve.engines.horizons import accept
from pysolve.engines.plan_sets import collect_plans
from pysolve.engines.successors import Move, State, Successors, TooManyMoves
from pysolve.engines.task import Contender, Task
from pysolve.model.request import Outcome, Plan

_LARGEST_ROUND = 256


@dataclass(slots=True, eq=False)
class _Node:
    state: State
    cost: int
    steps: int
    action: str
    parents: "tuple[_Node, ...]"
    """All that reach it equally well, if plans are being counted."""
    rival: "_Node | None" = None
    """An earlier way to the same state."""
    is_open: bool = True

    @property
    def rank(self) -> tuple[int, int]:
        return self.cost, self.steps


class Search:
    def __init__(self, task: Task, space: Successors, estimate: Estimate | None = None) -> None:
        self.task, self.space, self._estimate = task, space, estimate
        self.name = f"a search of the reachable {task.puzzle.state_noun}s"
        starts = space.starts or []
        self._key = space.key()
        self._weighs = task.weighs_costs and space.relaxation.keeps_costs
        self._best: dict[Hashable, _Node] = {}
        self._buckets: dict[int, list[_Node]] = defaultdict(list)
        self._priorities: list[int] = []
        self._ends = [_Node(state, 0, 0, "", ()) for final, state in starts if final]
        self._cheapest_cut: float = float("inf")
        self._pruned = False
        self._offer(None, [("", 0, False, state) for final, state in starts if not final])

    @property
    def states(self) -> int:
        return len(self._best)

    def run(self) -> Contender:
        task, size = self.task, 1
        while self._priorities and not self._is_settled(self._priorities[0]):
            priority = self._priorities[0]
            if not self._weighs:
                task.rule_out(priority + (self._estimate is None), self.name)
                if not task.allows(task.lower_bound) and not self._may_still_exhaust():
                    return task.out_of_steps()
            bucket = self._buckets[priority]
            # Deepest first, in rounds that start small, since a good estimate leads straight home.
            size = min(size + 1 + size // 4, _LARGEST_ROUND) if self._estimate else _LARGEST_ROUND
            nodes = [node for node in bucket[-size:] if node.is_open]
            del bucket[-size:]
            if not bucket:
                del self._buckets[heapq.heappop(self._priorities)]
            nodes.sort(key=lambda node: node.steps)
            try:
                successors = list(self.space.each([node.state for node in nodes]))
            except TooManyMoves:
                return None
            for node, moves in zip(nodes, successors, strict=True):
                self._offer(node, moves)
            task.doing("searching the states", states=self.states)
            yield
        return self._conclude()

    def _may_still_exhaust(self) -> bool:
        """Without an estimate, one more layer shows whether the limit really cut anything off."""
        return self._estimate is None and self.task.allows(self._priorities[0])

    def _is_settled(self, priority: int) -> bool:
        if not self._ends:
            return False
        # Without an estimate, whatever is open still needs a step to become a plan.
        least = priority + (self._estimate is None and not self._weighs)
        wants_ties = self.task.request.enumerates or self._weighs
        return least > self._ends[0].cost if wants_ties else least >= self._ends[0].cost

    def _offer(self, parent: _Node | None, moves: list[Move]) -> None:
        best, key, estimate, weighs = self._best, self._key, self._estimate, self._weighs
        spent, steps, parents = (parent.cost, parent.steps + 1, (parent,)) if parent else (0, 0, ())
        counts = self.task.request.enumerates
        # Under a step limit, a dearer but shorter way to a state may be the only one that fits.
        limited = weighs and self.task.request.max_steps is not None
        for action, price, final, state in moves:
            cost = spent + (price if weighs or not parent else 1)
            if final:
                self._reach_goal(_Node(state, cost, steps, action, parents))
                continue
            identity = key(state)
            known = first = best.get(identity)
            while known:
                if known.cost <= cost and (
                    known.steps <= steps or (known.cost < cost and not limited)
                ):
                    break
                known.is_open &= limited
                known = known.rival
            if known:
                if counts and known.steps == steps and known.cost == cost:
                    known.parents += parents
                continue
            if limited and not self.task.allows(steps):
                self._cheapest_cut = min(self._cheapest_cut, cost)
                continue
            node = best[identity] = _Node(state, cost, steps, action, parents, first)
            priority = cost + estimate(state) if estimate else cost
            if priority >= HOPELESS:
                self._pruned = True
                continue
            if priority not in self._buckets:
                heapq.heappush(self._priorities, priority)
            self._buckets[priority].append(node)

    def _reach_goal(self, node: _Node) -> None:
        if self._weighs and not self.task.allows(node.steps):
            self._cheapest_cut = min(self._cheapest_cut, node.cost)
            return
        if not self._ends or node.rank < self._ends[0].rank:
            self._ends = [node]
        elif node.rank == self._ends[0].rank:
            self._ends.append(node)

    def _conclude(self) -> Outcome | None:
        task = self.task
        if not self._ends:
            if self._cheapest_cut == float("inf"):
                return self._exhausted()
            task.rule_out((task.request.max_steps or 0) + 1, self.name)
            return task.out_of_steps()
        plan: Plan | None = self._plan(self._ends[0])
        assert plan
        if not self._weighs:
            task.rule_out(len(plan.actions), self.name)
            if not task.allows(task.lower_bound):
                return task.out_of_steps()
        if self.space.relaxation.objections:
            # Only a candidate: the rules that were set aside have their say now.
            usable = not task.request.enumerates and self._weighs == task.weighs_costs
            plan = accept(task, plan.actions) if usable else None
            if plan is None or (self._weighs and sum(plan.costs) > self._ends[0].cost):
                return None
        cost = self._ends[0].cost
        if self._weighs:
            proved = cost <= self._cheapest_cut
            method = f"found by {self.name}" + ", cheapest first" * proved
            outcome = Outcome("solved", method, plan, proved, stop=None if proved else "steps")
        else:
            outcome = task.solved(plan, self.name)
        return task.with_plans(
            outcome, lambda: collect_plans(self.space, self._useful(), cost, self._key)
        )

    def _exhausted(self) -> Outcome:
        space, puzzle = self.space, self.task.puzzle
        noun, count = puzzle.state_noun, self.states
        if self._pruned:
            reason = f"Every line of play ends in a {noun} from which the goal is out of reach."
        elif count == 1:
            reason = "No move leads away from the start, which does not meet the goal."
        else:
            reason = f"None of the {count:,} {noun}s that can be reached meets the goal."
        if space.relaxation.objections:
            place = self.task.program.place(space.relaxation.objections[0].statement)
            reason += f" That holds even without the rule at {place}."
        elif not self._pruned:
            remark = puzzle.summarise_values(space.pairs(range(space.atom_count)))
            reason += f" {remark}" if remark else ""
        return self.task.unsolvable(reason, "exhausting the reachable states")

    def _plan(self, end: _Node) -> Plan:
        nodes = [layer[0] for layer in _ancestry([end], every=False)]
        costs = [b.cost - a.cost for a, b in pairwise(nodes)]
        states = tuple(self.space.values(node.state) for node in nodes)
        return Plan(tuple(node.action for node in nodes[1:]), states, tuple(costs))

    def _useful(self) -> list[set[Hashable]]:
        layers = _ancestry(self._ends, every=True)
        return [{self._key(node.state) for node in layer} for layer in layers]


def _ancestry(ends: list[_Node], every: bool) -> Iterator[list[_Node]]:
    """The nodes at each step, from the start, on the way to `ends`."""
    layers = [ends]
    while layers[-1][0].parents:
        parents = (p for node in layers[-1] for p in node.parents[: None if every else 1])
        layers.append(list(dict.fromkeys(parents)))
    return reversed(layers)
