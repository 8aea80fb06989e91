"""An order in which a grounder can work out the terms of a rule.

The context of a term is the part of the body that gives its variables their values. It does not
depend on the term itself, so it still has its true instances if the term overflows.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import NamedTuple

from pysolve.rules.asp.terms import Term, variable
from pysolve.rules.asp.tree import (
    Aggregate,
    AtomLiteral,
    Comparison,
    Element,
    Part,
    Rule,
    changed,
    global_variables,
    own_terms,
    terms_in,
    variables_in,
)

Context = tuple[Part, ...]


class Visit(NamedTuple):
    part: Part
    """Only its own terms are meant. Its elements and conditions have visits of their own."""
    context: Context


def visits(rule: Rule, is_risky: Callable[[Term], bool]) -> list[Visit]:
    """Each part of the rule. Those with a risky term come as late as they can."""
    walk = _Walk(global_variables(rule), is_risky)
    joined = [part for part in rule.body if _is_simple(part) or _is_assignment(part)]
    context = walk.conjunction(joined, ())
    for part in rule.body:
        if part not in joined:
            walk.visit(part, context, is_in_body=True)
    for part in rule.head:
        walk.visit(part, context, is_in_body=False)
    return walk.found


def _is_assignment(part: Part) -> bool:
    """Whether it is an aggregate that may give a variable its value, as `N = #count {...}` does."""
    return isinstance(part, Aggregate) and not part.sign and bool(_variables(_assigned(part)))


def is_positive(part: Part) -> bool:
    return isinstance(part, AtomLiteral) and not part.sign


def is_equation(part: Part) -> bool:
    return isinstance(part, Comparison) and (part.sign, part.relation) == ("", "=")


def matched(terms: Iterable[Term]) -> set[str]:
    """The variables that stand outside of all arithmetic, so that matching gives them values."""
    names: set[str] = set()
    for term in terms:
        if term.kind == "variable":
            names.add(term.text)
        elif term.kind == "function":
            names |= matched(term.arguments)
    return names - {"_"}


def blanked(term: Term, is_unwanted: Callable[[Term], bool], fresh: Iterator[Term]) -> Term:
    """With a fresh variable in the place of each unwanted term."""
    if is_unwanted(term):
        return next(fresh)
    if term.kind != "function":
        return term
    return term.with_arguments(blanked(inner, is_unwanted, fresh) for inner in term.arguments)


def fresh_variables() -> Iterator[Term]:
    return (variable(f"__V{number}") for number in count())


def is_computed(term: Term) -> bool:
    return term.kind in ("operation", "call")


def _is_simple(part: Part) -> bool:
    return isinstance(part, AtomLiteral | Comparison)


def _assigned(aggregate: Aggregate) -> list[Term]:
    return [term for relation, term in aggregate.bounds if relation == "="]


def _variables(terms: Iterable[Term]) -> set[str]:
    return {t.text for term in terms for t in term.walk() if t.kind == "variable"} - {"_"}


def _operands(terms: Iterable[Term]) -> set[str]:
    return _variables(t for term in terms for t in term.walk() if is_computed(t))


def _is_linear(term: Term, unknown: set[str]) -> bool:
    """Whether clingo may be able to solve it for the unknown variables."""
    open_sides = [inner for inner in term.arguments if _variables([inner]) & unknown]
    is_scaled = term.operator == "*" and len(open_sides) == 1
    is_solvable = term.kind == "function" or term.operator in ("+", "-") or is_scaled
    return not open_sides or (is_solvable and all(_is_linear(t, unknown) for t in open_sides))


class _Walk:
    def __init__(self, outer: set[str], is_risky: Callable[[Term], bool]) -> None:
        self.found: list[Visit] = []
        self._outer, self._is_risky = outer, is_risky
        self._fresh = fresh_variables()

    def visit(self, part: Part, context: Context, is_in_body: bool) -> None:
        if isinstance(part, Aggregate):
            for element in part.elements:
                # In the body, the literals that braces count give values too.
                counted = [element.literal] if element.literal and is_in_body else []
                inner = self.conjunction([*counted, *element.condition], context)
                self.found.append(Visit(element, inner))
                if element.literal and not counted:
                    self.found.append(Visit(element.literal, inner))
        elif isinstance(part, Element):
            inner = self.conjunction(part.condition, context)
            self.conjunction([part.literal] if part.literal else [], inner)
        self.found.append(Visit(part, context))

    def conjunction(self, parts: Iterable[Part], context: Context) -> Context:
        """Visit the parts, and give the context with all of them in it."""
        waiting = list(parts)
        while waiting:
            known = self._bound_by(context)
            if ready := [part for part in waiting if self._is_ready(part, known)]:
                part = min(ready, key=lambda part: any(map(self._is_risky, terms_in(part))))
                self.visit(part, context, is_in_body=True)
                waiting.remove(part)
                context += (part,)
            elif opening := self._opening(waiting, known):
                context += (opening,)
            else:
                # clingo solves `p(X+1)` for X. If that overflows, then so does `X+1`.
                solved = self._solvable(waiting, known)
                context += tuple(solved)
                for part in solved:
                    self.visit(part, context, is_in_body=True)
                    waiting.remove(part)
        return context

    def _bound_by(self, context: Context) -> set[str]:
        return _variables(term for part in context for term in own_terms(part))

    def _is_ready(self, part: Part, known: set[str]) -> bool:
        terms = own_terms(part)
        if isinstance(part, Aggregate):
            inside = variables_in(*part.elements) & self._outer
            return inside | (_variables(terms) - matched(_assigned(part))) <= known
        if is_positive(part):
            return _operands(terms) <= known
        if is_equation(part):
            return _operands(terms) <= known and any(_variables([t]) <= known for t in terms)
        return _variables(terms) <= known

    def _opening(self, waiting: list[Part], known: set[str]) -> Part | None:
        """An atom without its arithmetic, if that gives new values, as in `p(X,X+1)`."""
        for part in filter(is_positive, waiting):
            if matched(own_terms(part)) - known:
                return changed(part, lambda term: blanked(term, is_computed, self._fresh))
        return None

    def _solvable(self, waiting: list[Part], known: set[str]) -> list[Part]:
        """An atom or equation with one unknown; or else comparisons such as `0 < X, X < 5`."""
        unknown = variables_in(*waiting) - known
        linear = [p for p in waiting if all(_is_linear(t, unknown) for t in own_terms(p))]
        for part in linear:
            if (is_positive(part) or is_equation(part)) and len(variables_in(part) - known) == 1:
                # Beside the step's parameter, as in `p(t-X)`, only its bounds give it values.
                plain = (p for p in linear if isinstance(p, Comparison) and p is not part)
                plain = (p for p in plain if not _operands(own_terms(p)))
                return [part, *(p for p in plain if variables_in(p) <= known | variables_in(part))]
        others = [p for p in waiting if p not in linear or isinstance(p, Aggregate)]
        defined = matched(t for p in others if not is_positive(p) for t in own_terms(p)) - known
        bounds = [p for p in linear if isinstance(p, Comparison) and not variables_in(p) & defined]
        return [*bounds] or list(waiting)
