"""Keeps the step number in the state, as far as the rules can tell one step from another.

Under `t < 10` all steps after the tenth are alike, so the clock stops there. Under `t \\\\ 3` it
counts round. With both, it counts up to the last time that is named, and from there on round.
"""

from dataclasses import replace

from pysolve.rules.asp.terms import AtomUse, Term, constant, operation, variable
from pysolve.rules.asp.tree import (
    Aggregate,
    AtomLiteral,
    Element,
    Part,
    Rule,
    Simple,
    changed,
    variables_in,
    with_literals,
)
from pysolve.rules.normal.events import about, facts_about, given_variables, names_now, only_numbers
from pysolve.rules.normal.memory import Positions
from pysolve.rules.normal.past import atom
from pysolve.rules.normal.rewriting import BASE, NOW, STEP, Names, new_variable
from pysolve.rules.normal.times import Declined, as_sum

_READING, _ENTRY = new_variable("Clock"), new_variable("Entry")
_ZERO, _ONE = constant(0), constant(1)
_COMPUTES = "computes with the step number"

Context = tuple[Part, ...]
"""What holds where a term stands: the body of its rule, and any condition of its own."""


class Clock:
    """One serves all the rules of a program.

    For each condition on the step, `base` gets a fact `repeats(From,Period)`: from that step on,
    the condition only repeats itself.
    """

    def __init__(self, names: Names) -> None:
        self.name, self.repeats, self.cycle = map(names.new, ("clock", "repeats", "cycle"))
        self._next, self._common = map(names.new, ("next", "common"))

    def rules(self) -> str:
        """`common` builds the least common multiple of the periods, from the shortest one up."""
        clock, repeats, cycle = self.name, self.repeats, self.cycle
        following, common = self._next, self._common
        return f"""
            {BASE}
            {repeats}(0,1). {common}(1,1).
            {following}(P,Q) :- {repeats}(_,P), {repeats}(_,Q), P < Q,
                                R >= Q : {repeats}(_,R), R > P.
            {common}(Q,M*K) :- {common}(P,M), {following}(P,Q),
                               K = #min {{ J : J = 1..Q, (M*J) \\ Q = 0 }}.
            {cycle}(First,First+Period-1) :- First = #max {{ 0; S : {repeats}(S,_) }},
                                             Period = #max {{ 1; M : {common}(_,M) }}.
            {clock}(0,0).
            {STEP}
            {clock}(C+1,{NOW}) :- {clock}(C,{NOW}-1), {cycle}(_,Last), C < Last.
            {clock}(First,{NOW}) :- {clock}(Last,{NOW}-1), {cycle}(First,Last).
        """


class ClockReading:
    """Rewrites one rule. `in_base` are the rules that say how far the clock has to count for it."""

    def __init__(self, clock: Clock, positions: Positions) -> None:
        self._clock, self._positions = clock, positions
        self.in_base: list[Rule] = []

    def rewritten(self, rule: Rule) -> Rule:
        new = with_literals(rule, self._literal)
        sides = new.head, new.body
        new = Rule(*(tuple(self._aggregate(part, rule.body) for part in side) for side in sides))
        if _READING.text not in variables_in(new):
            return new
        return replace(new, body=(atom(self._clock.name, [_READING]), *new.body))

    def _literal(self, literal: Simple, context: Context) -> Simple:
        if isinstance(literal, AtomLiteral):
            return replace(literal, atom=self._atom(literal.atom, context))
        literal = changed(literal, lambda term: self._remainders(term, context))
        if not names_now(literal):
            return literal
        if (as_sum(operation("-", literal.left, literal.right)) or {}).get(NOW) == 0:
            return changed(literal, _at_start)  # `t-K < t` is the same at every step.
        self._note_comparison(literal.left, literal.right, context)
        return changed(literal, _read_off)

    def _atom(self, use: AtomUse, context: Context) -> AtomUse:
        time = self._positions.get(use.signature)
        for position in (at for at in range(len(use.arguments)) if at != time):
            term = self._remainders(use.arguments[position], context)
            if _has_now(term) and time is not None:
                raise Declined(_COMPUTES)
            if _has_now(term):  # A timetable, which is like a comparison with each of its entries.
                blank = AtomUse(use.name, (variable("_"),) * len(use.arguments))
                entry = AtomLiteral(blank.with_argument(position, _ENTRY))
                self._note_comparison(term, _ENTRY, (entry, *context))
            use = use.with_argument(position, _read_off(term))
        return use

    def _aggregate(self, part: Part, context: Context) -> Part:
        """Its tuples and its bounds. Those may hold the step only in a remainder."""
        if not isinstance(part, Aggregate):
            return part

        def periodic(term: Term) -> Term:
            if _has_now(term := self._remainders(term, context)):
                raise Declined(_COMPUTES)
            return term

        elements = (_without_step_in_tuple(element, part) for element in part.elements)
        return replace(
            part,
            elements=tuple(
                replace(each, terms=each.terms and tuple(map(periodic, each.terms)))
                for each in elements
            ),
            bounds=tuple((relation, periodic(term)) for relation, term in part.bounds),
        )

    def _remainders(self, term: Term, context: Context) -> Term:
        """Reads `(t+1) \\\\ 3` and `t/2 \\\\ 3` off the clock."""
        if not term.arguments or not _has_now(term):
            return term
        if term.operator == "\\" and not _has_now(modulus := term.arguments[1]):
            counted, divisor = _undivided(term.arguments[0])
            if (as_sum(counted) or {}).get(NOW, 0) > 0:
                # The remainder of a negative number is not yet in the cycle.
                first = operation("-", _at_start(counted))
                self._note(first, operation("*", _size(modulus), divisor), context)
                return _read_off(term)
        return term.with_arguments(self._remainders(each, context) for each in term.arguments)

    def _note_comparison(self, left: Term, right: Term, context: Context) -> None:
        """One side grows with the step, so it stays on one side of the other from some step on."""
        growing, fixed = (left, right) if _has_now(left) else (right, left)
        if _has_now(fixed):
            growing, fixed = operation("-", growing, fixed), _ZERO
        if growing.operator == "..":
            for end in growing.arguments:
                self._note_comparison(end, fixed, context)
            return
        counted, divisor = _undivided(growing)
        if as_sum(counted) is None:
            raise Declined(_COMPUTES)
        beyond = operation("*", operation("+", _size(fixed), _ONE), divisor)
        self._note(operation("+", beyond, _size(_at_start(counted))), _ONE, context)

    def _note(self, first: Term, period: Term, context: Context) -> None:
        facts = facts_about([about(first, period)], context, self._positions)
        names = variables_in(about(first, period))
        if not names <= given_variables(facts, self._positions):
            raise Declined("compares the step number with something that changes")
        numbers = only_numbers(*map(variable, sorted(names)))
        head = AtomLiteral(AtomUse(self._clock.repeats, (first, period)))
        self.in_base.append(Rule((head,), (*facts, *numbers)))


def _has_now(term: Term) -> bool:
    return names_now(about(term))


def _read_off(term: Term) -> Term:
    return term.replaced({NOW: _READING})


def _at_start(term: Term) -> Term:
    return term.replaced({NOW: _ZERO})


def _size(term: Term) -> Term:
    return operation("|", term)


def _undivided(term: Term) -> tuple[Term, Term]:
    """`t/2` as `t` and 2."""
    if term.operator == "/" and (term.arguments[1].number or 0) > 0:
        return term.arguments[0], term.arguments[1]
    return term, _ONE


def _without_step_in_tuple(element: Element, aggregate: Aggregate) -> Element:
    """In `#count { X,t : p(X,t); X,t-1 : p(X,t-1) }` only the distances from the step matter."""
    if element.terms is None:
        return element
    peers = [e.terms for e in aggregate.elements if e.terms and len(e.terms) == len(element.terms)]
    terms = list(element.terms)
    for at in range(0 if aggregate.function == "#count" else 1, len(terms)):
        if all((as_sum(peer[at]) or {}).get(NOW) == 1 for peer in peers):
            terms[at] = _at_start(terms[at])
    return replace(element, terms=tuple(terms))
