"""Keeps in the state what a rule says about a later step.

    shut(Door,t+2) :- occurs(open(Door),t).

is noted when it is said, and derived when it is due:

    due(Door,t) :- occurs(open(Door),t).    shut(Door,t) :- due(Door,t-2).

Likewise, the facts `cost(5,toll,2..4).` become a timetable, which each step looks up.
"""

from math import inf

from pysolve.rules.asp.solver import Solver, parts_of
from pysolve.rules.asp.syntax import Statement
from pysolve.rules.asp.terms import AtomUse, Signature, opposite, variable
from pysolve.rules.asp.tree import AtomLiteral, Rule, with_atoms
from pysolve.rules.normal.dependencies import heads_of
from pysolve.rules.normal.memory import Judge, Positions
from pysolve.rules.normal.past import Past, atom
from pysolve.rules.normal.rewriting import NOW, STEP, Names
from pysolve.rules.normal.times import NUMBER, Declined, Time, time_in
from pysolve.rules.program import Program
from pysolve.rules.vocabulary import HOLDS, OCCURS, QUERY


def derived_when_due(rule: Rule, past: Past, program: Program) -> list[Rule]:
    """Rules that derive only atoms of their own step."""
    early = [use for use in heads_of(rule) if time_in(use, past.positions) != (NOW, 0)]
    if not early:
        return [rule]
    head, time = early[0], time_in(early[0], past.positions)
    is_plain = rule.head == (AtomLiteral(head),) and time and time.base == NOW and time.offset > 0
    if not (time and is_plain and _waits(head.signature, time.offset, past.positions, program)):
        raise Declined(f"derives {head.name} for a time other than {NOW}")

    position, due = past.positions[head.signature], past.names.new("due")
    past.positions[due, len(head.arguments)] = len(head.arguments) - 1
    derived = _any_atom(head.signature).with_argument(position, Time(NOW).term)
    noted = atom(due, derived.without_argument(position).arguments, time.offset)
    return [
        Rule((atom(due, head.without_argument(position).arguments),), rule.body),
        Rule((AtomLiteral(derived),), (noted,)),
    ]


def _waits(signature: Signature, lead: int, positions: Positions, program: Program) -> bool:
    """Whether all its atoms are derived so many steps ahead, and none is read before it is due."""
    leads = {
        _offset(use, statement, positions)
        for statement in program.active
        if statement.origin.parameters
        for use in statement.heads
        if use.signature == signature
    }
    return leads == {lead} and _is_read_when_due(signature, positions, program)


def with_timetables(
    program: Program, timetables: frozenset[Signature], base: Solver
) -> tuple[Program, frozenset[Signature]]:
    """Parts what `base` says of later times from the predicates that the steps derive too."""
    judge, names = Judge(program, timetables, for_tiles=False), Names(program)
    for signature in sorted(timetables.intersection(judge.clock) - {HOLDS, OCCURS, QUERY}):
        position = judge.clock[signature]
        sources = [s for s in program.active if not s.parameters and s.derives(signature)]
        if (
            sources
            and all(s.kind == "rule" and s.has_plain_head and s.trees for s in sources)
            and all(parts_of(a.symbol)[1][position].isdecimal() for a in base.atoms(*signature))
            and _is_read_when_due(signature, judge.clock, program)
        ):
            table = names.new("table")
            edits = {source: _as_table(source, table, signature, position) for source in sources}
            program = program.rewritten(edits)
            timetables = timetables - {signature} | {(table, signature[1])}
    return program, timetables


def _as_table(source: Statement, table: str, signature: Signature, position: int) -> str:
    def in_table(use: AtomUse) -> AtomUse:
        return use._replace(name=table) if use.signature == signature else use

    def looked_up(time: Time) -> Rule:
        use = _any_atom(signature).with_argument(position, time.term)
        return Rule((AtomLiteral(use),), (AtomLiteral(in_table(use)),))

    entries = " ".join(str(with_atoms(rule, in_table)) for rule in source.trees or ())
    return f"{entries} {looked_up(Time(NUMBER))} {STEP} {looked_up(Time(NOW))}"


def _is_read_when_due(signature: Signature, positions: Positions, program: Program) -> bool:
    """If not, it matters that an atom is known before its time. `-p` also reads `p`."""
    return not any(s.derives(opposite(signature)) for s in program.active) and all(
        _offset(use, statement, positions) <= 0
        for statement in program.active
        for use in statement.reads
        if use.signature == signature
    )


def _offset(use: AtomUse, statement: Statement, positions: Positions) -> float:
    """How far its time may be ahead of the statement's step."""
    time = time_in(use, positions)
    return time.offset if time and time.base in statement.parameters else inf


def _any_atom(signature: Signature) -> AtomUse:
    name, arity = signature
    return AtomUse(name, tuple(variable(f"X{number}") for number in range(arity)))
