"""Breadth-first search from the start and from the goal, until the two meet.

It needs moves that can be undone. The moves from a state then lead to all that can come before it,
so the same circuit serves both sides. And a move from one layer can only lead to the layer before,
the same one, or the next. So older layers need no hash set, and no state needs a parent.
"""

import random
from collections.abc import Generator, Iterator
from typing import NamedTuple

import numpy as np

from pysolve.model.errors import NoShortcut
from pysolve.model.evidence import (
    BOTH_ENDS,
    Bound,
    Found,
    NoPlan,
    OutOfSteps,
    Proposal,
    Search,
    Work,
)
from pysolve.model.plan import PlanSet
from pysolve.rules.problem import Problem
from pysolve.search.circuit.visited import Visited, hash_keys
from pysolve.search.compiled.reversal import Reversal
from pysolve.search.compiled.tree import plan_along
from pysolve.search.jit.kernels import Array
from pysolve.search.ledger import Contradiction
from pysolve.search.states.by_circuit import CircuitSpace, PackedMoves, sample_of

_TRIAL_MOVES, _TRIAL_WALKS = 12, 64
_WORK_A_LAYER, _STATES_A_WORK = 50, 200


class Ends(NamedTuple):
    space: CircuitSpace
    starts: Array
    goals: Array


def find_ends(space: CircuitSpace, problem: Problem) -> Generator[Work, None, Ends]:
    """Raises `NoShortcut` unless it is proved that a search from both of them misses no plan."""
    space = space.with_own_memory()
    space.has_keys = False  # The two halves of a way must call like objects by the same names.
    starts = space.pack([move.state for move in space.starts if not move.ends_plan])
    _try_moving_back(space, starts)
    goals = yield from Reversal(problem, space).prove()
    if _set_of(space, starts, goals).count < len(starts) + len(goals):
        raise NoShortcut("the goal asks for more than a state")
    problem.reporter.trace("every move can be undone, and the goal is a few whole states")
    return Ends(space, starts, goals)


def from_both_ends(ends: Ends, problem: Problem, is_exact: bool) -> Search:
    """The start must be known not to meet the goal."""
    space, starts, goals = ends
    forward, backward, way = _Side(space, starts), _Side(space, goals), None
    while not way and len(forward.last) and len(backward.last):
        length = forward.depth + backward.depth + 1
        yield Bound(length, BOTH_ENDS)
        if not problem.settings.allows(length):
            yield OutOfSteps()
        if len(forward.last) <= len(backward.last):
            way = yield from forward.grow(backward, problem)
        elif way := (yield from backward.grow(forward, problem)):
            way.reverse()

    checked = forward.last if len(forward.last) else forward.previous
    space.compare_with_clingo(space.unpack(checked[sample_of(len(checked))]))
    if way:
        (last_moves,) = _moves_from(space, way[-2][np.newaxis])
        if not len(last_moves.ends()):
            raise NoShortcut("the goal asks for more than a state")
        plan = plan_along(space, space.unpack(np.array(way[:-1])), problem)
        yield Proposal(Found(plan, BOTH_ENDS, _cannot_count), is_exact)
    elif len(forward.last):
        yield NoPlan("No moves lead back from the goal to the start.", BOTH_ENDS)
    else:
        yield NoPlan("No moves lead from the start to the goal.", BOTH_ENDS)


class _Side:
    """The layers around one end. A layer holds all the states at one distance from it."""

    def __init__(self, space: CircuitSpace, ends: Array) -> None:
        self._space, self._older = space, list[Array]()
        """In as few bytes a state as its bits need."""
        self.previous, self.last = ends[:0], ends

    @property
    def depth(self) -> int:
        return len(self._older)

    def grow(self, other: "_Side", problem: Problem) -> Generator[Work, None, list[Array] | None]:
        """Add a layer. If it meets the other side, return the way from this end to that one."""
        space = self._space
        visited = _set_of(space, other.last, self.previous, self.last)
        known = visited.count
        yield Work(_WORK_A_LAYER + known // _STATES_A_WORK)
        for moves in _moves_from(space, self.last):
            numbers = visited.add(moves.states, moves.keys, moves.hashes, moves.sources)
            if len(meetings := np.flatnonzero(numbers < len(other.last))):
                source, target = moves.sources[meetings[0]], numbers[meetings[0]]
                return self._way_from(source)[::-1] + other._way_from(target)
            problem.reporter.doing("searching from both ends")
            yield Work(space.take_work())
        problem.reporter.count(expanded=len(self.last), states=visited.count - known)
        size = (space.circuit.packing.bits + 7) // 8
        self._older.append(self.last.astype("<i8").view(np.uint8)[:, :size].copy())
        self.previous, self.last = self.last, visited.states[known : visited.count].copy()
        return None

    def _way_from(self, number: int) -> list[Array]:
        """From a state of the last layer to this side's end."""
        space, way = self._space, [self.last[number]]
        for stored in reversed(self._older):
            whole = np.zeros((len(stored), 8 * space.circuit.packing.words), np.uint8)
            whole[:, : stored.shape[1]] = stored
            layer = whole.view("<i8").astype(np.int64)
            (moves,) = _moves_from(space, way[-1][np.newaxis])
            is_next = _set_of(space, moves.states).find(layer, _hashes(space, layer)) >= 0
            if not is_next.any():
                raise Contradiction("a move cannot be undone, though that was proved")
            way.append(layer[is_next.argmax()].copy())
        return way


def _try_moving_back(space: CircuitSpace, starts: Array) -> None:
    """A few random walks prove nothing, but they save most of the proofs that would fail."""
    states, dice = starts[:_TRIAL_WALKS], random.Random(0)
    for _ in range(_TRIAL_MOVES):
        (moves,) = _moves_from(space, states)
        if not len(moves.states):
            return
        tried = dice.choices(range(len(moves.states)), k=_TRIAL_WALKS)
        origins, states = states[moves.sources[tried]], moves.states[tried, : starts.shape[1]]
        (back,) = _moves_from(space, states)
        returns = (back.states[:, : starts.shape[1]] == origins[back.sources]).all(axis=1)
        if len(set(back.sources[returns].tolist())) < len(states):
            raise NoShortcut("some move has no move back")


def _moves_from(space: CircuitSpace, states: Array) -> Iterator[PackedMoves]:
    """Their sources are rows of `states`."""
    return space.expand(np.ascontiguousarray(states), np.arange(len(states), dtype=np.int32))


def _hashes(space: CircuitSpace, states: Array) -> Array:
    hashes = np.empty(len(states), np.uint32)
    hash_keys(states, space.circuit.packing.words, hashes)
    return hashes


def _set_of(space: CircuitSpace, *groups: Array) -> Visited:
    """The states are numbered in the order given."""
    packing = space.circuit.packing
    visited = Visited(packing.words, packing.bits, has_keys=False)
    for states in groups:
        visited.add(states, states, _hashes(space, states), np.zeros(len(states), np.int32))
    return visited


def _cannot_count() -> PlanSet:
    raise NoShortcut("the search from both ends finds one plan only")
