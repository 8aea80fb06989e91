"""Reads a plan for a program in its own vocabulary: atoms, with their times or in order."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from pysolve.horizon.replay import Replay
from pysolve.model.errors import InputError
from pysolve.model.state import Values
from pysolve.model.words import listed
from pysolve.puzzles.reading.plans import Written, read_terms
from pysolve.rules.asp.solver import evaluate
from pysolve.rules.asp.terms import AtomUse, Signature, ground_term
from pysolve.rules.normal.naming import SHOWN, Label
from pysolve.rules.normal.translation import Translation, translate
from pysolve.rules.problem import Problem

_MOST_IDLE_STEPS = 1000
_MOST_IDLE_STEPS_AT_THE_END = 50


class ShownPlan(NamedTuple):
    problem: Problem
    """Its actions are of the kind that the plan names."""
    moves: list[Written]
    other_atoms: list[str]
    """They say nothing of a step, but must hold too."""
    too_early: list[str]
    """The actions that lie before the first step."""


def read_shown_plan(problem: Problem, text: str) -> ShownPlan:
    translation = problem.translation
    assert translation
    steps = [[_in_full(_atom(term), problem) for term in step] for step in read_terms(text)]
    labels = {atom: _label_of(atom, translation) for step in steps for atom in step}
    actions, idle = (
        {label.action.signature for label in translation.labels},
        problem.program.idle_step,
    )
    has_times = set(labels.values()) <= set(translation.labels)
    if not has_times and all(atom.signature in actions or str(atom) == idle for atom in labels):
        moves = [problem.name_step({*map(str, step)} - {idle}) for step in steps]
        others: list[str] = []
    else:
        _refuse_strangers(translation, [atom for atom, label in labels.items() if not label])
        named = set(filter(None, labels.values()))
        if named and named.isdisjoint(translation.labels):
            problem = _naming(problem, {label.signature for label in named})
        moves, others = _by_time(problem, labels)
    moves += [idle] * _idle_steps_to_the_goal(problem, moves)
    early = [
        str(atom) for atom, label in labels.items() if has_times and _is_early(problem, atom, label)
    ]
    return ShownPlan(problem, [Written(move, "term") for move in moves], others, early)


def _step_of(atom: AtomUse, label: Label | None) -> int:
    return int(atom.arguments[label.position].text) + label.shift if label else 0


def _is_early(problem: Problem, atom: AtomUse, label: Label | None) -> bool:
    assert problem.translation
    return problem.translation.acts_only_in_steps and _step_of(atom, label) < 1


def _by_time(problem: Problem, labels: dict[AtomUse, Label | None]) -> tuple[list[str], list[str]]:
    """The steps up to the last time that is named, and the atoms that are no actions."""
    assert problem.translation
    actions: dict[int, set[str]] = defaultdict(set)
    others, last = [], 0
    for atom, label in labels.items():
        step = _step_of(atom, label)
        last = max(last, step)
        if label and label in problem.translation.labels and step > 0:
            actions[step].add(str(atom.without_argument(label.position)))
        else:
            others.append(str(atom._replace(name=label.signature[0]) if label else atom))
    if last - len(actions) > _MOST_IDLE_STEPS:
        raise InputError(f"the plan has no action at more than {_MOST_IDLE_STEPS:,} of its times")
    return [problem.name_step(actions[step + 1]) for step in range(last)], others


def _idle_steps_to_the_goal(problem: Problem, moves: Sequence[str]) -> int:
    """Steps without an action show nothing, so a plan may have some after its last atom."""
    replay, idle = Replay(problem, is_open=True), problem.program.idle_step
    if not replay.follow(moves):
        return 0
    is_timeless = not (problem.what_is_set_aside() or problem.form().folded)
    seen: list[Values] = []
    for count in range(_MOST_IDLE_STEPS_AT_THE_END):
        if replay.solve():
            return count
        if not replay.is_possible() or (is_timeless and seen.count(replay.state()) > 1):
            break
        seen.append(replay.state())
        if not replay.follow([idle]):
            break
    return 0


def _atom(text: str) -> AtomUse:
    if (value := evaluate(text)) is None:
        raise InputError(f"the plan's move {text} is not an atom, such as move(left,1)")
    term = ground_term(value)
    return AtomUse(term.name if term.arguments else term.text, term.arguments)


def _in_full(atom: AtomUse, problem: Problem) -> AtomUse:
    """Where all actions are atoms such as `occurs(push(a),3)`, a plan may say just `push(a)`."""
    assert problem.translation
    actions = [label.action for label in problem.translation.labels]
    names = {problem.program.idle_step, *(each.name for each in actions)}
    names.update(
        each.name for s in problem.translation.source.statements for each in s.heads + s.shown
    )
    terms = {term.name or term.text for s in problem.translation.source.active for term in s.walk()}
    if [len(each.arguments) for each in actions] != [1] or atom.name not in terms - names:
        return atom
    return actions[0].with_argument(0, ground_term(str(atom)))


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
