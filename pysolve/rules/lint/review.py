"""All the checks that need no search."""

from collections.abc import Iterable, Iterator

from pysolve.model.words import listed
from pysolve.rules.asp.solver import Solver
from pysolve.rules.lint import names, terms, times
from pysolve.rules.lint.findings import Finding
from pysolve.rules.program import Program


def check_rules(program: Program, base: Solver) -> Iterator[str]:
    """Warnings, in the order of the files. `base` holds that part grounded, with a puzzle."""
    yield from program.rules.warnings
    findings = [
        *names.predicates(program, base, explained=times.meant_with_time(program)),
        *times.misplaced(program),
        *times.goals_and_costs(program),
        *(terms.unmatched(program, base) if program.speaks_core and program.has_steps else ()),
    ]
    yield from _told_once(program, findings)
    yield from names.essentials(program, base)
    yield from names.constants(program)


def _told_once(program: Program, findings: Iterable[Finding]) -> Iterator[str]:
    """One slip, such as a missing `#program` line, can show in many rules of a file."""
    lines: dict[tuple[str, str], list[int]] = {}
    for statement, message in sorted(findings, key=lambda found: found[0].begin):
        source, line = program.locate(statement.begin[0])
        lines.setdefault((source.name, message), []).append(line)
    for (file, message), found in lines.items():
        first, *others = dict.fromkeys(found)
        also = f" (also at line{'s' * (len(others) > 1)} {listed(others)})" if others else ""
        yield f"{file}:{first}: {message}{also}"
