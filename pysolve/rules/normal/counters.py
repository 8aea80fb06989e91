"""Keeps in the state what an aggregate or a condition reads of earlier steps.

    :- #count { T : occurs(fill(_),T) } > 2.

gets a counter. Each step adds what it contributes, and the counter stops past the bound, at 3.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from pysolve.rules.asp.terms import (
    Signature,
    Term,
    constant,
    function,
    operation,
    variable,
)
from pysolve.rules.asp.tree import (
    Aggregate,
    AtomLiteral,
    Comparison,
    Element,
    Part,
    Rule,
    Simple,
    atoms_in,
    changed,
    global_variables,
    variables_in,
    with_elements,
)
from pysolve.rules.normal.past import AGE, Event, Past, atom, names_now
from pysolve.rules.normal.rewriting import new_variable
from pysolve.rules.normal.times import Declined, as_time

_OLD, _GAIN, _WEIGHT, _ITEM = map(new_variable, ("Old", "Gain", "Weight", "Item"))
_DENIAL = {"": "not ", "not ": "not not ", "not not ": "not "}


class _Stamped(NamedTuple):
    """An element whose tuple holds the time, so that it counts anew at each step."""

    event: Event
    terms: tuple[Term, ...]
    position: int
    offset: int
    """Of that time from the event's."""


class Counters:
    def __init__(
        self,
        past: Past,
        rule: Rule,
        recursive: Collection[Signature],
        is_natural: Callable[[Term], bool],
    ) -> None:
        """The `recursive` predicates depend on the rule's head within one step."""
        self._past, self._rule, self._outer = past, rule, global_variables(rule)
        self._recursive, self._is_natural = recursive, is_natural

    def rewritten(self) -> Rule:
        head = tuple(with_elements(part, self._with_latches) for part in self._rule.head)
        return Rule(head, tuple(map(self._in_body, self._rule.body)))

    def _in_body(self, part: Part) -> Part:
        if not isinstance(part, Aggregate | Element) or not self._past.times_in(part):
            return part
        if any(use.signature in self._recursive for use in atoms_in(part)):
            raise Declined("counts what depends on its own head")
        if isinstance(part, Element):  # It holds for all if there is no exception.
            assert part.literal
            denied = replace(part.literal, sign=_DENIAL[part.literal.sign])
            exception = Element((constant(0),), None, (*part.condition, denied))
            part = Aggregate("#count", (exception,), (("=", constant(0)),))
        if not part.function:
            part = replace(
                part, function="#count", elements=tuple(map(self._as_tuple, part.elements))
            )
        stamped = [self._stamped(element, part.function) for element in part.elements]
        if not any(stamped):
            elements = (self._without_time_in_tuple(each) for each in part.elements)
            return replace(part, elements=tuple(map(self._with_latches, elements)))
        if not all(stamped) or len({each.position for each in stamped if each}) > 1:
            raise Declined("counts earlier steps together with something else")
        timed = [each for each in stamped if each]
        if all(each.event.oldest for each in timed):
            return replace(part, elements=tuple(map(self._by_age, timed)))
        return self._counter(part, timed)

    def _as_tuple(self, element: Element) -> Element:
        """`{ p(X,T) }` counts atoms, as `#count { p(X),T : p(X,T) }` does."""
        numbers = iter(range(1000))

        def named(term: Term) -> Term:
            if term.text == "_":
                return new_variable(f"Any{next(numbers)}")
            return term.with_arguments(map(named, term.arguments)) if term.arguments else term

        literal = element.literal
        if (
            not isinstance(literal, AtomLiteral)
            or literal.sign
            or literal.atom.signature not in self._past.positions
        ):
            raise Declined("counts earlier steps together with something else")
        use, position = changed(literal, named).atom, self._past.positions[literal.atom.signature]
        terms = (
            function(use.name, *use.without_argument(position).arguments),
            use.arguments[position],
        )
        return Element(terms, None, (AtomLiteral(use), *element.condition))

    def _stamped(self, element: Element, kind: str) -> _Stamped | None:
        times = self._past.times_in(*element.condition)
        terms = element.terms or ()
        places = [at for at, term in enumerate(terms) if {t.text for t in term.walk()} & {*times}]
        if kind != "#count" and 0 in places:
            raise Declined("computes with the time of an earlier step")
        if not places or kind in ("#min", "#max"):
            return None
        time = as_time(terms[places[0]])
        if len(places) > 1 or time is None or time.base not in times:
            raise Declined("computes with the time of an earlier step")
        event = self._past.event(element.condition, [time.base, *times])
        if event.time.base != time.base or any(names_now(Comparison(t, "=", t)) for t in terms):
            raise Declined("counts one earlier step by what happened at a later one")
        return _Stamped(event, terms, places[0], time.offset - event.time.offset)

    def _without_time_in_tuple(self, element: Element) -> Element:
        """For the least or the greatest, it does not matter how often a value comes."""
        times = {*self._past.times_in(*element.condition)}
        terms = (term for term in element.terms or () if not {t.text for t in term.walk()} & times)
        return replace(element, terms=tuple(terms))

    def _with_latches(self, element: Element) -> Element:
        while times := self._past.times_in(*element.condition):
            event = self._past.event(element.condition, times)
            wanted = variables_in(replace(element, condition=_simple(event.rest))) | self._outer
            if event.time.base in wanted:
                raise Declined(f"passes the time {event.time.base} on")
            recalled = self._past.recalled(event, wanted, (*event.rest, *self._rule.body))
            element = replace(element, condition=(*_simple(event.rest), recalled))
        return element

    def _by_age(self, stamped: _Stamped) -> Element:
        """Within a window, the age tells the steps apart."""
        event, terms, position, offset = stamped
        terms = (*terms[:position], operation("-", constant(offset), AGE), *terms[position + 1 :])
        wanted = variables_in(Element(terms, None, _simple(event.rest))) | self._outer
        recalled = self._past.recalled(
            event, wanted, (*event.rest, *self._rule.body), with_age=True
        )
        return self._with_latches(Element(terms, None, (*_simple(event.rest), recalled)))

    def _counter(self, aggregate: Aggregate, elements: Sequence[_Stamped]) -> Aggregate:
        past = self._past
        for event in (each.event for each in elements):
            is_timeless = not any(use.signature in past.positions for use in atoms_in(*event.rest))
            is_plain = not event.oldest and all(age.number is not None for age in event.youngest)
            if not (is_timeless and is_plain) or names_now(*event.rest):
                raise Declined("counts earlier steps by a condition on the present one")
        if len({(each.offset, each.event.least_age) for each in elements}) > 1:
            raise Declined("counts over several stretches of play at once")

        top, about_top = self._top(aggregate, elements)
        shared = variables_in(*aggregate.elements, *about_top) & self._outer
        keys = [variable(name) for name in sorted(shared)]
        item, gain, total = map(past.names.new, ("item", "gain", "total"))
        for event, terms, position, _ in elements:
            weight = constant(1) if aggregate.function == "#count" else terms[0]
            identity = function("", *terms[:position], *terms[position + 1 :])
            condition = (*event.condition, *event.rest)
            facts = past.facts_about([*condition, *about_top], self._rule.body)
            past.add(atom(item, [*keys, weight, identity]), *condition, *facts)
        items = Element((_WEIGHT, _ITEM), None, (atom(item, [*keys, _WEIGHT, _ITEM]),))
        adding = Aggregate(
            "#sum+" if aggregate.function == "#sum+" else "#sum", (items,), (("=", _GAIN),)
        )
        anything = variable("_")
        past.add(atom(gain, [*keys, _GAIN]), atom(item, [*keys, anything, anything]), adding)

        # A total of 0 has no atom, so the start needs none either.
        old, gained = atom(total, [*keys, _OLD], 1), atom(gain, [*keys, _GAIN])
        cases: list[tuple[Term, tuple[Part, ...]]] = [
            (operation("+", _OLD, _GAIN), (old, gained)),
            (_GAIN, (gained, atom(total, [*keys, anything], 1, "not "))),
            (_OLD, (old, atom(gain, [*keys, anything], 0, "not "))),
        ]
        for amount, body in cases:
            limits = [
                Comparison(amount, "!=", constant(0)),
                *([Comparison(amount, "<", top)] if top else []),
            ]
            past.add(atom(total, [*keys, amount]), *body, *limits)
            if top:
                past.add(atom(total, [*keys, top]), *body, Comparison(amount, ">=", top))
        reading = Element((_OLD,), None, (atom(total, [*keys, _OLD], elements[0].event.least_age),))
        return replace(aggregate, function="#sum", elements=(reading,))

    def _top(
        self, aggregate: Aggregate, elements: Sequence[_Stamped]
    ) -> tuple[Term | None, list[Part]]:
        """Where the counter may stop, if it only grows and is only held against fixed bounds."""
        if aggregate.function == "#sum" and not all(self._is_natural(e.terms[0]) for e in elements):
            return None, []
        bounds = [term for _, term in aggregate.bounds]
        others = [
            part
            for part in (*self._rule.head, *self._rule.body)
            if not (isinstance(part, Aggregate) and part.bounds == aggregate.bounds)
        ]
        if len(bounds) == 1 and aggregate.bounds[0][0] == "=" and bounds[0].kind == "variable":
            # In `N = #count { ... }, N > 2` the bound is that of the comparison.
            tests = [part for part in others if bounds[0].text in variables_in(part)]
            sides = [
                side
                for p in tests
                if isinstance(p, Comparison)
                for side in (p, p.mirrored())
                if side.left == bounds[0]
            ]
            if len(sides) == len(tests) and all(
                side.relation != "=" or side.right.kind != "variable" for side in sides
            ):
                bounds = [side.right for side in sides]
        top = constant(1)
        for bound in bounds:
            top = operation("+", top, operation("|", bound))
        about = Comparison(top, ">", constant(0))
        fixed = variables_in(
            *(
                p
                for p in self._past.facts_about([about], others)
                if isinstance(p, AtomLiteral) and not p.sign
            )
        )
        has_interval = any(
            term.operator == ".." or (term.kind == "constant" and term.number is None)
            for term in top.walk()
        )
        return (top, [about]) if variables_in(about) <= fixed and not has_interval else (None, [])


def _simple(parts: Sequence[Part]) -> tuple[Simple, ...]:
    return tuple(part for part in parts if isinstance(part, AtomLiteral | Comparison))
