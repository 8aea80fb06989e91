"""One step of the rules as a ground program, over every value that a state may hold."""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from math import log
from typing import NamedTuple

from pysolve.model.errors import NoShortcut
from pysolve.model.evidence import Work
from pysolve.model.terms import split_term
from pysolve.rules.asp import aspif
from pysolve.rules.asp.solver import Atom, parts_of
from pysolve.rules.asp.terms import Signature
from pysolve.rules.normal.form import NormalForm
from pysolve.rules.problem import Problem
from pysolve.rules.vocabulary import COST, ESTIMATE, HOLDS, OCCURS
from pysolve.search.circuit.further_atoms import further_numbers, further_values

_MOST_RULES = 8_000_000
_RULES_A_MEGABYTE = 2000
_CHEAP_RULES = 400_000
"""A larger grounding is paid for ahead, so that the other searches get their turns before it."""
_END_OF_A_FACT = b" 0 0\n"
"""In aspif. The facts do not grow with the atoms."""
_RULES_FOR_NUMBERS = 80_000
"""A counter may be endless, and then every further number only slows the circuit down."""
_RULES_TO_SOLVE, _MOST_CONFLICTS = 30_000, 2000
_PLAIN_ROUNDS, _ROUNDS_BEFORE_NUMBERS = 2, 7
"""Later rounds guess ahead. Numbers wait, since one that play never reaches brings in others."""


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

    @property
    def is_closed(self) -> bool:
        return self.after.keys() <= self.before.keys()

    def from_any_state(self, fields: Iterable[tuple[Sequence[str], bool]]) -> list[bytes]:
        """Its statements, with a choice of the state. Each field has one atom, or may be empty."""
        statements = [self.aspif.partition(b"\n")[2].removesuffix(b"0\n")]
        statements.append(aspif.choice([*self.before.values(), *filter(None, [self.query])]))
        for atoms, may_be_empty in fields:
            numbers = [self.before[atom] for atom in atoms]
            statements.append(aspif.at_most_one(numbers))
            if not may_be_empty:
                statements.append(aspif.constraint([-number for number in numbers]))
        return statements


def ground_step(
    problem: Problem,
    form: NormalForm,
    facts: Mapping[Signature, Sequence[Atom]],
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
    offered, sizes = sorted(closed(atoms)), list[tuple[int, int]]()
    most = min(_MOST_RULES, problem.settings.memory_mb * _RULES_A_MEGABYTE)
    paid = 0
    while True:
        problem.reporter.doing("grounding one step for the circuit")
        is_known = known is not None and known.before.keys() == set(offered)
        step = known if known and is_known else _ground_once(problem, form, offered)
        rules = step.aspif.count(b"\n")
        sizes.append((len(offered), max(rules - step.aspif.count(_END_OF_A_FACT), 1)))
        yield Work(max(rules - paid, 0))
        new = step.after.keys() - offered
        if new and len(sizes) > _PLAIN_ROUNDS and rules <= _RULES_TO_SOLVE:
            new = _reached_by_legal_moves(step, new)
        if not new or len(sizes) == rounds:
            return step
        grown = sorted(closed([*offered, *new]))
        if len(sizes) > _PLAIN_ROUNDS:
            ahead = sorted(closed([*grown, *further_values(offered, new, facts)]))
            grown = ahead if _expected_rules(sizes, len(ahead)) <= most else grown
        if len(sizes) > _ROUNDS_BEFORE_NUMBERS:
            ahead = sorted(closed([*grown, *further_numbers(offered, new)]))
            grown = ahead if _expected_rules(sizes, len(ahead)) <= _RULES_FOR_NUMBERS else grown
        expected = _expected_rules(sizes, len(grown))
        if expected > most:
            raise NoShortcut(f"one step would have some {expected:,} ground rules")
        paid = expected if expected > _CHEAP_RULES else 0
        yield Work(paid)
        offered = grown


def _reached_by_legal_moves(step: GroundStep, new: set[str]) -> set[str]:
    """The grounder derives row 0 from row 1, even if a constraint keeps play on the board."""
    variables = defaultdict(list)
    for atom in step.before:
        name, arguments = split_term(atom)
        if (name, len(arguments)) == HOLDS:
            variables[arguments[0]].append(atom)
    statements = step.from_any_state((atoms, False) for atoms in variables.values())
    numbers = [step.after[atom] for atom in sorted(new)]
    possible = set(aspif.possible_atoms(statements, numbers, _MOST_CONFLICTS))
    return {atom for atom in new if step.after[atom] in possible}


def _expected_rules(sizes: list[tuple[int, int]], atoms: int) -> int:
    """The rules grow with the atoms as they did in the last round; at first, in proportion."""
    (earlier_atoms, earlier_rules), (last_atoms, last_rules) = (sizes * 2)[-2:]
    power = 1.0
    if last_atoms > earlier_atoms > 0:
        power = log(last_rules / earlier_rules) / log(last_atoms / earlier_atoms)
    return int(last_rules * (atoms / max(last_atoms, 1)) ** min(max(power, 1), 2))


def _ground_once(problem: Problem, form: NormalForm, offered: list[str]) -> GroundStep:
    externals = "".join(f"#external {atom}." for atom in offered)
    solver = problem.solver(form.text, f"#program offer. {externals}", (), real=False)
    try:
        text = solver.write_out([("base",)], [("offer",)], [("step", 2), ("check", 2)])
    except OSError as error:
        raise NoShortcut(f"the ground program cannot be written: {error}") from None

    before: dict[str, int] = {}
    after: dict[str, int] = {}
    for (name, arity), position in form.remembered.items():
        for atom in solver.atoms(name, arity):
            arguments = list(parts_of(atom.symbol)[1])
            time, arguments[position] = arguments[position], "1"
            if time != "0" and atom.literal:
                (before if time == "1" else after)[f"{name}({','.join(arguments)})"] = atom.literal
    actions = dict(sorted(_first_arguments(solver.atoms(*OCCURS))))
    costs = _first_arguments(solver.atoms(*COST)) if problem.weighs_costs else []
    estimates = _first_arguments(solver.atoms(*ESTIMATE))
    return GroundStep(
        text, before, after, actions, costs, estimates, solver.literal("query(2)") or 0
    )


def _first_arguments(atoms: list[Atom]) -> list[tuple[str, int]]:
    """Of the atoms at time 2, each with its number."""
    found = ((parts_of(atom.symbol)[1], atom.literal) for atom in atoms)
    return [(terms[0], number) for terms, number in found if terms[-1] == "2" and number]
