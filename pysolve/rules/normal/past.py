"""Keeps in the state what a rule reads of earlier steps.

    :- occurs(A,t), occurs(A,T), T < t.

gets a latch, which is an atom that stays true once it has become so:

    seen(A,t) :- occurs(A,t).    seen(A,t) :- seen(A,t-1).
    :- occurs(A,t), seen(A,t-1).

A window such as `t-5 <= T < t` gets atoms that carry their age, and are dropped when too old.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from math import inf

from pysolve.rules.asp.terms import AtomUse, Signature, Term, constant, operation, variable
from pysolve.rules.asp.tree import (
    AtomLiteral,
    Comparison,
    Part,
    Rule,
    Simple,
    global_variables,
    variables_in,
    with_literals,
)
from pysolve.rules.normal.dependencies import needed_by
from pysolve.rules.normal.events import (
    Event,
    about,
    facts_about,
    find_event,
    given_variables,
    offsets_from,
    times_in,
    with_plain_bounds,
)
from pysolve.rules.normal.memory import Positions
from pysolve.rules.normal.rewriting import NOW, Names, new_variable
from pysolve.rules.normal.times import NUMBER, Declined, Time, gap_under, time_in

AGE = new_variable("Age")
"""How many steps ago something held."""
_THEN = new_variable("Then")


def atom(name: str, terms: Iterable[Term], delay: int = 0, sign: str = "") -> AtomLiteral:
    """One of the atoms that the state gains, at the present step or an earlier one."""
    return AtomLiteral(AtomUse(name, (*terms, Time(NOW, -delay).term)), sign)


class Past:
    """Rewrites the rules of one statement. `helpers` are the rules that this adds."""

    def __init__(
        self, positions: Positions, from_check: Collection[Signature], names: Names
    ) -> None:
        """What comes `from_check` is not yet known in `base`, even for time 0."""
        self.positions, self._from_check, self.names = positions, from_check, names
        self.helpers: list[Rule] = []

    def add(self, head: AtomLiteral, *body: Part) -> None:
        self.positions[head.atom.signature] = len(head.atom.arguments) - 1
        self.helpers.append(Rule((head,), body))

    def without_single_looks(self, rule: Rule) -> Rule:
        """Replaces each atom such as `p(t-3)`, `p(4)` or `p(_)`, whatever its sign and place."""
        outer = global_variables(rule)

        def recalled(literal: Simple, context: tuple[Part, ...]) -> Simple:
            if isinstance(literal, Comparison) or literal.atom.signature not in self.positions:
                return literal
            position = self.positions[literal.atom.signature]
            time = literal.atom.arguments[position]
            is_free = (
                self._is_free_time(name, rule.body if name in outer else context)
                for name in variables_in(about(time))
            )
            if self._is_at_hand(literal.atom) or any(is_free):
                return literal
            parts: list[Part] = [AtomLiteral(literal.atom.with_argument(position, _THEN))]
            if time.text != "_":  # As an equation, it would be solved for a variable.
                parts += Comparison(_THEN, "<=", time), Comparison(_THEN, ">=", time)
            event = find_event(parts, [_THEN.text], self.positions)
            return replace(self.recalled(event, variables_in(literal), context), sign=literal.sign)

        return with_literals(rule, recalled)

    def _is_at_hand(self, use: AtomUse) -> bool:
        """Whether a memoryless rule may read it."""
        time = time_in(use, self.positions)
        is_fact_of_start = time == (NUMBER, 0) and use.signature not in self._from_check
        return time in ((NOW, 0), (NOW, -1)) or is_fact_of_start

    def _is_free_time(self, name: str, scope: Sequence[Part]) -> bool:
        """Whether a variable ranges over the steps played, and not over what facts give it."""
        if offsets_from(name, needed_by(scope), self.positions):
            return True
        if name not in times_in(self.positions, *scope):
            return False
        bounds = with_plain_bounds(scope, [name])
        first, last = gap_under(bounds, name, NUMBER).least, gap_under(bounds, name, NOW).most
        return (first >= 0 and last < inf) or name not in given_variables(scope, self.positions)

    def without_event(self, rule: Rule, times: Sequence[str]) -> Rule:
        """Replaces all that the body says about the first of these earlier steps."""
        event = find_event(rule.body, times, self.positions)
        kept = self.wanted_of(event, rule, times)
        return replace(rule, body=(*event.rest, self.recalled(event, kept, event.rest)))

    def wanted_of(self, event: Event, rule: Rule, times: Collection[str]) -> set[str]:
        """The variables that the rest of the rule may share with its event."""
        outer, others = global_variables(rule), variables_in(*rule.head, *event.rest)
        own_times = {event.time.base} | (variables_in(*event.condition) & set(times))
        if passed := own_times & others:
            raise Declined(f"passes the time {min(passed)} on")
        if (variables_in(*event.condition) & outer) - global_variables(Rule((), event.condition)):
            raise Declined("counts something at an earlier step, for a value of the present one")
        return others & outer

    def recalled(
        self, event: Event, wanted: set[str], context: Iterable[Part], with_age: bool = False
    ) -> AtomLiteral:
        """An atom that holds now if the event has happened, over its `wanted` variables.

        Of those, it is kept only for the values that the facts of the `context` allow.
        """
        bounds = about(*event.youngest, *event.oldest)
        facts = facts_about([*event.condition, bounds], context, self.positions)
        names = (global_variables(Rule((), event.condition)) & wanted) | variables_in(bounds)
        event = event._replace(condition=(*event.condition, *facts))
        kept = [variable(name) for name in sorted(names)]
        return self._window(event, kept, with_age) if event.oldest else self._latch(event, kept)

    def _latch(self, event: Event, kept: list[Term]) -> AtomLiteral:
        seen = self.names.new("seen")
        self.add(atom(seen, kept), *event.condition)
        self.add(atom(seen, kept), atom(seen, kept, 1))
        was_set = atom(seen, kept, event.least_age)
        for age in event.variable_ages:
            # It is at least that old if the latch was set just so many steps ago.
            then = event._replace(condition=(atom(seen, kept),), youngest=[age], oldest=[age])
            old_enough = self._window(then, kept, with_age=False)
            self.add(old_enough, atom(seen, kept), Comparison(age, "<", constant(0)))
            self.add(both := atom(self.names.new("old"), kept), was_set, old_enough)
            was_set = both
        return was_set

    def _window(self, event: Event, kept: list[Term], with_age: bool) -> AtomLiteral:
        aged, recent = self.names.new("aged"), self.names.new("recent")
        zero, older = constant(0), operation("+", AGE, constant(1))

        def in_window(age: Term) -> AtomLiteral:
            return atom(recent, [*kept, age] if with_age else kept)

        def fits(age: Term) -> list[Simple]:
            return [
                *(Comparison(age, ">=", bound) for bound in event.youngest),
                *(Comparison(age, "<=", bound) for bound in event.oldest),
            ]

        happens, happened = atom(aged, [*kept, zero]), atom(aged, [*kept, AGE], 1)
        is_still_needed: list[Part] = [Comparison(older, "<", bound) for bound in event.oldest]
        if not with_age and event.least_age <= 1 and not event.variable_ages:
            is_still_needed.append(replace(happens, sign="not "))  # Only the latest one matters.
        self.add(happens, *event.condition)
        self.add(atom(aged, [*kept, older]), happened, *is_still_needed)
        self.add(in_window(older), happened, *fits(older))
        if not event.least_age:
            self.add(in_window(zero), happens, *fits(zero))
        return in_window(AGE)
