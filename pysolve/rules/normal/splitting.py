"""Sorts the rules of a fixed-horizon program into `base`, `step` and `check`.

A rule about every time becomes a step, and also stands in `base` if it applies at the start.
A rule about the horizon, or about the whole of play, is checked under `query`.
"""

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pysolve.rules.asp.syntax import Statement
from pysolve.rules.asp.terms import AtomUse, Signature, constant, opposite
from pysolve.rules.asp.tree import Comparison, Rule, atoms_in, global_variables, with_atoms
from pysolve.rules.normal.alignment import Alignment, Unaligned
from pysolve.rules.normal.dependencies import heads_of, reads_of, with_both_signs
from pysolve.rules.normal.memory import Positions
from pysolve.rules.normal.placing import Placer, final_name
from pysolve.rules.normal.rewriting import blaming, new_variable, rules_of
from pysolve.rules.normal.spans import Span, latest_time, span_of
from pysolve.rules.normal.spelling import spelled_out
from pysolve.rules.normal.timed import TimedRules
from pysolve.rules.normal.times import NUMBER, Declined, Time
from pysolve.rules.program import Program

_ORIGIN = new_variable("Number")


class Stepwise(NamedTuple):
    program: Program
    positions: Positions
    shifts: dict[Signature, int]
    """What was added to the time of each predicate."""
    extra_steps: int = 0
    """The number of steps, less the horizon."""
    exact_from: int = 0
    """The least horizon at which the steps mean what the written rules do."""


def split(timed: TimedRules, shown: Collection[Signature]) -> Stepwise:
    """Raises `NoShortcut` if a rule fits none of the three parts."""
    return _Splitter(timed).split(shown)


class _Splitter:
    def __init__(self, timed: TimedRules) -> None:
        self._timed, self._program = timed, timed.program
        for statement in (s for s in self._program.active if not s.is_fact and s.trees is None):
            with blaming(self._program, statement):
                rules_of(self._program, statement)  # Says why it cannot be read.
        self._static = {
            statement
            for statement, rules in timed.rules.items()
            if not any(timed.grows(rule) or timed.timed_atoms(rule) for rule in rules)
        }
        self._rules = {
            statement: [
                each for r in rules if not timed.derives_range(r) for each in spelled_out(timed, r)
            ]
            for statement, rules in timed.rules.items()
        }
        self._forget_fixed_times()
        timeless = [rule for rule in self._all_rules() if not timed.derives_timed(rule)]
        sources = (rule for rule in timeless if not self._is_about_fixed_times(rule))
        self._final = with_both_signs(timeless, (a.signature for r in sources for a in heads_of(r)))
        """The predicates without a time that depend on play, as in `done :- at(4,T).`"""

    def split(self, shown: Collection[Signature]) -> Stepwise:
        spans: dict[Statement, list[Span]] = {}
        for statement, rules in self._rules.items():
            with blaming(self._program, statement):
                spans[statement] = [self._span(rule) for rule in rules if self._is_stepwise(rule)]
        alignment = self._aligned(spans, shown)
        placer, edits = Placer(self._timed, alignment, self._final), {}
        for statement, rules in self._rules.items():
            if statement in self._static and not any(map(self._is_final, rules)):
                continue
            with blaming(self._program, statement):
                texts = [
                    placer.outside_steps(r, self._is_about_fixed_times(r) and not self._is_final(r))
                    for r in rules
                    if not self._is_stepwise(r)
                ]
                texts += (text for span in spans[statement] for text in placer.in_steps(span))
            edits[statement] = " ".join(texts)
        final = {(final_name(name), arity + 1): arity for name, arity in self._final}
        return Stepwise(
            self._program.rewritten(edits),
            self._timed.positions | final,
            placer.shifts,
            alignment.extra_steps,
            placer.exact_from,
        )

    def _all_rules(self) -> list[Rule]:
        return [rule for rules in self._rules.values() for rule in rules]

    def _forget_fixed_times(self) -> None:
        """A predicate that is only ever used at the horizon, as `wanted(n,X)` is, needs no time."""
        timed, atoms = self._timed, list(atoms_in(*self._all_rules()))
        fixed: Positions = {}
        for signature, position in timed.positions.items():
            twins = signature, opposite(signature)
            times = {timed.time_of(atom) for atom in atoms if atom.signature in twins}
            if len(times) == 1 and (time := times.pop()) and time.base == timed.horizon:
                fixed[signature] = position
        for rules in self._rules.values() if fixed else ():
            rules[:] = [with_atoms(rule, partial(_at_zero, fixed)) for rule in rules]
        timed.positions = {each: at for each, at in timed.positions.items() if each not in fixed}

    def _is_about_fixed_times(self, rule: Rule) -> bool:
        atoms = self._timed.timed_atoms(rule)
        return not self._timed.grows(rule) and len(self._timed.offsets(NUMBER, atoms)) == len(atoms)

    def _is_final(self, rule: Rule) -> bool:
        return any(atom.signature in self._final for atom in atoms_in(rule))

    def _is_stepwise(self, rule: Rule) -> bool:
        timed = self._timed
        if heads_of(rule):
            return timed.derives_timed(rule)
        is_about_the_end = timed.offsets(timed.horizon, timed.timed_atoms(rule))
        return not (self._is_final(rule) or is_about_the_end) and bool(latest_time(timed, rule))

    def _span(self, rule: Rule) -> Span:
        if final := [atom.name for atom in reads_of(rule) if atom.signature in self._final]:
            raise Declined(f"reads {final[0]}, which depends on all of play")
        time = next(map(self._timed.time_of, heads_of(rule)), None)
        now = time.base if time else latest_time(self._timed, rule)
        if now == NUMBER:
            rule, now = self._with_variable_for_numbers(rule), _ORIGIN.text
        if now is None or now not in global_variables(rule):
            raise Declined("derives atoms for a time that is not that of one step")
        return span_of(self._timed, rule, now)

    def _with_variable_for_numbers(self, rule: Rule) -> Rule:
        """`at(1,3).` as `at(1,T+3) :- T = 0.`"""

        def change(atom: AtomUse) -> AtomUse:
            time = self._timed.time_of(atom)
            if time is None or time.base != NUMBER:
                return atom
            position = self._timed.positions[atom.signature]
            return atom.with_argument(position, Time(_ORIGIN.text, time.offset).term)

        rule = with_atoms(rule, change)
        return replace(rule, body=(*rule.body, Comparison(_ORIGIN, "=", constant(0))))

    def _aligned(
        self, spans: dict[Statement, list[Span]], shown: Collection[Signature]
    ) -> Alignment:
        numbered = self._timed.offsets(NUMBER, self._timed.timed_atoms(*self._all_rules()))
        states = {each for signature, _ in numbered for each in (signature, opposite(signature))}
        outside = atoms_in(*(rule for rule in self._all_rules() if not self._is_stepwise(rule)))
        wanted = {*shown, *(atom.signature for atom in outside)}
        try:
            return Alignment(
                [span for each in spans.values() for span in each],
                self._timed.guessed - states,
                wanted,
            )
        except Unaligned as fault:
            span, reason = fault.args
            statement = next(s for s in spans if any(span is each for each in spans[s]))
            with blaming(self._program, statement):
                raise Declined(reason) from None


def _at_zero(positions: Positions, atom: AtomUse) -> AtomUse:
    position = positions.get(atom.signature)
    return atom if position is None else atom.with_argument(position, constant(0))
