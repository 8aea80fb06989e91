"""The normal form: memoryless rules for a start, a step and a goal. The searches know only this.

A rule that is still not memoryless is set aside, with all that depends on what it derives. By the
splitting theorem the rest admits every real plan, and perhaps more. So its bounds and its proofs
that there is no plan hold for the real rules, while its plans are only candidates.
"""

import re
from collections.abc import Mapping
from functools import lru_cache, partial
from typing import NamedTuple

from pysolve.model.errors import NoShortcut
from pysolve.rules.asp.solver import Solver
from pysolve.rules.asp.syntax import Statement
from pysolve.rules.asp.terms import Signature
from pysolve.rules.normal.memory import Judge, Positions
from pysolve.rules.program import Program
from pysolve.rules.vocabulary import COST, HOLDS, OCCURS, QUERY


class Objection(NamedTuple):
    statement: Statement
    reason: str
    """Completes the sentence `The rule at file:line ...`."""

    def in_words(self, program: Program) -> str:
        own_word = "".join(self.statement.origin.parameters) or "t"
        reason = re.sub(r"\b_t\b", own_word, self.reason)
        return f"the rule at {program.place(self.statement)} {reason}"


class NormalForm(NamedTuple):
    program: Program
    text: str
    """That of the rules that remain."""
    kept: list[Statement]
    """The statements of `step` and `check` that remain."""
    set_aside: set[Statement]
    objections: list[Objection]
    """Why those were set aside. Without any, the form is exact."""
    remembered: Positions
    """The predicates that make up a state: whatever is read at `t-1`."""
    static: dict[Signature, int | None]
    """What the steps read of `base`; with the time argument, if it is read at time 0."""
    keeps_costs: bool
    folded: tuple[Statement, ...] = ()
    """The rules whose memory is part of the state."""
    clock: tuple[str, str] | None = None
    """If the state has one: its predicate, and that of the fact which gives its last reading."""

    def without_last_move(self) -> "NormalForm":
        """Sets aside constraints such as "never the same disc twice in a row".

        They alone make the state remember the last move, and a shortest plan seldom breaks them.
        """
        needed = {HOLDS}
        constraints = []
        for rule in self.kept:
            earlier = {
                atom.signature
                for atom in rule.reads
                if (time := self.remembered.get(atom.signature)) is not None
                if atom.arguments[time].text not in ("0", rule.parameters[0])
            }
            if rule.heads:
                needed |= earlier
            else:
                constraints.append((rule, earlier))
        dropped = [rule for rule, earlier in constraints if not earlier <= needed]
        set_aside = self.set_aside.union(dropped)
        return self._replace(
            text=self.program.without(set_aside),
            kept=[rule for rule in self.kept if rule not in set_aside],
            set_aside=set_aside,
            objections=[*self.objections, *(Objection(r, "reads the last move") for r in dropped)],
            remembered={name: time for name, time in self.remembered.items() if name in needed},
        )


@lru_cache(maxsize=8)
def plainly_timed(program: Program) -> Program:
    """With `T = t` and `t > 0` rewritten, which look like memory and are none."""
    rules = [
        statement
        for statement in program.active
        if statement.parameters and statement.kind == "rule"
        if any(
            statement.parameters[0] in program.names_in(inner.text)
            for term in statement.other_terms
            for inner in term.walk()
        )
    ]
    if not rules:
        return program
    from pysolve.rules.normal.shifting import simplified

    return simplified(program, rules)


@lru_cache(maxsize=8)
def without_memory(
    program: Program, timetables: frozenset[Signature], for_tiles: bool
) -> NormalForm:
    """Sets aside all that is not memoryless. Raises `NoShortcut` if the moves depend on it.

    The move table, `for_tiles`, also needs `holds/3` to be the whole state.
    """
    return _form(program, Judge(program, timetables, for_tiles), {})


def with_memory(program: Program, timetables: frozenset[Signature], base: Solver) -> NormalForm:
    """Keeps in the state what the rules read of the clock or the past, as far as it can."""
    if _is_memoryless(program, timetables):
        return without_memory(program, timetables, False)
    from pysolve.rules.bounds.signs import is_never_negative
    from pysolve.rules.normal.ahead import with_timetables
    from pysolve.rules.normal.folding import fold

    sign_test = partial(is_never_negative, program, base)
    program, timetables = with_timetables(program, timetables, base)
    judge = Judge(program, timetables, for_tiles=False)
    folded, statements, reasons, clock = fold(program, judge, sign_test)
    form = _form(folded, Judge(folded, timetables, for_tiles=False), reasons)
    return form._replace(
        folded=tuple(statements), clock=(clock.name, clock.cycle) if clock else None
    )


@lru_cache(maxsize=8)
def _is_memoryless(program: Program, timetables: frozenset[Signature]) -> bool:
    judge = Judge(program, timetables, for_tiles=False)
    return not any(next(judge.objections(statement), None) for statement in program.active)


def _form(program: Program, judge: Judge, reasons: Mapping[Statement, str]) -> NormalForm:
    objections = [
        Objection(statement, reasons.get(statement, reason))
        for statement in sorted(program.active, key=program.is_shipped)  # Blame the edit first.
        if (reason := next(judge.objections(statement), None))
    ]
    set_aside, lost = _with_dependents(program, objections)
    for signature in (OCCURS, HOLDS, QUERY):
        if signature in lost:
            raise NoShortcut(f"{lost[signature].in_words(program)}, and the moves depend on it")

    kept = [s for s in program.active if s.parameters and s not in set_aside]
    remembered: Positions = {HOLDS: 2} if program.defines(HOLDS) else {}
    static: dict[Signature, int | None] = {}
    for statement in kept:
        for atom in statement.reads:
            time = judge.time_of(atom)
            if time in (None, "0"):
                static[atom.signature] = judge.clock.get(atom.signature)
            elif time != statement.parameters[0]:
                remembered[atom.signature] = judge.clock[atom.signature]
    text, keeps_costs = program.without(set_aside), COST not in lost
    return NormalForm(program, text, kept, set_aside, objections, remembered, static, keeps_costs)


def _with_dependents(
    program: Program, objections: list[Objection]
) -> tuple[set[Statement], dict[Signature, Objection]]:
    """All statements to set aside, and the predicates lost with them, each with its cause."""
    set_aside = {objection.statement for objection in objections}
    lost: dict[Signature, Objection] = {}
    waiting = [(objection.statement, objection) for objection in objections]
    for statement, cause in waiting:
        for atom in statement.heads:
            if atom.signature in lost:
                continue
            lost[atom.signature] = cause
            for other in program.active:
                if other not in set_aside and (
                    other.uses(atom.signature) or other.derives(atom.signature)
                ):
                    set_aside.add(other)
                    waiting.append((other, cause))
    return set_aside, lost
