"""The check that needs a state: every variable has exactly one value."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from pysolve.model.terms import split_term
from pysolve.rules.problem import Problem
from pysolve.rules.program import Program


def inspect_state(
    problem: Problem, pairs: Iterable[Sequence[str]], variables: Iterable[str], cause: str
) -> None:
    """`pairs` are variables with their values after the action `cause`, or at the start."""
    if problem.translation:  # Its states are sets of atoms.
        return
    values: dict[str, list[str]] = defaultdict(list, {variable: [] for variable in variables})
    for variable, value in pairs:
        values[variable].append(value)
    for variable, found in values.items():
        if len(found) != 1:
            when = f"after {cause}" if cause else "at the start"
            what = (
                f"has two values, {' and '.join(sorted(found)[:2])}; give it only one, and use "
                "instead/3 to replace an existing effect"
                if found
                else "has no value; give it one with becomes/3, or let it keep its old one"
            )
            if not cause:
                what = what.partition(";")[0] + "; give it just one init/2"
            place = _suspect(problem.program, cause)
            problem.reporter.warn(f"{place}: {when}, {variable} {what}", topic=place)
            return


def _suspect(program: Program, cause: str) -> str:
    """The rule most likely to blame: the user's own, about this action, and loaded last."""
    setters = {"becomes", "instead", "holds"} if cause else {"init", "holds"}
    name = split_term(cause)[0]
    rules = [s for s in program.active if setters & {atom.name for atom in s.heads}]
    if not rules:
        return program.place(1)
    return program.place(
        max(
            rules,
            key=lambda s: (
                not program.is_shipped(s),
                any(name in (term.name, term.text) for term in s.walk()),
                s.begin,
            ),
        )
    )
