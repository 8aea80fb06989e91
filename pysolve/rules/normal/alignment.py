"""Lines the rules of a fixed-horizon program up with the steps 1, 2, 3, ...

`go(T)` may lead from `at(T)` to `at(T+1)`, or from `at(T-1)` to `at(T)`. So each predicate gets a
shift, which is added to its time. The shifts are chosen so that no rule reads a later step than it
derives, and so that as many rules as possible end with the last step.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from math import inf
from typing import NamedTuple

from pysolve.model.errors import NoShortcut
from pysolve.rules.asp.terms import Signature, opposite
from pysolve.rules.normal.dependencies import is_choice
from pysolve.rules.normal.spans import MID_PLAY, Span

_MOST_ROUNDS = 50
_MOST_SPREAD = 2


class Lifetime(NamedTuple):
    """The times outside which an atom cannot hold, or a rule cannot apply."""

    first: float = inf
    until: float = -inf
    last: float = -inf
    """Counted from the horizon. If it is finite, `until` does not count."""

    @property
    def grows(self) -> bool:
        return abs(self.last) < inf


class Unaligned(Exception):
    """The arguments are the span at fault, and what completes `The rule at file:line ...`."""


class Alignment:
    def __init__(
        self, spans: Sequence[Span], actions: Collection[Signature], wanted: Collection[Signature]
    ) -> None:
        """The `actions` are to begin at step 1. What is `wanted` is read outside of the steps."""
        self.lifetimes: dict[Signature, Lifetime] = defaultdict(Lifetime)
        self._find_lifetimes(spans)
        self._spans = [span for span in spans if self.lifetime(span).first < inf]
        self._growing = [span for span in self._spans if self.lifetime(span).grows]
        ends = {each: -int(life.last) for each, life in self.lifetimes.items() if life.grows}
        if not ends:
            raise NoShortcut("no rule derives anything at each time up to the horizon")
        earliest = min(ends.values())
        self.shifts: dict[Signature, int] = defaultdict(lambda: earliest, ends)
        self._postpone()
        self._begin_at_zero(actions)
        self._postpone()
        shifts = [self.shifts[signature] for signature in ends]
        if max(shifts) - min(shifts) > _MOST_SPREAD:
            raise Unaligned(min(self._growing, key=lambda span: span.last), MID_PLAY)
        self.extra_steps = max(map(self._last_step, self._growing))
        """The number of steps, less the horizon. It is 1 if a move is still chosen at time n."""
        if self._can_spare_last_step(wanted):
            self.extra_steps -= 1

    def lifetime(self, span: Span, is_guarded: bool = True) -> Lifetime:
        """That of a rule. Without its own conditions, it is that of the atoms that it needs."""
        first, until, last = (span.first, span.until, span.last) if is_guarded else (-inf, inf, inf)
        for signature, offset in span.needs:
            life = self.lifetimes[signature]
            first = max(first, life.first - offset)
            if life.grows:
                last = min(last, life.last - offset)
            else:
                until = min(until, life.until - offset)
        return Lifetime(first, until, last)

    def delay(self, span: Span) -> int:
        """The step at which a rule applies, less its own time."""
        offsets = (self.shifts[signature] + offset for signature, offset in span.heads + span.reads)
        return max(offsets, default=-int(self.lifetime(span).first))

    def _last_step(self, span: Span) -> int:
        """Counted from the horizon."""
        return int(self.lifetime(span).last) + self.delay(span)

    def _begin_at_zero(self, actions: Collection[Signature]) -> None:
        origin = min(life.first + self.shifts[each] for each, life in self.lifetimes.items())
        for signature in self.lifetimes:
            self.shifts[signature] -= int(origin)
        for span in self._growing:
            for signature, offset in (use for use in span.heads if use[0] in actions):
                least = 1 - int(self.lifetime(span).first) - offset
                self.shifts[signature] = max(self.shifts[signature], least)

    def _can_spare_last_step(self, wanted: Collection[Signature]) -> bool:
        """It can if it only defines atoms that nothing reads, and that contradict nothing.

        `-go(T) :- time(T), not go(T).` speaks of a move at the last time, when none is chosen.
        """
        last = [span for span in self._growing if self._last_step(span) == self.extra_steps]
        heads = {signature for span in last for signature, _ in span.heads}
        return (
            all(span.heads and not is_choice(span.rule) for span in last)
            and all(_only_needs(span, heads) for span in last)
            and heads.isdisjoint([*wanted, *map(opposite, heads)])
        )

    def _find_lifetimes(self, spans: Sequence[Span]) -> None:
        for span in spans:
            for signature, _ in span.heads + span.reads:
                self.lifetimes[signature] = self.lifetimes[opposite(signature)] = Lifetime()
        for _ in range(_MOST_ROUNDS):
            growing = [span for span in spans if self._extends_lifetimes(span)]
            if not growing:
                return
        raise Unaligned(growing[0], "is not bounded by the horizon")

    def _extends_lifetimes(self, span: Span) -> bool:
        first, until, last = life = self.lifetime(span)
        if first == inf:
            return False
        if first == -inf or last == until == inf:
            raise Unaligned(span, "is not bounded by the horizon")
        until, last = (-inf, last) if life.grows else (until, -inf)
        before = dict(self.lifetimes)
        for signature, offset in span.heads:
            old = self.lifetimes[signature]
            self.lifetimes[signature] = Lifetime(
                min(old.first, first + offset),
                max(old.until, until + offset),
                max(old.last, last + offset),
            )
        return before != self.lifetimes

    def _postpone(self) -> None:
        """Shift each head until it is no earlier than what it reads. `p` and `-p` go together."""
        for _ in range(_MOST_ROUNDS):
            late = []
            for span in self._spans:
                for signature, offset in span.heads:
                    shift = max(self.delay(span) - offset, self.shifts[self._twin(signature)])
                    if shift > self.shifts[signature] or shift > self.shifts[self._twin(signature)]:
                        self.shifts[signature] = self.shifts[self._twin(signature)] = shift
                        late.append(span)
            if not late:
                return
        raise Unaligned(late[0], "reads a later time than it derives")

    def _twin(self, signature: Signature) -> Signature:
        twin = opposite(signature)
        return twin if self.lifetimes[twin].first < inf else signature


def _only_needs(span: Span, predicates: Collection[Signature]) -> bool:
    """If it reads none of them under `not`, it cannot be a constraint such as `p :- q, not p.`"""
    reads = sum(signature in predicates for signature, _ in span.reads)
    return reads == sum(signature in predicates for signature, _ in span.needs)
