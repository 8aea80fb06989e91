"""Reads a ground program, tests the compiler's premises on it, and sorts it by dependency."""

from typing import NamedTuple

import numpy as np

from pysolve.model.errors import NoShortcut
from pysolve.search.circuit.grounding import GroundStep
from pysolve.search.jit.kernels import Array, helper, kernel

BROKEN = 0
"""An extra atom, which every constraint derives."""

ON_ACTION, ON_QUERY = 1, 2
"""Bits that say what an atom depends on, besides the state."""

_RULE, _EXTERNAL, _END = 1, 5, 0
_OTHER_CHOICE, _DISJUNCTION, _OTHER_EXTERNAL, _OTHER_STATEMENT, _NEGATIVE_CYCLE = range(1, 6)
_OBSTACLES = {
    _OTHER_CHOICE: "the rules make a choice besides that of the action",
    _DISJUNCTION: "the ground rules hold a disjunction",
    _OTHER_EXTERNAL: "the rules declare an external",
    _OTHER_STATEMENT: "the ground program holds more than rules",
    _NEGATIVE_CYCLE: "an atom depends on its own negation",
}


class Rules(NamedTuple):
    """Normal rules, by head. A choice of `occurs` has become a rule for `offered`."""

    numbers: Array
    """The aspif text. A body in it is `0 n literals...` or `1 bound n (literal weight)...`."""
    first_rule: Array
    """By atom."""
    body: Array
    """By rule: where its body begins in `numbers`."""


class Ordered(NamedTuple):
    rules: Rules
    atoms: Array
    """Each after all that it depends on, unless they depend on each other."""
    first_atom: Array
    """By component, which is a largest set of atoms that all depend on each other."""
    passes: Array
    """By component: how often to go through it to be sure of its fixpoint."""
    depends: Array
    """By atom."""
    offered: Array
    """By action: an extra atom, which is true if the choice rule offers that action."""


def order_rules(step: GroundStep) -> Ordered:
    numbers = np.fromstring(step.aspif.partition(b"\n")[2], np.int32, sep=" ")
    actions = np.array(list(step.actions.values()), np.int64)
    inputs = [*step.before.values(), step.query]
    count = max([int(np.abs(numbers).max()), *inputs, *step.after.values()]) + 1
    if count > len(numbers) + 1_000_000:
        raise NoShortcut("the ground rules hold a very large weight")
    offered = count + np.arange(len(actions))
    stand_in = np.zeros(count, np.int32)
    stand_in[actions] = offered
    is_input = np.zeros(count, np.bool_)
    is_input[inputs] = True

    heads, bodies = np.empty(len(numbers), np.int32), np.empty(len(numbers), np.int32)
    found = _split(numbers, stand_in, is_input, heads, bodies)
    if found < 0:
        raise NoShortcut(_OBSTACLES[-found])
    count += len(actions)
    by_head = np.argsort(heads[:found], kind="stable")
    first_rule = np.searchsorted(heads[by_head], np.arange(count + 1))
    rules = Rules(numbers, first_rule, bodies[by_head])

    atoms, first_atom, passes, depends, component = np.zeros((5, count + 1), np.int32)
    components = _components(rules, atoms, first_atom, component, np.zeros((6, count), np.int64))
    depends[actions], depends[step.query] = ON_ACTION, ON_QUERY
    ordered = Ordered(rules, atoms, first_atom[: components + 1], passes, depends, offered)
    if obstacle := _examine(ordered, component, np.zeros((2, count), np.bool_)):
        raise NoShortcut(_OBSTACLES[obstacle])
    if depends[offered].any():
        raise NoShortcut("which actions are on offer depends on the action or on query")
    if (depends[[*step.after.values(), *(atom for _, atom in step.costs)]] & ON_QUERY).any():
        raise NoShortcut("an effect or a cost depends on query")
    return ordered


@helper
def literals_of(numbers: Array, body: int) -> tuple[int, int, int]:
    """Where the literals of a body begin and end, and how far apart they stand."""
    if numbers[body] == 0:
        return body + 2, body + 2 + numbers[body + 1], 1
    return body + 3, body + 3 + 2 * numbers[body + 2], 2


@kernel
def _split(numbers: Array, stand_in: Array, is_input: Array, heads: Array, bodies: Array) -> int:
    """Returns the number of rules, or an obstacle with a minus sign."""
    at = found = 0
    while numbers[at] != _END:
        if numbers[at] == _EXTERNAL:
            if not is_input[numbers[at + 1]]:
                return -_OTHER_EXTERNAL
            at += 3
            continue
        if numbers[at] != _RULE:
            return -_OTHER_STATEMENT
        is_choice, size = numbers[at + 1] == 1, numbers[at + 2]
        body = at + 3 + size
        if size > 1 and not is_choice:
            return -_DISJUNCTION
        if size == 0 and not is_choice:
            heads[found], bodies[found] = BROKEN, body
            found += 1
        for head in numbers[at + 3 : body]:
            if is_choice != (stand_in[head] > 0):
                return -_OTHER_CHOICE
            heads[found], bodies[found] = stand_in[head] if is_choice else head, body
            found += 1
        begin, at, stride = literals_of(numbers, body)
        for weight in range(begin + 1, at if stride == 2 else 0, 2):
            if numbers[weight] < 0:
                return -_OTHER_STATEMENT
    return found


@kernel
def _components(
    rules: Rules, atoms: Array, first_atom: Array, component: Array, scratch: Array
) -> int:
    """Tarjan's algorithm for strongly connected components, without recursion."""
    numbers, first_rule, body = rules
    visit, low, rule, offset = scratch[0], scratch[1], scratch[2], scratch[3]
    path, waiting = scratch[4], scratch[5]
    component[:] = -1
    visited = placed = components = waiters = 0
    for root in range(len(visit)):
        path[0], depth = root, -1 if visit[root] else 0
        while depth >= 0:
            atom = path[depth]
            if not visit[atom]:
                visited += 1
                visit[atom], low[atom], rule[atom] = visited, visited, first_rule[atom]
            if rule[atom] < first_rule[atom + 1]:
                begin, end, stride = literals_of(numbers, body[rule[atom]])
                if begin + offset[atom] >= end:
                    rule[atom], offset[atom] = rule[atom] + 1, 0
                    continue
                other = abs(numbers[begin + offset[atom]])
                if not visit[other]:
                    depth += 1
                    path[depth] = other
                    continue
                if component[other] < 0:
                    low[atom] = min(low[atom], low[other])
                offset[atom] += stride
                continue
            # Atoms wait in the order in which they are finished, so few are read before their turn.
            waiting[waiters] = atom
            waiters, depth = waiters + 1, depth - 1
            if low[atom] == visit[atom]:
                last = waiters
                while waiters and visit[waiting[waiters - 1]] >= visit[atom]:
                    waiters -= 1
                for member in waiting[waiters:last]:
                    atoms[placed], component[member] = member, components
                    placed += 1
                components += 1
                first_atom[components] = placed
    return components


@kernel
def _examine(ordered: Ordered, component: Array, marks: Array) -> int:
    """Fill in `depends` and `passes`. Returns 0, or an obstacle.

    A pass over a cycle can change something only if the pass before made an atom true that is read
    before its own turn. So one pass for each such atom, and one more, always reach the fixpoint.
    """
    (numbers, first_rule, body), atoms, first_atom, passes, depends, _ = ordered
    has_had_turn, is_read_early = marks[0], marks[1]
    for number in range(len(first_atom) - 1):
        members = atoms[first_atom[number] : first_atom[number + 1]]
        passes[number], inherited = 1, 0
        for atom in members:
            for rule in range(first_rule[atom], first_rule[atom + 1]):
                begin, end, stride = literals_of(numbers, body[rule])
                for at in range(begin, end, stride):
                    other = abs(numbers[at])
                    inherited |= depends[other]
                    if component[other] == number and numbers[at] < 0:
                        return _NEGATIVE_CYCLE
                    if not (has_had_turn[other] or is_read_early[other]):
                        is_read_early[other] = True
                        passes[number] += 1
            has_had_turn[atom] = True
        for atom in members:
            depends[atom] |= inherited
    return 0
