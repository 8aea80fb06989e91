"""Which rules are memoryless, and what remains when the others are set aside.

A statement is memoryless if `t` is only the time of its atoms and it looks no further back than
`t-1`. Any other statement is dropped, along with all that depends on what it defines. What remains
is a bottom part of the program in the sense of the splitting theorem, so it admits every real plan.
"""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from pysolve.asp.syntax import AtomUse, Signature, Statement
from pysolve.rules.program import COST, HOLDS, OCCURS, QUERY, Program, tokens_of

Clock = dict[Signature, int]
"""The argument that holds the time, for each predicate that has one."""


class Relaxation(NamedTuple):
    text: str
    dropped: list[Statement]
    """Empty if the relaxation is exact."""
    remembered: Clock
    """The predicates that make up a state."""
    static: dict[Signature, int | None]
    """What the steps read of `base`; with the time argument, if it is a fact about time 0."""
    keeps_costs: bool


class NotMemoryless(Exception):
    """The moves themselves depend on the clock or on history."""

    def __init__(self, statement: Statement) -> None:
        self.statement = statement


def relax(program: Program, given: Collection[Signature], only_holds: bool) -> Relaxation:
    """`given` are the predicates of the puzzle's facts.

    With `only_holds`, reading any other predicate at `t-1` counts as history too.
    """
    stepwise = [statement for statement in program.active if statement.parameters]
    clock = find_clock(program)
    tainted = _timetables(program, clock, given)
    in_check = {atom.signature for s in stepwise if s.part == "check" for atom in s.heads} | {QUERY}
    for statement in program.active:
        # Such a rule sees check(0), which is not there when a later step is grounded alone.
        sees_check = not statement.parameters and _signatures(statement.reads) & in_check
        defines_query = statement.kind == "rule" and statement.derives(QUERY)
        if sees_check or defines_query or statement.kind == "theory":
            raise NotMemoryless(statement)

    aliases = _constants_with_names(program)

    def is_memoryless(statement: Statement) -> bool:
        now = statement.parameters[0]
        tokens = tokens_of(statement.text)
        if statement.kind == "edge" or any(token.startswith("@") for token in tokens):
            return False
        if any(now in aliases.get(token, ()) for token in [*tokens, now]) or now in aliases:
            return False
        stamps = 0
        for is_head, atoms in ((True, statement.heads), (False, statement.reads)):
            for atom in atoms:
                signature = atom.signature
                time = atom.arguments[clock[signature]] if signature in clock else None
                if is_head:
                    allowed = time == now
                elif time == f"({now}-1)":
                    allowed = signature == HOLDS or not only_holds
                else:
                    allowed = time in (None, now) or (time == "0" and signature not in in_check)
                if not allowed:
                    return False
                stamps += time not in (None, "0")
        return stamps == tokens.count(now)

    dropped = {statement: statement for statement in stepwise if not is_memoryless(statement)}
    _spread(stepwise, dropped, tainted)
    for signature in (OCCURS, HOLDS):
        if signature in tainted:
            raise NotMemoryless(tainted[signature])

    remembered: Clock = {HOLDS: 2}
    static: dict[Signature, int | None] = {}
    for statement in stepwise:
        for atom in statement.reads if statement not in dropped else ():
            position = clock.get(atom.signature)
            if position is None or atom.arguments[position] == "0":
                static[atom.signature] = position
            elif atom.arguments[position] != statement.parameters[0]:
                remembered[atom.signature] = position
    causes = list(dict.fromkeys([*dropped.values(), *dropped]))
    return Relaxation(program.without(dropped), causes, remembered, static, COST not in tainted)


def _signatures(atoms: tuple[AtomUse, ...]) -> set[Signature]:
    return {atom.signature for atom in atoms}


def find_clock(program: Program) -> Clock:
    clock: Clock = {HOLDS: 2, OCCURS: 1, COST: 2, QUERY: 0}
    for statement in program.active:
        for now in statement.parameters:
            for atom in statement.heads + statement.reads:
                for position, argument in enumerate(atom.arguments):
                    if argument in (now, f"({now}-1)"):
                        clock.setdefault(atom.signature, position)
    return clock


def _timetables(
    program: Program, clock: Clock, given: Collection[Signature]
) -> dict[Signature, Statement]:
    """Facts such as `closed(3).`, read as `closed(t)`, are a clock in disguise."""
    found = {}
    for statement in program.active:
        for atom in statement.heads + statement.reads:
            if atom.signature in clock:
                in_base = not statement.parameters and atom in statement.heads
                if atom.signature in given or (
                    in_base and atom.arguments[clock[atom.signature]] != "0"
                ):
                    found[atom.signature] = statement
    return found


def _constants_with_names(program: Program) -> dict[str, set[str]]:
    """The names in each constant's value, since `#const before=t-1.` hides a use of `t`."""
    names: dict[str, set[str]] = defaultdict(set)
    for statement in program.statements:
        if statement.kind == "const":
            _, name, *value = tokens_of(statement.text)
            names[name].update(value)
    for name, text in program.rules.constants:
        names[name].update(tokens_of(text))
    for _ in names:
        for inner in names.values():
            inner.update(*(names[name] for name in inner & names.keys()))
    return dict(names)


def _spread(
    stepwise: list[Statement],
    dropped: dict[Statement, Statement],
    tainted: dict[Signature, Statement],
) -> None:
    """Close both under dependency. Each maps to the statement that is to blame."""
    size = None
    while size != (size := len(dropped) + len(tainted)):
        for statement in stepwise:
            for atom in statement.heads + statement.reads:
                if atom.signature in tainted:
                    dropped.setdefault(statement, tainted[atom.signature])
            if statement in dropped:
                for atom in statement.heads:
                    tainted.setdefault(atom.signature, dropped[statement])
