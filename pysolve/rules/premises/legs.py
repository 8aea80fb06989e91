"""Whether the way of a move can be read off the state before it and its action."""

from collections.abc import Collection, Sequence

from pysolve.rules.asp.syntax import Statement
from pysolve.rules.asp.terms import Signature
from pysolve.rules.normal.memory import Positions, find_positions
from pysolve.rules.program import Program
from pysolve.rules.vocabulary import HOLDS, OCCURS, QUERY


def legs_are_readable(
    program: Program,
    needed: Sequence[Statement],
    predicates: Collection[Signature],
    known_rules: Collection[str],
) -> bool:
    """`needed` are the rules for the `predicates`, with their helpers.

    Legs may be joined at will only under the `known_rules`: another might forbid a turn.
    """
    clock = find_positions(program)
    timed = clock.keys() & predicates
    for rule in program.active:
        is_about_legs = any(atom.signature in timed for atom in rule.atoms)
        if is_about_legs and rule.text not in known_rules:
            return False
    return all(_sees_one_move(rule, clock) for rule in needed)


def _sees_one_move(rule: Statement, clock: Positions) -> bool:
    """Whether it reads only fixed facts, the present step, and the state just before it."""
    if rule.kind != "rule" or rule.unknown or rule.part == "check" or rule.uses(QUERY):
        return False
    if rule.part == "base":
        return not (rule.uses(HOLDS) or rule.uses(OCCURS))
    now = rule.parameters[0]
    if any(atom.signature not in clock for atom in rule.heads):
        return False
    for atom in rule.atoms:
        allowed = (now, f"({now}-1)") if atom.signature == HOLDS else (now,)
        if atom.signature in clock and atom.arguments[clock[atom.signature]].text not in allowed:
            return False
    return True
