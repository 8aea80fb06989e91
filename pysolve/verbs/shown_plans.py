"""Reads a plan for a program in its own vocabulary: atoms, with their times or in order."""

from collections import defaultdict
from typing import NamedTuple

from pysolve.model.errors import InputError
from pysolve.model.terms import TOGETHER
from pysolve.model.words import listed
from pysolve.puzzles.reading.plans import Written, read_terms
from pysolve.rules.asp.solver import evaluate
from pysolve.rules.asp.terms import AtomUse, Signature, ground_term
from pysolve.rules.normal.naming import SHOWN, Label
from pysolve.rules.normal.translation import Translation, translate
from pysolve.rules.problem import Problem

_MOST_IDLE_STEPS = 1000


class ShownPlan(NamedTuple):
    problem: Problem
    """Its actions are of the kind that the plan names."""
    moves: list[Written]
    other_atoms: list[str]
    """They say nothing of a step, but must hold too."""


def read_shown_plan(problem: Problem, text: str) -> ShownPlan:
    translation = problem.translation
    assert translation
    steps = [[_atom(term) for term in step] for step in read_terms(text)]
    atoms = [atom for step in steps for atom in step]
    actions = {label.action.signature for label in translation.labels}
    timed = {atom: label for atom in atoms if (label := _label_of(atom, translation))}
    if len(timed) < len(atoms) or not set(timed.values()) <= set(translation.labels):
        if all(
            atom.signature in actions or str(atom) == problem.program.idle_step for atom in atoms
        ):
            return ShownPlan(
                problem, [Written(TOGETHER.join(map(str, s)), "term") for s in steps], []
            )
        _refuse_strangers(translation, [atom for atom in atoms if atom not in timed])
    if timed and not set(timed.values()) & set(translation.labels):
        problem = _naming(problem, {label.signature for label in timed.values()})
        assert problem.translation
        translation = problem.translation

    by_step: dict[int, list[str]] = defaultdict(list)
    others, last = [], 0
    for atom in atoms:
        label = timed.get(atom)
        step = int(atom.arguments[label.position].text) + label.shift if label else 0
        last = max(last, step)
        if label in translation.labels and label and step > 0:
            by_step[step].append(str(atom.without_argument(label.position)))
        else:
            others.append(str(atom._replace(name=label.signature[0]) if label else atom))
    if last - len(by_step) > _MOST_IDLE_STEPS:
        raise InputError(f"the plan has no action at more than {_MOST_IDLE_STEPS:,} of its times")
    moves = [Written(problem.name_step(set(by_step[step + 1])), "term") for step in range(last)]
    return ShownPlan(problem, moves, others)


def _atom(text: str) -> AtomUse:
    if (value := evaluate(text)) is None:
        raise InputError(f"the plan's move {text} is not an atom, such as move(left,1)")
    term = ground_term(value)
    return AtomUse(term.name if term.arguments else term.text, term.arguments)


def _label_of(atom: AtomUse, translation: Translation) -> Label | None:
    """Where it has its time, if it is an atom of the program that has one."""
    name, arity = atom.signature
    label = translation.times.get((SHOWN + name, arity)) or translation.times.get(atom.signature)
    return label if label and atom.arguments[label.position].number is not None else None


def _refuse_strangers(translation: Translation, atoms: list[AtomUse]) -> None:
    known = {atom.signature for statement in translation.source.active for atom in statement.heads}
    for atom in (atom for atom in atoms if atom.signature not in known):
        names = [f"{label.action.name}/{label.signature[1]}" for label in translation.labels]
        advice = f"; its moves are atoms of {listed(names)}" if names else ""
        raise InputError(f"the plan holds {atom}, which is no atom of this program{advice}")


def _naming(problem: Problem, predicates: set[Signature]) -> Problem:
    """A plan may be given by other atoms than the actions, such as the states that are shown."""
    assert problem.translation
    source, settings = problem.translation.source, problem.settings
    named = translate(source, settings.horizon, settings.cheapest, named=predicates)
    if named.obstacle:
        raise InputError(f"the plan names no action, and {named.obstacle}")
    return Problem(source, problem.puzzle, settings, problem.reporter, translation=named)
