"""Keeps in the state what a rule reads of earlier steps.

    :- occurs(A,t), occurs(A,T), T < t.

gets a latch, which is an atom that stays true once it has become so:

    _seen(A,t) :- occurs(A,t).    _seen(A,t) :- _seen(A,t-1).
    :- occurs(A,t), _seen(A,t-1).

A window such as `t-5 <= T < t` gets atoms that carry their age, and are dropped when too old.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from pysolve.rules.asp.terms import AtomUse, Signature, Term, constant, operation, variable
from pysolve.rules.asp.tree import (
    AtomLiteral,
    Comparison,
    Part,
    Rule,
    Simple,
    atoms_in,
    global_variables,
    terms_in,
    variables_in,
    with_atoms,
)
from pysolve.rules.normal.dependencies import needed_by
from pysolve.rules.normal.memory import Positions
from pysolve.rules.normal.rewriting import NOW, Names, new_variable
from pysolve.rules.normal.times import (
    NUMBER,
    Declined,
    Time,
    as_inequality,
    gap_under,
    is_variable,
    most_ahead,
    retimed,
    sum_as_term,
    time_in,
    without_intervals,
)

AGE = new_variable("Age")
"""How many steps ago something held."""


class Event(NamedTuple):
    """What a rule asks of one earlier step."""

    condition: tuple[Part, ...]
    """Reworded as if that step were the present one."""
    time: Time
    """That step, as the rule has it."""
    youngest: list[Term]
    oldest: list[Term]
    """Bounds on its age."""
    rest: tuple[Part, ...]
    """The parts that are not about that step."""

    @property
    def least_age(self) -> int:
        return max([0, *(bound.number or 0 for bound in self.youngest)])

    @property
    def is_impossible(self) -> bool:
        return any(
            bound.number is not None and bound.number < self.least_age for bound in self.oldest
        )


def atom(name: str, terms: Iterable[Term], delay: int = 0, sign: str = "") -> AtomLiteral:
    """One of the atoms that the state gains, at the present step or an earlier one."""
    return AtomLiteral(AtomUse(name, (*terms, Time(NOW, -delay).term)), sign)


def names_now(*parts: Part) -> bool:
    return any(term.text == NOW for term in terms_in(*parts))


class Past:
    """Rewrites the rules of one statement. `helpers` are the rules that this adds."""

    def __init__(
        self, positions: Positions, not_at_start: Collection[Signature], names: Names
    ) -> None:
        """The steps cannot read the predicates that are `not_at_start` at time 0 as facts."""
        self.positions, self._not_at_start, self.names = positions, not_at_start, names
        self.helpers: list[Rule] = []

    def add(self, head: AtomLiteral, *body: Part) -> None:
        self.positions[head.atom.signature] = len(head.atom.arguments) - 1
        self.helpers.append(Rule((head,), body))

    def times_in(self, *parts: Part | Rule) -> list[str]:
        """The variables that stand for steps."""
        times = filter(None, (time_in(each, self.positions) for each in atoms_in(*parts)))
        return list(dict.fromkeys(time.base for time in times if is_variable(time.base)))

    def without_single_looks(self, rule: Rule) -> Rule:
        """Replaces each atom such as `p(t-3)`, `p(4)` or `p(_)`, whatever its sign and place."""

        def recalled(use: AtomUse) -> AtomUse:
            if use.signature not in self.positions:
                return use
            position, time = self.positions[use.signature], time_in(use, self.positions)
            then = new_variable("Then")
            if (time and time.base == NOW and time.offset < -1) or (
                time
                and time.base == NUMBER
                and (time.offset or use.signature in self._not_at_start)
            ):
                bounds = [Comparison(then, "=", time.term)]
            elif use.arguments[position].text == "_":
                bounds = []
            else:
                return use
            parts: list[Part] = [AtomLiteral(use.with_argument(position, then)), *bounds]
            event = self.event(parts, [then.text])
            return self.recalled(event, variables_in(AtomLiteral(use)), rule.body).atom

        return with_atoms(rule, recalled)

    def without_earlier_step(self, rule: Rule) -> list[Rule] | None:
        """Replaces all that the body says about one earlier step. None if it speaks of none."""
        outer = global_variables(rule)
        times = [name for name in self.times_in(rule) if name in outer]
        if not times:
            return None
        event = self.event(rule.body, times)
        if event.is_impossible:
            return []
        others = variables_in(*rule.head, *event.rest)
        if event.time.base in others:
            raise Declined(f"passes the time {event.time.base} on")
        inner = global_variables(Rule((), event.condition))
        if (variables_in(*event.condition) & outer) - inner - set(times):
            raise Declined("counts something at an earlier step, for a value of the present one")
        return [replace(rule, body=(*event.rest, self.recalled(event, others & outer, event.rest)))]

    def event(self, parts: Sequence[Part], times: Sequence[str]) -> Event:
        """The first of these times, with all that are tied to it. The latest stands for all."""
        parts = [each for part in parts for each in without_intervals(part, times)]
        tied = {times[0]}
        for _ in times:
            tied |= variables_in(*(part for part in parts if variables_in(part) & tied)) & {*times}
        latest = [
            a for a in sorted(tied) if all(most_ahead(parts, b, a, tied) <= 0 for b in tied - {a})
        ]
        if not latest:
            raise Declined("relates earlier steps without saying which is the later")
        name, own = latest[0], [part for part in parts if variables_in(part) & tied]
        uses = filter(None, (time_in(use, self.positions) for use in atoms_in(*own)))
        offset = max((use.offset for use in uses if use.base == name), default=0)
        event = Event(
            (), Time(name, offset), [], [], tuple(part for part in parts if part not in own)
        )

        for part in filter(names_now, own):
            if not self._bounds_age(part, event, tied) and not _is_implied(part, parts, tied, name):
                raise Declined("reads both an earlier step and the present one in one place")
        self._require_played(event, own, name)
        condition = (
            retimed(part, {name: Time(NOW, -offset)}) for part in own if not names_now(part)
        )
        return event._replace(condition=tuple(condition))

    def _bounds_age(self, part: Part, event: Event, times: Collection[str]) -> bool:
        """Notes a comparison such as `T >= t-5` as a bound on the age."""
        relation, others = as_inequality(part, event.time.base) or ("", {})
        if others.pop(NOW, 0) != 1 or any(name in times for name in others):
            return False
        age = {name: -factor for name, factor in others.items()}

        def bound(more: int) -> Term:
            return sum_as_term(age | {NUMBER: age.get(NUMBER, 0) - event.time.offset + more})

        if relation == "!=":
            event.youngest.append(constant(1))
            return bound(0).number == 0
        if relation in ("<", "<=", "="):
            event.youngest.append(bound(1 if relation == "<" else 0))
        if relation in (">", ">=", "="):
            event.oldest.append(bound(-1 if relation == ">" else 0))
        return True

    def _require_played(self, event: Event, parts: Sequence[Part], name: str) -> None:
        """The step must be one of 0 to t. It is, if an atom has to hold there."""
        needed = [time_in(use, self.positions) for use in needed_by(parts)]
        offsets = [time.offset for time in needed if time and time.base == name]
        is_begun = offsets or gap_under(parts, name, NUMBER).least + event.time.offset >= 0
        ages = [bound.number for bound in event.youngest]
        if not is_begun or not (
            event.time.offset in offsets or any(age is not None and age >= 0 for age in ages)
        ):
            raise Declined(f"lets {name} stand for steps that have not been played")

    def recalled(
        self, event: Event, wanted: set[str], context: Iterable[Part], with_age: bool = False
    ) -> AtomLiteral:
        """An atom that holds now if the event has happened, over its `wanted` variables."""
        bounds = [Comparison(bound, "=", bound) for bound in (*event.youngest, *event.oldest)]
        condition = (*event.condition, *self.facts_about([*event.condition, *bounds], context))
        names = (global_variables(Rule((), event.condition)) & wanted) | variables_in(*bounds)
        kept = [variable(name) for name in sorted(names)]
        if event.oldest:
            return self._window(condition, kept, event, with_age)
        latch = self.names.new("seen")
        self.add(atom(latch, kept), *condition)
        self.add(atom(latch, kept), atom(latch, kept, 1))
        variable_bounds = [bound for bound in event.youngest if bound.number is None]
        if not variable_bounds:
            return atom(latch, kept, event.least_age)
        if len(variable_bounds) > 1 or event.least_age:
            raise Declined("bounds an earlier step in several ways")
        (age,) = variable_bounds
        late = self._window((atom(latch, kept),), kept, event._replace(oldest=[age]), False)
        self.add(late, atom(latch, kept), Comparison(age, "<", constant(0)))
        return late

    def _window(
        self, condition: tuple[Part, ...], kept: list[Term], event: Event, with_age: bool
    ) -> AtomLiteral:
        aged, within = self.names.new("aged"), self.names.new("recent")
        zero, older = constant(0), operation("+", AGE, constant(1))

        def fits(age: Term) -> list[Simple]:
            return [
                *(Comparison(age, ">=", b) for b in event.youngest),
                *(Comparison(age, "<=", b) for b in event.oldest),
            ]

        def found(age: Term) -> AtomLiteral:
            return atom(within, [*kept, age] if with_age else kept)

        before = atom(aged, [*kept, AGE], 1)
        is_still_needed = [Comparison(older, "<", bound) for bound in event.oldest]
        self.add(atom(aged, [*kept, zero]), *condition)
        self.add(atom(aged, [*kept, older]), before, *is_still_needed)
        self.add(found(older), before, *fits(older))
        if not event.least_age:
            self.add(found(zero), atom(aged, [*kept, zero]), *fits(zero))
        return found(AGE)

    def facts_about(self, parts: Sequence[Part], context: Iterable[Part]) -> list[Part]:
        """What the context says of their variables without any time. Less is then remembered."""
        timeless = [
            part
            for part in context
            if isinstance(part, AtomLiteral | Comparison) and not names_now(part)
            if not any(use.signature in self.positions for use in atoms_in(part))
        ]
        found: list[Part] = []
        for _ in timeless:
            known = variables_in(*parts, *found)
            found += [
                p for p in timeless if p not in found and _binds(p) and variables_in(p) & known
            ]
        bound = variables_in(*found, *filter(_binds, parts))
        return found + [p for p in timeless if p not in found and set() < variables_in(p) <= bound]


def _binds(part: Part) -> bool:
    """Whether it gives its variables their values: a positive atom, or `X = 1..3`."""
    if isinstance(part, Comparison):
        is_assignment = part.relation == "=" and not part.sign and part.left.kind == "variable"
        return is_assignment and variables_in(part) == {part.left.text} and part.left != part.right
    return isinstance(part, AtomLiteral) and not part.sign


def _is_implied(part: Part, parts: Sequence[Part], times: Collection[str], latest: str) -> bool:
    """Whether it is like `S < t`, where `S < T` and `T <= t` say that already."""
    for name in set(times) - {latest}:
        least, most = gap_under([part], name, NOW)
        others = [each for each in parts if each is not part]
        ahead = most_ahead(others, name, latest, times) + gap_under(others, latest, NOW).most
        if least == -inf and ahead <= most < inf:
            return True
    return False
