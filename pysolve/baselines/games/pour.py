"""Pouring. A state has one field of bits for each jug's amount."""

from collections.abc import Sequence
from itertools import pairwise, permutations

from pysolve.puzzles.pour.puzzle import Pour


class PourRules:
    def __init__(self, puzzle: Pour, variants: frozenset[str]) -> None:
        self._capacities = capacities = puzzle.scaled_capacities
        self._goal, self._total = puzzle.scaled_goal, puzzle.scaled_total
        self._in_some_jugs = puzzle.scaled_in_some_jugs
        tap = "tap" in variants
        bits = max(capacities).bit_length()
        self._field = (1 << bits) - 1
        self._shifts = [bits * jug for jug in range(len(capacities))]
        units = [1 << shift for shift in self._shifts]
        # With each move goes what one unit of water adds to the state.
        self._pours = [
            (source, target, units[target] - units[source])
            for source, target in permutations(range(len(capacities)), 2)
        ]
        self._taps = list(enumerate(units)) if tap else []
        if start := puzzle.scaled_start:
            self.start = sum(amount * unit for amount, unit in zip(start, units, strict=True))
        else:
            self.start = 0 if tap else max(capacities) * units[capacities.index(max(capacities))]
        by_jug = self._goal if isinstance(self._goal, tuple) else ()
        wanted = [(units[jug], amount) for jug, amount in enumerate(by_jug) if amount is not None]
        self._goal_mask = sum(unit * self._field for unit, _ in wanted)
        self._goal_bits = sum(unit * amount for unit, amount in wanted)

    def amounts(self, state: int) -> list[int]:
        return [state >> shift & self._field for shift in self._shifts]

    def is_goal(self, state: int) -> bool:
        if isinstance(self._goal, tuple):
            return state & self._goal_mask == self._goal_bits
        if self._total is not None:
            return sum(self.amounts(state)) == self._total
        if self._in_some_jugs:
            held = self.amounts(state)
            return all(held.count(amount) >= jugs for amount, jugs in self._in_some_jugs.items())
        return self._goal in self.amounts(state)

    def successors(self, state: int) -> list[int]:
        held = self.amounts(state)
        room = [capacity - amount for capacity, amount in zip(self._capacities, held, strict=True)]
        children = [
            state + min(held[source], room[target]) * unit
            for source, target, unit in self._pours
            if held[source] and room[target]
        ]
        for jug, unit in self._taps:
            if room[jug]:
                children.append(state + room[jug] * unit)
            if held[jug]:
                children.append(state - held[jug] * unit)
        return children

    def actions(self, path: Sequence[int]) -> list[str]:
        return [_action(before, after) for before, after in pairwise(map(self.amounts, path))]


def _action(before: list[int], after: list[int]) -> str:
    jugs = list(enumerate(zip(before, after, strict=True), start=1))
    source = next((jug for jug, (old, new) in jugs if new < old), None)
    target = next((jug for jug, (old, new) in jugs if new > old), None)
    if source and target:
        return f"pour({source},{target})"
    return f"fill({target})" if target else f"empty({source})"
