"""What all the passes do to a rule first: spell out its constants and its equations."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import count

from pysolve.model.errors import NoShortcut
from pysolve.rules.asp.syntax import Statement
from pysolve.rules.asp.terms import Term, constant
from pysolve.rules.asp.tree import (
    Comparison,
    Element,
    Part,
    Rule,
    global_variables,
    substituted,
    terms_in,
    with_elements,
)
from pysolve.rules.normal.times import (
    Declined,
    Time,
    as_inequality,
    is_variable,
    relation_to,
    retimed,
)
from pysolve.rules.program import Program

NOW = "_t"
"""The parameter of the parts that the passes write. A program may have an object named `t`."""
BASE, STEP, CHECK = "#program base.", f"#program step({NOW}).", f"#program check({NOW})."


@contextmanager
def blaming(program: Program, statement: Statement) -> Iterator[None]:
    try:
        yield
    except Declined as reason:
        raise NoShortcut(f"the rule at {program.place(statement)} {reason}") from None


def rules_of(program: Program, statement: Statement, kept: Collection[str] = ()) -> list[Rule]:
    """With `NOW` for the step number, and values for all the constants but those `kept`."""
    if statement.trees is None:
        raise Declined(
            f"uses {statement.unknown or 'a form that is not read, such as #' + statement.kind}"
        )
    values = {name: term for name, term in program.definitions.items() if name not in kept}
    values |= dict.fromkeys(statement.parameters, constant(NOW))
    rules = statement.trees
    for _ in values:  # One constant may stand for another.
        if not any(term.text in values for term in terms_in(*rules)):
            break
        rules = [substituted(rule, values) for rule in rules]
    return rules


def without_equations(rule: Rule, times: Collection[str]) -> Rule:
    """`p(S) :- q(S-1), S = t.` as `p(t) :- q(t-1).` Of two `times`, the one named first stays."""
    while found := _equation(rule.body, times, ()):
        equation, name, time = found
        rest = tuple(part for part in rule.body if part is not equation)
        rule = retimed(replace(rule, body=rest), {name: time})
    outer = global_variables(rule)

    def settled(element: Element) -> Element:
        while found := _equation(element.condition, times, outer):
            equation, name, time = found
            rest = tuple(part for part in element.condition if part is not equation)
            element = retimed(replace(element, condition=rest), {name: time})
        return element

    head, body = (
        [with_elements(part, settled) for part in side] for side in (rule.head, rule.body)
    )
    return Rule(tuple(head), tuple(body))


def _equation(
    parts: Iterable[Part], times: Collection[str], outer: Collection[str]
) -> tuple[Part, str, Time] | None:
    """One that gives a variable its time. The `outer` variables are not to be replaced."""
    equations = [part for part in parts if isinstance(part, Comparison) and not part.sign]
    for base in times:
        for part in equations:
            for term in terms_in(part):
                if term.text != base and is_variable(term.text) and term.text not in outer:
                    found = term.kind == "variable" and relation_to(part, term.text, base)
                    if found and found[0] == "=":
                        return part, term.text, Time(base, found[1])
    return None


def in_order(rule: Rule, times: Collection[str]) -> list[Rule]:
    """A rule with `T1 != T2` as two: one with `T1 < T2`, and one with `T1 > T2`."""
    for index, part in enumerate(rule.body):
        for name in times:
            relation, others = as_inequality(part, name) or ("", {})
            if relation == "!=" and isinstance(part, Comparison) and others.keys() & set(times):
                bodies = (
                    (
                        *rule.body[:index],
                        Comparison(part.left, order, part.right),
                        *rule.body[index + 1 :],
                    )
                    for order in "<>"
                )
                return [each for body in bodies for each in in_order(Rule(rule.head, body), times)]
    return [rule]


class Names:
    """New names for predicates and variables, which the program does not use."""

    def __init__(self, program: Program) -> None:
        self._taken = {atom.name.removeprefix("-") for s in program.statements for atom in s.atoms}
        self._numbers = count(1)

    def variable(self, word: str) -> Term:
        return new_variable(f"{word}{next(self._numbers)}")

    def new(self, word: str) -> str:
        names = (f"{word}'{number}" for number in count(1))
        name = next(name for name in names if name not in self._taken)
        self._taken.add(name)
        return name


def new_variable(word: str) -> Term:
    """Spelled as no one would."""
    return Term("variable", f"__{word}''")


def heading_of(statement: Statement) -> str:
    return {"base": BASE, "step": STEP, "check": CHECK}[statement.part]
