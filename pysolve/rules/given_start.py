"""Lets a puzzle that is written only in rule files begin from another state."""

from collections.abc import Iterable

from pysolve.model.errors import InputError
from pysolve.rules.asp.syntax import Statement

# Both are spelled as clingo prints them.
_START_RULE = "holds({variable},{value},0) :- init({variable},{value})."
"""The core's rule that makes `init/2` the state at time 0."""
_GIVEN_START_RULE = "holds({variable},{value},0) :- given_start({variable},{value}); init(_,_)."
"""What takes its place. It still reads `init/2`, because that is how the core is recognised."""
_CORE_NAMES = {"variable": "Variable", "value": "Value"}


def edits_for_given_start(statements: Iterable[Statement]) -> dict[Statement, str]:
    """The replacements that make `given_start/2` the state at time 0.

    `init/2` stays as it is, since the goal and the equipment are often derived from it.
    """
    start_rules = [statement for statement in statements if _is_rule(statement, _START_RULE)]
    if not start_rules:
        usual = _START_RULE.format_map(_CORE_NAMES)
        raise InputError(f"another start needs the core's rule `{usual}` in the part `base`")
    return dict.fromkeys(start_rules, _GIVEN_START_RULE.format_map(_CORE_NAMES))


def sets_start(statement: Statement) -> bool:
    return _is_rule(statement, _START_RULE) or _is_rule(statement, _GIVEN_START_RULE)


def _is_rule(statement: Statement, pattern: str) -> bool:
    """Whether it is that rule of `base`, whatever its two variables are called."""
    is_in_base = statement.is_in_loop and statement.part == "base"
    if not is_in_base or [atom.signature for atom in statement.heads] != [("holds", 3)]:
        return False
    variable, value, _ = statement.heads[0].arguments
    return (
        variable.kind == value.kind == "variable"
        and variable != value
        and statement.text == pattern.format(variable=variable.text, value=value.text)
    )
