"""Finds the horizon of a program that has no steps: the `n` of `time(0..n).`, or `steps(8).`

It follows each number that bounds a range through the rules, to the arguments that the range
fills. The time is the one that says when an action is chosen, and that the effects count up.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from math import inf
from typing import NamedTuple

from pysolve.model.errors import InputError
from pysolve.model.words import listed
from pysolve.rules.asp.syntax import Statement
from pysolve.rules.asp.terms import Signature, Term
from pysolve.rules.asp.tree import (
    Comparison,
    Element,
    Part,
    Rule,
    atoms_in,
    children,
    global_variables,
    terms_in,
)
from pysolve.rules.normal.dependencies import guessed, heads_of, needed_by, reached, reads_of, users
from pysolve.rules.normal.memory import Positions
from pysolve.rules.normal.rewriting import rules_of, without_equations
from pysolve.rules.normal.times import (
    NUMBER,
    as_time,
    gap_under,
    is_variable,
    relation_to,
    time_in,
    without_intervals,
)
from pysolve.rules.program import Program

Argument = tuple[Signature, int]

_IN_PLACE_OF_FACTS = "_horizon"


class Horizon(NamedTuple):
    name: str
    """As `--horizon` takes it."""
    constant: str
    """The one that stands for it in `program`."""
    program: Program
    """With that constant in the place of the horizon's facts, if it has any."""
    positions: Positions
    pinned: int | None
    """The value that `-c` gives it."""

    def at(self, value: int) -> Program:
        return self.program.with_constant(self.constant, value)


class _Candidate(NamedTuple):
    name: str
    value: int | None
    facts: tuple[Statement, ...] = ()
    first: int | None = None
    """Where its facts begin, if they list a whole range."""

    @property
    def signature(self) -> Signature:
        return self.name.removesuffix("/1"), 1


def find_horizon(program: Program, wanted: str | None) -> Horizon:
    """Raises `InputError` unless one candidate is `wanted`, or is clearly the time."""
    candidates = [*_constants(program), *_facts(program)]
    names = {candidate.name for candidate in candidates}
    rules = _rules(program, names - _derived_constants(program))
    flows = [_Flow(candidate, rules) for candidate in candidates]
    chosen = _named(flows, wanted) if wanted else _clearest(program, flows)
    # `time(0..8). steps(8).` says one thing twice.
    tied = [flow for flow in flows if flow is chosen or chosen.is_repeated_by(flow)]
    constant = next((f.candidate.name for f in tied if not f.candidate.facts), _IN_PLACE_OF_FACTS)
    edits: dict[Statement, str] = {}
    for name, _, facts, first in (flow.candidate for flow in tied if flow.candidate.facts):
        values = constant if first is None else f"{first}..{constant}"
        edits |= dict.fromkeys(facts, "") | {facts[0]: f"{name.removesuffix('/1')}({values})."}
    positions = {signature: at for flow in tied for signature, at in sorted(flow.arguments)}
    if edits and not wanted:
        _refuse_written_out(program, chosen.candidate, positions, edits)
    pinned = dict(program.rules.constants).get(constant)
    if pinned is not None and (chosen.candidate.value is None or chosen.candidate.value < 0):
        raise InputError(f"-c {constant}={pinned}: the horizon must be a whole number, 0 or more")
    value = None if pinned is None else chosen.candidate.value
    name = chosen.candidate.name if constant == _IN_PLACE_OF_FACTS else constant
    return Horizon(name, constant, program.rewritten(edits), positions, value)


def _rules(program: Program, kept: Collection[str]) -> list[Rule]:
    """Facts say nothing of where a number flows, unless they name a constant."""
    constants = {*kept, *program.definitions}
    return [
        rule
        for statement in program.active
        if not statement.is_fact or any(term.text in constants for term in statement.walk())
        if statement.trees
        for rule in rules_of(program, statement, kept)
    ]


def _derived_constants(program: Program) -> set[str]:
    """Such as the `m` of `#const m=n-1.`"""
    values = program.definitions
    return {name for name in values if any(term.text in values for term in values[name].walk())}


def _constants(program: Program) -> Iterator[_Candidate]:
    """Those that are numbers, and those that the rules count with though nothing sets them."""
    for name, value in program.definitions.items():
        if name in program.mentioned and name not in _derived_constants(program):
            time = as_time(value)
            if time and (time.base == NUMBER or name in dict(program.rules.constants)):
                yield _Candidate(name, time.offset if time.base == NUMBER else None)
    counted: list[Term] = []
    for statement in program.active:
        counted += statement.ordered
        counted += (each for term in statement.walk() if term.operator for each in term.arguments)
    names = {term.text for term in counted if term.kind == "constant" and term.text[0].islower()}
    yield from (_Candidate(name, None) for name in sorted(names - program.definitions.keys()))


def _facts(program: Program) -> Iterator[_Candidate]:
    """The predicates with one argument whose facts are one number, or all those of a range."""
    rules: dict[Signature, list[Statement]] = defaultdict(list)
    for statement in program.active:
        for signature in {atom.signature for atom in statement.heads if len(atom.arguments) == 1}:
            rules[signature].append(statement)
    for (name, _), facts in rules.items():
        terms = [atom.arguments[0] for s in facts for atom in s.heads]
        ends = [term.arguments if term.operator == ".." else (term, term) for term in terms]
        ranges = sorted(
            (a.number, b.number) for a, b in ends if a.number is not None and b.number is not None
        )
        if not all(fact.is_fact for fact in facts) or len(ranges) < len(ends):
            continue
        (first, last), *others = ranges
        for begin, end in others:
            last = max(last, end) if begin <= last + 1 else -1
        if len(terms) == 1 and not terms[0].operator:
            yield _Candidate(f"{name}/1", last, tuple(facts))
        elif last >= first and first in (0, 1):
            yield _Candidate(f"{name}/1", last, tuple(facts), first)


class _Flow:
    """Where the numbers go that one candidate bounds."""

    def __init__(self, candidate: _Candidate, rules: Sequence[Rule]) -> None:
        self.candidate, self._all_rules = candidate, rules
        self.arguments: set[Argument] = {(candidate.signature, 0)} if candidate.facts else set()
        known = -1
        while known < len(self.arguments):
            known = len(self.arguments)
            for rule in rules:
                self._spread(rule)
        self._positions = dict(sorted(self.arguments))
        self._rules = [
            without_equations(rule, sorted(self._times_in(rule) - {candidate.name}))
            for rule in rules
            if any(atom.signature in self._positions for atom in heads_of(rule))
        ]
        self._guesses = guessed(self._rules, self._positions)

    def _times_in(self, rule: Rule) -> set[str]:
        times = {self.candidate.name}
        for atom in atoms_in(rule):
            for position, argument in enumerate(atom.arguments):
                time = (atom.signature, position) in self.arguments and as_time(argument)
                times |= {time.base} if time and is_variable(time.base) else set()
        parts = [
            each for part in _comparisons(rule) for each in without_intervals(part, _names(part))
        ]
        for _ in parts:
            for part in parts:
                for name in filter(is_variable, _names(part) - times):
                    relations = (relation_to(part, name, base) for base in times)
                    if any(found and found[0] != "!=" for found in relations) and self._joins(
                        part, rule
                    ):
                        times.add(name)
        return times

    def _joins(self, part: Comparison | Part, rule: Rule) -> bool:
        """A deadline is compared with the time, but is none. The end of a range is."""
        ends = {self.candidate.name}
        if self.candidate.facts and self.candidate.first is None:
            ends |= {
                a.arguments[0].text
                for a in atoms_in(rule)
                if a.signature == self.candidate.signature
            }
        is_written = part in _comparisons(rule)
        return not is_written or getattr(part, "relation", "") == "=" or bool(ends & _names(part))

    def _spread(self, rule: Rule) -> None:
        if not any(term.text == self.candidate.name for term in terms_in(rule)) and not any(
            (atom.signature, position) in self.arguments
            for atom in atoms_in(rule)
            for position in range(len(atom.arguments))
        ):
            return
        times = self._times_in(rule)
        for atom in atoms_in(rule):
            for position, argument in enumerate(atom.arguments):
                time = as_time(argument.arguments[1] if argument.operator == ".." else argument)
                if time and time.base in times:
                    self.arguments.add((atom.signature, position))

    def is_repeated_by(self, other: "_Flow") -> bool:
        is_same = self.candidate.value is not None and self.candidate.value == other.candidate.value
        has_facts = bool(self.candidate.facts or other.candidate.facts)
        lists_range = self.candidate.first is not None or other.candidate.first is not None
        return is_same and has_facts and lists_range and bool(self.arguments & other.arguments)

    def _steps(self, rule: Rule) -> set[int]:
        """By how much the time of its head exceeds that of each atom that it reads."""
        heads = filter(None, (time_in(atom, self._positions) for atom in heads_of(rule)))
        reads = [
            time_in(a, self._positions) for a in reads_of(rule) if a.signature not in self._ranges
        ]
        return {a.offset - b.offset for a in heads for b in filter(None, reads) if a.base == b.base}

    @cached_property
    def _ranges(self) -> set[Signature]:
        """The predicates with one argument that follow from the candidate alone."""
        graph = users(self._all_rules)
        named = (rule for rule in self._rules if self.candidate.name in _names(rule))
        sources = {atom.signature for rule in named for atom in heads_of(rule)}
        found = reached(graph, sources | {self.candidate.signature})
        others = self._guesses | {signature for signature in self._positions if signature[1] > 1}
        return (found - reached(graph, others)) & self._positions.keys()

    def _bounds(self, rule: Rule) -> bool:
        """Whether the candidate says at which times this rule derives its head."""
        is_free = not any(getattr(part, "bounds", ()) for part in rule.head)
        elements = (e for part in rule.head for e in children(part) if isinstance(e, Element))
        parts = [*rule.body, *(each for e in elements if is_free for each in e.condition)]
        ranges = [atom for atom in needed_by(parts) if atom.signature in self._ranges]
        ends = {self.candidate.name} | {atom.arguments[0].text for atom in ranges}
        for head in heads_of(rule):
            if head.signature not in self._positions:
                continue
            term = head.arguments[self._positions[head.signature]]
            if term.operator == ".." and is_free:
                return self.candidate.name in {inner.text for inner in term.walk()}
            time = as_time(term)
            if not time or not (is_free or time.base in global_variables(rule)):
                continue
            limits = [each for part in parts for each in without_intervals(part, [time.base])]
            if any(gap_under(limits, time.base, end).most < inf for end in ends - {time.base}):
                return True
            is_single = self.candidate.facts and self.candidate.first is None
            for atom in ranges:
                if (time_in(atom, self._positions) or [""])[0] == time.base and not (
                    is_single and atom.signature == self.candidate.signature
                ):
                    return True
        return False

    def bounds_a_guess(self) -> bool:
        guesses = (r for r in self._rules if any(a.signature in self._guesses for a in heads_of(r)))
        return any(map(self._bounds, guesses))

    def bounds_an_effect(self) -> bool:
        return any(
            self._bounds(rule) for rule in self._rules if max(self._steps(rule), default=0) > 0
        )

    def may_be_time(self) -> bool:
        counts_up = any(step > 0 for rule in self._rules for step in self._steps(rule))
        is_doubled = any(sum(s == each for s, _ in self.arguments) > 1 for each in self._guesses)
        return counts_up and not is_doubled and (self.bounds_a_guess() or self.bounds_an_effect())

    def never_counts_down(self) -> bool:
        return all(step >= 0 for rule in self._rules for step in self._steps(rule))

    def is_no_list(self) -> bool:
        return self.candidate.first is None


_PREFERENCES: tuple[Callable[[_Flow], bool], ...] = (
    _Flow.bounds_a_guess,
    _Flow.never_counts_down,
)


def _comparisons(node: Part | Rule) -> list[Part]:
    if isinstance(node, Comparison):
        return [node]
    return [each for child in children(node) for each in _comparisons(child)]


def _names(part: Part | Rule) -> set[str]:
    return {term.text for term in terms_in(part) if not term.arguments}


def _named(flows: Sequence[_Flow], wanted: str) -> _Flow:
    for flow in flows:
        if wanted in (flow.candidate.name, flow.candidate.name.removesuffix("/1")):
            return flow
    names = [flow.candidate.name for flow in flows]
    choices = f"it may be {' or '.join(names)}" if names else "this program has none"
    raise InputError(
        f"--horizon {wanted}: the horizon is a constant that the rules use, or name/1 for facts "
        f"that give one number or a range from 0 or 1; {choices}"
    )


def _clearest(program: Program, flows: Sequence[_Flow]) -> _Flow:
    likely = list(filter(_Flow.may_be_time, flows))
    for is_better in _PREFERENCES:
        likely = list(filter(is_better, likely)) or likely
    likely.sort(key=_Flow.is_no_list, reverse=True)
    if likely and all(flow is likely[0] or likely[0].is_repeated_by(flow) for flow in likely):
        return likely[0]
    file, names = program.sources[0].name, [flow.candidate.name for flow in likely or flows]
    if likely:
        raise InputError(
            f"{file}: it is not clear which of {listed(names)} is the horizon; "
            f"name it, as in --horizon {names[0]}"
        )
    advice = f"; or name the horizon with --horizon, if it is {' or '.join(names)}" if names else ""
    raise InputError(
        f"{file}: this program has no time in it, so there is no plan to look for. Put the rules "
        "of a move below `#program step(t).`, or give them a time T from a range such as "
        f"`time(0..n).`{advice}"
    )


def _refuse_written_out(
    program: Program, candidate: _Candidate, positions: Positions, edited: Collection[Statement]
) -> None:
    """A goal at the time 10 would stay there while the range `0..10` grows."""
    for statement in (s for s in program.active if s not in edited and not s.is_fact):
        times = [time_in(atom, positions) for atom in statement.atoms]
        if any(atom.signature in positions for atom in statement.atoms):
            times += map(as_time, statement.other_terms if not statement.is_bounded else ())
        if candidate.value and candidate.value > 1 and (NUMBER, candidate.value) in times:
            raise InputError(
                f"{program.place(statement)}: the horizon {candidate.value} is written out here "
                f"and in {candidate.name}, so it cannot grow; write `#const n={candidate.value}.` "
                f"and use n in both places. If this number is not the horizon, pass "
                f"--horizon {candidate.name}"
            )
