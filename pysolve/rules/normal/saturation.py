"""How far a counter that only grows has to count, for the rules to notice no difference.

Under `#count { ... } > 2` all counts from 3 on are alike, so the counter may stop there.
"""

from collections.abc import Sequence
from math import lcm
from typing import NamedTuple

from pysolve.rules.asp.terms import Signature, Term, constant, operation, opposite
from pysolve.rules.asp.tree import (
    Aggregate,
    AtomLiteral,
    Comparison,
    Part,
    Rule,
    atoms_in,
    terms_in,
    variables_in,
)
from pysolve.rules.normal.events import about, given_variables
from pysolve.rules.normal.memory import Positions
from pysolve.rules.normal.rewriting import NOW, rules_of
from pysolve.rules.normal.times import time_in
from pysolve.rules.program import Program
from pysolve.rules.vocabulary import VOCABULARY


class Limit(NamedTuple):
    """With neither, the counter has no end."""

    top: Term | None = None
    """It stops there."""
    modulus: int | None = None
    """It starts again from 0 there."""


def limit_of(aggregate: Aggregate, rule: Rule, program: Program, positions: Positions) -> Limit:
    others = [part for part in (*rule.head, *rule.body) if part is not aggregate]
    bounds = [term for _, term in aggregate.bounds]
    match aggregate.bounds:
        case (("=", Term("variable") as result),) if not aggregate.sign:
            uses = [p for p in (*others, *aggregate.elements) if result.text in variables_in(p)]
            if modulus := _modulus_of(result, uses):
                return Limit(modulus=modulus)
            if uses == list(rule.head):
                bounds = _bounds_of_readers(result, rule, program, positions) or bounds
            else:
                bounds = _compared_with(result, uses) or bounds

    top = constant(1)
    for bound in bounds:
        top = operation("+", top, operation("|", bound))
    is_number = not any(
        term.operator == ".." or (term.kind == "constant" and term.number is None)
        for term in top.walk()
    )
    is_fixed = variables_in(about(top)) <= given_variables(others, positions)
    return Limit(top) if is_number and is_fixed else Limit()


def _compared_with(result: Term, uses: Sequence[Part]) -> list[Term] | None:
    """The 2 of `N = #count { ... }, N > 2`. None if the result has any other use."""
    comparisons = [part for part in uses if isinstance(part, Comparison)]
    sides = [side for part in comparisons for side in (part, part.mirrored())]
    bounds = [side.right for side in sides if side.left == result and side.right != result]
    return bounds if len(bounds) == len(uses) else None


def _modulus_of(result: Term, uses: Sequence[Part]) -> int | None:
    """The 2 of `N = #count { ... }, N \\\\ 2 = 1`. None if the result has any other use."""
    terms = list(terms_in(*uses))
    remainders = (term for term in terms if term.operator == "\\" and term.arguments[0] == result)
    moduli = [number for term in remainders if (number := term.arguments[1].number)]
    return lcm(*moduli) if moduli and len(moduli) == terms.count(result) else None


def _bounds_of_readers(
    result: Term, rule: Rule, program: Program, positions: Positions
) -> list[Term] | None:
    """The 2 of `fills(N,t) :- N = #count { ... }.  :- fills(N,t), N > 2.`"""
    match rule.head:
        case (AtomLiteral(head, ""),) if list(terms_in(*rule.head)).count(result) == 1:
            signature = head.signature
        case _:
            return None
    readers = [statement for statement in program.active if statement.uses(signature)]
    is_private = signature not in VOCABULARY and not program.defines(opposite(signature))
    if result not in head.arguments or not is_private or not all(s.trees for s in readers):
        return None
    bounds: list[Term] = []
    for reader in (each for statement in readers for each in rules_of(program, statement)):
        found = _bounds_in(reader, signature, head.arguments.index(result), positions)
        if found is None or variables_in(about(*found)):
            return None
        bounds += found
    return bounds


def _bounds_in(
    reader: Rule, signature: Signature, at: int, positions: Positions
) -> list[Term] | None:
    """What one rule compares the argument `at` with. None if it does more with it."""
    parts = *reader.head, *reader.body
    holders = [part for part in parts if signature in (use.signature for use in atoms_in(part))]
    if not holders:
        return []
    match holders:
        case [AtomLiteral(use) as literal] if time_in(use, positions) == (NOW, 0):
            value = use.arguments[at]
        case _:
            return None
    if value.kind != "variable":
        return [value]
    if value.text in variables_in(about(*use.without_argument(at).arguments)):
        return None
    uses = [part for part in parts if part is not literal and value.text in variables_in(part)]
    return _compared_with(value, uses)
