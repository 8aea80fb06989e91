"""The search tree that the compiled searches share: packed states, each with a parent."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any

import numpy as np

from pysolve.model.plan import Plan, PlanSet
from pysolve.model.reporter import Reporter
from pysolve.rules.problem import Problem
from pysolve.search.circuit.visited import Visited
from pysolve.search.jit.kernels import Array
from pysolve.search.ledger import Contradiction
from pysolve.search.states.all_plans import collect_plans
from pysolve.search.states.by_circuit import CircuitSpace, PackedMoves, sample_of
from pysolve.search.states.protocol import State

LENGTHS = 2**24
MOST_COST = 2**38
_GROWTH_BETWEEN_SAMPLES = 100


class SearchTree:
    def __init__(self, space: CircuitSpace, reporter: Reporter) -> None:
        self.space, self._reporter = space.with_own_memory(), reporter
        packing = space.circuit.packing
        self.visited = Visited(packing.words, packing.bits, space.has_keys)
        start = space.pack([move.state for move in space.starts if not move.ends_plan])
        self.visited.add(start, *self.space.keys_of(start), np.full(len(start), -1, np.int32))
        self.expanded: list[range | Array] = []
        """The states whose moves have been made, in groups that are equally far from the start."""
        self._sampled_at = 0

    def moves_from(self, group: range | Array) -> Iterator[PackedMoves]:
        self._reporter.count(expanded=len(group))
        if isinstance(group, range):
            numbers = np.arange(group.start, group.stop, dtype=np.int32)
            return self.space.expand(self.visited.states[group.start : group.stop], numbers)
        return self.space.expand(self.visited.states[group], group)

    def add(self, moves: PackedMoves) -> Array:
        """The number of the state that each move leads to."""
        numbers = self.visited.add(moves.states, moves.keys, moves.hashes, moves.sources)
        self._reporter.work["states"] = self.visited.count
        self._reporter.doing("compiled search of the states")
        return numbers

    def states(self, numbers: Sequence[int] | Array) -> list[State]:
        return self.space.unpack(self.visited.states[numbers])

    def spot_check(self, is_last: bool = False) -> None:
        """Compare the circuit with clingo on a few states, now and then as the tree grows."""
        count = self.visited.count
        if count > self._sampled_at * (1 if is_last else _GROWTH_BETWEEN_SAMPLES):
            self._sampled_at = count
            self.space.compare_with_clingo(self.states(sample_of(count)))

    def atoms_seen(self) -> set[int]:
        return self.space.atoms_in(self.visited.states[: self.visited.count])

    def way_to(self, number: int) -> list[int]:
        way = [number]
        while (parent := int(self.visited.parents[way[-1]])) >= 0:
            way.append(parent)
        return way[::-1]

    def plan_through(self, number: int, problem: Problem) -> Plan:
        return plan_along(self.space, self.states(self.way_to(number)), problem)

    def all_plans(self, best: Plan, rank_of: Callable[[Array], Array], lists_them: bool) -> PlanSet:
        """Count the plans as good as the `best`, backward from the goal.

        A rank is a cost and a length in one number, and `rank_of` gives the best one of each state.
        """
        # Paths are plans only if the actions alone tell them apart.
        counts_paths = not (lists_them or self.space.has_twins or len(self.space.starts) > 1)
        ways = np.zeros(self.visited.count, object)
        is_useful = np.zeros(self.visited.count + 1, np.bool_)  # The last one is for state -1.
        useful: list[set[Hashable]] = [set() for _ in range(best.length + 1)]
        for group in reversed(self.expanded):
            for moves in self.moves_from(group):
                ranks = rank_of(moves.sources) + rank(self.space.costs(moves), 1)
                ends = moves.ends()[ranks[moves.ends()] == rank(best.cost, best.length)]
                targets = self.visited.find(moves.keys, moves.hashes)
                onward = np.flatnonzero(is_useful[targets])
                onward = onward[ranks[onward] == rank_of(targets[onward])]
                np.add.at(ways, moves.sources[ends], 1)
                np.add.at(ways, moves.sources[onward], ways[targets[onward]])
                is_useful[moves.sources[ends]] = is_useful[moves.sources[onward]] = True
                if not counts_paths:
                    useful[-1].update(map(self.space.key, self.space.unpack(moves.states[ends])))
        if counts_paths:
            return PlanSet(int(ways[0]), None)
        numbers = np.flatnonzero(is_useful)
        for state, its_rank in zip(self.states(numbers), rank_of(numbers).tolist(), strict=True):
            useful[its_rank % LENGTHS].add(self.space.key(state))
        return collect_plans(self.space, useful, best.cost, lists_them)


def plan_along(space: CircuitSpace, states: list[State], problem: Problem) -> Plan:
    """The moves through these states, and the cheapest end of a plan from the last."""
    options = list(space.moves_from(states))
    moves = [
        min((move for move in found if move.state == after), key=lambda m: m.cost, default=None)
        for found, after in zip(options, states[1:], strict=False)
    ]
    moves.append(min((m for m in options[-1] if m.ends_plan), key=lambda m: m.cost, default=None))
    made = [move for move in moves if move]
    if len(made) < len(moves):
        raise Contradiction("the way to the goal has a gap")
    if not problem.replays_whole(len(made)):
        derived = space.reference.moves_along([*states, made[-1].state])
        if not all(move in moves for move, moves in zip(made, derived, strict=True)):
            raise Contradiction("clingo refuses a compiled move")
    values = map(space.values, [states[0], *(move.state for move in made)])
    return Plan(tuple(m.step for m in made), tuple(values), tuple(m.cost for m in made))


def rank(cost: Any, length: int) -> Any:
    """Orders ways by their cost, and those of equal cost by their length."""
    return cost * LENGTHS + length
