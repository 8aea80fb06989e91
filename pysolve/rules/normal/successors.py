"""Spells out a predicate such as `next(T,T+1) :- time(T), time(T+1).` wherever it is read.

The other passes know one time in each atom, and `next(T,U)` then reads `time(T), time(T+1), U=T+1`.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from pysolve.rules.asp.syntax import Statement
from pysolve.rules.asp.terms import AtomUse, Signature, opposite
from pysolve.rules.asp.tree import (
    AtomLiteral,
    Comparison,
    Element,
    Part,
    Rule,
    atoms_in,
    variables_in,
    with_elements,
)
from pysolve.rules.normal.rewriting import without_equations
from pysolve.rules.normal.times import as_time, retimed
from pysolve.rules.program import Program


def without_successors(program: Program) -> Program:
    """A definition stays if it is still read, under `not` for instance."""
    for statement in [s for s in program.active if s.has_body and s.has_plain_head]:
        if not (definition := _definition(statement)):
            continue
        signature = statement.heads[0].signature
        rivals = (s for s in program.active if s is not statement)
        if any(s.derives(signature) or s.derives(opposite(signature)) for s in rivals):
            continue
        readers = (s for s in program.statements if s.uses(signature) and s.trees)
        program = program.rewritten(
            {
                reader: " ".join(
                    str(_unfolded(r, signature, definition)) for r in reader.trees or ()
                )
                for reader in readers
            }
        )
        if not any(reader.uses(signature) for reader in program.statements):
            program = program.rewritten({statement: ""})
    return program


def _definition(statement: Statement) -> Rule | None:
    """Its rule, if that has one variable, and derives a pair of numbers a fixed distance apart."""
    if [len(atom.arguments) for atom in statement.heads] != [2] or not statement.trees:
        return None
    rule, *alternatives = statement.trees
    rule = without_equations(rule, sorted(variables_in(*rule.head))[:1])
    head, *reads = atoms_in(rule)
    one, other = map(as_time, head.arguments)
    is_simple = not alternatives and all(
        isinstance(part, AtomLiteral | Comparison) for part in rule.body
    )
    is_pair = one and other and one != other and {one.base} == {other.base} == variables_in(rule)
    return rule if is_pair and is_simple and all(len(a.arguments) == 1 for a in reads) else None


def _unfolded(rule: Rule, signature: Signature, definition: Rule) -> Rule:
    def spelled_out(parts: Iterable[Part]) -> Iterator[Part]:
        for part in parts:
            if isinstance(part, AtomLiteral) and part.atom.signature == signature and not part.sign:
                yield from _meaning(part.atom, definition) or [part]
            else:
                yield with_elements(part, in_element)

    def in_element(element: Element) -> Element:
        condition = spelled_out(element.condition)
        simple = (part for part in condition if isinstance(part, AtomLiteral | Comparison))
        return replace(element, condition=tuple(simple))

    head = tuple(with_elements(part, in_element) for part in rule.head)
    return Rule(head, tuple(spelled_out(rule.body)))


def _meaning(atom: AtomUse, definition: Rule) -> list[Part]:
    """The body of the definition, for these arguments. Empty if none of them is a time."""
    for position, argument in enumerate(atom.arguments):
        given, own = as_time(argument), as_time(next(atoms_in(definition)).arguments[position])
        if given and own:
            rule = retimed(definition, {own.base: given.plus(-own.offset)})
            other, value = (
                atom.arguments[1 - position],
                next(atoms_in(rule)).arguments[1 - position],
            )
            return [*rule.body, *([] if other.text == "_" else [Comparison(other, "=", value)])]
    return []
