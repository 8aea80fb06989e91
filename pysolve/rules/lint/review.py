"""All the checks that need no search."""

from collections.abc import Iterator

from pysolve.rules.asp.solver import Solver
from pysolve.rules.lint import names, terms, times
from pysolve.rules.program import Program


def check_rules(program: Program, base: Solver) -> Iterator[str]:
    """Warnings, in the order of the files. `base` holds that part grounded, with a puzzle."""
    yield from program.rules.warnings
    findings = [
        *names.predicates(program, base),
        *names.derived_queries(program),
        *times.misplaced(program),
        *times.goals_and_costs(program),
        *(terms.unmatched(program, base) if program.speaks_core else ()),
    ]
    for statement, message in sorted(dict.fromkeys(findings), key=lambda found: found[0].begin):
        yield f"{program.place(statement)}: {message}"
    yield from names.essentials(program, base)
    yield from names.constants(program)
