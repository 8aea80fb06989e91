"""Actions, variables and values that match nothing in the puzzle."""

from collections.abc import Collection, Iterator

from pysolve.rules.asp.solver import Solver, parts_of
from pysolve.rules.asp.terms import Signature, Term, ground_term
from pysolve.rules.lint.findings import Finding, suggest
from pysolve.rules.program import Program
from pysolve.rules.vocabulary import ACTION, EFFECTS, GOAL, HOLDS, INIT, OCCURS


def unmatched(program: Program, base: Solver) -> Iterator[Finding]:
    actions = {ground_term(parts_of(atom.symbol)[1][0]) for atom in base.atoms(*ACTION)}
    start = [tuple(map(ground_term, parts_of(atom.symbol)[1])) for atom in base.atoms(*INIT)]
    variables, values = {pair[0] for pair in start}, {pair[1] for pair in start}
    shapes = set(map(_shape, variables))
    for statement in (s for s in program.active if s.parameters):
        copied = [a.arguments for a in statement.reads if a.signature in (HOLDS, *EFFECTS)]
        for atom in statement.heads:
            if atom.signature == ACTION or (atom.signature == OCCURS and not actions):
                actions.add(atom.arguments[0])
            elif atom.signature in (HOLDS, *EFFECTS):
                variable, value = atom.arguments[:2]
                values |= {value} - {read[1] for read in copied}
                # An effect may bring in a variable, but one like `cell(R,C)` names the start's.
                if _is_plain(variable) and _shape(variable) not in shapes:
                    variables.add(variable)

    for statement in (s for s in program.active if not program.is_shipped(s)):
        for atom in statement.atoms:
            questions = [("action", 0, actions)] if atom.signature == OCCURS else []
            if atom.signature == GOAL or (atom.signature == HOLDS and atom in statement.reads):
                questions = [("variable", 0, variables), ("value", 1, values)]
            for kind, position, known in questions:
                term = atom.arguments[position]
                if known and not any(may_match(term, other, program.constants) for other in known):
                    advice = _advice(term, known)
                    yield (
                        statement,
                        f"this puzzle has no {kind} {_in_general(term, known)}; {advice}",
                    )
            if atom.signature in EFFECTS and _shape(variable := atom.arguments[0]) not in shapes:
                close = _is_plain(variable) and suggest(_shape(variable), shapes)
                if close:
                    yield statement, f"the variable {variable.text} has no start value; {close}"


def _in_general(term: Term, known: Collection[Term]) -> str:
    """If it is the name that is unknown, then all its uses are one slip."""
    if term.kind != "function" or _shape(term) in map(_shape, known):
        return term.text
    arguments = ("_" if each.kind == "variable" else each.text for each in term.arguments)
    return f"{term.name}({','.join(arguments)})"


def _is_plain(term: Term) -> bool:
    return term.kind in ("constant", "function")


def _is_number(term: Term) -> bool:
    return term.text.removeprefix("-").isdecimal()


def may_match(term: Term, other: Term, constants: Collection[str]) -> bool:
    """False only if two terms differ whatever their variables stand for."""
    for first, second in ((term, other), (other, term)):
        is_arithmetic = first.kind == "operation" and len(first.arguments) == 2
        if is_arithmetic and _is_plain(second) and second.text not in constants:
            return _is_number(second)
    if not (_is_plain(term) and _is_plain(other)) or {term.text, other.text} & {*constants}:
        return True
    pairs = zip(term.arguments, other.arguments, strict=False)
    return _shape(term) == _shape(other) and all(may_match(a, b, constants) for a, b in pairs)


def _advice(term: Term, known: Collection[Term]) -> str:
    examples = sorted(filter(_is_plain, known), key=lambda t: (_is_number(t), len(t.text), t.text))
    shapes = set(map(_shape, examples))
    close = _shape(term) not in shapes and not _is_number(term) and suggest(_shape(term), shapes)
    alike = [example for example in examples if _shape(example) == _shape(term)] or examples
    return close or (f"they look like {alike[0].text}" if alike else "they are numbers")


def _shape(term: Term) -> Signature:
    return (term.name if term.kind == "function" else term.text), len(term.arguments)
