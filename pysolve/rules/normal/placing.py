"""Writes each rule of a fixed-horizon program for `base`, `step` or `check`, once they line up."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from math import inf

from pysolve.rules.asp.terms import AtomUse, Signature, constant
from pysolve.rules.asp.tree import AtomLiteral, Comparison, Part, Rule, atoms_in, with_atoms
from pysolve.rules.normal.alignment import Alignment
from pysolve.rules.normal.dependencies import heads_of
from pysolve.rules.normal.rewriting import BASE, CHECK, NOW, STEP
from pysolve.rules.normal.spans import MID_PLAY, Span
from pysolve.rules.normal.spelling import without_truths
from pysolve.rules.normal.timed import TimedRules
from pysolve.rules.normal.times import NUMBER, Declined, Time, retimed, shifted

_QUERY = AtomUse("query", (constant(NOW),))


def final_name(name: str) -> str:
    """With a time added, `visited/1` must not become the program's own `visited/2`."""
    return f"{name}''"


class Placer:
    def __init__(self, timed: TimedRules, alignment: Alignment, final: Collection[Signature]):
        """The `final` predicates have no time, and are derived at the end of play."""
        self._timed, self._alignment, self._final = timed, alignment, final
        self.shifts = {
            each: alignment.shifts[each] for each in alignment.lifetimes if each in timed.positions
        }
        holds_from = (each.holds_from for each in timed.ranges.values())
        self.exact_from = max([0, -alignment.extra_steps, *holds_from])
        """The least horizon at which the rules that were placed so far keep their meaning."""

    def in_steps(self, span: Span) -> Iterator[str]:
        alignment = self._alignment
        life, unguarded = alignment.lifetime(span), alignment.lifetime(span, is_guarded=False)
        if life.first == inf:
            return
        delay = alignment.delay(span)
        # The number of steps at the end that its own conditions keep it out of.
        early = alignment.extra_steps - span.last - delay if span.last < unguarded.last else 0
        if early == 1 and not span.heads:  # A constraint can as well wait for the next step.
            delay, early = delay + 1, 0
        rule, first = self._shifted(span.rule), life.first + delay
        ends_too_late = life.grows and life.last > span.must_end_by
        if early > 1 or ends_too_late or unguarded.last > span.needs_end_by:
            raise Declined(MID_PLAY)
        if first < 0 or self._last_numbered_step(rule) > first:
            raise Declined("reads a time that may be still to come")
        self._note_exactness(span, delay)

        if first == 0:
            at_start = without_truths(retimed(rule, {span.now: Time(NUMBER, -delay)}))
            yield from (f"{BASE} {each}" for each in at_start)
        if life.until + delay > 0:
            guards: list[Part] = [AtomLiteral(_QUERY, "not ")] if early == 1 else []
            if first > 1 and span.first > unguarded.first:
                guards.append(Comparison(constant(NOW), ">=", constant(int(first))))
            rule = retimed(rule, {span.now: Time(NOW, -delay)})
            yield f"{STEP} {replace(rule, body=(*rule.body, *guards))}"

    def outside_steps(self, rule: Rule, is_fixed: bool) -> str:
        """It `is_fixed` if it does not change with the horizon."""
        rule = self._shifted(rule)
        if is_fixed and self._last_numbered_step(rule) <= 0:
            return f"{BASE} {rule}"
        if is_fixed and heads_of(rule):
            raise Declined("derives an atom without a time from a later step")
        if any(atom.signature in self._timed.ranges for atom in atoms_in(rule)):
            raise Declined(MID_PLAY)
        horizon = Time(NOW, -self._alignment.extra_steps)
        rule = retimed(with_atoms(rule, self._at_the_end), {self._timed.horizon: horizon})
        return f"{CHECK} {replace(rule, body=(AtomLiteral(_QUERY), *rule.body))}"

    def _at_the_end(self, atom: AtomUse) -> AtomUse:
        if atom.signature not in self._final:
            return atom
        return AtomUse(final_name(atom.name), (*atom.arguments, constant(NOW)))

    def _shifted(self, rule: Rule) -> Rule:
        return with_atoms(rule, lambda atom: shifted(atom, self._timed.positions, self.shifts))

    def _last_numbered_step(self, rule: Rule) -> int:
        numbered = self._timed.offsets(NUMBER, self._timed.timed_atoms(rule))
        return max((step for _, step in numbered), default=0)

    def _note_exactness(self, span: Span, delay: int) -> None:
        """At a very small horizon, the written rule may apply where there is no step for it."""
        alignment = self._alignment
        life = alignment.lifetime(span)
        least = [span.least_horizon, self.exact_from]
        if life.first + delay == 0:
            least.append(-delay - span.last)
        if not life.grows:
            least += life.until + delay - alignment.extra_steps, life.until - span.must_end_by
            heads = ((alignment.lifetimes[signature], offset) for signature, offset in span.heads)
            least += (life.until + offset - head.last for head, offset in heads if head.grows)
        self.exact_from = int(max(least))
