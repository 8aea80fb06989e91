"""An estimate that needs no author: the goal's atoms that are missing, over how many a move adds.

If 33 places are still to be visited, and a move visits one at most, a plan needs 33 more moves.
Clingo works out both from one step, taken from any state that fits the circuit. It also proves that
such a step leads to a state that fits, so that this covers all of play.
"""

from itertools import count
from typing import NamedTuple

import numpy as np

from pysolve.model.errors import NoShortcut
from pysolve.rules.asp import aspif
from pysolve.search.circuit.grounding import GroundStep
from pysolve.search.circuit.packing import Packing
from pysolve.search.jit.kernels import Array, kernel

_MOST_CONFLICTS = 5000
_MOST_STATEMENTS = 100_000
_MOST_A_MOVE = 4


class GoalCount(NamedTuple):
    word: Array
    mask: Array
    code: Array
    """By atom of the goal: a state has it if that word, under that mask, is that code."""
    most_a_move: int

    def moves_left(self, states: Array) -> Array:
        """At least so many. No move lowers it by more than 1."""
        missing = np.zeros(len(states), np.int64)
        _count_missing(self, states, missing)
        return -(-missing // self.most_a_move)


def goal_count(step: GroundStep, packing: Packing, least: int) -> GoalCount:
    """Raises `NoShortcut` if the goal has fewer atoms than `least`, or a premise fails."""
    if len(packing.fields.shift) < least or not step.query:
        raise NoShortcut("the goal has too few atoms")
    if step.aspif.count(b"\n") > _MOST_STATEMENTS:
        raise NoShortcut("the step is too large to look for the atoms of its goal")
    goal = _goal_atoms(step, packing)
    if len(goal) < max(least, 1):
        raise NoShortcut("the goal has too few atoms")
    entries = [packing.atoms.index(atom) for atom in goal]
    fields = np.array(packing.field_of_entries())[entries]
    shift, width = packing.fields.shift[fields], packing.fields.width[fields]
    return GoalCount(
        np.minimum(shift // 64, packing.words - 1),
        (1 << width) - 1 << shift % 64,
        packing.fields.code[entries] << shift % 64,
        _most_added(step, packing, goal),
    )


def _goal_atoms(step: GroundStep, packing: Packing) -> list[str]:
    """Those that hold after every last move."""
    atoms = {step.after[atom]: atom for atom in packing.atoms if atom in step.after}
    last_move = [*step.from_any_state(packing.each_field()), aspif.constraint([-step.query])]
    return [atoms[n] for n in aspif.certain_atoms(last_move, list(atoms), _MOST_CONFLICTS)]


def _most_added(step: GroundStep, packing: Packing, goal: list[str]) -> int:
    """How many atoms of the goal one move can make true."""
    statements = step.from_any_state(packing.each_field())
    fresh = count(max(map(int, b"".join(statements).split())) + 1)

    def at_least(bound: int, literals: list[int]) -> int:
        statements.append(aspif.at_least(head := next(fresh), bound, literals))
        return head

    misfits = [number for atom, number in step.after.items() if atom not in step.before]
    for atoms, may_be_empty in packing.each_field():
        after = [step.after[atom] for atom in atoms if atom in step.after]
        misfits += [at_least(2, after), *([] if may_be_empty else [-at_least(1, after)])]
    added = [at_least(2, [step.after[atom], -step.before[atom]]) for atom in goal]
    leaves = at_least(1, misfits)
    adds_more = {most: at_least(most + 1, added) for most in range(1, _MOST_A_MOVE + 1)}
    possible = aspif.possible_atoms(statements, [leaves, *adds_more.values()], _MOST_CONFLICTS)
    if leaves in possible:
        raise NoShortcut("play may go beyond the states that the circuit knows")
    for most, atom in adds_more.items():
        if atom not in possible:
            return most
    raise NoShortcut("one move can meet too many goals")


@kernel
def _count_missing(goal: GoalCount, states: Array, missing: Array) -> None:
    for state in range(len(states)):
        for atom in range(len(goal.word)):
            missing[state] += states[state, goal.word[atom]] & goal.mask[atom] != goal.code[atom]
