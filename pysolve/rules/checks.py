"""Finds the slips that clingo accepts in silence, and that change a puzzle unnoticed."""

import re
from collections.abc import Collection, Iterable, Iterator

from pysolve.asp.solver import Solver, parts_of
from pysolve.asp.syntax import AtomUse, Signature, Statement
from pysolve.model.errors import InputError
from pysolve.model.terms import split_term
from pysolve.rules.memory import find_clock
from pysolve.rules.program import (
    COST,
    HOLDS,
    LOOP_CONSTANTS,
    LOOP_PARTS,
    OCCURS,
    QUERY,
    Program,
    tokens_of,
)
from pysolve.rules.sources import code_of

_GOAL = ("goal", 2)
_VOCABULARY = {
    *(HOLDS, OCCURS, COST, QUERY, _GOAL),
    *(("init", 2), ("action", 1), ("becomes", 3), ("instead", 3)),
}
_STATE_PREDICATES = {HOLDS, _GOAL, ("becomes", 3), ("instead", 3)}
_NAME = re.compile(r"[a-z][\w']*")

Finding = tuple[Statement, str]


def refuse_shadowed_time(program: Program) -> None:
    """A constant would replace the step number everywhere, so no verdict could be trusted."""
    times = {name for statement in program.statements for name in statement.parameters}
    places = program.constants
    for name in times & places.keys():
        raise InputError(f"{places[name]}: {name} is the step number; name the constant otherwise")


def check_rules(program: Program, base: Solver) -> Iterator[str]:
    """`base` holds the grounded `base` part, with the facts of a puzzle."""
    yield from program.rules.warnings
    findings = [
        *_parts(program),
        *_predicates(program, base),
        *_times(program),
        *_goals_and_costs(program),
        *(_terms(program, base) if program.speaks_core else ()),
    ]
    for statement, message in sorted(dict.fromkeys(findings), key=lambda found: found[0].begin):
        yield f"{program.place(statement)}: {message}"
    yield from _constants(program)
    yield from _numbers(program)


def _closest(word: str, known: Iterable[str]) -> str | None:
    import difflib

    return next(iter(difflib.get_close_matches(word, sorted(known), 1, 0.7)), None)


def _suggest(wrong: Signature, known: Collection[Signature]) -> str | None:
    name, arity = wrong
    if arities := sorted(count for other, count in known if other == name):
        counts = " or ".join(map(str, arities))
        return f"{name} takes {counts} argument{'s' * (arities != [1])}, not {arity}"
    close = _closest(name, (other for other, count in known if count == arity))
    close = close or _closest(name, (other for other, _ in known))
    return close and f"did you mean {close}?"


def _parts(program: Program) -> Iterator[Finding]:
    spelling = {"base": "base", "step": "step(t)", "check": "check(t)"}
    for statement in program.statements:
        part = statement.part
        if statement.kind == "program" and (part, len(statement.parameters)) not in LOOP_PARTS:
            close = _closest(part, spelling)
            advice = (
                f"did you mean {spelling[close]}?" if close else "use base, step(t) or check(t)"
            )
            yield (
                statement,
                f"the rules in the part `{statement.text[9:-1]}` are never used; {advice}",
            )


def _predicates(program: Program, base: Solver) -> Iterator[Finding]:
    statements = program.statements
    derived = {atom.signature for s in statements for atom in s.heads} | {QUERY}
    read = {atom.signature for s in statements for atom in s.reads}
    given = {signature for signature in read - derived if base.atoms(*signature)}
    known = derived | given | (_VOCABULARY if program.speaks_core else set())
    for statement in statements:
        for name, arity in {atom.signature for atom in statement.reads} - known:
            advice = (
                _suggest((name, arity), known)
                or f"if it is optional, add `#defined {name}/{arity}.`"
            )
            yield statement, f"nothing derives {name}/{arity}, so it is always false; {advice}"
    if not program.speaks_core:
        return
    shipped = {a.signature for s in statements if program.is_shipped(s) for a in s.reads}
    for statement in program.active:
        for signature in {atom.signature for atom in statement.heads} - read - _VOCABULARY:
            if not program.is_shipped(statement) and (
                hint := _suggest(signature, _VOCABULARY | shipped)
            ):
                yield statement, f"no rule reads {signature[0]}/{signature[1]}; {hint}"


def _times(program: Program) -> Iterator[Finding]:
    stepwise = [statement for statement in program.active if statement.parameters]
    clock = find_clock(program, stepwise)[0]
    later = {atom.signature for s in stepwise if s.part == "step" for atom in s.heads}
    constants = program.constants

    def time_of(atom: AtomUse) -> str:
        return atom.arguments[clock[atom.signature]] if atom.signature in clock else ""

    for statement in program.active:
        now, times = "".join(statement.parameters), map(time_of, statement.heads + statement.reads)
        stray = any("t" in tokens_of(time) for time in times) or re.search(
            r"\(t[-+\\]", statement.text
        )
        if stray and now != "t" and "t" not in constants:
            advice = (
                f"this part calls it {now}" if now else "put `#program step(t).` above the rule"
            )
            yield statement, f"t is not the step number here, but a name like any other; {advice}"
        elif not now:
            for atom in statement.reads:
                if atom.signature in later and time_of(atom) not in ("0", *constants):
                    yield (
                        statement,
                        (
                            f"a rule in `base` never sees {atom.name} at later steps; move it below "
                            "`#program step(t).` and use t as the time"
                        ),
                    )
        else:
            for atom in statement.heads:
                if now not in tokens_of(",".join(atom.arguments)):
                    yield (
                        statement,
                        (
                            f"{atom.name} is derived again at every step; add the time {now} "
                            "as its last argument, or move the rule to `#program base.`"
                        ),
                    )
            for atom in statement.reads:
                if time_of(atom).startswith(f"({now}+") and atom.signature in later:
                    yield (
                        statement,
                        f"{atom.name} of a later step is not there yet; look back with {now}-1",
                    )


def _goals_and_costs(program: Program) -> Iterator[Finding]:
    for statement in program.statements:
        now = "".join(statement.parameters)
        reads = {atom.signature for atom in statement.reads}
        is_goal = (
            _GOAL in reads and statement.part == "check" and f"({now}-1)" not in statement.text
        )
        if statement.is_constraint and is_goal and QUERY not in reads:
            yield (
                statement,
                f"this asks for the goal at every step; add query({now}) for the last one only",
            )
        if statement.kind != "minimize":
            continue
        if program.speaks_core and not program.steers_loop:
            yield (
                statement,
                "#minimize has no effect here; derive cost(Amount,Reason,t) and pass --cheapest",
            )
        elif now and now not in tokens_of(statement.text.rpartition("[")[2]):
            yield statement, f"equal terms count once over all steps; add {now} to the terms"


def _terms(program: Program, base: Solver) -> Iterator[Finding]:
    """Actions, variables and values that are one slip away from a real one."""
    start = [parts_of(atom.symbol)[1] for atom in base.atoms("init", 2)]
    written = [atom for statement in program.active for atom in statement.heads]
    actions = [parts_of(atom.symbol)[1][0] for atom in base.atoms("action", 1)]
    actions += (atom.arguments[0] for atom in written if atom.signature == ("action", 1))
    values = [value for _, value in start]
    values += (a.arguments[1] for a in written if a.signature in _STATE_PREDICATES - {_GOAL})
    constants = program.constants
    kinds = [
        ("action", {OCCURS}, 0, set(map(_shape, actions))),
        ("variable", _STATE_PREDICATES, 0, {_shape(variable) for variable, _ in start}),
        ("value", _STATE_PREDICATES, 1, set(map(_shape, values))),
    ]
    for statement in program.active:
        for atom in statement.heads + statement.reads:
            for kind, predicates, position, known in kinds:
                if atom.signature not in predicates:
                    continue
                shape = _shape(atom.arguments[position])
                is_new = (
                    _NAME.fullmatch(shape[0]) and shape not in known and shape[0] not in constants
                )
                if (
                    is_new
                    and ";" not in atom.arguments[position]
                    and (hint := _suggest(shape, known))
                ):
                    yield statement, f"there is no {kind} {atom.arguments[position]}; {hint}"


def _shape(term: str) -> Signature:
    name, arguments = split_term(term)
    return name, len(arguments)


def _constants(program: Program) -> Iterator[str]:
    used = {token for statement in program.statements for token in tokens_of(statement.text)}
    declared = [tokens_of(s.text)[1] for s in program.statements if s.kind == "const"]
    for name, value in program.rules.constants:
        if name not in used | LOOP_CONSTANTS:
            close = _closest(name, declared)
            advice = f"did you mean {close}?" if close else "is a --with missing?"
            yield f"-c {name}={value}: no loaded rule uses the constant {name}; {advice}"


def _numbers(program: Program) -> Iterator[str]:
    for source in program.sources:
        if re.search(r"\d{10}", source.text):
            for line, code in enumerate(code_of(source.text).split("\n"), 1):
                for digits in re.findall(r"\b[1-9]\d{9,}", code):
                    if len(digits) > 10 or int(digits) >= 2**31:
                        yield (
                            f"{source.name}:{line}: clingo wraps numbers above {2**31 - 1} "
                            "around in silence; use smaller ones"
                        )
