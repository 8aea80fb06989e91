"""When a rule of a fixed-horizon program is in force: from which time, and up to which.

In `{ go(T) } :- time(T), T < n.` under `time(0..n).` that is from 0 up to one before the horizon.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from math import inf

from pysolve.rules.asp.terms import AtomUse, Signature, operation
from pysolve.rules.asp.tree import (
    Aggregate,
    AtomLiteral,
    Comparison,
    Element,
    Part,
    Rule,
    Simple,
    atoms_in,
    children,
    global_variables,
    terms_in,
    variables_in,
    with_atoms,
    with_literals,
)
from pysolve.rules.normal.dependencies import heads_of, needed_by, reads_of
from pysolve.rules.normal.memory import Positions
from pysolve.rules.normal.ranges import Range
from pysolve.rules.normal.rewriting import in_order, new_variable, without_equations
from pysolve.rules.normal.times import (
    NUMBER,
    Declined,
    Gap,
    Time,
    as_time,
    gap_in,
    gap_under,
    is_variable,
    most_ahead,
    relation_to,
    retimed,
    time_in,
    truth_of,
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
    least_horizon: float = 0
    heads: list[Use] = field(default_factory=list)
    reads: list[Use] = field(default_factory=list)
    needs: list[Use] = field(default_factory=list)
    """The reads that must hold."""


class Timing:
    """Reads the rules of one program."""

    def __init__(self, horizon: str, ranges: Mapping[Signature, Range], positions: Positions):
        self.horizon, self.ranges, self.positions = horizon, ranges, positions

    def spelled_out(self, rule: Rule) -> list[Rule]:
        """With intervals for its ranges, and the horizon for any variable that must equal it."""
        settled = map(self._settled, self._with_time_in_body(rule))
        ordered = (each for rule in settled for each in in_order(rule, self.times_in(rule)))
        return [each for rule in ordered for each in without_truths(rule)]

    def times_in(self, rule: Rule) -> list[str]:
        """The variables that are times, with that of the head first."""
        times = [time_in(atom, self.positions) for atom in (*heads_of(rule), *atoms_in(rule))]
        names = [time.base for time in times if time]
        for part in (part for part in rule.body if isinstance(part, Comparison)):
            names += sorted(variables_in(part)) if self.names_horizon(part) else ()
        return list(dict.fromkeys(filter(is_variable, names)))

    def names_horizon(self, node: Part | Rule) -> bool:
        return any(term.text == self.horizon for term in terms_in(node))

    def _with_time_in_body(self, rule: Rule) -> list[Rule]:
        """`{ go(1..n) }.` as `{ go(T) } :- T = 1..n.`"""
        match rule.head:
            case (Aggregate("", elements, ()),) if not variables_in(*elements) & (
                variables_in(*rule.body) - global_variables(rule)
            ):
                rules = [
                    Rule(
                        (Aggregate("", (Element(None, each.literal),)),),
                        (*rule.body, *each.condition),
                    )
                    for each in elements
                ]
            case (AtomLiteral(),):
                rules = [rule]
            case _:
                return [rule]
        return list(map(self._without_interval_in_head, rules))

    def _without_interval_in_head(self, rule: Rule) -> Rule:
        for atom in heads_of(rule):
            position = self.positions.get(atom.signature)
            if position is not None and atom.arguments[position].operator == "..":
                now = new_variable("Time")
                timed = atom.with_argument(position, now)
                head = with_atoms(rule.head[0], {atom: timed}.__getitem__)
                return Rule((head,), (*rule.body, Comparison(now, "=", atom.arguments[position])))
        return rule

    def _settled(self, rule: Rule) -> Rule:
        rule = with_literals(rule, lambda literal, _: self._as_interval(literal))
        rule = without_equations(rule, [self.horizon, *self.times_in(rule)])
        for name in self.times_in(rule):
            body = tuple(self._beyond_range(part, name, rule) for part in rule.body)
            rule = replace(rule, body=body)
            limits = [each for part in body for each in without_intervals(part, [name])]
            for base in (self.horizon, NUMBER):
                least, most = gap_under(limits, name, base)
                if least == most:
                    rule = retimed(rule, {name: Time(base, int(most))})
                    break
        return rule

    def _as_interval(self, part: Simple) -> Simple:
        if not (isinstance(part, AtomLiteral) and part.atom.signature in self.ranges):
            return part
        (time,), (first, last, *_) = part.atom.arguments, self.ranges[part.atom.signature]
        if time.text == "_":
            return Comparison(first.term, "<=", last.term, part.sign)
        if first == last:
            return Comparison(time, "=", last.term, part.sign)
        return part if part.sign else Comparison(time, "=", operation("..", first.term, last.term))

    def _beyond_range(self, part: Part, name: str, rule: Rule) -> Part:
        """`not time(T+1)` as `T+1 > n`, or as `T+1 < 0`, where the rule rules out the other."""
        if not (isinstance(part, AtomLiteral) and part.atom.signature in self.ranges):
            return part
        time, (first, last, *_) = as_time(part.atom.arguments[0]), self.ranges[part.atom.signature]
        if part.sign != "not " or not time or time.base != name:
            return part
        limits = [each for other in rule.body for each in without_intervals(other, [name])]
        if gap_under(limits, name, first.base).least + time.offset >= first.offset:
            return Comparison(time.term, ">", last.term)
        if gap_under(limits, name, last.base).most + time.offset <= last.offset:
            return Comparison(time.term, "<", first.term)
        return part

    def latest_time(self, rule: Rule) -> str | None:
        """The variable that no other time of a constraint can be far ahead of, if there is one."""
        for name in filter(global_variables(rule).__contains__, self.times_in(rule)):
            if all(ahead < inf for _, ahead in self._other_times(rule, name)):
                return name
        return None

    def _other_times(self, rule: Rule, now: str) -> Iterator[tuple[Signature, float]]:
        """Each atom whose time is neither `now` nor a number, with how far ahead that can be."""
        names = self.times_in(rule)
        for atoms, parts in _scopes(rule):
            limits = [each for part in parts for each in without_intervals(part, names)]
            for atom in (atom for atom in atoms if atom.signature in self.positions):
                if (time := time_in(atom, self.positions)) is None:
                    yield atom.signature, inf
                elif time.base not in (now, NUMBER):
                    yield atom.signature, most_ahead(limits, time.base, now, names) + time.offset

    def span(self, rule: Rule, now: str) -> Span:
        span, kept = Span(rule, now), []
        names = now, self.horizon
        for part in (each for whole in rule.body for each in without_intervals(whole, names)):
            gap = gap_in(part, now, NUMBER) or Gap()
            span.first, span.until = max(span.first, gap.least), min(span.until, gap.most)
            if gap.least > -inf and gap.most == inf:
                continue
            to_horizon, of_horizon = (
                gap_in(part, now, self.horizon),
                gap_in(part, self.horizon, NUMBER),
            )
            if to_horizon and to_horizon.least == -inf:
                span.last = min(span.last, to_horizon.most)
            elif of_horizon and of_horizon.most == inf:  # Such as `n >= 1`.
                span.least_horizon = max(span.least_horizon, of_horizon.least)
            else:
                kept.append(part)
        for part in list(kept):
            relation, offset = relation_to(part, now, self.horizon) or ("", 0)
            if relation == "!=" and span.last <= offset:
                span.last = min(span.last, offset - 1)
                kept.remove(part)
        span.rule = self._bounded_by_now(Rule(rule.head, tuple(kept)), span)
        if self.names_horizon(span.rule) or any(
            a.signature in self.ranges for a in atoms_in(span.rule)
        ):
            raise Declined(MID_PLAY)
        self._note_uses(span)
        return span

    def _bounded_by_now(self, rule: Rule, span: Span) -> Rule:
        """`time(S), S < T` needs no horizon: it is `S = 0..T-1`."""
        names = self.times_in(rule)

        def bounded(part: Simple, scope: tuple[Part, ...]) -> Simple:
            time = isinstance(part, Comparison) and as_time(part.left)
            if not (time and isinstance(part, Comparison) and is_variable(time.base)):
                return part
            *lower, upper = without_intervals(part, [time.base])
            gap = gap_in(upper, time.base, self.horizon)
            ahead = most_ahead(scope, time.base, span.now, names)
            if not gap or gap.least > -inf or ahead == inf:
                return part
            span.must_end_by = min(span.must_end_by, gap.most - ahead)
            latest = Time(span.now, int(ahead) + time.offset).term
            if lower:
                return replace(part, right=operation("..", part.right.arguments[0], latest))
            return Comparison(part.left, "<=", latest)

        return with_literals(rule, bounded)

    def _note_uses(self, span: Span) -> None:
        def uses(atoms: list[AtomUse]) -> list[Use]:
            times = ((atom.signature, time_in(atom, self.positions)) for atom in atoms)
            return [(signature, t.offset) for signature, t in times if t and t.base == span.now]

        rule = span.rule
        span.heads, span.reads, span.needs = map(
            uses, (heads_of(rule), reads_of(rule), needed_by(rule.body))
        )
        if len(span.heads) < len(heads_of(rule)):
            raise Declined("derives atoms of several times at once")
        for signature, ahead in self._other_times(rule, span.now):
            if ahead == inf:
                raise Declined(f"reads {signature[0]} at a time that may be still to come")
            span.reads.append((signature, int(ahead)))


def _scopes(rule: Rule) -> Iterator[tuple[list[AtomUse], tuple[Part, ...]]]:
    """The atoms outside all conditions, and those of each element, with what holds for them."""
    for part in children(rule):
        for each in part.elements if isinstance(part, Aggregate) else [part]:
            yield list(atoms_in(each)), (*rule.body, *getattr(each, "condition", ()))


def without_truths(rule: Rule) -> list[Rule]:
    """Without comparisons such as `n <= n`. If one is false, nothing remains of the rule."""
    body: list[Part] = []
    for part in rule.body:
        left = as_time(part.left) if isinstance(part, Comparison) else None
        names = [left.base] if left and not is_variable(left.base) else []
        for each in without_intervals(part, names):
            if (truth := truth_of(each)) is False:
                return []
            body += [each] if truth is None else []
    return [Rule(rule.head, tuple(body))]
