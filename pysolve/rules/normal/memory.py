"""Which rules are memoryless: they relate one state to the next, in the same way at every step."""

from collections.abc import Collection, Iterator
from functools import lru_cache

from pysolve.rules.asp.solver import Solver, parts_of
from pysolve.rules.asp.syntax import Statement
from pysolve.rules.asp.terms import AtomUse, Signature, Term, opposite
from pysolve.rules.program import Program
from pysolve.rules.vocabulary import COST, HOLDS, OCCURS, QUERY

Positions = dict[Signature, int]
"""The argument that holds the time, for each predicate that has one."""


@lru_cache(maxsize=8)
def find_positions(program: Program) -> Positions:
    clock: Positions = {HOLDS: 2, OCCURS: 1, COST: 2, QUERY: 0}
    stepwise = [statement for statement in program.active if statement.parameters]
    uses = [(s, atom) for s in stepwise for atom in s.heads]
    uses += [(s, atom) for s in stepwise for atom in s.reads]
    for statement, atom in uses:
        now = statement.parameters[0]
        for position, argument in enumerate(atom.arguments):
            if argument.text in (now, f"({now}-1)"):
                clock.setdefault(atom.signature, clock.get(opposite(atom.signature), position))
    # `p` and `-p` exclude each other, so they share their time.
    return {opposite(signature): position for signature, position in clock.items()} | clock


def find_timetables(program: Program, base: Solver) -> frozenset[Signature]:
    """The predicates of which the grounded `base` speaks for later times, as `shut(3).` does."""
    clock = find_positions(program)
    return frozenset(
        signature
        for signature, position in clock.items()
        if any(parts_of(atom.symbol)[1][position] != "0" for atom in base.atoms(*signature))
    )


class Judge:
    """The list of what is allowed."""

    def __init__(self, program: Program, timetables: Collection[Signature], for_tiles: bool):
        self._program, self._for_tiles = program, for_tiles
        stepwise = [statement for statement in program.active if statement.parameters]
        self._from_steps = {a.signature for s in stepwise for a in s.heads} | {COST, QUERY}
        self._from_steps |= set(map(opposite, self._from_steps))
        self.from_check = {a.signature for s in stepwise if s.part == "check" for a in s.heads}
        self.from_check.add(QUERY)
        # A timetable that no step adds to is a table like any other, with no time of its own.
        self._timetables = self._from_steps.intersection(timetables)
        self.clock = {
            signature: position
            for signature, position in find_positions(program).items()
            if signature in self._from_steps or not {signature, opposite(signature)} & {*timetables}
        }

    def time_of(self, atom: AtomUse) -> str | None:
        position = self.clock.get(atom.signature)
        return None if position is None else atom.arguments[position].text

    def objections(self, statement: Statement) -> Iterator[str]:
        if statement.unknown:
            yield f"uses {statement.unknown}"
        elif statement.kind not in ("rule", "external"):
            yield f"uses #{statement.kind}"
        elif not statement.parameters:
            yield from self._in_base(statement)
        elif not declares_query(statement):
            yield from self._in_step_or_check(statement)

    def _in_base(self, statement: Statement) -> Iterator[str]:
        for atom in statement.heads:
            if statement.kind == "external" and atom.signature in self._from_steps:
                yield f"declares {atom.name} external, which a later step derives"
            if atom.signature in self._timetables and self.time_of(atom) != "0":
                yield f"states {atom.name} in `base` for a later time"
            if atom.signature == QUERY:
                yield "derives query"
        for atom in statement.reads:
            if atom.signature in self.from_check:
                yield f"reads {atom.name} in `base`, which `check` derives"

    def _in_step_or_check(self, statement: Statement) -> Iterator[str]:
        now = statement.parameters[0]
        if statement.kind == "external":
            yield "declares an external, which a later step may derive"
        for atom in statement.heads:
            if atom.signature == QUERY:
                yield "derives query"
            if self.time_of(atom) != now:
                yield f"derives {atom.name} for a time other than {now}"
        for atom in statement.reads:
            if self.time_of(atom) not in self._readable_times(atom.signature, now):
                yield f"looks at {atom.name} beyond the present move"
        for atom in statement.atoms:
            name, arity = atom.signature
            if {(name, arity), (name.removeprefix("-"), arity)} & self._timetables:
                yield f"uses {atom.name}, which `base` states for a later time"
            if self._for_tiles and atom.name.startswith("-"):
                yield "uses classical negation"
        for term in self._untimed_terms(statement):
            if term.kind in ("call", "unknown"):
                yield f"calls {term.text}"
            if term.kind == "constant" and now in self._program.names_in(term.text):
                yield "reads the step number"

    def _readable_times(self, signature: Signature, now: str) -> list[str | None]:
        times = [None, now]
        if signature not in self.from_check:
            times.append("0")
        if signature == HOLDS or not (self._for_tiles or signature == QUERY):
            times.append(f"({now}-1)")
        return times

    def _untimed_terms(self, statement: Statement) -> Iterator[Term]:
        """All the terms of a statement but the times of its atoms."""
        terms = statement.other_terms
        for atom in statement.atoms:
            time = self.clock.get(atom.signature)
            terms += (term for position, term in enumerate(atom.arguments) if position != time)
        return (inner for term in terms for inner in term.walk())


def declares_query(statement: Statement) -> bool:
    """Whether it is `#external query(t).` in `check`, which the driver adds anyway."""
    return statement.part == "check" and (
        statement.text == f"#external query({statement.parameters[0]}). [false]"
    )
