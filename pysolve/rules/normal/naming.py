"""Gives a program in its own words the names that the driver reads: `occurs/2` and `cost/3`."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from pysolve.rules.asp.syntax import Statement
from pysolve.rules.asp.terms import AtomUse, Signature, Term, constant, function, opposite, variable
from pysolve.rules.asp.tree import AtomLiteral, Directive, Rule, atoms_in, with_atoms
from pysolve.rules.normal.dependencies import guessed, reached
from pysolve.rules.normal.memory import Positions
from pysolve.rules.normal.rewriting import (
    NOW,
    STEP,
    blaming,
    heading_of,
    rules_of,
    without_equations,
)
from pysolve.rules.normal.times import Declined, as_time, is_variable, time_in
from pysolve.rules.program import Program
from pysolve.rules.vocabulary import COST

SHOWN = "_shown_"
"""Begins the name of the predicate that stands for a `#show term : body.`"""


class Label(NamedTuple):
    """A predicate of the written program whose atoms, without their time, name the steps."""

    signature: Signature
    position: int
    shift: int
    """The step, less the time."""

    def atom(self, time: Term) -> AtomUse:
        """One that matches all of the predicate at that time."""
        arguments = tuple(variable(f"X{index}") for index in range(self.signature[1]))
        return AtomUse(self.signature[0], arguments).with_argument(self.position, time)

    @property
    def action(self) -> AtomUse:
        atom = self.atom(constant(0)).without_argument(self.position)
        return atom._replace(name=atom.name.removeprefix(SHOWN))


def own_name(signature: Signature, reserved: Collection[Signature]) -> Signature:
    """A predicate of the program gets a prime if the driver has one of that name."""
    is_taken = signature in reserved or opposite(signature) in reserved
    return (f"{signature[0]}'", signature[1]) if is_taken else signature


def with_own_names(program: Program, reserved: Collection[Signature]) -> Program:
    def rename(atom: AtomUse) -> AtomUse:
        return atom._replace(name=own_name(atom.signature, reserved)[0])

    taken = {rename(AtomUse(name, (constant(0),) * arity)).signature for name, arity in reserved}
    edits = {}
    for statement in program.statements:
        is_read = statement.kind in ("rule", "external", "edge", "minimize")
        with blaming(program, statement):
            if is_read and any(atom.signature in taken for atom in statement.atoms):
                raise Declined("uses a name of the driver's own")
            if is_read and any(rename(atom) != atom for atom in statement.atoms):
                rules_of(program, statement)  # Declines what cannot be printed again.
                edits[statement] = " ".join(
                    str(with_atoms(r, rename)) for r in statement.trees or ()
                )
    return program.rewritten(edits)


def _time_among(terms: Sequence[Term], rule: Rule, positions: Positions) -> int | None:
    """The place of the last of these terms that is a time of the rule's body."""
    times = filter(None, (time_in(atom, positions) for atom in atoms_in(*rule.body)))
    bases = {NOW, *(time.base for time in times if is_variable(time.base))}
    places = [at for at, term in enumerate(terms) if (time := as_time(term)) and time.base in bases]
    return places[-1] if places else None


def with_shown_terms(
    program: Program, positions: Positions, kept: Collection[str]
) -> tuple[Program, Positions]:
    """Adds a rule for each `#show term : body.` with a time, and says where that time stands."""
    edits: dict[Statement, str] = {}
    found: Positions = {}
    for statement in (s for s in program.statements if s.shown and s.is_in_loop and s.trees):
        for rule in (without_equations(r, [NOW]) for r in rules_of(program, statement, kept)):
            (term,) = next(part.terms for part in rule.head if isinstance(part, Directive))
            at = _time_among(term.arguments, rule, positions) if term.kind == "function" else None
            head = AtomUse(SHOWN + term.name, term.arguments)
            if at is not None and found.setdefault(head.signature, at) == at:
                text = f"{heading_of(statement)} {replace(rule, head=(AtomLiteral(head),))}"
                edits[statement] = f"{edits.get(statement, statement.text)} {text}"
    return program.rewritten(edits), found


def with_costs(program: Program, positions: Positions, kept: Collection[str]) -> Program:
    """Each `#minimize` as rules for `cost/3`. Equal tuples count once, so each needs its time."""
    edits: dict[Statement, str] = {}
    levels: set[str] = set()
    places: dict[int, int] = {}
    for statement in (s for s in program.statements if s.kind == "minimize"):
        with blaming(program, statement):
            texts = [heading_of(statement)]
            for rule in (without_equations(r, [NOW]) for r in rules_of(program, statement, kept)):
                weight, level, *terms = next(p.terms for p in rule.head if isinstance(p, Directive))
                at = _time_among(terms, rule, positions)
                if at is None or places.setdefault(len(terms), at) != at:
                    raise Declined("counts a cost that does not belong to one step")
                levels.add(level.text)
                if len(levels) > 1 or level.number is None:
                    raise Declined("ranks its costs in several levels")
                time = terms.pop(at)
                head = AtomUse(COST[0], (weight, function("", *terms), time))
                texts.append(str(replace(rule, head=(AtomLiteral(head),))))
            edits[statement] = " ".join(texts)
    return program.rewritten(edits)


def require_costs_in_steps(program: Program) -> None:
    """The searches add up what the steps cost. The start and the goal are free."""
    for statement in (s for s in program.active if s.derives(COST) and s.part != "step"):
        with blaming(program, statement):
            raise Declined("counts a cost that does not belong to one step")


def without_idle_rules(program: Program, wanted: Iterable[Signature]) -> Program:
    """Drops the definitions that nothing depends on, such as those that only serve the output."""
    rules = [s for s in program.active if not s.is_fact]
    plain = [s for s in rules if s.has_plain_head and s.heads and s.trees]
    sources: dict[Signature, set[Signature]] = {}
    for statement in plain:
        for head in statement.heads:
            sources.setdefault(head.signature, set()).update(a.signature for a in statement.reads)
    # `p :- not p.` forbids something, and so does `-p` beside `p`.
    needed = {*wanted, *guessed((rule for s in plain for rule in s.trees or ()), {})}
    needed.update(atom.signature for s in rules if s not in plain for atom in s.atoms)
    negated = {a.signature for s in program.active for a in s.heads if a.name.startswith("-")}
    needed = reached(sources, {*needed, *negated, *map(opposite, negated)})
    idle = (s for s in plain if not any(atom.signature in needed for atom in s.heads))
    return program.rewritten(dict.fromkeys(idle, ""))


def state_predicates(program: Program, positions: Positions) -> Positions:
    """Those that a rule reads at an earlier time than its own."""
    return {
        atom.signature: positions[atom.signature]
        for statement in program.active
        for atom in statement.reads
        if statement.parameters and atom.signature in positions
        if atom.arguments[positions[atom.signature]].text not in (*statement.parameters, "0")
    }


def action_predicates(
    program: Program, positions: Positions, shown: Collection[Signature]
) -> set[Signature]:
    """Those that the program shows, unless they are only its state; or else those it guesses."""
    rules = [rule for s in program.active if s.parameters for rule in s.trees or ()]
    derived = {
        a.signature for s in program.active if s.parameters for a in s.heads
    } & positions.keys()
    guesses, state = guessed(rules, positions) & derived, state_predicates(program, positions)
    if chosen := {
        each for each in derived.intersection(shown) if each in guesses or each not in state
    }:
        return chosen
    # Of `go :- not stay. stay :- not go.` one is enough, and it is the one that has effects.
    used = {
        atom.signature
        for statement in program.active
        if not any(head.signature in guesses for head in statement.heads)
        for atom in statement.reads
    }
    return guesses & (used | state.keys()) or guesses


def with_actions(program: Program, labels: Mapping[Signature, Label], more: str) -> Program:
    """The labels go by the names that their predicates have by now."""
    rules = (
        f"occurs({label.action},{NOW}) :- {label.atom(constant(NOW))._replace(name=name)}."
        for (name, _), label in labels.items()
    )
    return program.extended(f"{STEP} {' '.join(rules)} {more}")
