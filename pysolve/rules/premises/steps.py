"""Premises about what one step may do to the others, and about the choice of an action."""

from pysolve.rules.asp.syntax import Statement
from pysolve.rules.asp.terms import Signature
from pysolve.rules.normal.form import NormalForm
from pysolve.rules.normal.memory import declares_query
from pysolve.rules.program import Program
from pysolve.rules.vocabulary import COST, ESTIMATE, HOLDS, OCCURS, QUERY


def steps_are_final(program: Program) -> bool:
    """Whether nothing that is grounded later can mend a step that breaks a rule.

    An external can, since a later step may derive it. `#edge` and theory atoms are left out too:
    clasp's test for cycles errs once a step has been fixed.
    """
    return all(
        (statement.kind == "rule" and not (statement.unknown or statement.derives(QUERY)))
        or declares_query(statement)
        for statement in program.active
    )


def open_externals(program: Program) -> set[Signature]:
    """The external predicates that a later step may derive, or declare anew with another value.

    The loop itself changes `query`.
    """
    statements = [statement for statement in program.active if not declares_query(statement)]
    found = set()
    for external in (statement for statement in statements if statement.kind == "external"):
        later = [s for s in statements if s.parameters and not (s is external and _is_fixed(s))]
        for atom in external.heads:
            if atom.signature == QUERY or any(s.derives(atom.signature) for s in later):
                found.add(atom.signature)
    return found


def _is_fixed(external: Statement) -> bool:
    return external.text.endswith((" [false]", " [true]", " [free]"))


def costs_are_final(program: Program) -> bool:
    """Whether no step changes what an earlier one has cost."""
    return all(
        atom.arguments[2].text == statement.parameters[0]
        for statement in program.active
        for atom in statement.heads
        if statement.parameters and atom.signature == COST
    )


def allows_one_action_at_most(program: Program) -> bool:
    """Whether actions come from a single rule `{ occurs(A,t) : ... } 1.` without a body."""
    choosers = [statement for statement in program.active if statement.derives(OCCURS)]
    if len(choosers) != 1:
        return False
    (chooser,) = choosers
    return chooser.part == "step" and chooser.picks_one_at_most and not chooser.has_body


def rules_of_estimate(form: NormalForm) -> list[Statement] | None:
    """The rules that derive `estimate/3`, if it is a function of `holds/3` at its own time."""
    program = form.program
    for rule in program.active:
        times = {atom.arguments[2].text for atom in rule.heads if atom.signature == ESTIMATE}
        if not times <= set(rule.parameters):
            return None
    rules: list[Statement] = []
    needed = [ESTIMATE]
    for signature in needed:
        # Classical negation hides a constraint, which could leave a state without any estimate.
        if signature in (OCCURS, QUERY) or signature[0].startswith("-"):
            return None
        for rule in (rule for rule in form.kept if rule.derives(signature)):
            if any(term.text == f"({rule.parameters[0]}-1)" for term in rule.walk()):
                return None
            rules.append(rule)
            needed += {atom.signature for atom in rule.reads} - {HOLDS, *needed}
    return rules
