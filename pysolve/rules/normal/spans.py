"""When a rule of a fixed-horizon program is in force: from which time, and up to which.

In `{ go(T) } :- time(T), T < n.` under `time(0..n).` that is from 0 up to one before the horizon.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from math import inf

from pysolve.rules.asp.terms import AtomUse, Signature, operation
from pysolve.rules.asp.tree import (
    Aggregate,
    Comparison,
    Part,
    Rule,
    Simple,
    children,
    global_variables,
    with_literals,
)
from pysolve.rules.normal.dependencies import heads_of, needed_by, reads_of
from pysolve.rules.normal.timed import TimedRules
from pysolve.rules.normal.times import (
    NUMBER,
    Declined,
    Gap,
    Time,
    as_time,
    gap_in,
    is_variable,
    most_ahead,
    relation_to,
    without_intervals,
)

MID_PLAY = "reads the horizon in the middle of play"

Use = tuple[Signature, int]
"""A predicate, with the offset of its time from the rule's own."""


@dataclass
class Span:
    rule: Rule
    """Without the conditions that the numbers below stand for."""
    now: str
    """The variable that is the rule's own time."""
    first: float = -inf
    until: float = inf
    """The least and the greatest time, where numbers bound it."""
    last: float = inf
    """The greatest time, counted from the horizon."""
    must_end_by: float = inf
    """Likewise, for the conditions that were dropped from its other times to be implied."""
    needs_end_by: float = inf
    """Likewise for the atoms that it needs, if `T != n` was read as `T < n`."""
    least_horizon: float = 0
    heads: list[Use] = field(default_factory=list)
    reads: list[Use] = field(default_factory=list)
    needs: list[Use] = field(default_factory=list)
    """The reads that must hold."""


def span_of(timed: TimedRules, rule: Rule, now: str) -> Span:
    """The rule has been spelled out."""
    span, kept = Span(rule, now), []
    names = now, timed.horizon
    for part in (each for whole in rule.body for each in without_intervals(whole, names)):
        to_zero = gap_in(part, now, NUMBER) or Gap()
        to_horizon = gap_in(part, now, timed.horizon)
        of_horizon = gap_in(part, timed.horizon, NUMBER)
        span.first, span.until = max(span.first, to_zero.least), min(span.until, to_zero.most)
        if to_horizon and to_horizon.least == -inf:  # Such as `T < n`.
            span.last = min(span.last, to_horizon.most)
        elif of_horizon and of_horizon.most == inf:  # Such as `n >= 1`.
            span.least_horizon = max(span.least_horizon, of_horizon.least)
        elif to_zero.least == -inf or to_zero.most < inf:  # `first` stands for `T > 0`.
            kept.append(part)
    for part in list(kept):
        relation, offset = relation_to(part, now, timed.horizon) or ("", 0)
        if relation == "!=" and (span.last <= offset or span.last == inf):
            span.needs_end_by = offset if span.last == inf else span.needs_end_by
            span.last = min(span.last, offset - 1)
            kept.remove(part)
    span.rule = _bounded_by_now(timed, Rule(rule.head, tuple(kept)), span)
    if timed.grows(span.rule):
        raise Declined(MID_PLAY)
    _note_uses(timed, span)
    return span


def latest_time(timed: TimedRules, rule: Rule) -> str | None:
    """The variable that no other time of a constraint can be far ahead of, if there is one."""
    for name in filter(global_variables(rule).__contains__, timed.times_in(rule)):
        if all(ahead < inf for _, ahead in _other_times(timed, rule, name)):
            return name
    return None


def _bounded_by_now(timed: TimedRules, rule: Rule, span: Span) -> Rule:
    """`time(S), S < T` needs no horizon: it is `S = 0..T-1`."""
    names = timed.times_in(rule)

    def bounded(part: Simple, scope: tuple[Part, ...]) -> Simple:
        time = isinstance(part, Comparison) and as_time(part.left)
        if not (time and isinstance(part, Comparison) and is_variable(time.base)):
            return part
        *lower, upper = without_intervals(part, [time.base])
        gap = gap_in(upper, time.base, timed.horizon)
        ahead = most_ahead(scope, time.base, span.now, names)
        if not gap or gap.least > -inf or ahead == inf:
            return part
        span.must_end_by = min(span.must_end_by, gap.most - ahead)
        latest = Time(span.now, int(ahead) + time.offset).term
        if lower:
            return replace(part, right=operation("..", part.right.arguments[0], latest))
        return Comparison(part.left, "<=", latest)

    return with_literals(rule, bounded)


def _note_uses(timed: TimedRules, span: Span) -> None:
    rule = span.rule
    span.heads = timed.offsets(span.now, heads_of(rule))
    span.reads = timed.offsets(span.now, reads_of(rule))
    span.needs = timed.offsets(span.now, needed_by(rule.body))
    if len(span.heads) < len(heads_of(rule)):
        raise Declined("derives atoms of several times at once")
    for signature, ahead in _other_times(timed, rule, span.now):
        if ahead == inf:
            raise Declined(f"reads {signature[0]} at a time that may be still to come")
        span.reads.append((signature, int(ahead)))


def _other_times(timed: TimedRules, rule: Rule, now: str) -> Iterator[tuple[Signature, float]]:
    """Each atom whose time is neither `now` nor a number, with how far ahead that can be."""
    names = timed.times_in(rule)
    for atoms, parts in _scopes(timed, rule):
        limits = [each for part in parts for each in without_intervals(part, names)]
        for atom in atoms:
            if (time := timed.time_of(atom)) is None:
                yield atom.signature, inf
            elif time.base not in (now, NUMBER):
                yield atom.signature, most_ahead(limits, time.base, now, names) + time.offset


def _scopes(timed: TimedRules, rule: Rule) -> Iterator[tuple[list[AtomUse], tuple[Part, ...]]]:
    """The atoms outside all conditions, and those of each element, with what holds for them."""
    for part in children(rule):
        for each in part.elements if isinstance(part, Aggregate) else [part]:
            yield timed.timed_atoms(each), (*rule.body, *getattr(each, "condition", ()))
