"""The rules that the baselines were written for, recognised by content and never by name."""

import hashlib
import os
import re

from pysolve.model.job import RuleSet

# After a change to one of these encodings, bring its baseline in line, then its fingerprint.
_FINGERPRINTS = {
    "139a17fe75e57523": "core",
    "6462d05eeced6ca3": "pour",
    "a2e95ea4f24143eb": "tap",
    "f397c894aa4e1c3b": "some-jugs",
    "52f8f6a4bfc9eadb": "slide",
    "c5744812d0106062": "wrap",
    "b490ef6e9f801985": "diagonal",
    "d6b7ae5752444bf3": "blocks",
    "6906d0133f2fb753": "any-path",
    "020a0129c6d69a01": "rush-hour",
    "4781ba981896e15b": "tubes",
    "893069e46c49a539": "balls",
    "09a40c26783f7c6c": "whole-run",
}


def fingerprint(text: str) -> str:
    """Blind to layout and line comments."""
    code = "".join(re.sub(r"%(?!\*).*", "", text).split())
    return hashlib.sha256(code.encode()).hexdigest()[:16]


def known_variants(family: str, rules: RuleSet) -> frozenset[str] | str:
    """The variants in force, or why the baselines cannot follow these rules."""
    names = set()
    for source in rules.sources:
        name = _FINGERPRINTS.get(fingerprint(source.text))
        if name is None:
            return f"does not know the rules in {os.path.basename(source.name)}"
        names.add(name)
    if rules.constants:
        return f"does not know the constant {rules.constants[0][0]}"
    if not {"core", family} <= names:
        return f"does not know {family} under these rules"
    return frozenset(names - {"core", family, "some-jugs"})  # That one is a goal, not a rule.
