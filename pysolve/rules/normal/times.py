"""The arithmetic of times: terms such as `T+1`, and comparisons such as `t-T <= 5`."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace
from math import inf
from typing import NamedTuple

from pysolve.rules.asp.terms import AtomUse, Signature, Term, constant, operation, variable
from pysolve.rules.asp.tree import MIRRORED, Comparison, Node, Part, changed, variables_in
from pysolve.rules.normal.memory import Positions

NUMBER = ""
"""The key of the plain number in a sum, and the base of a time that is only a number."""

_OPPOSITE = {">": "<=", "<": ">=", "<=": ">", ">=": "<", "!=": "=", "=": "!="}


class Declined(Exception):
    """A pass cannot rewrite a rule. The argument completes `The rule at file:line ...`."""


class Time(NamedTuple):
    base: str
    """A variable, the step's parameter, the horizon, or `NUMBER`."""
    offset: int = 0

    def plus(self, amount: int) -> "Time":
        return Time(self.base, self.offset + amount)

    @property
    def term(self) -> Term:
        if self.base == NUMBER:
            return constant(self.offset)
        if not self.offset:
            return name_as_term(self.base)
        sign = "+" if self.offset > 0 else "-"
        return operation(sign, name_as_term(self.base), constant(abs(self.offset)))


class Gap(NamedTuple):
    """The least and the most that one time can exceed another by."""

    least: float = -inf
    most: float = inf

    def within(self, other: "Gap") -> "Gap":
        return Gap(max(self.least, other.least), min(self.most, other.most))


def is_variable(name: str) -> bool:
    return name.lstrip("_")[:1].isupper()


def name_as_term(name: str) -> Term:
    return variable(name) if is_variable(name) else constant(name)


def as_sum(term: Term) -> dict[str, int] | None:
    """The factor of each name, if the term only adds up names and numbers."""
    if term.number is not None:
        return {NUMBER: term.number}
    if term.kind in ("variable", "constant"):
        return None if term.text == "_" else {term.text: 1}
    sums = [each for each in map(as_sum, term.arguments) if each is not None]
    if term.operator not in ("+", "-", "*") or len(sums) < len(term.arguments):
        return None
    left, right = sums if len(sums) == 2 else [{}, *sums]
    if term.operator == "*":
        factor, other = (left, right) if left.keys() <= {NUMBER} else (right, left)
        if not factor.keys() <= {NUMBER}:
            return None
        return {name: n * factor.get(NUMBER, 0) for name, n in other.items()}
    total = Counter(left)
    (total.update if term.operator == "+" else total.subtract)(right)
    return dict(total)


def as_time(term: Term) -> Time | None:
    if (factors := as_sum(term)) is None:
        return None
    offset = factors.pop(NUMBER, 0)
    match [(name, factor) for name, factor in factors.items() if factor]:
        case []:
            return Time(NUMBER, offset)
        case [(name, 1)]:
            return Time(name, offset)
    return None


def time_in(atom: AtomUse, positions: Positions) -> Time | None:
    """None also if its time is `_`, or is more than a name and an offset."""
    return (
        as_time(atom.arguments[positions[atom.signature]]) if atom.signature in positions else None
    )


def as_inequality(part: Part, name: str) -> tuple[str, dict[str, int]] | None:
    """A comparison solved for a name: its relation, and the sum on the other side."""
    if not isinstance(part, Comparison):
        return None
    factors = as_sum(operation("-", part.right, part.left))
    if factors is None or factors.get(name) not in (1, -1):
        return None
    relation = _OPPOSITE[part.relation] if part.sign == "not " else part.relation
    sign = -factors.pop(name)
    others = {other: sign * factor for other, factor in factors.items() if factor}
    return relation if sign > 0 else MIRRORED[relation], others


def relation_to(part: Part, name: str, base: str) -> tuple[str, int] | None:
    """If a comparison says `name <relation> base + offset`: that relation, and the offset."""
    if (solved := as_inequality(part, name)) is None:
        return None
    relation, others = solved
    offset = others.pop(NUMBER, 0)
    return (relation, offset) if others == ({} if base == NUMBER else {base: 1}) else None


def gap_in(part: Part, name: str, base: str) -> Gap | None:
    """What a comparison says of `name - base`, if that is all that it says."""
    match relation_to(part, name, base):
        case ("<", offset):
            return Gap(most=offset - 1)
        case ("<=", offset):
            return Gap(most=offset)
        case (">", offset):
            return Gap(least=offset + 1)
        case (">=", offset):
            return Gap(least=offset)
        case ("=", offset):
            return Gap(offset, offset)
    return None


def gap_under(parts: Collection[Part], name: str, base: str) -> Gap:
    """What all the comparisons together say of `name - base`."""
    gap = Gap()
    for part in parts:
        gap = gap.within(gap_in(part, name, base) or gap)
    return gap


def most_ahead(parts: Collection[Part], name: str, base: str, others: Collection[str]) -> float:
    """The most that `name` can exceed `base` by, also by way of the `others`, as in A < B < C."""
    most = gap_under(parts, name, base).most
    for other in set(others) - {name, base}:
        if (first := gap_under(parts, name, other).most) < inf:
            most = min(most, first + most_ahead(parts, other, base, set(others) - {name, other}))
    return most


def retimed(node: Node, times: Mapping[str, Time]) -> Node:
    """With other times in the place of some names. What then is a time is spelled plainly."""
    terms = {name: time.term for name, time in times.items()}

    def change(term: Term) -> Term:
        if not any(inner.text in terms for inner in term.walk()):
            return term
        if time := as_time(term.replaced(terms)):
            return time.term
        return term.with_arguments(map(change, term.arguments))

    return changed(node, change)


def shifted(atom: AtomUse, positions: Positions, shifts: Mapping[Signature, int]) -> AtomUse:
    """The atom with its predicate's shift added to its time."""
    if not (shift := shifts.get(atom.signature)):
        return atom
    position = positions[atom.signature]
    if atom.arguments[position].text == "_":
        return atom
    if (time := time_in(atom, positions)) is None:
        raise Declined(f"computes the time of {atom.name}")
    return atom.with_argument(position, time.plus(shift).term)


def without_intervals(part: Part, names: Collection[str]) -> list[Part]:
    """`T = 1..n` as two comparisons, if it is about one of these times."""
    if isinstance(part, Comparison) and part.relation == "=" and not part.sign:
        for side in (part, part.mirrored()):
            time = as_time(side.left)
            if time and time.base in names and side.right.operator == "..":
                first, last = side.right.arguments
                return [
                    replace(side, relation=">=", right=first),
                    replace(side, relation="<=", right=last),
                ]
    return [part]


def truth_of(part: Part) -> bool | None:
    """Whether a comparison holds, if all its names cancel out."""
    if not isinstance(part, Comparison) or variables_in(part):
        return None
    left, right = as_time(part.left), as_time(part.right)
    if left is None or right is None or left.base != right.base:
        return None
    order = "<" if left.offset < right.offset else ">" if left.offset > right.offset else "="
    holds = order != "=" if part.relation == "!=" else order in part.relation
    return holds != (part.sign == "not ")


def sum_as_term(factors: Mapping[str, int]) -> Term:
    """The inverse of `as_sum`."""
    term = constant(factors.get(NUMBER, 0))
    for name, factor in sorted(factors.items()):
        if name != NUMBER:
            term = operation("+", term, operation("*", constant(factor), name_as_term(name)))
    return term
