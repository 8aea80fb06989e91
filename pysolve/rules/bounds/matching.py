"""Grounds the body of a rule over `values`, so that one instance stands for many real ones.

What cannot be decided, such as a negative literal, is taken to be true. So no instance is missed.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence

from pysolve.rules.asp.arithmetic import Interval, apply
from pysolve.rules.asp.order import is_positive
from pysolve.rules.asp.terms import AtomUse, Term, operation
from pysolve.rules.asp.tree import Aggregate, AtomLiteral, Comparison, Part
from pysolve.rules.bounds.values import (
    NATURALS,
    NUMBERS,
    Compound,
    Unknown,
    Value,
    common,
    is_exact,
    numbers_in,
)
from pysolve.rules.literals import LARGEST

Instance = dict[str, Value]
"""What is known of each constant, variable and operation, by its text."""
Row = tuple[Value, ...]
Candidates = Callable[[AtomUse, Instance], Iterable[Row]]
"""Gives the arguments of all the atoms that may match."""

_NEGATED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!=", "!=": "="}


def instances(parts: Sequence[Part], start: Instance, candidates: Candidates) -> list[Instance]:
    found = [start]
    for part in parts:
        found = [new for old in found for new in _extended(old, part, candidates)]
    return found


def evaluate(term: Term, instance: Instance) -> Value | None:
    """None if it is undefined."""
    if term.kind in ("variable", "constant") and term.text in instance:
        return instance[term.text]
    if (number := term.number) is not None:
        return number
    if term.kind == "constant":
        return Unknown() if term.text.startswith("-") else Compound(term.text)
    if term.kind not in ("function", "operation"):
        return Unknown()
    values = [each for t in term.arguments if (each := evaluate(t, instance)) is not None]
    if len(values) < len(term.arguments):
        return None
    if term.kind == "function":
        return Compound(term.name, tuple(values))
    if term.operator == "-" and len(values) == 1 and isinstance(values[0], Compound | Unknown):
        return Unknown()  # A name may have a sign.
    operands = list(filter(None, map(numbers_in, values)))
    if len(operands) < len(values):
        return None
    if term.operator == "*" and term.arguments[0] == term.arguments[1] and _is_one_value(term):
        operands = [apply("|", operands[0])] * 2
    low, high = (max(-LARGEST, min(bound, LARGEST)) for bound in apply(term.operator, *operands))
    return common(Interval(low, high), instance.get(term.text, NUMBERS))


def _is_one_value(term: Term) -> bool:
    """Whether it is the same wherever it stands in an instance, which `1..3` and `_` are not."""
    return not any(t.operator == ".." or t.kind == "call" or t.text == "_" for t in term.walk())


def _match(term: Term, value: Value, instance: Instance) -> bool:
    """Whether the term may have the value. The instance learns what follows from that."""
    if term.kind == "function" and isinstance(value, Compound):
        is_alike = (term.name, len(term.arguments)) == (value.name, len(value.arguments))
        return is_alike and _match_all(term.arguments, value.arguments, instance)
    if term.kind == "variable" and term.text not in instance:
        if term.text != "_":
            instance[term.text] = value
        return True
    known = evaluate(term, instance)
    shared = None if known is None else common(known, value)
    if shared is not None and term.kind in ("variable", "operation") and _is_one_value(term):
        instance[term.text] = shared
    return shared is not None


def _match_all(terms: Sequence[Term], values: Row, instance: Instance) -> bool:
    return all(_match(term, value, instance) for term, value in zip(terms, values, strict=True))


def _extended(old: Instance, part: Part, candidates: Candidates) -> Iterator[Instance]:
    new = dict(old)
    if isinstance(part, AtomLiteral) and not part.sign:
        for row in candidates(part.atom, old):
            new = dict(old)
            if _match_all(part.atom.arguments, row, new):
                yield new
    elif isinstance(part, Comparison):
        if _compare(part, new):
            yield new
    elif isinstance(part, Aggregate) and not part.sign:
        total = _total(part, old, candidates)
        if all(_match(term, total, new) for relation, term in part.bounds if relation == "="):
            yield new
    else:
        yield old


def _compare(comparison: Comparison, instance: Instance) -> bool:
    if comparison.relation in (">", ">="):
        comparison = comparison.mirrored()
    left, relation, right = comparison.left, comparison.relation, comparison.right
    if comparison.sign == "not ":
        return _compare(Comparison(left, _NEGATED[relation], right), instance)
    first, second = evaluate(left, instance), evaluate(right, instance)
    if first is None or second is None:
        return False
    if relation == "=":
        return _match(left, second, instance) and _match(right, first, instance)
    if relation == "!=":
        return not (first == second and is_exact(first))

    gap = int(relation == "<")
    if _is_one_value(difference := operation("-", right, left)):
        instance[difference.text] = Interval(gap, LARGEST)
    # Other terms are ordered too, so only a side that is surely a number bounds the other.
    return (
        not isinstance(first, int | Interval)
        or _restrict(right, second, Interval(_low(first) + gap, LARGEST), instance)
    ) and (
        not isinstance(second, int | Interval)
        or _restrict(left, first, Interval(-LARGEST, _high(second) - gap), instance)
    )


def _low(number: int | Interval) -> int:
    return number if isinstance(number, int) else number.low


def _high(number: int | Interval) -> int:
    return number if isinstance(number, int) else number.high


def _restrict(term: Term, value: Value, allowed: Interval, instance: Instance) -> bool:
    """Learn that the term, if it is a number, is an allowed one."""
    if isinstance(value, int | Interval):
        return _match(term, allowed, instance)
    if isinstance(value, Unknown) and term.kind == "variable" and term.text != "_":
        instance[term.text] = Unknown(value.numbers.overlap(allowed) or Interval(0, 0))
    return True


def _total(aggregate: Aggregate, instance: Instance, candidates: Candidates) -> Value:
    if aggregate.function in ("", "#count", "#sum+"):
        return NATURALS
    weights = Interval(0, 0)
    for element in aggregate.elements:
        condition = sorted(element.condition, key=lambda literal: not is_positive(literal))
        for each in instances(condition, instance, candidates) if element.terms else ():
            weight = evaluate(element.terms[0], each) if element.terms else None
            weights = weights.hull((weight is not None and numbers_in(weight)) or weights)
    if aggregate.function == "#sum":
        return NATURALS if weights.low >= 0 else NUMBERS
    return Unknown(weights)  # The #min of nothing is #sup.
