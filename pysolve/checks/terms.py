"""Actions, variables and values that match nothing in the puzzle, and numbers that wrap."""

import re
from collections.abc import Collection, Iterator

from pysolve.asp.solver import Solver, parts_of
from pysolve.asp.syntax import Signature
from pysolve.checks.findings import Finding, suggest
from pysolve.model.terms import STRING, split_term
from pysolve.rules.program import ACTION, EFFECTS, GOAL, HOLDS, INIT, OCCURS, Program
from pysolve.rules.sources import code_of

_PLAIN = re.compile(rf"{STRING}|\d+|[a-z][\w']*(\(.*\))?|\(.*,.*\)")
_ARITHMETIC = re.compile(r"\([^;,]*[-+*/\\][^;,]*\)")


def unmatched(program: Program, base: Solver) -> Iterator[Finding]:
    actions = {parts_of(atom.symbol)[1][0] for atom in base.atoms(*ACTION)}
    start = [parts_of(atom.symbol)[1] for atom in base.atoms(*INIT)]
    variables, values = {pair[0] for pair in start}, {pair[1] for pair in start}
    starting = set(variables)
    for statement in (s for s in program.active if s.parameters):
        copied = [a.arguments for a in statement.reads if a.signature in (HOLDS, *EFFECTS)]
        for atom in statement.heads:
            if atom.signature == ACTION or (atom.signature == OCCURS and not actions):
                actions.add(atom.arguments[0])
            elif atom.signature in (HOLDS, *EFFECTS):
                variable, value = atom.arguments[:2]
                variables |= {variable} if _PLAIN.fullmatch(variable) else set()
                values |= {value} - {read[1] for read in copied}
    # An effect may bring in a variable of its own, but one like `cell(R,C)` only names the start's.
    shapes = set(map(_shape, starting))
    variables = starting | {v for v in variables if _shape(v) not in shapes}

    for statement in (s for s in program.active if not program.is_shipped(s)):
        for atom in statement.heads + statement.reads:
            questions = [("action", 0, actions)] if atom.signature == OCCURS else []
            if atom.signature == GOAL or (atom.signature == HOLDS and atom in statement.reads):
                questions = [("variable", 0, variables), ("value", 1, values)]
            for kind, position, known in questions:
                term = atom.arguments[position]
                if known and not any(_may_match(term, other, program.constants) for other in known):
                    yield statement, f"this puzzle has no {kind} {term}; {_advice(term, known)}"
            if atom.signature in EFFECTS and _shape(variable := atom.arguments[0]) not in shapes:
                close = _PLAIN.fullmatch(variable) and suggest(_shape(variable), shapes)
                if close:
                    yield statement, f"the variable {variable} has no start value; {close}"


def _may_match(term: str, other: str, constants: Collection[str]) -> bool:
    """False only if two terms differ whatever their variables stand for."""
    for first, second in ((term, other), (other, term)):
        if _ARITHMETIC.fullmatch(first) and _PLAIN.fullmatch(second) and second not in constants:
            return second.isdecimal()
        if first in constants or not _PLAIN.fullmatch(first) or ";" in first:
            return True
    (name, arguments), (other_name, others) = split_term(term), split_term(other)
    if (name, len(arguments)) != (other_name, len(others)):
        return False
    return all(_may_match(a, b, constants) for a, b in zip(arguments, others, strict=True))


def _advice(term: str, known: Collection[str]) -> str:
    examples = sorted(filter(_PLAIN.fullmatch, known), key=lambda t: (t.isdecimal(), len(t), t))
    shapes = set(map(_shape, examples))
    close = _shape(term) not in shapes and not term.isdecimal() and suggest(_shape(term), shapes)
    alike = [example for example in examples if _shape(example) == _shape(term)] or examples
    return close or (f"they look like {alike[0]}" if alike else "they are numbers")


def _shape(term: str) -> Signature:
    name, arguments = split_term(term)
    return name, len(arguments)


def large_numbers(program: Program) -> Iterator[str]:
    for source in (source for source in program.sources if re.search(r"\d{10}", source.text)):
        for line, code in enumerate(code_of(source.text).split("\n"), 1):
            if any(len(n) > 10 or int(n) >= 2**31 for n in re.findall(r"\b[1-9]\d{9,}", code)):
                yield f"{source.name}:{line}: clingo silently wraps numbers above {2**31 - 1}"
