"""Premises about what one step may do to the others, and about the choice of an action."""

from pysolve.asp.syntax import Signature, Statement
from pysolve.premises.memory import Relaxation, declares_query
from pysolve.rules.program import COST, ESTIMATE, HOLDS, OCCURS, QUERY, Program


def steps_are_final(program: Program) -> bool:
    """Whether nothing that is grounded later can mend a step that breaks a rule.

    An external can, since a later step may derive it. `#edge` and theory atoms are left out too:
    clasp's test for cycles errs once a step has been fixed.
    """
    return all(
        (statement.kind == "rule" and not statement.unknown) or declares_query(statement)
        for statement in program.active
    )


def open_externals(program: Program) -> set[Signature]:
    """The external predicates that a later step may derive, or declare anew with another value."""
    stepwise = [s for s in program.active if s.parameters and not declares_query(s)]
    return {
        atom.signature
        for external in program.active
        if external.kind == "external" and not declares_query(external)
        for atom in external.heads
        for later in stepwise
        if later.derives(atom.signature) and (later is not external or not _is_fixed(external))
    }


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


def rules_of_estimate(relaxation: Relaxation) -> list[Statement] | None:
    """The rules that derive `estimate/3`, if it depends only on `holds/3` at its own time."""
    rules: list[Statement] = []
    needed = [ESTIMATE]
    for signature in needed:
        if signature in (OCCURS, QUERY):
            return None
        for rule in (rule for rule in relaxation.kept if rule.derives(signature)):
            if any(term.text == f"({rule.parameters[0]}-1)" for term in rule.walk()):
                return None
            rules.append(rule)
            needed += {atom.signature for atom in rule.reads} - {HOLDS, *needed}
    return rules
