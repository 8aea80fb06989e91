"""Ground rules as arrays, and the cycles among their atoms."""

from typing import NamedTuple

import numpy as np

from pysolve.search.jit.kernels import Array, helper, kernel


class Rules(NamedTuple):
    """By head. A statement with several heads is there once for each."""

    numbers: Array
    """The aspif text. A statement in it is `1 is_choice n heads...` and then a body, which is
    `0 n literals...` or `1 bound n (literal weight)...`."""
    first_rule: Array
    """By atom."""
    body: Array
    start: Array
    """Both by rule: where its body and its statement begin in `numbers`."""


class Components(NamedTuple):
    """A component is a largest set of atoms that all depend on each other."""

    atoms: Array
    """Each component's after all that they depend on."""
    first_atom: Array
    """By component."""
    of_atom: Array


def find_components(rules: Rules) -> Components:
    count = len(rules.first_rule) - 1
    atoms, first_atom, component = np.zeros((3, count + 1), np.int32)
    found = _components(rules, atoms, first_atom, component, np.zeros((6, count), np.int64))
    return Components(atoms, first_atom[: found + 1], component)


@helper
def literals_of(numbers: Array, body: int) -> tuple[int, int, int]:
    """Where the literals of a body begin and end, and how far apart they stand."""
    if numbers[body] == 0:
        return body + 2, body + 2 + numbers[body + 1], 1
    return body + 3, body + 3 + 2 * numbers[body + 2], 2


@kernel
def _components(
    rules: Rules, atoms: Array, first_atom: Array, component: Array, scratch: Array
) -> int:
    """Tarjan's algorithm for strongly connected components, without recursion."""
    numbers, first_rule, body, _ = rules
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
