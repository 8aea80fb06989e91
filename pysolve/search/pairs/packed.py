"""Breadth-first search over the pairs of states of two circuits, with their words side by side."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from pysolve.model.errors import NoShortcut
from pysolve.model.reporter import Reporter
from pysolve.search.circuit.folding import COST_BITS
from pysolve.search.circuit.visited import Visited, hash_keys
from pysolve.search.jit.kernels import Array
from pysolve.search.pairs.space import Pair
from pysolve.search.states.by_circuit import CircuitSpace, sample_of

_PAIRS_AT_ONCE = 4096


class _Moves(NamedTuple):
    """Those of one side."""

    seen: Array
    """A row for each: its source, its step and its cost in one, and the board after it."""
    ends: Array
    states: Array


class PackedPairs:
    def __init__(
        self, circuits: Sequence[CircuitSpace], is_compared: Callable[[str], bool]
    ) -> None:
        self._circuits = circuits
        steps = sorted({step for each in circuits for step in each.steps})
        numbers = {step: number for number, step in enumerate(steps)}
        self._steps = [np.array([numbers[s] for s in each.steps], np.int64) for each in circuits]
        packings = [each.circuit.packing for each in circuits]
        self._columns = slice(packings[0].words), slice(packings[0].words, None)

        codes: dict[tuple[str, str], int] = {}
        self._codes = []
        """For each entry of a packing, a number that both sides share; 0 if it is not compared."""
        for each, packing in zip(circuits, packings, strict=True):
            pairs = map(each.reference.pair, map(each.reference.number, packing.atoms))
            row = [
                codes.setdefault(pair, len(codes) + 1) if pair and is_compared(pair[0]) else 0
                for pair in pairs
            ]
            self._codes.append(np.array([*row, 0], np.int32))
        self._board_words = (max(len(packing.fields.shift) for packing in packings) + 1) // 2
        self._words_are_board = all(row[:-1].all() for row in self._codes) and (
            [*packings[0].each_field()] == [*packings[1].each_field()]
        )

        starts = (each.pack([m.state for m in each.starts if not m.ends_plan]) for each in circuits)
        start = np.hstack(list(starts))
        self.visited = _set_of_rows(start.shape[1])
        _add(self.visited, start, np.full(1, -1, np.int32))
        self.depth, self.is_complete = 0, False
        self.latest_side = 0
        """That of the circuit which ran last, and so has raised any `UnknownValue`."""

    def search(
        self, most_moves: int | None, reporter: Reporter, on_layer: Callable[[int, int], None]
    ) -> list[Pair] | None:
        """The way to the first pair that splits. `on_layer` hears the depth and the count."""
        layer = range(1)
        while layer and self.depth != most_moves:
            for at in layer[::_PAIRS_AT_ONCE]:
                odd = self._expand(range(at, min(at + _PAIRS_AT_ONCE, layer.stop)))
                if odd is not None:
                    return self._way_to(odd)
                reporter.work["states"] = self.visited.count
                reporter.doing("compiled search for a difference")
            layer = range(layer.stop, self.visited.count)
            self.depth += bool(layer)
            on_layer(self.depth, self.visited.count)
        self.is_complete = not layer
        sample = self.visited.states[sample_of(self.visited.count)]
        for circuit, columns in zip(self._circuits, self._columns, strict=True):
            circuit.compare_with_clingo(circuit.unpack(sample[:, columns]))
        return None

    def _expand(self, pairs: range) -> int | None:
        """Adds the pairs that follow these, or gives the first at which the two sides differ."""
        sides = [self._moves(side, pairs) for side in (0, 1)]
        # Equal rows get equal numbers, and each number is then something that a player can see.
        sights = _set_of_rows(sides[0].seen.shape[1])
        numbers = [_add(sights, moves.seen, moves.seen[:, 0].astype(np.int32)) for moves in sides]
        marks = np.zeros((2, sights.count), np.int8)
        for mark, moves, number in zip(marks, sides, numbers, strict=True):
            mark[number] = 1
            mark[number[moves.ends]] = 2
        sources = sights.parents[: sights.count]
        if len(odd := sources[marks[0] != marks[1]]):
            return int(odd.min())

        after = np.empty((sights.count, self.visited.states.shape[1]), np.int64)
        for moves, number, columns in zip(sides, numbers, self._columns, strict=True):
            after[number, columns] = moves.states
            if len(number) > sights.count and (after[number, columns] != moves.states).any():
                raise NoShortcut("a step has several outcomes that look alike")
        _add(self.visited, after, sources)
        return None

    def _moves(self, side: int, pairs: range) -> _Moves:
        pieces = list(self._pieces(side, pairs))
        return _Moves(*map(np.concatenate, zip(*pieces, strict=True)))

    def _pieces(self, side: int, pairs: range) -> Iterator[_Moves]:
        circuit, self.latest_side = self._circuits[side], side
        before = self.visited.states[pairs.start : pairs.stop, self._columns[side]]
        numbers = np.arange(pairs.start, pairs.stop, dtype=np.int32)
        for moves in circuit.expand(np.ascontiguousarray(before), numbers):
            states = moves.states[:, : before.shape[1]].copy()
            step = self._steps[side][moves.labels >> 1] << COST_BITS | circuit.costs(moves)
            seen = np.column_stack([moves.sources, step, self._boards(side, states)])
            yield _Moves(seen, moves.labels & 1 == 1, states)

    def _boards(self, side: int, states: Array) -> Array:
        """Rows that are equal just if the compared variables are, whichever side they are of."""
        if self._words_are_board:
            return states
        entries = self._circuits[side].circuit.packing.entries(states)
        codes = np.zeros((len(states), 2 * self._board_words), np.int32)
        codes[:, : entries.shape[1]] = self._codes[side][entries]
        codes.sort(axis=1)
        return codes.view(np.int64)

    def _way_to(self, number: int) -> list[Pair]:
        way = [number]
        while (parent := int(self.visited.parents[way[-1]])) >= 0:
            way.append(parent)
        rows = self.visited.states[way[::-1]]
        first, second = (
            [frozenset([state]) for state in circuit.unpack(rows[:, columns])]
            for circuit, columns in zip(self._circuits, self._columns, strict=True)
        )
        return list(zip(first, second, strict=True))


def _set_of_rows(words: int) -> Visited:
    return Visited(words, 64 * words, False)


def _add(known: Visited, rows: Array, sources: Array) -> Array:
    hashes = np.empty(len(rows), np.uint32)
    hash_keys(rows, rows.shape[1], hashes)
    return known.add(rows, rows, hashes, sources)
