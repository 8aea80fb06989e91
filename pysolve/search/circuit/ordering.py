"""Reads a ground program, finds what it guesses, and sorts the rest by dependency.

A guess is the head of a choice, an atom that is negated within a cycle, or the name of an action.
Each gets a second atom, its pick, which is an input: an action sets it, and the other rules read
it. The guess keeps its own rules, and the pick is right, or stable, if those derive just that.

Inertia such as `on(t) :- on(t-1), not -on(t).` lies on a cycle too, but the state decides it. Its
negated atom gets a shadow, through which `folding` works out the well-founded model.
"""

from typing import NamedTuple

import numpy as np

from pysolve.model.errors import NoShortcut
from pysolve.search.circuit.components import Rules, find_components, literals_of
from pysolve.search.circuit.grounding import GroundStep
from pysolve.search.jit.kernels import Array, kernel

BROKEN = 0
"""An extra atom, which every constraint derives."""

ON_ACTION, ON_QUERY = 1, 2
"""Bits that say what an atom depends on, besides the state."""

_RULE, _EXTERNAL, _END = 1, 5, 0
_GUESS, _SHADOW = 1, 2
_OTHER_EXTERNAL, _OTHER_STATEMENT, _HEAD_CYCLE = range(1, 4)
_OBSTACLES = {
    _OTHER_EXTERNAL: "the rules declare an external",
    _OTHER_STATEMENT: "the ground program holds more than rules",
    _HEAD_CYCLE: "the alternatives of a ground rule depend on each other",
}


class Ordered(NamedTuple):
    rules: Rules
    atoms: Array
    """Each after all that it depends on, unless they depend on each other."""
    first_atom: Array
    """By component, which is a largest set of atoms that all depend on each other."""
    passes: Array
    """By component: how often to go through it to be sure of its fixpoint."""
    depends: Array
    stand_in: Array
    """Both by atom. A stand-in is the pick of a guess, or a shadow; 0 for none."""
    guesses: Array
    shadowed: Array
    """The components that have shadows."""
    picks_query: int
    """Whether the last step differs from any other, so that an action has to say which it is."""

    def holder(self, atom: int) -> int:
        """The atom whose wire says whether this one holds."""
        pick = int(self.stand_in[atom])
        return pick if pick and self.depends[pick] & ON_ACTION else atom


def order_rules(step: GroundStep) -> Ordered:
    numbers = np.fromstring(step.aspif.partition(b"\n")[2], np.int32, sep=" ")
    inputs = [*step.before.values(), step.query]
    count = max([int(np.abs(numbers).max()), *inputs, *step.after.values()]) + 1
    if count > len(numbers) + 1_000_000:
        raise NoShortcut("the ground rules hold a very large weight")
    is_input, role, earlier = np.zeros((3, count), np.int32)
    is_input[inputs], role[list(step.actions.values())] = 1, _GUESS
    for atom in step.after.keys() & step.before.keys():
        earlier[step.after[atom]] = step.before[atom]

    heads, starts = np.empty((2, len(numbers)), np.int32)
    if (found := _split(numbers, is_input, heads, starts)) < 0:
        raise NoShortcut(_OBSTACLES[-found])
    by_head = np.argsort(heads[:found], kind="stable")
    heads, starts = heads[by_head], starts[by_head]

    def rules_over(atom_count: int) -> Rules:
        first_rule = np.searchsorted(heads, np.arange(atom_count + 1))
        return Rules(numbers, first_rule, starts + 3 + numbers[starts + 2], starts)

    rules = rules_over(count)
    component = find_components(rules).of_atom
    if _find_roles(rules, component, earlier, role):
        raise NoShortcut(_OBSTACLES[_HEAD_CYCLE])
    reads_not_query = bool(step.query) and _negates(rules, step.query)
    guesses, shadowed = np.flatnonzero(role & _GUESS), np.flatnonzero(role == _SHADOW)
    total = count + len(guesses) + len(shadowed)
    stand_in = np.zeros(total, np.int32)
    stand_in[guesses] = count + np.arange(len(guesses))
    _read_picks(rules, component, stand_in)

    rules = rules_over(total)
    atoms, first_atom, component = find_components(rules)
    stand_in[shadowed] = count + len(guesses) + np.arange(len(shadowed))
    passes, depends = np.zeros((2, total), np.int32)
    depends[stand_in[guesses]] = depends[guesses] = ON_ACTION
    depends[step.query] = ON_QUERY if step.query else 0
    ordered = Ordered(
        rules,
        atoms,
        first_atom,
        passes,
        depends,
        stand_in,
        guesses,
        np.unique(component[shadowed]),
        0,
    )
    _examine(ordered, component, np.zeros((2, total), np.bool_))

    outputs = [
        *step.after.values(),
        *guesses.tolist(),
        *shadowed.tolist(),
        *(atom for _, atom in step.costs),
    ]
    if reads_not_query or (depends[outputs] & ON_QUERY).any():
        depends[depends > 0] |= ON_ACTION
        return ordered._replace(picks_query=1)
    return ordered


@kernel
def _split(numbers: Array, is_input: Array, heads: Array, starts: Array) -> int:
    """A rule for each head of each statement. Returns their number, or an obstacle with a minus."""
    at = found = 0
    while numbers[at] != _END:
        if numbers[at] == _EXTERNAL:
            if not is_input[numbers[at + 1]]:
                return -_OTHER_EXTERNAL
            at += 3
            continue
        if numbers[at] != _RULE:
            return -_OTHER_STATEMENT
        body = at + 3 + numbers[at + 2]
        if body == at + 3 and numbers[at + 1] == 0:
            heads[found], starts[found] = BROKEN, at
            found += 1
        for head in numbers[at + 3 : body]:
            heads[found], starts[found] = head, at
            found += 1
        begin, at, stride = literals_of(numbers, body)
        for weight in range(begin + 1, at if stride == 2 else 0, 2):
            if numbers[weight] < 0:
                return -_OTHER_STATEMENT
    return found


@kernel
def _find_roles(rules: Rules, component: Array, earlier: Array, role: Array) -> int:
    """`earlier` is each atom at the step before. Returns 1 for a cycle among alternatives."""
    numbers, first_rule, body, start = rules
    for atom in range(len(role)):
        for rule in range(first_rule[atom], first_rule[atom + 1]):
            is_choice, heads = numbers[start[rule] + 1], numbers[start[rule] + 3 : body[rule]]
            if is_choice or len(heads) > 1:
                role[atom] |= _GUESS
            for other in heads[: 0 if is_choice else len(heads)]:
                if other != atom and component[other] == component[atom]:
                    return 1
            begin, end, stride = literals_of(numbers, body[rule])
            kind = _GUESS
            for at in range(begin, end, stride):
                kind = _SHADOW if numbers[at] == earlier[atom] else kind
            for at in range(begin, end, stride):
                if numbers[at] < 0 and component[-numbers[at]] == component[atom]:
                    role[-numbers[at]] |= kind
    return 0


@kernel
def _negates(rules: Rules, atom: int) -> int:
    for body in rules.body:
        begin, end, stride = literals_of(rules.numbers, body)
        for at in range(begin, end, stride):
            if rules.numbers[at] == -atom:
                return 1
    return 0


@kernel
def _read_picks(rules: Rules, component: Array, stand_in: Array) -> None:
    """Bodies read picks in place of guesses, but for a guess that would then support itself."""
    numbers, _, body, start = rules
    for rule in range(len(body)):
        begin, end, stride = literals_of(numbers, body[rule])
        for at in range(begin, end, stride):
            literal, pick = numbers[at], stand_in[abs(numbers[at])]
            if pick and literal > 0:
                for head in numbers[start[rule] + 3 : body[rule]]:
                    pick = 0 if component[head] == component[literal] else pick
            if pick:
                numbers[at] = pick if literal > 0 else -pick


@kernel
def _examine(ordered: Ordered, component: Array, marks: Array) -> None:
    """Fill in `depends` and `passes`, and let the negations that are left in cycles read shadows.

    A pass over a cycle can change something only if the pass before made an atom true that is read
    before its own turn. So one pass for each such atom, and one more, always reach the fixpoint.
    """
    (numbers, first_rule, body, _), atoms, first_atom, passes, depends = ordered[:5]
    has_had_turn, is_read_early = marks[0], marks[1]
    for number in range(len(first_atom) - 1):
        members = atoms[first_atom[number] : first_atom[number + 1]]
        passes[number], inherited = 1, 0
        for atom in members:
            inherited |= depends[atom]
            for rule in range(first_rule[atom], first_rule[atom + 1]):
                begin, end, stride = literals_of(numbers, body[rule])
                for at in range(begin, end, stride):
                    other = abs(numbers[at])
                    inherited |= depends[other]
                    if component[other] == number and numbers[at] < 0:
                        numbers[at] = -ordered.stand_in[other]
                    elif component[other] == number and not (
                        has_had_turn[other] or is_read_early[other]
                    ):
                        is_read_early[other] = True
                        passes[number] += 1
            has_had_turn[atom] = True
        for atom in members:
            depends[atom] = inherited
