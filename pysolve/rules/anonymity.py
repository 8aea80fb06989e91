"""Which values the moves can tell apart, read off the text of the rules.

Rules that only copy a value about, or compare it for equality, treat all unnamed values alike.
One arrangement of those values then stands for all of them.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pysolve.asp.syntax import Signature, Statement
from pysolve.model.terms import STRING
from pysolve.rules.program import HOLDS, OCCURS, QUERY, Program, tokens_of

Slot = tuple[Signature, int]
"""An argument of a predicate."""

_VARIABLE = re.compile(r"_*[A-Z][\w']*|_")
_CONSTANT = re.compile(rf"{STRING}|\d+|_*[a-z][\w']*")
_EQUALITY = re.compile(r" !?= ")


class ValueFlow(NamedTuple):
    slots: set[Slot]
    """Where values travel. Facts with a value in one of these single it out."""
    named: set[str]
    """The constants that values are matched against."""


def about_moves(program: Program, dropped: Sequence[Statement]) -> list[Statement]:
    """The stepwise statements that decide moves, without those about goals or costs."""
    rules = [s for s in program.active if s.parameters and s not in dropped]
    kept = [s for s in rules if not s.heads and not s.uses(QUERY)]
    needed = {HOLDS, OCCURS, QUERY}
    while True:
        needed.update(atom.signature for s in kept for atom in s.heads + s.reads)
        more = [s for s in rules if s not in kept and any(a.signature in needed for a in s.heads)]
        if not more:
            return kept
        kept += more


def value_flow(statements: Sequence[Statement]) -> ValueFlow | None:
    """None if some rule computes with a value, orders it, or builds a term from it."""
    flow = ValueFlow({(HOLDS, 1)}, set())
    size = 0
    while size < len(flow.slots):
        size = len(flow.slots)
        if not all(_follow(statement, flow) for statement in statements):
            return None
    return flow


def _follow(statement: Statement, flow: ValueFlow) -> bool:
    arguments = [
        ((atom.signature, position), term)
        for atom in statement.heads + statement.reads
        for position, term in enumerate(atom.arguments)
    ]
    equalities = [sides for c in statement.comparisons if len(sides := _EQUALITY.split(c)) == 2]
    terms = {term for slot, term in arguments if slot in flow.slots} - {"_"}
    for _ in equalities:
        for sides in equalities:
            if any(side in terms and _VARIABLE.fullmatch(side) for side in sides):
                terms.update(sides)
    tokens = tokens_of(statement.text)
    for term in terms:
        if _VARIABLE.fullmatch(term):
            slots = [slot for slot, argument in arguments if argument == term]
            if tokens.count(term) != len(slots) + sum(sides.count(term) for sides in equalities):
                return False
            flow.slots.update(slots)
        elif _CONSTANT.fullmatch(term) and term not in statement.parameters:
            flow.named.add(term)
        else:
            return False
    return True
