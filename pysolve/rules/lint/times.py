"""Slips with the step number, and rules that stand in the wrong part."""

from collections.abc import Iterable, Iterator

from pysolve.model.errors import InputError
from pysolve.rules.asp.syntax import Statement
from pysolve.rules.asp.terms import AtomUse, Signature, Term
from pysolve.rules.lint.findings import Finding
from pysolve.rules.normal.memory import find_positions
from pysolve.rules.program import Program
from pysolve.rules.vocabulary import GOAL, QUERY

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
    if program.speaks_core:
        times.add("t")  # The driver's own rules call it that.
    for name in sorted(times & program.constants.keys()):
        place = program.constants[name]
        raise InputError(f"{place}: {name} is the step number; name the constant otherwise")


def misplaced(program: Program) -> Iterator[Finding]:
    clock = find_positions(program)
    later = {atom.signature for s in program.active if s.part == "step" for atom in s.heads}

    # An external in `base` stands for what a later step derives.
    externals = (s for s in program.active if s.kind == "external" and not s.parameters)
    awaited = {atom.signature for s in externals for atom in s.heads}
    stepwise = {atom.signature for s in program.active if s.parameters for atom in s.heads}
    in_base = {atom.signature for s in program.active if not s.parameters for atom in s.heads}

    def time_of(atom: AtomUse) -> str:
        return atom.arguments[clock[atom.signature]].text if atom.signature in clock else ""

    def is_ahead(atom: AtomUse, statement: Statement) -> bool:
        return time_of(atom).startswith(f"({''.join(statement.parameters)}+")

    # Some authors let step t lead to state t+1.
    early = {atom.signature for s in program.active for atom in s.heads if is_ahead(atom, s)}

    def is_about_start(atom: AtomUse, statement: Statement) -> bool:
        """Whether a rule in `base` means to read only what `base` says of a predicate."""
        time = time_of(atom)
        if (
            atom.signature in awaited
            or time in program.constants
            or time in tied_to("0", statement)
        ):
            return True
        is_first_case = any(head.signature in stepwise for head in statement.heads)
        is_meant = is_first_case or time.isdecimal()
        return not program.speaks_core and atom.signature in in_base and is_meant

    def slips(statement: Statement, now: str) -> Iterator[str]:
        operations = (term for term in statement.walk() if term.kind == "operation")
        counts_with_t = any(term.arguments[0].text == "t" for term in operations)
        uses_t = counts_with_t or "t" in map(time_of, statement.atoms)
        if uses_t and now != "t" and "t" not in program.constants:
            yield _STRAY.format(
                f"this part calls it {now}" if now else "put `#program step(t).` above"
            )
            return
        for atom in (atom for atom in statement.reads if atom.signature in later):
            if not now and not is_about_start(atom, statement):
                yield _BLIND.format(atom.name)
            elif now and is_ahead(atom, statement) and atom.signature not in early:
                yield _AHEAD.format(atom.name, now)
        yield from (_TIMELESS.format(atom.name, now) for atom in _timeless(program, statement))

    for statement in program.active:
        yield from ((statement, slip) for slip in slips(statement, "".join(statement.parameters)))


def _timeless(program: Program, statement: Statement) -> list[AtomUse]:
    """Other programs time their heads in many ways, and clingo refuses one that goes wrong."""
    now = "".join(statement.parameters)
    heads = statement.heads if now and program.speaks_core else ()
    return [atom for atom in heads if not tied_to(now, statement) & texts_in(atom.arguments)]


def meant_with_time(program: Program) -> set[Signature]:
    """The predicates that some rule would derive, had its head not lost the time."""
    atoms = (atom for statement in program.active for atom in _timeless(program, statement))
    return {(atom.name, len(atom.arguments) + 1) for atom in atoms}


def tied_to(text: str, statement: Statement) -> set[str]:
    """A term, and the variables that equations such as `S=t` or `S=t-1` make depend on it."""
    tied = {text}
    for _ in statement.equated:
        for group in statement.equated:
            if tied & texts_in(group):
                tied |= {t.text for side in group for t in side.walk() if t.kind == "variable"}
    return tied


def texts_in(terms: Iterable[Term]) -> set[str]:
    return {inner.text for term in terms for inner in term.walk()}


def goals_and_costs(program: Program) -> Iterator[Finding]:
    for statement in program.statements:
        now, reads = "".join(statement.parameters), {atom.signature for atom in statement.reads}
        if statement.is_constraint and statement.part == "check":
            looks_back = any(term.text == f"({now}-1)" for term in statement.walk())
            if GOAL in reads and QUERY not in reads and not looks_back:
                yield statement, _ALWAYS.format(now)
        elif statement.kind == "minimize":
            if program.speaks_core and not program.steers_loop:
                yield statement, _IGNORED
            elif now and not tied_to(now, statement) & texts_in(statement.ordered):
                yield statement, f"equal terms count once over all steps; add {now} to the terms"
