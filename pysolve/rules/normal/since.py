"""Keeps in the state that something has happened, and nothing has undone it since.

    :- query(t), occurs(borrow,T), #count { S : occurs(return,S), S > T } = 0.

gets a latch that is reset:

    open(t) :- occurs(borrow,t).    open(t) :- open(t-1), #count { 0 : occurs(return,t) } = 0.
    :- query(t), open(t).
"""

from collections.abc import Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from pysolve.rules.asp.terms import constant, variable
from pysolve.rules.asp.tree import (
    Aggregate,
    Comparison,
    Element,
    Part,
    Rule,
    global_variables,
    variables_in,
)
from pysolve.rules.normal.events import (
    Event,
    facts_about,
    find_event,
    is_timeless,
    times_in,
    with_plain_bounds,
)
from pysolve.rules.normal.past import Past, atom
from pysolve.rules.normal.times import Declined, gap_in, gap_under, truth_of
from pysolve.rules.normal.wordings import simple

_ZERO = constant(0)


class _Reset(NamedTuple):
    absent: Part
    """Says that it does not happen at the present step."""
    delay: int
    """0 if it counts even at the step of the event, and 1 if only from the next one on."""
    least_age: int
    """0 if it counts at the present step, and 1 if only up to the one before."""


def without_since(past: Past, rule: Rule, times: Sequence[str]) -> Rule | None:
    """None if the rule says of none of these steps that nothing has happened since."""
    for name in times:
        for part in rule.body:
            if isinstance(part, Aggregate) and (later := _later_time(past, part, name, rule)):
                others = [each for each in rule.body if each is not part]
                event = find_event(others, [name, *times], past.positions)
                reset = _reset(past, part.elements[0], later, event)
                if event.time.base != name or variables_in(reset.absent) & set(times):
                    raise Declined("relates too many earlier steps")
                rest = Rule(rule.head, (*event.rest, reset.absent))
                wanted = past.wanted_of(event, rule, times)
                wanted |= variables_in(rest) & global_variables(rule)
                return replace(rule, body=(*event.rest, _still_open(past, event, reset, wanted)))
    return None


def _later_time(past: Past, part: Aggregate, name: str, rule: Rule) -> str | None:
    """The `S` of `#count { ... S > T ... } = 0`, if the name is `T`."""
    if len(part.elements) != 1 or not _says_none(part):
        return None
    own = [time for time in times_in(past.positions, part) if time not in global_variables(rule)]
    bounds = with_plain_bounds(part.elements[0].condition, own)
    return own[0] if len(own) == 1 and gap_under(bounds, own[0], name).least > -inf else None


def _says_none(part: Aggregate) -> bool:
    """Whether it holds just if the count is 0, as with `< 1` or with `not ... > 0`."""
    if part.function != "#count" or any(bound.number not in (0, 1) for _, bound in part.bounds):
        return False

    def holds(count: int) -> bool:
        fits = all(truth_of(Comparison(constant(count), *bound)) for bound in part.bounds)
        return fits != (part.sign == "not ")

    return holds(0) and not holds(1) and not holds(2)


def _reset(past: Past, element: Element, later: str, event: Event) -> _Reset:
    name = event.time.base
    parts = with_plain_bounds(element.condition, [later])
    order = [part for part in parts if gap_in(part, later, name)]
    gap = gap_under(order, later, name)
    # It comes after the event, and so after the start.
    begun = Comparison(variable(later), ">=", _ZERO)
    reset = find_event([begun, *(p for p in parts if p not in order)], [later], past.positions)
    delay = gap.least + reset.time.offset - event.time.offset
    is_plain = all(is_timeless(part, past.positions) for part in reset.rest) and not any(
        each.oldest or each.variable_ages or each.least_age > 1 for each in (event, reset)
    )
    if not is_plain or reset.time.offset or delay not in (0, 1) or gap.most < inf:
        raise Declined("asks what has happened in a part of the steps since an earlier one")
    happens = Element((_ZERO,), None, simple([*reset.condition[1:], *reset.rest]))
    return _Reset(Aggregate("#count", (happens,), (("=", _ZERO),)), int(delay), reset.least_age)


def _still_open(past: Past, event: Event, reset: _Reset, wanted: set[str]) -> Part:
    facts = facts_about([*event.condition, reset.absent], event.rest, past.positions)
    happens = *event.condition, *facts
    known = global_variables(Rule((), happens))
    if (variables_in(reset.absent) & wanted) - known:
        raise Declined("counts something at an earlier step, for a value of the present one")
    names = known & wanted & variables_in(*event.condition, reset.absent)
    kept = [variable(name) for name in sorted(names)]
    latch, answer = past.names.new("open"), past.names.new("since")
    at_once = [reset.absent] if reset.delay == 0 else []
    past.add(atom(latch, kept), *happens, *at_once)
    past.add(atom(latch, kept), atom(latch, kept, 1), reset.absent)

    counts_now = reset.least_age == 0
    past.add(atom(answer, kept), atom(latch, kept, 1), *([reset.absent] if counts_now else []))
    if event.least_age == 0:
        past.add(atom(answer, kept), *happens, *(at_once if counts_now else []))
    return atom(answer, kept)
