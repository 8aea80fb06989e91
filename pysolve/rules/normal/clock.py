"""Keeps the step number in the state, as far as the rules can tell one step from another.

Under `t < 10` all steps after the tenth are alike, so the clock stops there. Under `t \\\\ 3` it
counts round. With both, it counts up to the last time that is named, and from there on round.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import lcm

from pysolve.rules.asp.terms import AtomUse, Term, constant, operation, variable
from pysolve.rules.asp.tree import (
    Aggregate,
    AtomLiteral,
    Comparison,
    Element,
    Part,
    Rule,
    Simple,
    changed,
    variables_in,
    with_literals,
)
from pysolve.rules.normal.past import Past, atom, names_now
from pysolve.rules.normal.rewriting import BASE, NOW, STEP, Names, new_variable
from pysolve.rules.normal.times import NUMBER, Declined, as_sum, as_time

_READING = new_variable("Clock")


class Clock:
    """One serves all the rules of a program."""

    def __init__(self, names: Names) -> None:
        self.name, self._settles, self._last, self.ticks = map(
            names.new, ("clock", "settles", "last", "ticks")
        )
        self.period = 1
        self.is_read = False

    def rules(self) -> str:
        """`_settles(S)` says that some condition only repeats itself from step S on."""
        clock, top = self.name, f"M+{self.period - 1}"
        return (
            f"{BASE} {self._last}(M) :- M = #max {{ 0; S : {self._settles}(S) }}. "
            f"{self.ticks}(0..{top}) :- {self._last}(M). {clock}(0,0). "
            f"{STEP} {clock}(C+1,{NOW}) :- {clock}(C,{NOW}-1), {self.ticks}(C+1). "
            f"{clock}(M,{NOW}) :- {clock}({top},{NOW}-1), {self._last}(M)."
        )

    def settles(self, step: Term, facts: list[Part]) -> Rule:
        return Rule((AtomLiteral(AtomUse(self._settles, (step,))),), tuple(facts))


class ClockReading:
    """Rewrites one rule. `in_base` are the rules that say how far the clock has to count for it."""

    def __init__(self, clock: Clock, past: Past, rule: Rule) -> None:
        self._clock, self._past, self._rule = clock, past, rule
        self.in_base: list[Rule] = []
        self.period = 1

    def rewritten(self) -> Rule:
        new = with_literals(self._rule, self._literal)
        new = Rule(
            tuple(map(self._outside_literals, new.head)),
            tuple(map(self._outside_literals, new.body)),
        )
        if _READING.text not in variables_in(new):
            return new
        return replace(new, body=(atom(self._clock.name, [_READING]), *new.body))

    def _literal(self, literal: Simple, context: tuple[Part, ...]) -> Simple:
        if isinstance(literal, Comparison):
            return self._comparison(changed(literal, self._periodic), context)
        return replace(literal, atom=self._atom(literal.atom))

    def _outside_literals(self, part: Part) -> Part:
        """The tuples and the bounds of an aggregate."""
        if not isinstance(part, Aggregate):
            return part
        elements = (
            replace(element, terms=element.terms and tuple(map(self._only_periodic, element.terms)))
            for element in _without_step_in_tuples(part)
        )
        bounds = tuple((relation, self._only_periodic(term)) for relation, term in part.bounds)
        return replace(part, elements=tuple(elements), bounds=bounds)

    def _periodic(self, term: Term) -> Term:
        """Reads `(t+1) \\\\ 3` and `t/2 \\\\ 3` off the clock."""
        if not term.arguments or not _has_now(term):
            return term
        if term.operator == "\\" and (modulus := term.arguments[1].number):
            counted, divisor = _undivided(term.arguments[0])
            factors = as_sum(counted) or {}
            if factors.get(NOW, 0) > 0 and factors.keys() <= {NOW, NUMBER}:
                self.period = lcm(self.period, abs(modulus) * divisor)
                # The remainder of a negative number is not yet in the cycle.
                self.in_base.append(self._clock.settles(constant(-factors.get(NUMBER, 0)), []))
                return term.replaced({NOW: _READING})
        return term.with_arguments(map(self._periodic, term.arguments))

    def _only_periodic(self, term: Term) -> Term:
        if _has_now(term := self._periodic(term)):
            raise Declined("computes with the step number")
        return term

    def _atom(self, use: AtomUse) -> AtomUse:
        arguments = list(use.arguments)
        for position, term in enumerate(use.arguments):
            time = as_time(term)
            if position == self._past.positions.get(use.signature):
                continue
            if (
                time and time.base == NOW and use.signature not in self._past.positions
            ):  # A timetable.
                entry = AtomUse(use.name, (variable("_"),) * len(arguments)).with_argument(
                    position, _READING
                )
                step = operation("+", _READING, constant(1 - time.offset))
                self.in_base.append(
                    self._clock.settles(step, [AtomLiteral(entry), _is_number(_READING)])
                )
                arguments[position] = term.replaced({NOW: _READING})
            else:
                arguments[position] = self._only_periodic(term)
        return AtomUse(use.name, tuple(arguments))

    def _comparison(self, part: Comparison, context: tuple[Part, ...]) -> Comparison:
        """One side grows with the step, so it stays on one side of the other from some step on."""
        if not names_now(part):
            return part
        growing, fixed = (part.left, part.right) if _has_now(part.left) else (part.right, part.left)
        if _has_now(fixed):
            growing, fixed = operation("-", growing, fixed), constant(0)
        counted, divisor = _undivided(growing)
        factors = as_sum(counted)
        if factors is None or _READING.text in variables_in(part):
            raise Declined("computes with the step number")
        at_start = counted.replaced({NOW: constant(0)})
        reach = operation(
            "*", operation("+", operation("|", fixed), constant(1)), constant(divisor)
        )
        step = operation("+", reach, operation("|", at_start))
        about = Comparison(step, "=", step)
        facts = self._past.facts_about([about], context)
        if not variables_in(about) <= variables_in(
            *(fact for fact in facts if not getattr(fact, "sign", ""))
        ):
            raise Declined("compares the step number with something that changes")
        self.in_base.append(self._clock.settles(step, facts))
        return changed(part, lambda term: term.replaced({NOW: _READING}))


def _has_now(term: Term) -> bool:
    return any(inner.text == NOW for inner in term.walk())


def _undivided(term: Term) -> tuple[Term, int]:
    """`t/2` as `t` and 2."""
    divisor = term.arguments[1].number if term.operator == "/" else None
    return (term.arguments[0], divisor) if divisor and divisor > 0 else (term, 1)


def _is_number(term: Term) -> Comparison:
    """In clingo's order, the empty tuple comes right after the numbers."""
    return Comparison(term, "<", constant("()"))


def _without_step_in_tuples(aggregate: Aggregate) -> Iterator[Element]:
    """In `#count { X,t : p(X,t) }` the step tells no two tuples apart."""
    tuples = [element.terms or () for element in aggregate.elements]
    first = 0 if aggregate.function == "#count" else 1
    columns = enumerate(zip(*tuples, strict=False))
    same = {at for at, column in columns if at >= first and {term.text for term in column} == {NOW}}
    for element in aggregate.elements:
        terms = element.terms and tuple(
            constant(0) if at in same else term for at, term in enumerate(element.terms)
        )
        yield replace(element, terms=terms)
