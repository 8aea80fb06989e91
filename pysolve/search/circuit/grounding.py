"""One step of the rules as a ground program, over every value that a state may hold."""

from collections.abc import Callable, Generator, Iterable
from typing import NamedTuple

from pysolve.model.errors import NoShortcut
from pysolve.model.evidence import Work
from pysolve.rules.asp.solver import Atom, parts_of
from pysolve.rules.premises.memory import Relaxation
from pysolve.rules.problem import Problem
from pysolve.rules.vocabulary import COST, ESTIMATE, OCCURS

_MOST_RULES = 8_000_000
_RULES_A_MEGABYTE = 2000
_CHEAP_RULES = 400_000
"""A larger grounding has to wait until the other searches have done twice as much work."""


class GroundStep(NamedTuple):
    """The step from time 1 to time 2. Atoms go by their numbers in the program."""

    aspif: bytes
    """The program, in the format that clingo's grounder hands to its solver."""
    before: dict[str, int]
    """The atoms of a state, which are the program's inputs."""
    after: dict[str, int]
    """Their counterparts after the step, under the same names. Some may be new."""
    actions: dict[str, int]
    costs: list[tuple[str, int]]
    estimates: list[tuple[str, int]]
    """Both are amounts."""
    query: int


def ground_step(
    problem: Problem,
    relaxation: Relaxation,
    atoms: Iterable[str],
    closed: Callable[[Iterable[str]], set[str]],
    rounds: int,
    known: GroundStep | None,
) -> Generator[Work, None, GroundStep]:
    """Offer the step some atoms, then also those that it derives, until there are no new ones.

    A counter would grow for ever, so it stops after some `rounds`. The circuit then reports when
    play really reaches a value that it does not know.

    The rounds and their work are the same with a `known` step, so no schedule depends on a cache.
    """
    offered = sorted(closed(atoms))
    most = min(_MOST_RULES, problem.settings.memory_mb * _RULES_A_MEGABYTE)
    while True:
        problem.reporter.doing("grounding one step for the circuit")
        is_known = known is not None and known.before.keys() == set(offered)
        step = known if known and is_known else _ground_once(problem, relaxation, offered)
        rules, rounds = step.aspif.count(b"\n"), rounds - 1
        yield Work(rules // 2)
        grown = sorted(closed([*offered, *step.after]))
        if grown == offered or not rounds:
            return step
        # Rules mostly join two values, so their number grows with the square of the values.
        expected = int(rules * (len(grown) / max(len(offered), 1)) ** 2)
        if expected > most:
            raise NoShortcut(f"one step would have some {expected:,} ground rules")
        if expected > _CHEAP_RULES:
            yield Work(2 * expected)
        offered = grown


def _ground_once(problem: Problem, relaxation: Relaxation, offered: list[str]) -> GroundStep:
    externals = "".join(f"#external {atom}." for atom in offered)
    solver = problem.solver(relaxation.text, f"#program offer. {externals}", (), real=False)
    try:
        aspif = solver.write_out([("base",)], [("offer",)], [("step", 2), ("check", 2)])
    except OSError as error:
        raise NoShortcut(f"the ground program cannot be written: {error}") from None

    before: dict[str, int] = {}
    after: dict[str, int] = {}
    for (name, arity), position in relaxation.remembered.items():
        for atom in solver.atoms(name, arity):
            arguments = list(parts_of(atom.symbol)[1])
            time, arguments[position] = arguments[position], "1"
            if time != "0" and atom.literal:
                (before if time == "1" else after)[f"{name}({','.join(arguments)})"] = atom.literal
    actions = dict(sorted(_first_arguments(solver.atoms(*OCCURS))))
    costs = _first_arguments(solver.atoms(*COST)) if problem.weighs_costs else []
    estimates = _first_arguments(solver.atoms(*ESTIMATE))
    return GroundStep(
        aspif, before, after, actions, costs, estimates, solver.literal("query(2)") or 0
    )


def _first_arguments(atoms: list[Atom]) -> list[tuple[str, int]]:
    """Of the atoms at time 2, each with its number."""
    found = ((parts_of(atom.symbol)[1], atom.literal) for atom in atoms)
    return [(terms[0], number) for terms, number in found if terms[-1] == "2" and number]
