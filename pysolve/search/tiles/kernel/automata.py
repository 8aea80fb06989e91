"""Automata that keep depth-first search from trying sequences of moves that cannot matter.

A state stands for the last few moves, and has a successor for each move that the hole allows.
"""

from typing import NamedTuple

import numpy as np

from pysolve.search.jit.kernels import Array
from pysolve.search.tiles.kernel.arrays import MoveArrays
from pysolve.search.tiles.move_table import MoveTable, after

PRUNED = -1


class Automaton(NamedTuple):
    """Its first states are the starts, one for each position of the hole."""

    successor: Array
    """By state, and by the place of a move among the hole's options."""


def _options(arrays: MoveArrays) -> tuple[Array, Array]:
    """By the hole's position and an option: the move (-1 if none), and the hole's next position."""
    counts = np.diff(arrays.first_option)
    moves = np.full((len(counts), max(counts.max(), 1)), -1)
    moves[np.arange(moves.shape[1]) < counts[:, None]] = arrays.options
    ends = np.append(arrays.hole_to, 0)[moves]
    return moves, np.where(ends == len(counts) - 1, np.arange(len(counts))[:, None], ends)


def allowing_all(arrays: MoveArrays) -> Automaton:
    return Automaton(_options(arrays)[1].astype(np.int32))


def without_undoing(arrays: MoveArrays) -> Automaton:
    """A move that undoes the last one leads back to an earlier state, whatever the rules are."""
    moves, ends = _options(arrays)
    numbers = len(moves) + np.arange(moves.size).reshape(moves.shape)
    undoing = np.append(arrays.inverse, -1)[moves.ravel()]
    later = np.where(moves[ends.ravel()] == undoing[:, None], PRUNED, numbers[ends.ravel()])
    return Automaton(np.concatenate([numbers, later]).astype(np.int32))


def without_duplicates(table: MoveTable, arrays: MoveArrays, most_sequences: int) -> Automaton:
    """Prunes a sequence if a shorter or earlier one has the same effect (Taylor and Korf, 1993).

    The other one must be as legal as this one, so the table has to treat all tiles alike. The first
    of the shortest routes is never pruned, so the search finds the same route with it as without.
    """
    moves, ends = _options(arrays)
    effects = np.array([after(range(table.size), move) for move in table.moves], np.int16)
    hole = origin = np.arange(len(moves))
    cells = np.tile(np.arange(table.size, dtype=np.int16), (len(moves), 1))
    seen = set(_as_bytes(origin, cells))
    # By state: the state for its sequence without the first move, and without the last.
    suffix, parent = np.full(len(moves), -1), np.full(len(moves), -1)
    successor = np.empty((0, moves.shape[1]), np.int64)
    ends_duplicate: list[Array] = [np.arange(len(moves))]
    while len(hole):
        first = len(successor)
        rows = ends[hole] if first == 0 else successor[suffix[first:]]
        rows = np.where(moves[hole] < 0, PRUNED, rows)
        state, option = np.nonzero(rows != PRUNED)
        if len(seen) + len(state) > most_sequences:
            successor = np.concatenate([successor, rows])
            break
        cells = np.take_along_axis(cells[state], effects[moves[hole[state], option]], axis=1)
        is_new = np.zeros(len(state), np.bool_)
        for number, effect in enumerate(_as_bytes(origin[state], cells)):
            is_new[number] = effect not in seen
            seen.add(effect)
        rows[state[~is_new], option[~is_new]] = PRUNED
        ends_duplicate.append(first + state[~is_new])
        state, option, cells = state[is_new], option[is_new], cells[is_new]
        suffix, parent = np.append(suffix, rows[state, option]), np.append(parent, first + state)
        rows[state, option] = first + len(rows) + np.arange(len(state))
        successor = np.concatenate([successor, rows])
        hole, origin = ends[hole[state], option], origin[state]
    return _reduced(successor, suffix, parent, np.concatenate(ends_duplicate))


def _as_bytes(origins: Array, cells: Array) -> list[bytes]:
    rows = np.column_stack([origins.astype(np.int16), cells])
    found: list[bytes] = rows.view(f"V{rows.itemsize * rows.shape[1]}").ravel().tolist()
    return found


def _reduced(successor: Array, suffix: Array, parent: Array, needed: Array) -> Automaton:
    """Keep only the states that can lead to a duplicate. Any other acts like its suffix."""
    is_kept = np.zeros(len(successor), np.bool_)
    while len(needed):
        is_kept[needed] = True
        needed = np.unique(parent[needed][parent[needed] >= 0])
    stand_in = np.arange(len(successor))
    while not is_kept[stand_in].all():
        stand_in = np.where(is_kept[stand_in], stand_in, suffix[stand_in])
    numbers = np.append(np.cumsum(is_kept)[stand_in] - 1, PRUNED)
    return Automaton(numbers[successor[is_kept]].astype(np.int32))
