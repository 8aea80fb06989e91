"""Statements by which the grounder itself finds out whether a rule's arithmetic overflows.

A detector repeats the context of an operation and tests its operands, so it is exact, but costs
as much as the rule. An alarm only looks for a large number in one predicate: `A+B` cannot overflow
while A and B are below 2**30. So detectors are grounded only after an alarm has gone off.

Both are `#external` statements. They add nothing to the ground program unless they find something.
"""

from collections.abc import Iterator
from typing import NamedTuple

from pysolve.rules.asp.arithmetic import ANY_NUMBER, Interval, fits
from pysolve.rules.asp.order import (
    Context,
    blanked,
    fresh_variables,
    is_computed,
    is_equation,
    is_positive,
    matched,
    visits,
)
from pysolve.rules.asp.syntax import Statement
from pysolve.rules.asp.terms import Term, operation, variable
from pysolve.rules.asp.tree import Aggregate, AtomLiteral, Element, Rule, own_terms
from pysolve.rules.literals import LARGEST

FINDING = ("__overflow", 2)
"""The number of a detector, and the operands that it has found."""
ALARM = ["-1", "()"]
"""The arguments of the finding that is only an alarm."""

_TESTS = {
    "+": f"|__A| > {LARGEST}-|__B|; __A^__B >= 0",
    "-": f"|__A| > {LARGEST}-|__B|; __A^__B < 0",
    "*": f"__B != 0; |__A| > {LARGEST}/|__B|",
    "**": f"__A != 0; __N = 0..30; __N < __B; |__A|**__N > {LARGEST}/|__A|",
    "~": f"__A = {LARGEST}",
    **{operator: f"__A{operator}__B < -{LARGEST}" for operator in "&?^"},
}
"""For each operator that can overflow, when it does so for the operands `__A` and `__B`."""
_STEPS = Interval(0, 2**24)
"""No loop gets further."""
_LIGHT = frozenset(range(-8, 9))
"""No memory holds enough of such weights to overflow."""
_WATCHED = variable("__X")


class Detector(NamedTuple):
    subject: str
    """What may overflow, in words."""
    operands: str
    """A tuple of their values, for the message."""
    body: str
    alarms: dict[str, int] | None
    """Where `__X` must stay below a limit for it to be needless. None if it is always needed."""

    def text(self, number: int) -> str:
        return f"#external {FINDING[0]}({number},{self.operands}) : {self.body}."


def alarm_text(source: str, limit: int) -> str:
    # Only `#inf` and the numbers come before the empty tuple.
    is_large = f"__X/{limit} != 0; __X < ()"
    return f"#external {FINDING[0]}({','.join(ALARM)}) : {source}; {is_large}."


def is_risky(term: Term, statement: Statement) -> bool:
    """Whether it is an operation that may overflow, as far as its own text tells."""
    if term.operator not in _TESTS or (term.operator == "-" and len(term.arguments) == 1):
        return False
    return not fits(term, lambda leaf: _STEPS if leaf.text in statement.parameters else ANY_NUMBER)


def detectors(statement: Statement, rule: Rule) -> Iterator[Detector]:
    """Those of inner operations come before those of the operations that use their results."""
    for part, context in visits(rule, lambda term: is_risky(term, statement)):
        for outermost in own_terms(part):
            for term in reversed(list(outermost.walk())):
                if is_risky(term, statement) and variable("_") not in term.walk():
                    yield _of_operation(term, context, statement)
        if isinstance(part, Aggregate) and "sum" in part.function:
            yield from _of_sum(part, context)


def _of_sum(total: Aggregate, context: Context) -> Iterator[Detector]:
    """The grounder tests a sum in 64 bits, but not all that clingo then does with it is as wide."""
    weighted = [(each.terms, each.condition) for each in total.elements if each.terms]
    if all(terms[0].number in _LIGHT for terms, _ in weighted):
        return
    sizes = (Element((operation("|", terms[0]), *terms), None, when) for terms, when in weighted)
    body = _joined(*context, f"{Aggregate('#sum+', tuple(sizes))} >= {LARGEST}")
    yield Detector("the total that the weights of a #sum can add up to", "()", body, None)


def _joined(*literals: object) -> str:
    return "; ".join(map(str, literals))


def _of_operation(term: Term, context: Context, statement: Statement) -> Detector:
    names = ["__A", "__B"][: len(term.arguments)]
    operands = (f"{name} = {operand}" for name, operand in zip(names, term.arguments, strict=True))
    body = _joined(*context, *operands, _TESTS[term.operator])
    subject = term.text[1:-1] if len(names) == 2 else term.text
    return Detector(subject, f"({','.join(names)},)", body, _alarms(term, context, statement))


def _alarms(term: Term, context: Context, statement: Statement) -> dict[str, int] | None:
    term = _spelt_out(term, context)
    sources = [_source(leaf, context, statement) for leaf in _leaves(term)]
    if None not in sources:
        for limit in (2**bits for bits in range(30, 0, -1)):
            if _fits_below(term, limit):
                return dict.fromkeys(filter(None, sources), limit)
    return None


def _fits_below(term: Term, limit: int) -> bool:
    return fits(term, lambda leaf: Interval(1 - limit, limit - 1))


def _leaves(term: Term) -> list[Term]:
    if term.kind == "operation":
        return [leaf for inner in term.arguments for leaf in _leaves(inner)]
    return [term] if term.number is None else []


def _spelt_out(term: Term, context: Context) -> Term:
    """With `R-D` in the place of `Row`, if only `Row = R-D` gives that its value."""
    in_atoms = matched(t for part in filter(is_positive, context) for t in own_terms(part))
    for index in reversed(range(len(context))):
        if is_equation(context[index]):
            left, right = own_terms(context[index])
            earlier = in_atoms | matched(t for part in context[:index] for t in own_terms(part))
            for name, value in (left, right), (right, left):
                if name.kind == "variable" and name.text not in earlier:
                    term = term.replaced({name.text: value})
                    break
    return term


def _source(leaf: Term, context: Context, statement: Statement) -> str | None:
    """A literal that gives `__X` every value that an operand can have, if one is enough."""
    if leaf.kind == "constant":
        return f"{_WATCHED} = {leaf}"
    atoms = [
        part.atom
        for part in context
        if isinstance(part, AtomLiteral) and not part.sign and leaf.text in matched(own_terms(part))
    ]
    if not atoms:
        return None

    def varies(term: Term) -> bool:
        is_time = term.text in (f"({now}-1)" for now in statement.parameters)
        return term != _WATCHED and (term.kind == "variable" or (is_computed(term) and not is_time))

    fresh = fresh_variables()
    atom = min(atoms, key=lambda atom: len(atom.arguments))  # It is likely to have few instances.
    atom = atom.with_terms(lambda term: term.replaced({leaf.text: _WATCHED}))
    return str(atom.with_terms(lambda term: blanked(term, varies, fresh)))
