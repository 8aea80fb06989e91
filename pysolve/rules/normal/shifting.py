"""For a program that has steps: makes step t derive each atom at the time t, and not t+1 or t-1."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import inf

from pysolve.rules.asp.syntax import Statement
from pysolve.rules.asp.terms import AtomUse, Signature, constant, opposite
from pysolve.rules.asp.tree import AtomLiteral, Part, Rule, with_atoms
from pysolve.rules.normal.dependencies import heads_of
from pysolve.rules.normal.memory import Positions
from pysolve.rules.normal.rewriting import (
    NOW,
    STEP,
    Names,
    blaming,
    heading_of,
    rules_of,
    without_equations,
)
from pysolve.rules.normal.times import NUMBER, as_time, gap_in, relation_to, shifted
from pysolve.rules.program import Program


def plain_rules(program: Program, statement: Statement) -> list[Rule]:
    return [without_equations(rule, [NOW]) for rule in rules_of(program, statement)]


def find_times(program: Program) -> tuple[Positions, dict[Signature, int]]:
    """Where the heads of the steps have their time, and what to add to make it t."""
    found: dict[Signature, list[set[tuple[int, int]]]] = defaultdict(list)
    for statement in (s for s in program.active if s.parameters and s.trees):
        for atom in (atom for rule in plain_rules(program, statement) for atom in heads_of(rule)):
            times = enumerate(map(as_time, atom.arguments))
            places = {(at, -time.offset) for at, time in times if time and time.base == NOW}
            for signature in (atom.signature, opposite(atom.signature)):
                found[signature].append(places)
    common = {signature: set.intersection(*each) for signature, each in found.items()}
    chosen = {signature: max(places) for signature, places in common.items() if places}
    return {s: at for s, (at, _) in chosen.items()}, {s: shift for s, (_, shift) in chosen.items()}


def with_shifts(program: Program, positions: Positions, shifts: dict[Signature, int]) -> Program:
    edits = {}
    for statement in program.active:
        is_shifted = any(shifts.get(atom.signature) for atom in statement.atoms)
        if is_shifted or (statement.parameters and statement.trees):
            with blaming(program, statement):
                rules = plain_rules(program, statement)
                rules = [
                    with_atoms(r, lambda atom: shifted(atom, positions, shifts)) for r in rules
                ]
            edits[statement] = " ".join([heading_of(statement), *map(str, rules)])
    return program.rewritten(edits)


def simplified(program: Program, statements: Iterable[Statement]) -> Program:
    """Without `T = t` and `t > 0`, which need no memory."""
    edits, names = {}, Names(program)
    for statement in (statement for statement in statements if statement.trees):
        rules = plain_rules(program, statement)
        edits[statement] = " ".join(
            text for rule in rules for text in _by_first_step(rule, statement, names)
        )
    return program.rewritten(edits)


def _by_first_step(rule: Rule, statement: Statement, names: Names) -> Iterator[str]:
    """A rule for after the start belongs in `step`. One for the start alone reads `not moved`."""
    body, heading = list[Part](), heading_of(statement)
    for part in rule.body:
        least, most = gap_in(part, NOW, NUMBER) or (2, 2)
        if relation_to(part, NOW, NUMBER) == ("!=", 0) or (least == 1 and most == inf):
            heading = STEP
        elif most == 0 and least <= 0:
            has_moved = AtomLiteral(AtomUse(names.new("moved"), (constant(NOW),)))
            yield f"{STEP} {has_moved}."
            body.append(replace(has_moved, sign="not "))
        elif not (least <= 0 and most == inf):
            body.append(part)
    yield f"{heading} {replace(rule, body=tuple(body))}"
