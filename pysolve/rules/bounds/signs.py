"""Bounds on the values of a rule's terms, at any step, from the facts and the rules.

The atoms of `base` are known exactly. The rules of the steps are applied to them over and over,
with intervals in the place of amounts, until nothing new comes. Each state variable keeps its
own interval, so `Limit-Value` can be seen to be 0 or more even where the limits differ.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count

from pysolve.rules.asp.arithmetic import Interval
from pysolve.rules.asp.order import Context, visits
from pysolve.rules.asp.outline import outlines
from pysolve.rules.asp.solver import Solver, parts_of
from pysolve.rules.asp.syntax import Statement
from pysolve.rules.asp.terms import AtomUse, Signature, Term, ground_term
from pysolve.rules.asp.tree import (
    AtomLiteral,
    Element,
    Part,
    Rule,
    atoms_in,
    children,
    own_terms,
    terms_in,
)
from pysolve.rules.bounds.matching import Candidates, Instance, Row, evaluate, instances
from pysolve.rules.bounds.values import (
    NATURALS,
    Unknown,
    Value,
    is_exact,
    numbers_in,
    shape_of,
    shortened,
    value_of,
    widened,
)
from pysolve.rules.literals import LARGEST
from pysolve.rules.program import Program
from pysolve.rules.vocabulary import HOLDS, QUERY

_MOST_MATCHES = 100_000
_FINE_ROUNDS = 30
"""After these, an interval that still grows stops only at 0 or at the end of the integers."""

Use = tuple[Term, Context]


def is_never_negative(program: Program, base: Solver, statement: Statement, term: Term) -> bool:
    """Whether a term is certainly no number below 0, in any instance at any step.

    The term is an argument of the statement's head, or stands before the colon in an aggregate.
    `base` holds that part grounded, with a puzzle.
    """
    uses = [
        (term, context)
        for rule in outlines(statement)
        for part, context in _outputs(rule)
        if term in own_terms(part)
    ]
    return bool(uses) and any(
        not any(map(_may_be_negative, values))
        for values in _estimates(program, base, statement, uses)
    )


def may_derive_negative(program: Program, base: Solver, rule: Statement, what: Signature) -> bool:
    """Whether it may derive an atom of that predicate whose first argument is a number below 0."""
    estimates = first_arguments(program, base, rule, what)
    return all(any(map(_may_be_negative, values)) for values in estimates)


def first_arguments(
    program: Program, base: Solver, rule: Statement, what: Signature
) -> Iterator[list[Value]]:
    """Ever closer lists, that each cover the first arguments of the atoms that a rule derives."""
    uses = [(atom.arguments[0], where) for atom, where in _heads(rule) if atom.signature == what]
    return _estimates(program, base, rule, uses)


def _may_be_negative(value: Value) -> bool:
    numbers = numbers_in(value)
    return numbers is not None and numbers.low < 0


def _estimates(
    program: Program, base: Solver, statement: Statement, uses: list[Use]
) -> Iterator[list[Value]]:
    """Lists that each cover all values of the terms: from the rule alone, then from the facts."""

    def values(candidates: Candidates) -> list[Value]:
        start = _constants(program, base, statement)
        found = (
            evaluate(term, instance)
            for term, context in uses
            for instance in instances(context, start, candidates)
        )
        return [value for value in found if value is not None]

    yield values(lambda atom, _: [(Unknown(),) * len(atom.arguments)])
    with suppress(_TooMuchWork):
        needed = {signature for _, context in uses for signature in _read(context)}
        yield values(_Atoms(program, base, needed).candidates)


def _constants(program: Program, base: Solver, statement: Statement) -> Instance:
    names = {t.text for t in terms_in(*outlines(statement)) if t.kind == "constant"}
    known: Instance = dict.fromkeys(statement.parameters, NATURALS)
    for name in names:
        if (program.names_in(name) - {name}).intersection(statement.parameters):
            known[name] = Unknown()
        elif name.lstrip("_")[:1].islower() and (value := base.constant(name)) is not None:
            known[name] = value_of(ground_term(value))
    return known


def _inside(parts: Iterable[Part]) -> Iterator[Part]:
    for part in parts:
        yield part
        if isinstance(part, Element):
            yield from [part.literal] if part.literal else []
        else:
            yield from _inside(children(part))


def _outputs(rule: Rule) -> list[tuple[Part, Context]]:
    """The parts that use values and give none: those of the head, and the tuples of aggregates."""
    in_head = set(map(id, _inside(rule.head)))
    found = visits(rule, lambda term: False)
    return [(p, context) for p, context in found if id(p) in in_head or isinstance(p, Element)]


def _heads(statement: Statement) -> list[tuple[AtomUse, Context]]:
    if statement.kind == "external":  # With no context, its variables may be anything.
        return [(atom, ()) for atom in statement.heads]
    outputs = (output for rule in outlines(statement) for output in _outputs(rule))
    return [(p.atom, where) for p, where in outputs if isinstance(p, AtomLiteral) and not p.sign]


def _read(context: Context) -> set[Signature]:
    positive = (part for part in context if not (isinstance(part, AtomLiteral) and part.sign))
    return {atom.signature for atom in atoms_in(*positive)}


class _TooMuchWork(Exception):
    pass


class _Atoms:
    """Covers every atom that can ever hold, of some predicates and of all that those depend on."""

    def __init__(self, program: Program, base: Solver, wanted: set[Signature]) -> None:
        self._rows: dict[Signature, dict[Value | None, dict[object, Row]]] = {}
        """By predicate, then by the first argument if that is exact, then by shape."""
        self._stops = [-LARGEST, 0, LARGEST]
        self._matches = 0
        rules, needed = [], sorted(wanted)
        for signature in needed:
            for statement in (s for s in program.active if s.parameters and s.derives(signature)):
                start = _constants(program, base, statement)
                for head, context in _heads(statement):
                    if head.signature == signature:
                        rules.append((head, context, start))
                        needed += sorted(_read(context).difference(needed))
        self._add_facts(base, needed)
        self._close(rules[::-1])

    def _add_facts(self, base: Solver, needed: list[Signature]) -> None:
        facts = []
        for signature in needed:
            self._rows[signature] = defaultdict(dict)
            atoms = base.atoms(*signature)
            self._spend(len(atoms))
            for terms in (parts_of(atom.symbol)[1] for atom in atoms):
                facts.append((signature, tuple(value_of(ground_term(term)) for term in terms)))
        if QUERY in needed:
            facts.append((QUERY, (NATURALS,)))
        numbers = {value for _, row in facts for value in row if isinstance(value, int)}
        self._stops += numbers
        for fact in facts:
            self._add(*fact)

    def _close(self, rules: list[tuple[AtomUse, Context, Instance]]) -> None:
        waiting = [True] * len(rules)
        reads = [_read(context) for _, context, _ in rules]
        for rounds in count():
            if not any(waiting):
                return
            if rounds == _FINE_ROUNDS:
                self._stops = [-LARGEST, 0, LARGEST]
            for number, (head, context, start) in enumerate(rules):
                if waiting[number]:
                    waiting[number] = False
                    if self._derive(head, instances(context, start, self.candidates)):
                        waiting = [
                            w or head.signature in r for w, r in zip(waiting, reads, strict=True)
                        ]

    def _derive(self, head: AtomUse, found: list[Instance]) -> bool:
        """Whether that adds anything."""
        is_new = False
        for instance in found:
            values = (evaluate(term, instance) for term in head.arguments)
            row = tuple(shortened(value) for value in values if value is not None)
            is_new |= len(row) == len(head.arguments) and self._add(head.signature, row)
        return is_new

    def _add(self, signature: Signature, row: Row) -> bool:
        if signature == HOLDS:  # Its value and its time are amounts, even in a fact.
            row = row[0], *(Interval(v, v) if isinstance(v, int) else v for v in row[1:])
        rows = self._rows[signature][row[0] if row and is_exact(row[0]) else None]
        shape = tuple(map(shape_of, row))
        if old := rows.get(shape):
            row = tuple(widened(*pair, self._stops) for pair in zip(old, row, strict=True))
        rows[shape] = row
        return row != old

    def candidates(self, atom: AtomUse, instance: Instance) -> list[Row]:
        groups = self._rows[atom.signature]
        first = evaluate(atom.arguments[0], instance) if atom.arguments else None
        keys = [first, None] if first is not None and is_exact(first) else list(groups)
        rows = [row for key in keys for row in groups.get(key, {}).values()]
        self._spend(len(rows))
        return rows

    def _spend(self, matches: int) -> None:
        self._matches += matches
        if self._matches > _MOST_MATCHES:
            raise _TooMuchWork
