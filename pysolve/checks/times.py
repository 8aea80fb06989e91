"""Slips with the step number, and rules that stand in the wrong part."""

import re
from collections.abc import Iterator

from pysolve.asp.syntax import AtomUse, Statement
from pysolve.checks.findings import Finding
from pysolve.model.errors import InputError
from pysolve.rules.memory import find_clock
from pysolve.rules.program import GOAL, QUERY, Program, tokens_of

_STRAY = "t is not the step number here, but a name like any other; {}"
_BLIND = (
    "a rule in `base` never sees {} at later steps; put it below `#program step(t).`, and use t"
)
_TIMELESS = "{} is derived again at every step; add the time {} to it, or move the rule to `base`"
_AHEAD = "{} of a later step is not there yet; look back with {}-1"
_ALWAYS = "this asks for the goal at every step; add query({}) for the last one only"
_IGNORED = "#minimize has no effect here; derive cost(Amount,Reason,t) and pass --cheapest"


def refuse_shadowed_time(program: Program) -> None:
    """A constant would replace the step number everywhere, so no verdict could be trusted."""
    times = {name for statement in program.statements for name in statement.parameters}
    for name in times & program.constants.keys():
        place = program.constants[name]
        raise InputError(f"{place}: {name} is the step number; name the constant otherwise")


def misplaced(program: Program) -> Iterator[Finding]:
    clock = find_clock(program)
    later = {atom.signature for s in program.active if s.part == "step" for atom in s.heads}

    def time_of(atom: AtomUse) -> str:
        return atom.arguments[clock[atom.signature]] if atom.signature in clock else ""

    def slips(statement: Statement, now: str) -> Iterator[str]:
        times = ",".join(map(time_of, statement.heads + statement.reads))
        uses_t = "t" in tokens_of(times) or re.search(r"\(t[-+\\]", statement.text)
        if uses_t and now != "t" and "t" not in program.constants:
            yield _STRAY.format(
                f"this part calls it {now}" if now else "put `#program step(t).` above"
            )
            return
        for atom in (atom for atom in statement.reads if atom.signature in later):
            time = time_of(atom)
            is_start = time in ("0", *program.constants) or f"{time} = 0" in statement.comparisons
            if not now and not is_start:
                yield _BLIND.format(atom.name)
            elif now and time.startswith(f"({now}+"):
                yield _AHEAD.format(atom.name, now)
        for atom in statement.heads if now else ():
            if now not in tokens_of(",".join(atom.arguments)):
                yield _TIMELESS.format(atom.name, now)

    for statement in program.active:
        yield from ((statement, slip) for slip in slips(statement, "".join(statement.parameters)))


def goals_and_costs(program: Program) -> Iterator[Finding]:
    for statement in program.statements:
        now, reads = "".join(statement.parameters), {atom.signature for atom in statement.reads}
        if statement.is_constraint and statement.part == "check":
            if GOAL in reads and QUERY not in reads and f"({now}-1)" not in statement.text:
                yield statement, _ALWAYS.format(now)
        elif statement.kind == "minimize":
            if program.speaks_core and not program.steers_loop:
                yield statement, _IGNORED
            elif now and now not in tokens_of(statement.text.rpartition("[")[2]):
                yield statement, f"equal terms count once over all steps; add {now} to the terms"
