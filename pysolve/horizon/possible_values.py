"""The values that can ever arise, as far as the grounder can tell without any search.

The grounder lists every atom that might hold at a time. Under memoryless rules, that list decides
the next one. So once a list comes round again, no later step can bring anything new.
"""

from collections.abc import Collection, Iterator

from pysolve.horizon.loop import Unrolling
from pysolve.model.words import listed
from pysolve.rules.asp.solver import Solver, parts_of
from pysolve.rules.asp.terms import Signature, ground_term
from pysolve.rules.lint.findings import closest
from pysolve.rules.lint.terms import may_match
from pysolve.rules.problem import Problem
from pysolve.rules.program import Program
from pysolve.rules.vocabulary import EFFECTS, GOAL, HOLDS, INIT

Pair = tuple[str, str]
"""A variable and a value."""

_MOST_STEPS = 40
_MOST_ATOMS = 10_000


def faults_in_effects(problem: Problem) -> Iterator[str]:
    """Raises `NoShortcut` if the moves depend on time or history."""
    start, goal = _pairs(problem.base, INIT), _pairs(problem.base, GOAL)
    seen, is_complete = _possible_pairs(problem, goal)
    missing = sorted(goal - seen) if is_complete else []
    if is_complete and seen <= start:
        yield "No action has an effect: no becomes/3 ever gives a variable a new value."
    elif missing:
        yield _never_arises(missing, seen)
    known = {variable for variable, _ in start | goal}
    unknown = sorted({variable for variable, _ in seen} - known)
    yield from _unknown_variables(problem.program, unknown, known)


def _pairs(solver: Solver, signature: Signature) -> set[Pair]:
    arguments = (parts_of(atom.symbol)[1] for atom in solver.atoms(*signature))
    return {(variable, value) for variable, value, *_ in arguments}


def _possible_pairs(problem: Problem, goal: set[Pair]) -> tuple[set[Pair], bool]:
    """What might hold in the first steps, and whether that is all that ever can."""
    relaxation = problem.relaxation()
    rules = Unrolling(problem, problem.solver(relaxation.text, "", (), real=False))
    earlier = []
    while True:
        atoms = [
            (name, parts_of(atom.symbol)[1], clock, atom.is_fact)
            for (name, arity), clock in relaxation.remembered.items()
            for atom in rules.solver.atoms(name, arity)
        ]
        latest = {
            (name, *arguments[:clock], *arguments[clock + 1 :], is_fact)
            for name, arguments, clock, is_fact in atoms
            if arguments[clock] == str(rules.time)
        }
        seen = _pairs(rules.solver, HOLDS)
        if latest in earlier:
            return seen, True
        is_answered = rules.time > 0 and goal <= seen
        if is_answered or rules.time == _MOST_STEPS or len(atoms) > _MOST_ATOMS:
            return seen, False
        earlier.append(latest)
        rules.grow()


def _never_arises(missing: list[Pair], seen: set[Pair]) -> str:
    variable, value = missing[0]
    values = {other for name, other in seen if name == variable}
    words = f"The goal needs {variable} to be {value}, but that value can never arise"
    if not values:
        words += f": nothing gives {variable} any value"
    elif len(values) == 1:
        words += f": it is only ever {min(values)}"
    elif value.isalpha() and (close := closest(value, values)):
        words += f" (did you mean {close}?)"
    others = [f"{name} = {wanted}" for name, wanted in missing[1:]]
    return f"{words}. Nor can {listed(others, 5)}." if others else f"{words}."


def _unknown_variables(
    program: Program, unknown: Collection[str], known: Collection[str]
) -> Iterator[str]:
    """An effect may bring in a variable on purpose. Then some rule asks for it by name."""
    asked = [a.arguments[0] for s in program.active for a in s.reads if a.signature == HOLDS]
    names = {term.name or term.text for term in asked}
    names -= {term.name for term in map(ground_term, known)}
    strays = [term for term in map(ground_term, unknown) if (term.name or term.text) not in names]
    for stray in strays[:1]:
        places = {
            program.place(rule): atom.arguments[0].kind
            for rule in program.active
            for atom in rule.heads
            if atom.signature in EFFECTS and may_match(stray, atom.arguments[0], program.constants)
        }
        # A head that spells the variable out is a surer source than one that could be anything.
        spelt = [place for place, kind in places.items() if kind != "variable"]
        where = f" at {' or '.join(spelt or places)}" if places else ""
        yield (
            f"An effect{where} names {stray.text}, which has no start value; "
            f"the puzzle's variables are {listed(sorted(known), 6) or 'missing'}."
        )
