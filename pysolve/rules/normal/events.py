"""Reads what a rule asks of one earlier step. That is called an event.

In `:- occurs(A,t), occurs(A,T), T < t, T >= t-5.` the event is `occurs(A,T)`. Its age, which is
the number of steps since it happened, has to be from 1 to 5.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from math import inf
from typing import NamedTuple

from pysolve.rules.asp.terms import AtomUse, Term, constant
from pysolve.rules.asp.tree import (
    Aggregate,
    AtomLiteral,
    Comparison,
    Element,
    Part,
    Rule,
    atoms_in,
    global_variables,
    terms_in,
    variables_in,
)
from pysolve.rules.normal.dependencies import needed_by
from pysolve.rules.normal.memory import Positions
from pysolve.rules.normal.rewriting import NOW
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


class Event(NamedTuple):
    condition: tuple[Part, ...]
    """Reworded as if its step were the present one."""
    time: Time
    """That step, as the rule has it."""
    youngest: list[Term]
    oldest: list[Term]
    """Bounds on its age."""
    rest: tuple[Part, ...]
    """The parts of the rule that are not about that step."""

    @property
    def least_age(self) -> int:
        return max([0, *(bound.number or 0 for bound in self.youngest)])

    @property
    def variable_ages(self) -> list[Term]:
        """The lower bounds that `least_age` does not stand for."""
        return [bound for bound in self.youngest if bound.number is None]


def names_now(*parts: Part) -> bool:
    return any(term.text == NOW for term in terms_in(*parts))


def is_timeless(part: Part, positions: Positions) -> bool:
    return not names_now(part) and not any(use.signature in positions for use in atoms_in(part))


def times_in(positions: Positions, *parts: Part | Rule) -> list[str]:
    """The variables that stand for steps."""
    times = filter(None, (time_in(use, positions) for use in atoms_in(*parts)))
    return list(dict.fromkeys(time.base for time in times if is_variable(time.base)))


def global_times(positions: Positions, rule: Rule) -> list[str]:
    """Those that do not belong to one element of an aggregate."""
    return [name for name in times_in(positions, rule) if name in global_variables(rule)]


def offsets_from(name: str, uses: Iterable[AtomUse], positions: Positions) -> list[int]:
    """0 for `p(T)` and 1 for `q(T+1)`, if the name is `T`."""
    times = filter(None, (time_in(use, positions) for use in uses))
    return [time.offset for time in times if time.base == name]


def with_plain_bounds(parts: Iterable[Part], times: Collection[str]) -> list[Part]:
    """With two comparisons for each like `T = 1..t`."""
    return [each for part in parts for each in without_intervals(part, times)]


def leads(
    parts: Sequence[Part], step: Time, positions: Positions, context: Sequence[Part] = ()
) -> Iterator[tuple[AtomUse, float]]:
    """Each atom that has a time, with the most that this can be later than the step."""
    names = times_in(positions, *parts, *context)
    for part in parts:
        for each in part.elements if isinstance(part, Aggregate) else [part]:
            condition = each.condition if isinstance(each, Element) else ()
            bounds = with_plain_bounds((*parts, *context, *condition), names)
            for use in (use for use in atoms_in(each) if use.signature in positions):
                time = time_in(use, positions)
                if time is None:
                    yield use, inf
                elif time.base == step.base:
                    yield use, time.offset - step.offset
                elif time != Time(NUMBER, 0):
                    lead = most_ahead(bounds, time.base, step.base, names)
                    yield use, lead + time.offset - step.offset


def find_event(parts: Sequence[Part], times: Sequence[str], positions: Positions) -> Event:
    """That of the first of these times. Others that share a part with it belong to it."""
    parts = with_plain_bounds(parts, times)
    tied = {times[0]}
    for _ in times:
        tied |= variables_in(*(part for part in parts if variables_in(part) & tied)) & {*times}
    own = [part for part in parts if variables_in(part) & tied]
    step = _latest_step(own, tied, positions)
    youngest, oldest = _bounds_on_age(own, step, tied)

    # The step must be one of 0 to t. It is, if an atom has to hold there.
    needed = offsets_from(step.base, needed_by(own), positions)
    is_begun = needed or gap_under(own, step.base, NUMBER).least + step.offset >= 0
    is_over = step.offset in needed or any(
        age.number is not None and age.number >= 0 for age in youngest
    )
    if not (is_begun and is_over):
        raise Declined(f"lets {step.base} stand for steps that have not been played")

    as_present = {step.base: Time(NOW, -step.offset)}
    condition = tuple(retimed(part, as_present) for part in own if not names_now(part))
    return Event(condition, step, youngest, oldest, tuple(p for p in parts if p not in own))


def _latest_step(parts: Sequence[Part], times: Collection[str], positions: Positions) -> Time:
    """An event is noted when it is complete, so none of its atoms may come after its step."""
    for name in sorted(times):
        step = Time(name, max(offsets_from(name, atoms_in(*parts), positions), default=0))
        if all(lead <= 0 for _, lead in leads(parts, step, positions)):
            return step
    raise Declined("relates earlier steps without saying which is the last")


def _bounds_on_age(
    parts: Sequence[Part], step: Time, times: Collection[str]
) -> tuple[list[Term], list[Term]]:
    """The lower and the upper ones, from comparisons such as `T < t` and `T >= t-5`."""
    youngest, oldest = list[Term](), list[Term]()
    for part in filter(names_now, parts):
        relation, others = as_inequality(part, step.base) or ("", {})
        if others.pop(NOW, 0) != 1 or others.keys() & set(times):
            if _is_implied(part, parts, step, times):
                continue
            raise Declined("reads both an earlier step and the present one in one place")
        age = {name: -factor for name, factor in others.items()}
        age[NUMBER] = age.get(NUMBER, 0) - step.offset
        if relation == "!=" and sum_as_term(age).number != 0:
            raise Declined("leaves out one of the earlier steps")
        if relation == "!=":
            youngest.append(constant(1))
        if relation in ("<", "<=", "="):
            youngest.append(sum_as_term(age | {NUMBER: age[NUMBER] + (relation == "<")}))
        if relation in (">", ">=", "="):
            oldest.append(sum_as_term(age | {NUMBER: age[NUMBER] - (relation == ">")}))
    return youngest, oldest


def _is_implied(part: Part, parts: Sequence[Part], step: Time, times: Collection[str]) -> bool:
    """Whether it is like `S < t`, where `S < T` says that already."""
    others = [each for each in parts if each is not part]
    latest = min(gap_under(others, step.base, NOW).most, -step.offset)
    for name in set(times) - {step.base}:
        least, most = gap_under([part], name, NOW)
        if least == -inf and most_ahead(others, name, step.base, times) + latest <= most < inf:
            return True
    return False


def facts_about(parts: Sequence[Part], context: Iterable[Part], positions: Positions) -> list[Part]:
    """What the context says of their variables without any time, as `weight(Box,Kilos)` does."""
    timeless = [
        part
        for part in context
        if isinstance(part, AtomLiteral | Comparison) and is_timeless(part, positions)
    ]
    found: list[Part] = []
    for _ in timeless:
        known = variables_in(*parts, *found)
        found += [p for p in timeless if p not in found and _binds(p) and variables_in(p) & known]
    bound = variables_in(*found, *filter(_binds, parts))
    found += [p for p in timeless if p not in found and set() < variables_in(p) <= bound]
    return found


def given_variables(context: Iterable[Part], positions: Positions) -> set[str]:
    """Those that get their values from facts alone, and so have the same ones at every step."""
    return variables_in(*(p for p in context if _binds(p) and is_timeless(p, positions)))


def _binds(part: Part) -> bool:
    """Whether it gives its variables their values: a positive atom, or `X = 1..3`."""
    if isinstance(part, Comparison):
        is_assignment = part.relation == "=" and not part.sign and part.left.kind == "variable"
        return is_assignment and not any(term.kind == "variable" for term in part.right.walk())
    return isinstance(part, AtomLiteral) and not part.sign


def only_numbers(*terms: Term) -> list[Comparison]:
    """Keeps other values from variables. In clingo's order, `()` comes right after the numbers."""
    return [Comparison(term, "<", constant("()")) for term in terms if term.kind == "variable"]


def about(*terms: Term) -> Part:
    """Terms as a part of a rule, for the functions that look into parts."""
    return Element(terms, None)
