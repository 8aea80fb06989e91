"""The numbers of a program that could be its horizon: constants, and facts such as `steps(8).`"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from pysolve.rules.asp.syntax import Statement
from pysolve.rules.asp.terms import Signature, Term
from pysolve.rules.normal.times import NUMBER, as_time
from pysolve.rules.program import Program


class Candidate(NamedTuple):
    name: str
    """As `--horizon` takes it."""
    value: int | None
    facts: tuple[Statement, ...] = ()
    first: int | None = None
    """Where its facts begin, if they list a whole range."""

    @property
    def signature(self) -> Signature:
        return self.name.removesuffix("/1"), 1

    @property
    def is_list(self) -> bool:
        return self.first is not None

    @property
    def is_single_fact(self) -> bool:
        return bool(self.facts) and not self.is_list


def find_candidates(program: Program) -> list[Candidate]:
    return [*_constants(program), *_unset_constants(program), *_facts(program)]


def _constants(program: Program) -> Iterator[Candidate]:
    """The `m` of `#const m=n-1.` is none: it follows `n`."""
    values = program.definitions
    for name, value in values.items():
        if name in program.mentioned and not any(term.text in values for term in value.walk()):
            time = as_time(value)
            if time and time.base == NUMBER:
                yield Candidate(name, time.offset)
            elif time and name in dict(program.rules.constants):
                yield Candidate(name, None)


def _unset_constants(program: Program) -> Iterator[Candidate]:
    """The names that the rules count with, though nothing gives them a value."""
    counted: list[Term] = []
    for statement in program.active:
        counted += statement.ordered
        counted += (each for term in statement.walk() if term.operator for each in term.arguments)
    names = {term.text for term in counted if term.kind == "constant" and term.text[0].islower()}
    return (Candidate(name, None) for name in sorted(names - program.definitions.keys()))


def _facts(program: Program) -> Iterator[Candidate]:
    """The predicates with one argument whose facts are one number, or all from 0 or 1 on."""
    rules: dict[Signature, list[Statement]] = defaultdict(list)
    for statement in program.active:
        for signature in {atom.signature for atom in statement.heads if len(atom.arguments) == 1}:
            rules[signature].append(statement)
    for (name, _), facts in rules.items():
        terms = [atom.arguments[0] for statement in facts for atom in statement.heads]
        ends = all(fact.is_fact for fact in facts) and _ends_of(terms)
        if ends and len(terms) == 1 and terms[0].number is not None:
            yield Candidate(f"{name}/1", ends[1], tuple(facts))
        elif ends and ends[0] in (0, 1) and ends[0] <= ends[1]:
            yield Candidate(f"{name}/1", ends[1], tuple(facts), first=ends[0])


def _ends_of(terms: list[Term]) -> tuple[int, int] | None:
    """The first number and the last, if the terms are numbers and intervals that leave no gap."""
    intervals = []
    for term in terms:
        begin, end = term.arguments if term.operator == ".." else (term, term)
        if begin.number is None or end.number is None:
            return None
        intervals.append((begin.number, end.number))
    (first, last), *others = sorted(intervals)
    for following, until in others:
        if following > last + 1:
            return None
        last = max(last, until)
    return first, last
