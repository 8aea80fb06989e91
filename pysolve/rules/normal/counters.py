"""Keeps in the state what an aggregate or a condition reads of earlier steps.

    :- #count { T : occurs(fill(_),T) } > 2.

gets a counter. Each step adds what it contributes, and the counter stops past the bound, at 3.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from pysolve.rules.asp.terms import Term, constant, function, operation, variable
from pysolve.rules.asp.tree import (
    Aggregate,
    Comparison,
    Element,
    Part,
    Rule,
    global_variables,
    variables_in,
    with_elements,
)
from pysolve.rules.normal.events import (
    Event,
    about,
    facts_about,
    find_event,
    is_timeless,
    names_now,
    only_numbers,
    times_in,
)
from pysolve.rules.normal.past import AGE, Past, atom
from pysolve.rules.normal.rewriting import new_variable
from pysolve.rules.normal.saturation import Limit, limit_of
from pysolve.rules.normal.times import Declined, as_time
from pysolve.rules.normal.wordings import simple
from pysolve.rules.program import Program

_OLD, _GAIN, _WEIGHT, _ITEM = map(new_variable, ("Old", "Gain", "Weight", "Item"))
_ZERO, _ONE, _ANY = constant(0), constant(1), variable("_")


class _Counted(NamedTuple):
    """An element whose tuple holds the time, so that it counts anew at each step."""

    event: Event
    terms: tuple[Term, ...]
    position: int
    """Of that time among the terms."""
    offset: int
    """Of that time from the event's."""


class Counters:
    """Rewrites one rule, in which only the elements of aggregates still range over steps."""

    def __init__(
        self, past: Past, rule: Rule, program: Program, is_never_negative: Callable[[Term], bool]
    ) -> None:
        self._program = program
        self._past, self._positions, self._is_never_negative = (
            past,
            past.positions,
            is_never_negative,
        )
        self._rule, self._outer = rule, global_variables(rule)

    def rewritten(self) -> Rule:
        head = tuple(with_elements(part, self._with_latches) for part in self._rule.head)
        return Rule(head, tuple(map(self._in_body, self._rule.body)))

    def _in_body(self, part: Part) -> Part:
        if not isinstance(part, Aggregate) or not times_in(self._positions, part):
            return part
        found = [self._counted(element, part.function) for element in part.elements]
        counted = [each for each in found if each]
        if not counted:
            elements = map(self._without_time_in_tuple, part.elements)
            return replace(part, elements=tuple(map(self._with_latches, elements)))
        if len(counted) < len(found) or len({each.position for each in counted}) > 1:
            raise Declined("counts earlier steps together with something else")
        if all(each.event.oldest for each in counted):
            return replace(part, elements=tuple(map(self._by_age, counted)))
        return self._counter(part, counted)

    def _counted(self, element: Element, kind: str) -> _Counted | None:
        times, terms = times_in(self._positions, *element.condition), element.terms or ()
        places = [at for at, term in enumerate(terms) if variables_in(about(term)) & {*times}]
        if kind != "#count" and 0 in places:
            raise Declined("computes with the time of an earlier step")
        if not places or kind in ("#min", "#max"):
            return None
        time = as_time(terms[places[0]])
        if len(places) > 1 or time is None or names_now(about(*terms)):
            raise Declined("computes with the time of an earlier step")
        event = find_event(element.condition, [time.base, *times], self._positions)
        if event.time.base != time.base:
            raise Declined("counts one earlier step by what happened at a later one")
        return _Counted(event, terms, places[0], time.offset - event.time.offset)

    def _without_time_in_tuple(self, element: Element) -> Element:
        """For the least or the greatest, it does not matter how often a value comes."""
        times = {*times_in(self._positions, *element.condition)}
        terms = (term for term in element.terms or () if not variables_in(about(term)) & times)
        return replace(element, terms=tuple(terms))

    def _with_latches(self, element: Element) -> Element:
        while times := times_in(self._positions, *element.condition):
            event = find_event(element.condition, times, self._positions)
            element = self._recalling(event, element, with_age=False)
        return element

    def _by_age(self, counted: _Counted) -> Element:
        """Within a window, the age tells the steps apart."""
        event, terms, position, offset = counted
        terms = (*terms[:position], operation("-", constant(offset), AGE), *terms[position + 1 :])
        return self._with_latches(self._recalling(event, Element(terms, None), with_age=True))

    def _recalling(self, event: Event, element: Element, with_age: bool) -> Element:
        """With one atom in the place of the event."""
        element = replace(element, condition=simple(event.rest))
        wanted = variables_in(element) | self._outer
        if passed := wanted & {event.time.base, *times_in(self._positions, *event.condition)}:
            raise Declined(f"passes the time {min(passed)} on")
        recalled = self._past.recalled(event, wanted, (*event.rest, *self._rule.body), with_age)
        return replace(element, condition=(*element.condition, recalled))

    def _counter(self, aggregate: Aggregate, elements: Sequence[_Counted]) -> Aggregate:
        for event in (each.event for each in elements):
            is_fixed = all(is_timeless(part, self._positions) for part in event.rest)
            if not is_fixed or event.oldest or event.variable_ages:
                raise Declined("counts earlier steps by a condition on the present one")
        if len({(each.offset, each.event.least_age) for each in elements}) > 1:
            raise Declined("counts over several stretches of play at once")

        only_grows = aggregate.function != "#sum" or all(
            weight.text.isdecimal() or self._is_never_negative(weight)
            for weight in (each.terms[0] for each in elements)
        )
        limit = Limit()
        if only_grows:
            limit = limit_of(aggregate, self._rule, self._program, self._positions)
        top = about(*filter(None, [limit.top]))
        # There is one counter for each value of the variables that it shares with the rule.
        keys = [*map(variable, sorted(variables_in(*aggregate.elements, top) & self._outer))]
        total = self._total(self._gain(aggregate.function, elements, keys, top), keys, limit)

        # There is at most one such atom. To ground their greatest is cheaper than their sum.
        reading = Element((_OLD,), None, (atom(total, [*keys, _OLD], elements[0].event.least_age),))
        if only_grows:
            return replace(aggregate, function="#max", elements=(Element((_ZERO,), None), reading))
        return replace(aggregate, elements=(reading,))

    def _gain(self, kind: str, elements: Sequence[_Counted], keys: list[Term], top: Part) -> str:
        """A predicate for what the present step adds, if it has anything to add."""
        past = self._past
        item, gain = past.names.new("item"), past.names.new("gain")
        for event, terms, position, _ in elements:
            weight = _ONE if kind == "#count" else terms[0]
            identity = function("", *terms[:position], *terms[position + 1 :])
            condition = (*event.condition, *event.rest, *only_numbers(weight))
            facts = facts_about([*condition, top], self._rule.body, self._positions)
            past.add(atom(item, [*keys, weight, identity]), *condition, *facts)
        items = Element((_WEIGHT, _ITEM), None, (atom(item, [*keys, _WEIGHT, _ITEM]),))
        adding = Aggregate("#sum+" if kind == "#sum+" else "#sum", (items,), (("=", _GAIN),))
        past.add(atom(gain, [*keys, _GAIN]), atom(item, [*keys, _ANY, _ANY]), adding)
        return gain

    def _total(self, gain: str, keys: list[Term], limit: Limit) -> str:
        """A predicate for the sum of all gains. It has no atom for 0, so the start needs none."""
        past = self._past
        total = past.names.new("total")
        old, gained = atom(total, [*keys, _OLD], 1), atom(gain, [*keys, _GAIN])
        cases: list[tuple[Term, tuple[Part, ...]]] = [
            (operation("+", _OLD, _GAIN), (old, gained)),
            (_GAIN, (gained, atom(total, [*keys, _ANY], 1, "not "))),
            (_OLD, (old, atom(gain, [*keys, _ANY], 0, "not "))),
        ]
        for amount, body in cases:
            if limit.modulus:
                amount = operation("\\", amount, constant(limit.modulus))
            if top := limit.top:
                past.add(atom(total, [*keys, top]), *body, Comparison(amount, ">=", top))
                body = *body, Comparison(amount, "<", top)
            past.add(atom(total, [*keys, amount]), *body, Comparison(amount, "!=", _ZERO))
        return total
