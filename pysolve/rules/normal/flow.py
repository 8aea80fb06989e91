"""Follows a candidate for the horizon through the rules, to the arguments that its range fills.

In `time(0..n). { go(D,T) } :- dir(D), time(T).` the numbers up to `n` flow into time/1, and from
there into the second argument of go/2. What the rules do with them shows whether they are times.
"""

from collections.abc import Sequence
from functools import cached_property
from math import inf

from pysolve.rules.asp.terms import AtomUse, Signature, Term
from pysolve.rules.asp.tree import (
    Comparison,
    Element,
    Part,
    Rule,
    atoms_in,
    children,
    global_variables,
    terms_in,
    variables_in,
)
from pysolve.rules.normal.candidates import Candidate
from pysolve.rules.normal.dependencies import guessed, heads_of, needed_by, reached, reads_of, users
from pysolve.rules.normal.rewriting import without_equations
from pysolve.rules.normal.times import (
    as_time,
    gap_under,
    is_variable,
    relation_to,
    time_in,
    without_intervals,
)

Argument = tuple[Signature, int]


class Flow:
    def __init__(self, candidate: Candidate, rules: Sequence[Rule]) -> None:
        self.candidate, self._all_rules = candidate, rules
        self.arguments: set[Argument] = {(candidate.signature, 0)} if candidate.facts else set()
        known = -1
        while known < len(self.arguments):
            known = len(self.arguments)
            for rule in rules:
                self._spread(rule)
        self._positions = dict(sorted(self.arguments))
        self._rules: list[Rule] = []
        """Those that derive an atom with such a number."""
        self._tests: list[Rule] = []
        """Those that only read one, as constraints do."""
        for rule in (rule for rule in rules if self._timed(*atoms_in(rule))):
            plain = without_equations(rule, sorted(self._times_in(rule) - {candidate.name}))
            (self._rules if self._timed(*heads_of(rule)) else self._tests).append(plain)
        self._guesses = guessed(self._rules, self._positions)

    # Where the numbers go

    def _spread(self, rule: Rule) -> None:
        if self.candidate.name not in _names(rule) and not self._filled_terms(rule):
            return
        times = self._times_in(rule)
        for atom in atoms_in(rule):
            for position, argument in enumerate(atom.arguments):
                time = as_time(argument.arguments[1] if argument.operator == ".." else argument)
                if time and time.base in times:
                    self.arguments.add((atom.signature, position))

    def _filled_terms(self, rule: Rule) -> list[Term]:
        return [
            argument
            for atom in atoms_in(rule)
            for position, argument in enumerate(atom.arguments)
            if (atom.signature, position) in self.arguments
        ]

    def _times_in(self, rule: Rule) -> set[str]:
        """The candidate's name, and the variables that its numbers reach.

        Variables pass them on by `=` and by intervals. A deadline is only compared with a time,
        and so does not become one.
        """
        filled = filter(None, map(as_time, self._filled_terms(rule)))
        times = {self.candidate.name, *(time.base for time in filled if is_variable(time.base))}
        links = [
            each
            for part in comparisons_in(rule)
            if part.relation == "=" or self._ends_in(rule) & _names(part)
            for each in without_intervals(part, _names(part))
        ]
        for _ in links:  # A chain of equations may be written in any order.
            for part in links:
                for name in variables_in(part) - times:
                    relations = (relation_to(part, name, base) for base in times)
                    if any(found and found[0] != "!=" for found in relations):
                        times.add(name)
        return times

    def _ends_in(self, rule: Rule) -> set[str]:
        """The names of the candidate's own value: `n`, or the `N` of `steps(N)`."""
        if not self.candidate.is_single_fact:
            return {self.candidate.name}
        facts = (atom for atom in atoms_in(rule) if atom.signature == self.candidate.signature)
        return {atom.arguments[0].text for atom in facts}

    def _timed(self, *atoms: AtomUse) -> list[AtomUse]:
        return [atom for atom in atoms if atom.signature in self._positions]

    @cached_property
    def _ranges(self) -> set[Signature]:
        """The predicates with one argument that follow from the candidate alone."""
        graph = users(self._all_rules)
        named = (rule for rule in self._rules if self.candidate.name in _names(rule))
        sources = {atom.signature for rule in named for atom in heads_of(rule)}
        found = reached(graph, sources | {self.candidate.signature})
        others = self._guesses | {signature for signature in self._positions if signature[1] > 1}
        return (found - reached(graph, others)) & self._positions.keys()

    def _times_of_play(self, atoms: Sequence[AtomUse]) -> list[Term]:
        timed = (atom for atom in self._timed(*atoms) if atom.signature not in self._ranges)
        return [atom.arguments[self._positions[atom.signature]] for atom in timed]

    # What the rules do with them

    def counts_up(self) -> bool:
        return any(step > 0 for rule in self._rules for step in self._steps(rule))

    def never_counts_down(self) -> bool:
        return all(step >= 0 for rule in self._rules for step in self._steps(rule))

    def relates_two_times(self) -> bool:
        """As `:- at(P,T), at(Q,T+1), not road(P,Q).` does, or an effect at `T+Duration`."""
        for rule in (*self._rules, *self._tests):
            times = set(self._times_of_play([*atoms_in(rule)]))
            variables = [
                {each for each in time.walk() if each.kind == "variable"} for time in times
            ]
            if sum(map(len, variables)) > len(set().union(*variables)):
                return True
        return False

    def names_the_end(self) -> bool:
        """As `:- not at(4,n).` does."""
        return any(
            time and time.base in self._ends_in(rule)
            for rule in self._tests
            for time in map(as_time, self._times_of_play(reads_of(rule)))
        )

    def fills_two_arguments(self) -> bool:
        """As the size of a board does. A guess or a state has one time."""
        lasting = {
            head.signature
            for rule in self._rules
            for head in heads_of(rule)
            if any(atom.signature == head.signature for atom in reads_of(rule))
        }
        return any(
            signature in self._guesses | lasting and position != self._positions[signature]
            for signature, position in self.arguments
        )

    def is_a_place(self) -> bool:
        """A place goes both up and down, or stays while another argument counts up."""
        for signature, position in self._positions.items():
            rules = [r for r in self._rules if any(a.signature == signature for a in heads_of(r))]
            steps = [self._steps(rule) for rule in rules]
            rising = {
                rule for rule, own in zip(rules, steps, strict=True) if max(own, default=0) > 0
            }
            if rising and any(own and max(own) < 0 for own in steps):
                return True
            for other in set(range(signature[1])) - {position}:
                if rising and rising < {rule for rule in rules if _rises(rule, signature, other)}:
                    return True
        return False

    def bounds_a_guess(self) -> bool:
        guesses = (r for r in self._rules if any(a.signature in self._guesses for a in heads_of(r)))
        return any(map(self._bounds, guesses))

    def bounds_an_effect(self) -> bool:
        effects = (rule for rule in self._rules if max(self._steps(rule), default=0) > 0)
        return any(map(self._bounds, effects))

    def _steps(self, rule: Rule) -> set[int]:
        """By how much the time of its head exceeds that of each atom that it reads."""
        heads = filter(None, (time_in(atom, self._positions) for atom in heads_of(rule)))
        reads = list(filter(None, map(as_time, self._times_of_play(reads_of(rule)))))
        return {a.offset - b.offset for a in heads for b in reads if a.base == b.base}

    def _bounds(self, rule: Rule) -> bool:
        """Whether the candidate says at which times this rule derives its head.

        In `1 { at(P) : place(P) } 1.` the condition lists alternatives, and is no such bound.
        """
        is_free = not any(getattr(part, "bounds", ()) for part in rule.head)
        elements = (e for part in rule.head for e in children(part) if isinstance(e, Element))
        parts = [*rule.body, *(each for e in elements if is_free for each in e.condition)]
        for head in self._timed(*heads_of(rule)):
            term = head.arguments[self._positions[head.signature]]
            if term.operator == ".." and is_free:
                return bool(self._ends_in(rule) & {inner.text for inner in term.walk()})
            time = as_time(term)
            is_own = time and (is_free or time.base in global_variables(rule))
            if time and is_own and self._limits(parts, time.base):
                return True
        return False

    def _limits(self, parts: Sequence[Part], name: str) -> bool:
        """Whether they keep a variable within the range, by an atom or by a comparison."""
        ranges = [atom for atom in needed_by(parts) if atom.signature in self._ranges]
        ends = {self.candidate.name, *(atom.arguments[0].text for atom in ranges)} - {name}
        limits = [each for part in parts for each in without_intervals(part, [name])]
        if self.candidate.is_single_fact:
            ranges = [atom for atom in ranges if atom.signature != self.candidate.signature]
        times = filter(None, (time_in(atom, self._positions) for atom in ranges))
        return any(time.base == name for time in times) or any(
            gap_under(limits, name, end).most < inf for end in ends
        )


def _rises(rule: Rule, signature: Signature, position: int) -> bool:
    """Whether that argument of its head exceeds some argument that it reads."""
    heads = (as_time(a.arguments[position]) for a in heads_of(rule) if a.signature == signature)
    reads = [as_time(term) for atom in reads_of(rule) for term in atom.arguments]
    return any(
        is_variable(head.base) and head.base == read.base and head.offset > read.offset
        for head in filter(None, heads)
        for read in filter(None, reads)
    )


def comparisons_in(node: Part | Rule) -> list[Comparison]:
    if isinstance(node, Comparison):
        return [node]
    return [each for child in children(node) for each in comparisons_in(child)]


def _names(part: Part | Rule) -> set[str]:
    return {term.text for term in terms_in(part) if not term.arguments}
