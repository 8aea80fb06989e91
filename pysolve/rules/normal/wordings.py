"""There are many ways to speak of earlier steps. This rewords a rule to use only a few.

p(1..t)                         p(T), T = 1..t
{ p(X,T) }                      #count { X,T : p(X,T) }
p(T) : T = 1..t                 #count { 0 : T = 1..t, not p(T) } = 0
|T1-T2| < 3                     one rule with T1-T2 >= 0, and one with T1-T2 < 0
    T1 != T2                        one rule with T1 < T2, and one with T1 > T2
p(T), not q(T+1)                one rule with T+1 <= t, and one with T = t
not p(T), T = t-3..t            not p(t+T), T = -3..0
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from math import inf

from pysolve.rules.asp.terms import Signature, Term, constant, function, operation, variable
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
    substituted,
    terms_in,
    variables_in,
    with_elements,
)
from pysolve.rules.normal.dependencies import needed_by
from pysolve.rules.normal.events import (
    given_variables,
    global_times,
    leads,
    offsets_from,
    times_in,
    with_plain_bounds,
)
from pysolve.rules.normal.memory import Positions
from pysolve.rules.normal.rewriting import NOW, Names, in_order, without_equations
from pysolve.rules.normal.times import (
    NUMBER,
    Declined,
    Time,
    as_sum,
    gap_under,
    most_ahead,
    time_in,
)


class Wordings:
    def __init__(self, positions: Positions, names: Names) -> None:
        self._positions, self._names = positions, names

    def reworded(self, rule: Rule, recursive: Collection[Signature]) -> list[Rule]:
        """The `recursive` predicates depend on the rule's head within one step."""
        rule = self._without_equations(self._with_named_intervals(rule))
        rule = replace(rule, body=(*rule.body, *self._ranges(rule.body)))
        for part in rule.body:
            self._require_no_cycle(part, rule, recursive)
        rule = replace(rule, body=tuple(self._as_count(part, rule) for part in rule.body))
        times = [NOW, *times_in(self._positions, rule)]
        ordered = (each for case in _by_sign(rule, times) for each in in_order(case, times))
        cases = (case for each in ordered for case in self._played_or_not(each))
        return [self._with_distances(self._without_equations(case)) for case in cases]

    def _without_equations(self, rule: Rule) -> Rule:
        return without_equations(rule, [NOW, *times_in(self._positions, rule)])

    def _with_named_intervals(self, rule: Rule) -> Rule:
        """An interval makes copies of the rule or the element that it stands in."""

        def named(parts: Sequence[Simple]) -> list[Simple]:
            ranges: list[Simple] = []

            def name(term: Term) -> Term:
                if term.operator == "..":
                    ranges.append(Comparison(new := self._names.variable("Each"), "=", term))
                    return new
                return term.with_arguments(map(name, term.arguments)) if term.arguments else term

            atoms = [changed(p, name) if isinstance(p, AtomLiteral) else p for p in parts]
            return atoms + ranges

        def in_condition(element: Element) -> Element:
            return replace(element, condition=tuple(named(element.condition)))

        def in_braces(element: Element) -> Element:
            literal, *ranges = named([element.literal]) if element.literal else [None]
            return Element(element.terms, literal, (*element.condition, *filter(None, ranges)))

        body: list[Part] = []
        for part in rule.body:
            part = with_elements(part, in_braces) if isinstance(part, Aggregate) else part
            body += named([part]) if isinstance(part, AtomLiteral) else [part]
        return _with_all_elements(Rule(rule.head, tuple(body)), in_condition)

    def _ranges(self, parts: Sequence[Part]) -> Iterator[Comparison]:
        """`K = 1..3` for `0 < K, K < 4`, which clingo also reads as giving `K` its values."""
        for name in sorted(variables_in(*parts) - given_variables(parts, self._positions)):
            least, most = gap_under(parts, name, NUMBER)
            if -inf < least and most < inf and name not in times_in(self._positions, *parts):
                yield _between(name, least, most)

    def _own_times(self, part: Part, rule: Rule) -> set[str]:
        """The steps that an aggregate or a condition ranges over."""
        return set(times_in(self._positions, part)) - global_variables(rule)

    def _require_no_cycle(self, part: Part, rule: Rule, recursive: Collection[Signature]) -> None:
        """Within a cycle, two aggregates that always agree may still give other answer sets."""
        if self._own_times(part, rule):
            found = leads([part], Time(NOW), self._positions, rule.body)
            if any(use.signature in recursive and lead >= 0 for use, lead in found):
                raise Declined("counts what depends on its own head")

    def _as_count(self, part: Part, rule: Rule) -> Part:
        if isinstance(part, Element) and part.literal and self._looks_back(part):
            if any(term.operator == ".." for term in terms_in(part.literal)):
                raise Declined("has an interval before a colon")
            if not self._own_times(part, rule):
                return part
            # It holds for all if there is no exception.
            denied = replace(part.literal, sign="" if part.literal.sign == "not " else "not ")
            exception = Element((constant(0),), None, (*part.condition, denied))
            return Aggregate("#count", (exception,), (("=", constant(0)),))
        if isinstance(part, Aggregate) and not part.function and self._looks_back(part):
            return replace(part, function="#count", elements=(*map(self._as_tuple, part.elements),))
        match part:
            case Aggregate("#count", (element,)) if self._own_times(part, rule):
                terms = tuple(_flattened(element.terms or ()))  # `f(X,T)` counts as `X,T` does.
                return replace(part, elements=(replace(element, terms=terms),))
        return part

    def _looks_back(self, part: Part) -> bool:
        timed = (use for use in atoms_in(part) if use.signature in self._positions)
        return any(time_in(use, self._positions) not in ((NOW, 0), (NOW, -1)) for use in timed)

    def _as_tuple(self, element: Element) -> Element:
        """Braces count different literals, so the tuple has to tell which one it is."""
        literal = element.literal
        if not isinstance(literal, AtomLiteral):
            raise Declined("counts comparisons about earlier steps")

        def named(term: Term) -> Term:
            if term.text == "_":
                return constant('"_"') if literal.sign else self._names.variable("Any")
            return term.with_arguments(map(named, term.arguments)) if term.arguments else term

        use = literal.atom.with_terms(named)
        position = self._positions.get(use.signature)
        time = [] if position is None else [use.arguments[position]]
        rest = use if position is None else use.without_argument(position)
        terms = function("", constant(f'"{literal.sign}{use.name}"'), *rest.arguments), *time
        counted = literal if literal.sign else AtomLiteral(use)
        return Element(terms, None, (counted, *element.condition))

    def _played_or_not(self, rule: Rule) -> list[Rule]:
        """Where `T` has been played, `T+1` may still be to come."""
        names = times_in(self._positions, rule)
        bounds = with_plain_bounds(rule.body, names)
        for name in global_times(self._positions, rule):
            needed = offsets_from(name, needed_by(rule.body), self._positions)
            last = max(offsets_from(name, atoms_in(rule), self._positions))
            if needed and max(needed) < last and most_ahead(bounds, name, NOW, names) > -last:
                cases = (
                    Comparison(variable(name), "<=" if age == last else "=", Time(NOW, -age).term)
                    for age in range(max(needed), last + 1)
                )
                rules = (replace(rule, body=(*rule.body, case)) for case in cases)
                return [
                    each for r in rules for each in self._played_or_not(self._without_equations(r))
                ]
        return [rule]

    def _with_distances(self, rule: Rule) -> Rule:
        outer = global_variables(rule)
        times = times_in(self._positions, rule)
        for name in sorted(outer):
            if distances := self._distances(name, rule.body, times):
                body = tuple(with_plain_bounds(rule.body, [name]))
                rule = substituted(replace(rule, body=body), {name: _from_now(name)})
                rule = replace(rule, body=(*rule.body, distances))

        def in_element(element: Element) -> Element:
            for name in sorted(variables_in(element) - outer):
                if distances := self._distances(name, element.condition, times):
                    condition = simple(with_plain_bounds(element.condition, [name]))
                    element = replace(element, condition=condition)
                    element = substituted(element, {name: _from_now(name)})
                    element = replace(element, condition=(*element.condition, distances))
            return element

        return _with_all_elements(rule, in_element)

    def _distances(self, name: str, parts: Sequence[Part], times: list[str]) -> Comparison | None:
        """The values of `name - t`, if they are few, and if it is no plain event in a window."""
        if name not in times and name in given_variables(parts, self._positions):
            return None
        bounds = with_plain_bounds(parts, [name])
        least, most = gap_under(bounds, name, NOW)
        needed = offsets_from(name, needed_by(parts), self._positions)
        most = min([most, *(-offset for offset in needed)])
        others = set(times) - {name}
        is_tied = any(name in variables_in(part) and others & variables_in(part) for part in parts)
        is_begun = gap_under(bounds, name, NUMBER).least >= 0 and name in times
        if least == -inf or most == inf or ((needed or is_begun) and not is_tied):
            return None
        return _between(name, least, most)


def _between(name: str, least: float, most: float) -> Comparison:
    span = operation("..", constant(int(least)), constant(int(most)))
    return Comparison(variable(name), "=", span)


def _by_sign(rule: Rule, times: Collection[str]) -> list[Rule]:
    comparisons = (part for part in rule.body if isinstance(part, Comparison))
    for term in (term for term in terms_in(*comparisons) if term.operator == "|"):
        (inner,) = term.arguments
        if (as_sum(inner) or {}).keys() & set(times):
            cases = (
                Rule(rule.head, (*rule.body, Comparison(inner, relation, constant(0))))
                for relation in (">=", "<")
            )
            values = {term.text: inner}, {term.text: operation("-", inner)}
            return [e for case in map(substituted, cases, values) for e in _by_sign(case, times)]
    return [rule]


def _flattened(terms: Iterable[Term]) -> Iterator[Term]:
    for term in terms:
        yield from _flattened(term.arguments) if term.kind == "function" else [term]


def _with_all_elements(rule: Rule, change: Callable[[Element], Element]) -> Rule:
    head, body = ([with_elements(part, change) for part in side] for side in (rule.head, rule.body))
    return Rule(tuple(head), tuple(body))


def _from_now(name: str) -> Term:
    return operation("+", constant(NOW), variable(name))


def simple(parts: Sequence[Part]) -> tuple[Simple, ...]:
    """The parts of a condition, under their proper type."""
    return tuple(part for part in parts if isinstance(part, AtomLiteral | Comparison))
