"""Sorts the rules of a fixed-horizon program into `base`, `step` and `check`.

A rule about every time becomes a step, and also stands in `base` if it applies at the start.
A rule about the horizon, or about the whole of play, is checked under `query`.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import inf
from typing import NamedTuple

from pysolve.rules.asp.syntax import Statement
from pysolve.rules.asp.terms import AtomUse, Signature, constant, opposite
from pysolve.rules.asp.tree import (
    AtomLiteral,
    Comparison,
    Part,
    Rule,
    atoms_in,
    global_variables,
    with_atoms,
)
from pysolve.rules.normal.alignment import Alignment, Unaligned
from pysolve.rules.normal.dependencies import guessed, heads_of, needed_by, reached, reads_of, users
from pysolve.rules.normal.memory import Positions
from pysolve.rules.normal.ranges import find_ranges
from pysolve.rules.normal.rewriting import BASE, CHECK, NOW, STEP, blaming, new_variable, rules_of
from pysolve.rules.normal.spans import MID_PLAY, Span, Timing, without_truths
from pysolve.rules.normal.times import (
    NUMBER,
    Declined,
    Time,
    as_time,
    gap_in,
    retimed,
    shifted,
    time_in,
    without_intervals,
)
from pysolve.rules.program import Program

_QUERY = AtomUse("query", (constant(NOW),))


class Stepwise(NamedTuple):
    program: Program
    positions: Positions
    shifts: dict[Signature, int]
    """What was added to the time of each predicate."""
    extra_steps: int = 0
    """The number of steps, less the horizon."""
    exact_from: int = 0
    """The least horizon at which the steps mean what the written rules do."""


class Splitter:
    def __init__(self, program: Program, horizon: str, positions: Positions) -> None:
        self._program, self._horizon = program, horizon
        constants = {horizon, *program.definitions}
        derived = {a.signature for s in program.active if not s.is_fact for a in s.heads}
        self._rules: dict[Statement, list[Rule]] = {}
        for statement in program.active:
            is_plain_fact = statement.is_fact and not any(
                t.text in constants for t in statement.walk()
            )
            if not is_plain_fact or any(
                {a.signature, opposite(a.signature)} & {*derived, *positions}
                for a in statement.heads
            ):
                with blaming(program, statement):
                    self._rules[statement] = rules_of(program, statement, [horizon])
        rules = self._all_rules()
        self._ranges = find_ranges(rules, horizon)
        self._guessed = guessed(rules, positions)
        timing = Timing(horizon, self._ranges, positions)
        naming = {
            a.signature for rule in rules if timing.names_horizon(rule) for a in heads_of(rule)
        }
        varying = _both_signs(rules, self._guessed | naming)
        positions = {opposite(signature): at for signature, at in positions.items()} | positions
        self._positions = {
            s: at for s, at in positions.items() if s in varying - self._ranges.keys()
        }
        self._timing = Timing(horizon, self._ranges, self._positions)

    def _all_rules(self) -> list[Rule]:
        return [rule for rules in self._rules.values() for rule in rules]

    def least_horizon(self) -> int:
        """A goal such as `:- time(T), T = n, not done(T).` is in force only once a time exists."""
        least = 0
        for rule in self._all_rules():
            needed = needed_by(rule.body)
            if any(atom.signature in self._guessed for atom in needed) or any(
                atom.signature in self._ranges for atom in heads_of(rule)
            ):
                continue
            if not any(map(self._is_about_horizon, self._timing.spelled_out(rule))):
                continue
            ranges = [self._ranges[a.signature] for a in needed if a.signature in self._ranges]
            firsts = [r.filled_from for r in ranges if r.first.offset <= 1 and r.filled_from <= 2]
            for part in (part for part in rule.body if isinstance(part, Comparison)):
                for term in (term for term in (part.left, part.right) if term.operator == ".."):
                    first, last = map(as_time, term.arguments)
                    if first == (NUMBER, 1) or (first == (NUMBER, 0)):
                        firsts += [first.offset - last.offset] if first and last else []
            least = max([least, *firsts])
        return least

    def _is_about_horizon(self, rule: Rule) -> bool:
        """Whether it makes more use of the horizon than to say that a time is not beyond it."""
        times = self._timing.times_in(rule)
        parts = [
            *rule.head,
            *(each for part in rule.body for each in without_intervals(part, times)),
        ]
        gaps = ((part, [gap_in(part, name, self._horizon) for name in times]) for part in parts)
        others = (part for part, found in gaps if not any(g and g.least == -inf for g in found))
        return any(
            self._timing.names_horizon(part)
            or any(a.signature in self._ranges for a in atoms_in(part))
            for part in others
        )

    def split(self) -> Stepwise:
        """Raises `NoShortcut` if a rule fits none of the three parts."""
        edits, static = {}, set()
        for statement, rules in list(self._rules.items()):
            own = [r for r in rules if not any(a.signature in self._ranges for a in heads_of(r))]
            self._rules[statement] = [each for r in own for each in self._timing.spelled_out(r)]
            if not any(self._speaks_of_time(rule) for rule in rules):
                static.add(statement)
        self._forget_fixed_times()
        self._final = self._final_predicates()

        spans: dict[Statement, list[Span]] = {}
        for statement, rules in self._rules.items():
            with blaming(self._program, statement):
                spans[statement] = [self._span(rule) for rule in rules if self._is_stepwise(rule)]
        alignment = self._aligned(spans)
        self._shifts = {signature: alignment.shifts[signature] for signature in alignment.lifetimes}
        self._shifts = {s: shift for s, shift in self._shifts.items() if s in self._positions}
        self._exact_from = max(
            [0, -alignment.extra_steps, *(r.holds_from for r in self._ranges.values())]
        )
        for statement, rules in self._rules.items():
            if statement in static and not any(map(self._is_final, rules)):
                continue
            with blaming(self._program, statement):
                texts = [
                    self._outside_steps(r, alignment) for r in rules if not self._is_stepwise(r)
                ]
                texts += (
                    text for span in spans[statement] for text in self._in_steps(span, alignment)
                )
            edits[statement] = " ".join(texts)
        positions = self._positions | {
            (name, arity + 1): arity for name, arity in map(self._final_name, self._final)
        }
        return Stepwise(
            self._program.rewritten(edits),
            positions,
            self._shifts,
            alignment.extra_steps,
            self._exact_from,
        )

    def _speaks_of_time(self, rule: Rule) -> bool:
        timed = self._positions.keys() | self._ranges.keys()
        return self._timing.names_horizon(rule) or any(a.signature in timed for a in atoms_in(rule))

    def _forget_fixed_times(self) -> None:
        """A predicate that is only ever used at the horizon, as `wanted(n,X)` is, needs no time."""
        atoms = list(atoms_in(*self._all_rules()))
        for signature, position in list(self._positions.items()):
            twins = signature, opposite(signature)
            times = {time_in(atom, self._positions) for atom in atoms if atom.signature in twins}
            if len(times) == 1 and (time := times.pop()) and time.base == self._horizon:
                atoms = [atom for atom in atoms if atom.signature not in twins]

                def change(
                    atom: AtomUse, twins: tuple[Signature, ...] = twins, at: int = position
                ) -> AtomUse:
                    return atom.with_argument(at, constant(0)) if atom.signature in twins else atom

                for rules in self._rules.values():
                    rules[:] = [with_atoms(rule, change) for rule in rules]
                for twin in twins:
                    self._positions.pop(twin, None)

    def _final_predicates(self) -> set[Signature]:
        """Those without a time that depend on play, as `done :- at(4,T).` does."""
        rules = [
            r
            for r in self._all_rules()
            if not any(a.signature in self._positions for a in heads_of(r))
        ]
        sources = (rule for rule in rules if not self._is_about_fixed_times(rule))
        return _both_signs(rules, {atom.signature for rule in sources for atom in heads_of(rule)})

    def _is_about_fixed_times(self, rule: Rule) -> bool:
        atoms = [atom for atom in atoms_in(rule) if atom.signature in self._positions]
        times = [time_in(atom, self._positions) for atom in atoms]
        is_open = self._timing.names_horizon(rule) or any(
            a.signature in self._ranges for a in atoms_in(rule)
        )
        return not is_open and all(time and time.base == NUMBER for time in times)

    def _is_final(self, rule: Rule) -> bool:
        return any(atom.signature in self._final for atom in atoms_in(rule))

    def _is_stepwise(self, rule: Rule) -> bool:
        if heads_of(rule):
            return any(atom.signature in self._positions for atom in heads_of(rule))
        now = not self._is_final(rule) and self._timing.latest_time(rule)
        try:
            return bool(now and self._timing.span(rule, now))
        except Declined as reason:
            if any(
                (time_in(a, self._positions) or Time("")).base == self._horizon
                for a in atoms_in(rule)
            ):
                return False
            raise reason

    def _span(self, rule: Rule) -> Span:
        if final := [atom.name for atom in reads_of(rule) if atom.signature in self._final]:
            raise Declined(f"reads {final[0]}, which depends on all of play")
        times = [time_in(atom, self._positions) for atom in heads_of(rule)]
        now = times[0].base if times and times[0] else self._timing.latest_time(rule)
        if now == NUMBER:
            rule, now = self._with_variable_for_numbers(rule)
        if now is None or now not in global_variables(rule) | {self._numbered.text}:
            raise Declined("derives atoms for a time that is not that of one step")
        return self._timing.span(rule, now)

    _numbered = new_variable("Number")

    def _with_variable_for_numbers(self, rule: Rule) -> tuple[Rule, str]:
        """`at(1,3).` as `at(1,T+3) :- T = 0.`"""
        now = self._numbered

        def change(atom: AtomUse) -> AtomUse:
            time = time_in(atom, self._positions)
            if time is None or time.base != NUMBER:
                return atom
            return atom.with_argument(
                self._positions[atom.signature], Time(now.text, time.offset).term
            )

        rule = with_atoms(rule, change)
        return replace(rule, body=(*rule.body, Comparison(now, "=", constant(0)))), now.text

    def _aligned(self, spans: dict[Statement, list[Span]]) -> Alignment:
        atoms = atoms_in(*self._all_rules())
        at_start = {
            a.signature for a in atoms if (time_in(a, self._positions) or Time("_")).base == NUMBER
        }
        try:
            return Alignment(
                [span for each in spans.values() for span in each], self._guessed - at_start
            )
        except Unaligned as fault:
            span, reason = fault.args
            with blaming(
                self._program, next(s for s in spans if any(span is each for each in spans[s]))
            ):
                raise Declined(reason) from None

    def _shifted(self, rule: Rule) -> Rule:
        return with_atoms(rule, lambda atom: shifted(atom, self._positions, self._shifts))

    def _fixed_steps(self, rule: Rule) -> list[int]:
        """Those that a shifted rule names by their numbers."""
        times = (time_in(atom, self._positions) for atom in atoms_in(rule))
        return [time.offset for time in times if time and time.base == NUMBER]

    def _in_steps(self, span: Span, alignment: Alignment) -> Iterator[str]:
        life, unguarded = alignment.lifetime(span), alignment.lifetime(span, is_guarded=False)
        if life.first == inf:
            return
        delay, extra_steps = alignment.delay(span), alignment.extra_steps
        early = extra_steps - span.last - delay if span.last < unguarded.last else 0
        if early == 1 and not span.heads:  # A constraint can as well wait for the next step.
            delay, early = delay + 1, 0
        rule, first = self._shifted(span.rule), life.first + delay
        if early > 1 or (life.grows and life.last > span.must_end_by):
            raise Declined(MID_PLAY)
        if first < 0 or max(self._fixed_steps(rule), default=0) > first:
            raise Declined("reads a time that may be still to come")
        self._note_exactness(span, alignment, delay)

        if first == 0:
            yield from (
                f"{BASE} {each}"
                for each in without_truths(retimed(rule, {span.now: Time(NUMBER, -delay)}))
            )
        if life.until + delay > 0:
            guards: list[Part] = [AtomLiteral(_QUERY, "not ")] if early else []
            if first > 1 and span.first > unguarded.first:
                guards.append(Comparison(constant(NOW), ">=", constant(int(first))))
            rule = retimed(rule, {span.now: Time(NOW, -delay)})
            yield f"{STEP} {replace(rule, body=(*rule.body, *guards))}"

    def _note_exactness(self, span: Span, alignment: Alignment, delay: int) -> None:
        """At a very small horizon, the written rule may apply where there is no step for it."""
        life = alignment.lifetime(span)
        least = [span.least_horizon, self._exact_from]
        if life.first + delay == 0:
            least.append(-delay - span.last)
        if not life.grows:
            least += life.until + delay - alignment.extra_steps, life.until - span.must_end_by
            heads = ((alignment.lifetimes[signature], offset) for signature, offset in span.heads)
            least += (life.until + offset - head.last for head, offset in heads if head.grows)
        self._exact_from = int(max(least))

    def _outside_steps(self, rule: Rule, alignment: Alignment) -> str:
        is_fixed, rule = (
            self._is_about_fixed_times(rule) and not self._is_final(rule),
            self._shifted(rule),
        )
        if is_fixed and max(self._fixed_steps(rule), default=0) <= 0:
            return f"{BASE} {rule}"
        if is_fixed and heads_of(rule):
            raise Declined("derives an atom without a time from a later step")
        if any(atom.signature in self._ranges for atom in atoms_in(rule)):
            raise Declined(MID_PLAY)

        def timed(atom: AtomUse) -> AtomUse:
            if atom.signature not in self._final:
                return atom
            return AtomUse(self._final_name(atom.signature)[0], (*atom.arguments, constant(NOW)))

        rule = retimed(with_atoms(rule, timed), {self._horizon: Time(NOW, -alignment.extra_steps)})
        return f"{CHECK} {replace(rule, body=(AtomLiteral(_QUERY), *rule.body))}"

    @staticmethod
    def _final_name(signature: Signature) -> Signature:
        """With a time added, `visited/1` must not become the program's own `visited/2`."""
        return f"{signature[0]}''", signature[1]


def _both_signs(rules: list[Rule], sources: set[Signature]) -> set[Signature]:
    """All that depends on the sources, where `p` and `-p` depend on each other."""
    graph = {signature: set(heads) for signature, heads in users(rules).items()}
    for signature in {atom.signature for atom in atoms_in(*rules)}:
        graph.setdefault(signature, set()).add(opposite(signature))
    return reached(graph, sources)
