"""Lets a puzzle that is written only in rule files begin from another state."""

import re

from pysolve.model.errors import InputError
from pysolve.model.job import RuleSet

START_RULE = re.compile(r"holds\((\w+), *(\w+), *0\)\s*:-\s*init\(\1, *\2\)\.")
"""The core's rule that makes `init/2` the state at time 0."""
GIVEN_START_RULE = re.compile(r"holds\((\w+),(\w+),0\) :- given_start\(\1,\2\); init\(_,_\)\.")
"""What takes its place, as clingo prints it."""


def with_given_start(rules: RuleSet) -> RuleSet:
    """The rules, with `given_start/2` as the state at time 0.

    `init/2` stays as it is, since the goal and the equipment are often derived from it.
    """
    if not any(START_RULE.search(source.text) for source in rules.sources):
        raise InputError(
            "another start needs the core's rule `holds(Variable,Value,0) :- init(Variable,Value).`"
        )
    # Reading init/2 is how the core is recognised.
    new_rule = r"holds(\1,\2,0) :- given_start(\1,\2), init(_,_)."
    sources = (each._replace(text=START_RULE.sub(new_rule, each.text)) for each in rules.sources)
    return rules._replace(sources=tuple(sources))
