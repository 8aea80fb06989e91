"""A choice of actions that changes nothing, since the core's own choice still has to hold."""

import operator
from typing import NamedTuple

from pysolve.model.errors import InputError
from pysolve.rules.asp.solver import Solver, parts_of
from pysolve.rules.asp.syntax import Statement
from pysolve.rules.asp.terms import AtomUse, Term, constant, ground_term
from pysolve.rules.asp.tree import (
    Aggregate,
    AtomLiteral,
    Element,
    Part,
    Rule,
    global_variables,
    variables_in,
)
from pysolve.rules.program import Program
from pysolve.rules.vocabulary import ACTION, OCCURS

_COUNTS = range(100)
_RELATIONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">": operator.gt,
    ">=": operator.ge,
    "!=": operator.ne,
}


class _Choice(NamedTuple):
    statement: Statement
    counts: set[int]
    """How many of its actions may occur at once."""
    offers_all: bool
    """Whether its braces hold `occurs(A,t) : action(A)` and nothing else."""


def refuse_cancelled_choice(program: Program, base: Solver) -> None:
    rules = [s for s in program.steps if s.derives(OCCURS) and not s.has_plain_head]
    choices = [c for s in rules if (c := _choice(s, base))] if len(rules) > 1 else []
    for core in (c for c in choices if c.offers_all and not c.statement.has_body and c.counts):
        for own in choices:
            if _edits(program, own.statement, core.statement) and (
                _asks_for_more(own, core) and _offers_only_actions(program, base, own)
            ):
                raise InputError(
                    f"{program.place(own.statement)}: this choice has no effect, since the one at "
                    f"{program.place(core.statement)} must hold too, and allows less. To change "
                    "how many actions a step has, edit that rule in a copy of the core: "
                    "`pysolve encodings --copy DIR` writes one, and `--rules` loads from there"
                )


def _edits(program: Program, own: Statement, core: Statement) -> bool:
    """Whether it is in a file of the user's that adds to the file of the core."""
    source, other = (program.locate(statement.begin[0])[0] for statement in (own, core))
    return source != other and not source.shipped and (other.shipped or core.begin < own.begin)


def _asks_for_more(own: _Choice, core: _Choice) -> bool:
    """Whether it allows some step that the core forbids, and forbids none that the core allows."""
    if own.offers_all:
        return own.counts > core.counts
    if own.counts == set(_COUNTS):  # Only `{ occurs(A,t) } :- action(A).` is sure to mean it.
        bodies = [rule.body for rule in own.statement.trees or ()]
        is_general = any(bodies == [(_is_action(a.arguments[0]),)] for a in own.statement.heads)
        return is_general and own.counts > core.counts
    return own.counts > set(range(max(core.counts) + 1))


def _choice(statement: Statement, base: Solver) -> _Choice | None:
    match statement.trees:
        case [Rule((Aggregate("", elements, bounds),), _) as rule]:
            now = constant(statement.parameters[0])
            if any(a.signature != OCCURS or a.arguments[1] != now for a in statement.heads):
                return None
            counts = set(_COUNTS)
            for relation, term in bounds:
                if (bound := _number(term, base)) is None:
                    return None
                counts = {count for count in counts if _RELATIONS[relation](count, bound)}
            if all(isinstance(e.literal, AtomLiteral) and not e.literal.sign for e in elements):
                is_local = not variables_in(*elements) & global_variables(rule)
                offers_all = len(elements) == 1 and is_local and _offers_all(elements[0])
                return _Choice(statement, counts, offers_all)
    return None


def _number(term: Term, base: Solver) -> int | None:
    is_name = term.kind == "constant" and term.number is None
    return constant(base.constant(term.text) or term.text).number if is_name else term.number


def _is_action(term: Term) -> Part:
    return AtomLiteral(AtomUse(ACTION[0], (term,)))


def _offers_all(element: Element) -> bool:
    assert isinstance(element.literal, AtomLiteral)
    action = element.literal.atom.arguments[0]
    return action.kind == "variable" and element.condition == (_is_action(action),)


def _offers_only_actions(program: Program, base: Solver, own: _Choice) -> bool:
    """To offer anything else has an effect: that may occur besides the core's action."""
    if own.offers_all:
        return True
    from pysolve.rules.bounds.signs import first_arguments
    from pysolve.rules.bounds.values import value_of

    actions = {value_of(ground_term(parts_of(a.symbol)[1][0])) for a in base.atoms(*ACTION)}
    return any(map(actions.issuperset, first_arguments(program, base, own.statement, OCCURS)))
