"""Finds the rule to blame when clingo says that a step defines an atom of an earlier step anew."""

from collections.abc import Sequence

from pysolve.rules.asp.syntax import Statement
from pysolve.rules.asp.terms import AtomUse


def cause_of_redefinition(statements: Sequence[Statement]) -> tuple[list[Statement], str] | None:
    """The rules that may be at fault, and what to do about it."""
    in_steps = [rule for rule in statements if rule.parameters and rule.heads]
    for rule in in_steps:
        time = rule.parameters[0]
        if any(not _has_argument(head, time) for head in rule.heads):
            advice = f"give its head the time `{time}`"
            return [rule], f"this rule derives the same atom at several steps; {advice}"

    # clingo takes `holds` at t-1 and at t for one recursive predicate. It then writes out some
    # conditions and aggregates as disjunctions, with the earlier step's atoms in their heads.
    looking_back = [
        rule
        for rule in in_steps
        if any(_has_argument(atom, f"({rule.parameters[0]}-1)") for atom in rule.conditions)
    ]
    if not looking_back:
        return None
    return looking_back, (
        "clingo cannot ground this step by step, since a condition (after a colon) reads the "
        "step before. Copy that atom to this step, as in `was(Variable,Value,t) :- "
        "holds(Variable,Value,t-1).`, and use the copy in the condition"
    )


def _has_argument(atom: AtomUse, text: str) -> bool:
    return any(term.text == text for term in atom.arguments)
