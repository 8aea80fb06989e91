"""The moves from given states, by the compiled circuit. It also serves them in packed form."""

from collections import deque
from collections.abc import Hashable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from copy import copy
from typing import NamedTuple, NoReturn

import numpy as np

from pysolve.model.errors import NoShortcut, UnknownValue
from pysolve.model.puzzle import Values
from pysolve.rules.problem import Problem
from pysolve.search.circuit import running
from pysolve.search.circuit.compiler import Circuit
from pysolve.search.circuit.folding import COST_BITS
from pysolve.search.circuit.visited import hash_keys
from pysolve.search.jit.kernels import ROW_WORDS, Array
from pysolve.search.ledger import Contradiction
from pysolve.search.states.by_clingo import ClingoSpace
from pysolve.search.states.protocol import Move, State

_MOST_STATES_A_TASK = 8 * running.LANES
_SAMPLE = 8
_MOST_MOVES_A_TASK = 2_000_000
_MOVES_A_WORK, _GATES_A_WORK, _WORK_A_TASK = 100, 400, 10


class PackedMoves(NamedTuple):
    """The moves from some states. They are valid until the next ones are asked for."""

    states: Array
    keys: Array
    hashes: Array
    sources: Array
    labels: Array
    """Twice the number of the action, plus 1 if the move can end a plan."""

    def ends(self) -> Array:
        return np.flatnonzero(self.labels & 1)


def sample_of(count: int) -> list[int]:
    """A few numbers, spread evenly from the first to the last."""
    return sorted({(count - 1) * place // (_SAMPLE - 1) for place in range(_SAMPLE)})


class _Alarm(Exception):
    """Which one went off, on which states, and in which workspace."""


class _Workspace:
    """The memory of one task. It is used again, since fresh memory is slow."""

    def __init__(self, circuit: Circuit, moves: int) -> None:
        words = circuit.packing.words + 1 if circuit.has_numbers else circuit.packing.words
        memory = np.zeros((circuit.rows + 65) * ROW_WORDS, np.int64)
        aligned = memory[-memory.ctypes.data // 8 % 8 :][: (circuit.rows + 64) * ROW_WORDS]
        self.rows = aligned.reshape(-1, ROW_WORDS)
        self.keys, states = np.empty((2, moves, words), np.int64)
        self.out = running.Successors(states, *np.empty((2, moves), np.int32))
        self.hashes = np.empty(moves, np.uint32)
        self.scratch = np.empty(len(circuit.packing.sorting.shift), np.int64)


class CircuitSpace:
    def __init__(self, problem: Problem, reference: ClingoSpace, circuit: Circuit) -> None:
        self.circuit, self.reference, self._cores = circuit, reference, problem.settings.cores
        self.has_keys = len(circuit.packing.sorting.width) > 0
        self.steps = list(map(problem.name_step, circuit.actions))
        self.has_twins = len(set(zip(self.steps, circuit.is_last, strict=True))) < len(self.steps)
        """Whether two actions have one name, as the same move with two throws of a die has."""
        self._numbers = np.array([*map(reference.number, circuit.packing.atoms), -1])
        rounds = _MOST_MOVES_A_TASK // (running.LANES * max(len(self.steps), 1))
        self._task_size = min(max(rounds, 1) * running.LANES, _MOST_STATES_A_TASK)
        self._workspaces: list[_Workspace] = []
        self._work = 0

    @property
    def merges_as_clingo_does(self) -> bool:
        """Not so if some interchangeable objects got no fields of their own to be sorted by."""
        symmetry = self.reference.symmetry
        return not symmetry or len(self.circuit.packing.sorting.width) == len(symmetry.classes)

    @property
    def starts(self) -> list[Move]:
        return self.reference.starts

    def values(self, state: State) -> Values:
        return self.reference.values(state)

    def key(self, state: State) -> Hashable:
        return self.reference.key(state) if self.has_keys else state

    def take_work(self) -> int:
        work, self._work = self._work, 0
        return work

    def moves_from(self, states: Sequence[State]) -> Iterator[list[Move]]:
        found: list[set[Move]] = [set() for _ in states]
        for moves in self.expand(self.pack(states), np.arange(len(states), dtype=np.int32)):
            columns = moves.sources.tolist(), moves.labels.tolist(), self.costs(moves).tolist()
            for source, label, cost, state in zip(*columns, self.unpack(moves.states), strict=True):
                if not self.circuit.is_last[label >> 1]:
                    found[source].add(Move(self.steps[label >> 1], cost, False, state))
                if label & 1:
                    found[source].add(Move(self.steps[label >> 1], cost, True, state))
        return map(sorted, found)

    def compare_with_clingo(self, states: Sequence[State]) -> list[list[Move]]:
        """The moves as clingo has them. Raises `Contradiction` if the circuit has others."""
        expected = list(self.reference.moves_from(states))
        hides_ends = any(self.circuit.is_last)

        def comparable(moves: list[Move]) -> set[Move]:
            return {
                move._replace(state=()) if hides_ends and move.ends_plan else move for move in moves
            }

        if list(map(comparable, expected)) != list(map(comparable, self.moves_from(states))):
            raise Contradiction("the compiled moves differ from clingo's")
        return expected

    def spot_check(self, states: Sequence[State]) -> None:
        self.compare_with_clingo([states[number] for number in sample_of(len(states))])

    def atoms_in(self, packed: Array) -> set[int]:
        is_seen = np.zeros(len(self._numbers), np.bool_)
        for first in range(0, len(packed), _MOST_STATES_A_TASK):
            is_seen[self.circuit.packing.entries(packed[first : first + _MOST_STATES_A_TASK])] = (
                True
            )
        return set(self._numbers[is_seen].tolist()) - {-1}

    def pack(self, states: Sequence[State]) -> Array:
        return self.circuit.packing.pack(map(self.reference.atom, state) for state in states)

    def unpack(self, packed: Array) -> list[State]:
        rows = np.sort(self._numbers[self.circuit.packing.entries(packed)]).tolist()
        return [tuple(row[row.count(-1) :]) for row in rows]

    def costs(self, moves: PackedMoves) -> Array:
        if not self.circuit.has_numbers:
            return np.ones(len(moves.states), np.int64)
        return moves.states[:, -1] & (1 << COST_BITS) - 1

    def guesses(self, moves: PackedMoves) -> Array:
        if not self.circuit.has_numbers:
            return np.zeros(len(moves.states), np.int64)
        return moves.states[:, -1] >> COST_BITS

    def distinct(self, moves: PackedMoves) -> PackedMoves:
        """Without the moves that only differ from another by a guess that has no effect."""
        if not self.has_twins:
            return moves
        names = np.unique(self.steps, return_inverse=True)[1][moves.labels >> 1]
        words = moves.states[:, : self.circuit.packing.words]
        order = np.argsort(-(moves.labels & 1), kind="stable")  # One that ends a plan is kept.
        rows = np.column_stack([moves.sources, names, words])[order]
        kept = np.sort(order[np.unique(rows, axis=0, return_index=True)[1]])
        return PackedMoves(*(column[kept] for column in moves))

    def with_own_memory(self) -> "CircuitSpace":
        """For a search that may pause while another one runs."""
        twin = copy(self)
        twin._workspaces = []
        return twin

    def keys_of(self, states: Array) -> tuple[Array, Array]:
        """The keys and hashes of a few packed states."""
        return self._identify(states, self._workspace(0))

    def expand(self, states: Array, numbers: Array) -> Iterator[PackedMoves]:
        """The moves from packed states, whose `numbers` become the sources.

        Other threads work ahead, but the order is always the same.
        """
        try:
            yield from self._expand(states, numbers)
        except _Alarm as alarm:
            self._answer(*alarm.args)

    def _answer(self, alarm: int, states: Array, workspace: _Workspace) -> NoReturn:
        """Atoms that were taken to exclude each other may not. Then clingo's moves show it."""
        if alarm == running.UNKNOWN_VALUE:
            raise UnknownValue
        while len(states) > 1:
            half = states[: len(states) // 2]
            numbers = np.zeros(len(half), np.int32)
            count = running.expand(
                self.circuit.netlist, half, numbers, workspace.rows, workspace.out
            )
            states = half if count < 0 else states[len(half) :]
        (moves,) = self.reference.moves_from(self.unpack(states))
        field_of = self.circuit.packing.field_of
        for move in moves:
            fields = [field_of.get(atom, atom) for atom in map(self.reference.atom, move.state)]
            grouped = [field for field in fields if not field.startswith("variable ")]
            if len(set(grouped)) < len(grouped):
                self.reference.samples.add(move.state)
                raise UnknownValue
        raise NoShortcut(
            "a move leaves a variable without one value, has a cost that is no whole number, "
            "is legal only as the last, or is not decided by its guesses"
        )

    def _expand(self, states: Array, numbers: Array) -> Iterator[PackedMoves]:
        tasks = [slice(at, at + self._task_size) for at in range(0, len(states), self._task_size)]
        if len(tasks) <= 1 or self._cores == 1:
            for task in tasks:
                yield self._counted(
                    self._run(states[task], numbers[task], self._workspace(0)), states[task]
                )
            return
        ahead: deque[tuple[Future[PackedMoves], slice]] = deque()
        with ThreadPoolExecutor(self._cores) as threads:
            for index, task in enumerate(tasks):
                workspace = self._workspace(1 + index % (self._cores + 2))
                ahead.append(
                    (threads.submit(self._run, states[task], numbers[task], workspace), task)
                )
                while ahead and (len(ahead) == self._cores + 2 or index == len(tasks) - 1):
                    future, done = ahead.popleft()
                    yield self._counted(future.result(), states[done])

    def _counted(self, moves: PackedMoves, states: Array) -> PackedMoves:
        gates = len(self.circuit.netlist.code) * (1 + len(states) // running.LANES)
        self._work += _WORK_A_TASK + len(moves.states) // _MOVES_A_WORK + gates // _GATES_A_WORK
        return moves

    def _workspace(self, number: int) -> _Workspace:
        while len(self._workspaces) <= number:
            self._workspaces.append(
                _Workspace(self.circuit, self._task_size * (len(self.steps) + 1))
            )
        return self._workspaces[number]

    def _run(self, states: Array, numbers: Array, workspace: _Workspace) -> PackedMoves:
        out = workspace.out
        count = running.expand(self.circuit.netlist, states, numbers, workspace.rows, out)
        if count < 0:
            raise _Alarm(count, states, workspace)
        after = out.words[:count]
        return PackedMoves(
            after, *self._identify(after, workspace), out.source[:count], out.label[:count]
        )

    def _identify(self, states: Array, workspace: _Workspace) -> tuple[Array, Array]:
        keys, hashes = states, workspace.hashes[: len(states)]
        if self.has_keys:
            keys = workspace.keys[: len(states)]
            keys[:, : states.shape[1]] = states
            running.forget_names(self.circuit.packing.sorting, keys, workspace.scratch)
        hash_keys(keys, self.circuit.packing.words, hashes)
        return keys, hashes
