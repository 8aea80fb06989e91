"""Variables that no loaded rule tells apart, such as two pieces of one shape."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from itertools import pairwise

from pysolve.asp.solver import text_of
from pysolve.engines.successors import State, Successors
from pysolve.model.terms import STRING
from pysolve.rules.program import tokens_of

Key = Callable[[State], State]
"""Equal for states that differ only by swapping interchangeable variables."""

_NAME = re.compile(rf"{STRING}|_*[a-z][\w']*")
_ORDER = re.compile(r" [<>]=? ")
_NUMERIC = re.compile(r"-?\d+|\|.*\||\([\w']+[-+*/\\][\w']+\)")


def interchange_key(space: Successors, start: State) -> Key:
    """Two names are interchangeable if the steps never mention or order them, and swapping
    them leaves the facts that the steps read as they were."""
    classes = _classes(space, start)
    if not classes:
        return tuple

    first_seen: dict[tuple[str, str], int] = {}
    bits: dict[str, int] = {name: (len(start) + 1) ** index for index, name in enumerate(classes)}
    expected = sum(bits.values())

    def anonymous(state: State) -> State:
        numbers = list(map(anonymous_atom, state))
        # Forgetting names is a swap only while each has one value, and stands nowhere else.
        if -1 in numbers or sum(map(weight, state)) != expected or len(state) != len(start):
            return (-1, *state)
        return tuple(sorted(numbers))

    @cache
    def anonymous_atom(atom: int) -> int:
        variable, value = space.pair(atom) or ("", "")
        elsewhere = tokens_of(value) + tokens_of(variable) * (variable not in classes)
        if classes.keys() & elsewhere:
            return -1
        return first_seen.setdefault((classes.get(variable, variable), value), atom)

    @cache
    def weight(atom: int) -> int:
        return bits.get(space.pairs([atom])[0][0], 0)

    return anonymous


def _classes(space: Successors, start: State) -> dict[str, str]:
    """The first of its kind, for each variable that has others of its kind."""
    names = [variable for variable, _ in space.pairs(start) if _NAME.fullmatch(variable)]
    if not names or not space.is_bare:
        return {}
    program = space.task.program
    mentioned = {token for _, value in program.rules.constants for token in tokens_of(value)}
    for statement in program.statements:
        if statement.kind == "const" or (statement.parameters and statement in program.active):
            tokens = tokens_of(statement.text)
            if {"#min", "#max"} & set(tokens) or any(map(_orders_names, statement.comparisons)):
                return {}
            mentioned.update(tokens)

    facts: dict[str, set[tuple[str, ...]]] = defaultdict(set)
    for atoms in space.static.values():
        for atom in atoms:
            pieces = re.split(rf"({STRING}|[\w']+\(?)", text_of(atom.symbol))
            for name in set(pieces).intersection(names):
                facts[name].add(tuple("\0" if piece == name else piece for piece in pieces))
    # Facts that relate two names differ for each of them, so such names stay apart.
    kinds: dict[frozenset[tuple[str, ...]], list[str]] = defaultdict(list)
    for name in names:
        if name not in mentioned:
            kinds[frozenset(facts[name])].append(name)
    return {name: kind[0] for kind in kinds.values() if len(kind) > 1 for name in kind}


def _orders_names(comparison: str) -> bool:
    """Against a number, all names compare alike."""
    sides = _ORDER.split(comparison)
    return any(not (_NUMERIC.fullmatch(a) or _NUMERIC.fullmatch(b)) for a, b in pairwise(sides))
