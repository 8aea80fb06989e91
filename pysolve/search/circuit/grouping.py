"""Guesses which atoms exclude each other, as a robot's places do, so that they share a field.

The guess goes by the states that clingo has met. If it is wrong, the circuit raises its alarm, and
the state at fault joins those.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import combinations

from pysolve.rules.asp.terms import Term, ground_term
from pysolve.rules.vocabulary import HOLDS

_MOST_LEAVES = 7
_LEAST_GAIN = 2
"""A field must take this many times fewer bits than its atoms would, to be worth the risk."""


def group_atoms(atoms: Iterable[str], samples: Collection[Collection[str]]) -> dict[str, str]:
    """The name of each atom's field. For `holds/3` that is the variable."""
    fields: dict[str, str] = {}
    alike: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for atom in atoms:
        term, leaves = ground_term(atom), list[str]()
        if (term.name, len(term.arguments)) == HOLDS:
            fields[atom] = f"variable {term.arguments[0]}"
        else:
            alike[_shape(term, leaves)][atom] = leaves
    for shape, leaves_of in alike.items():
        held = [[leaves_of[atom] for atom in state if atom in leaves_of] for state in samples]
        key = _best_key(list(leaves_of.values()), [each for each in held if len(each) > 1])
        for atom, leaves in leaves_of.items():
            fields[atom] = atom if key is None else f"{shape} {[leaves[at] for at in key]}"
    return fields


def _shape(term: Term, leaves: list[str]) -> str:
    """`at(_,cell(_,_))`, with the terms that were left out added to `leaves`."""
    if not term.arguments:
        leaves.append(term.text)
        return "_"
    return f"{term.name}({','.join(_shape(inner, leaves) for inner in term.arguments)})"


def _best_key(
    atoms: Sequence[list[str]], held: Sequence[list[list[str]]]
) -> tuple[int, ...] | None:
    """The leaves that name a field, if no sample has two atoms that agree in them."""
    varying = [at for at in range(len(atoms[0])) if len({leaves[at] for leaves in atoms}) > 1]
    best, best_rank = None, (len(atoms) / _LEAST_GAIN, 0)
    for size in range(len(varying) if len(varying) <= _MOST_LEAVES else 0):
        for key in combinations(varying, size):
            filled = [frozenset(_names(state, key)) for state in held]
            if list(map(len, filled)) == list(map(len, held)):
                bits = sum(count.bit_length() for count in Counter(_names(atoms, key)).values())
                # If the same fields are always filled, a move writes just one, and not two.
                if (rank := (bits, len(set(filled)))) < best_rank:
                    best, best_rank = key, rank
    return best


def _names(atoms: Iterable[list[str]], key: tuple[int, ...]) -> list[tuple[str, ...]]:
    return [tuple(leaves[at] for at in key) for leaves in atoms]
