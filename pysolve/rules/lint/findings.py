"""What the checks share."""

from collections.abc import Collection, Iterable

from pysolve.rules.asp.syntax import Statement
from pysolve.rules.asp.terms import Signature

Finding = tuple[Statement, str]


def closest(word: str, known: Iterable[str]) -> str | None:
    import difflib

    return next(iter(difflib.get_close_matches(word, sorted(known), 1, 0.7)), None)


def suggest(wrong: Signature, known: Collection[Signature]) -> str | None:
    """The same name with other arguments, or else a name that is spelt much the same."""
    name, arity = wrong
    if arities := sorted(count for other, count in known if other == name):
        counts = " or ".join(map(str, arities))
        noun = "argument" if arities == [1] else "arguments"
        return f"{name} takes {counts} {noun}, not {arity}"
    close = closest(name, (other for other, count in known if count == arity))
    close = close or closest(name, (other for other, _ in known))
    return close and f"did you mean {close}?"
