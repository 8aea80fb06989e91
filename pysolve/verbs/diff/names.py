"""The names that two sets of rules give to their actions and to the parts of a state."""

from collections.abc import Collection, Iterable
from functools import cache

from pysolve.model.terms import split_term
from pysolve.model.words import listed
from pysolve.rules.asp.solver import parts_of
from pysolve.rules.problem import Problem
from pysolve.rules.vocabulary import ACTION, EFFECTS, HOLDS, INIT, OCCURS


class Names:
    """A name is a term's own and its number of arguments, as in `cell/2`."""

    def __init__(self, loaded: Problem, reference: Problem) -> None:
        self._actions = _actions(loaded), _actions(reference)
        # An atom is true or false and a variable has a value, even if the two share a name.
        self._are_of_one_kind = bool(loaded.translation) == bool(reference.translation)
        self._compare(_variables(loaded), _variables(reference))

    def learn(self, ours_seen: Iterable[str], theirs_seen: Iterable[str]) -> bool:
        """Whether play has shown that one side has a name which only the other seemed to have.

        The rules need not spell out a variable that gets its first value from a move.
        """
        ours, theirs = known = self._variables
        self._compare(
            ours | theirs.intersection(map(_name, ours_seen)),
            theirs | ours.intersection(map(_name, theirs_seen)),
        )
        return self._variables != known

    def _compare(self, ours: set[str], theirs: set[str]) -> None:
        self._variables: tuple[set[str], set[str]] = ours, theirs
        self.share_state = bool(ours & theirs) and self._are_of_one_kind
        self.is_compared = cache(
            lambda variable: self.share_state and _name(variable) not in ours ^ theirs
        )

    def notes(self) -> list[str]:
        notes = []
        if len(set(map(frozenset, self._actions))) > 1:
            notes.append(_contrast("actions", *self._actions) + ".")
        if not self.share_state and any(self._variables):
            ours, theirs = (listed(sorted(names), 6) or "none" for names in self._variables)
            notes.append(
                f"The two use different names for the state: the loaded rules have {ours}, and "
                f"the reference has {theirs}. So only moves, costs and the goal are compared."
            )
        elif self._variables[0] != self._variables[1]:
            notes.append(_contrast("the state", *self._variables) + ", which is not compared.")
        return notes


def _contrast(what: str, ours: set[str], theirs: set[str]) -> str:
    own = [("only the loaded rules have", ours - theirs), ("only the reference has", theirs - ours)]
    parts = [f"{who} {listed(sorted(names), 6)}" for who, names in own if names]
    return f"The two use different names for {what}: {', and '.join(parts)}"


def _name(term: str) -> str:
    name, arguments = split_term(term)
    return f"{name}/{len(arguments)}" if name[:1].isalpha() or arguments else "a plain value"


def _actions(problem: Problem) -> set[str]:
    if problem.translation:
        return {_name(str(label.action)) for label in problem.translation.labels}
    return _first_arguments(problem, [ACTION, OCCURS])


def _variables(problem: Problem) -> set[str]:
    if not problem.translation:
        is_shown = problem.program.defines(HOLDS)
        return _first_arguments(problem, [INIT, HOLDS, *EFFECTS]) if is_shown else set()
    atoms = (
        problem.variable_and_value(name, ["_"] * arity) for name, arity in problem.translation.state
    )
    return {_name(variable) for variable, _ in filter(None, atoms)}


def _first_arguments(problem: Problem, signatures: Collection[tuple[str, int]]) -> set[str]:
    """The names of those that `base` derives, and of those that a step spells out."""
    atoms = (atom for signature in signatures for atom in problem.base.atoms(*signature))
    terms: Iterable[str] = (parts_of(atom.symbol)[1][0] for atom in atoms)
    heads = (a for s in problem.program.active if s.parameters for a in s.heads)
    spelt = (a.arguments[0] for a in heads if a.signature in signatures)
    known = problem.program.constants
    return {
        *map(_name, terms),
        *(
            _name(t.text)
            for t in spelt
            if t.kind in ("constant", "function") and t.text not in known
        ),
    }
