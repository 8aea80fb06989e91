"""Ground ASP terms as text, which is how they travel outside clingo."""

import re
from functools import lru_cache

STRING = r'"(?:\\.|[^"\\\n])*"'
TOGETHER = " + "
"""Joins the actions of one step, where an edited core allows several."""
NESTING_CHANGE = {"(": 1, ")": -1}
_NESTING = re.compile(rf"{STRING}|[(),]")


def split_term(term: str) -> tuple[str, list[str]]:
    """Split `slide(cell(1,2),cell(1,3))` into `slide` and its two arguments."""
    name, bracket, _ = term.partition("(")
    if not bracket or term.startswith('"'):
        return term, []
    arguments, depth, begin = [], 0, len(name) + 1
    for mark in _NESTING.finditer(term):
        if mark[0] in ",)" and depth == 1:
            arguments.append(term[begin : mark.start()])
            begin = mark.end()
        depth += NESTING_CHANGE.get(mark[0], 0)
    return name, [argument for argument in arguments if argument]


def split_step(step: str) -> list[str]:
    """The actions of a step. A string inside one may itself hold a ` + `."""
    return re.findall(rf"(?:^|(?<= \+ ))(?:{STRING}|(?! \+ ).)+", step)


def to_term(value: int | str) -> str:
    """A number as itself and any other label as an ASP string."""
    if isinstance(value, int):
        return str(value)
    return '"' + value.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


@lru_cache(maxsize=10_000)
def from_term(term: str) -> int | str:
    """The inverse of `to_term`; a term of any other kind stays as it is."""
    if term.startswith('"'):
        return re.sub(r"\\(.)", lambda m: "\n" if m[1] == "n" else m[1], term[1:-1])
    return int(term) if term.removeprefix("-").isdecimal() else term


def term_in_words(term: str) -> str:
    """`swap(cell(1,1),cell(1,2))` as `swap cell (1,1), cell (1,2)`."""
    name, arguments = split_term(term)
    if not arguments:
        return str(from_term(term)).replace("_", " ")
    name = name.replace("_", " ")
    if len(arguments) > 1 and all(isinstance(from_term(a), int) for a in arguments):
        return f"{name} ({','.join(arguments)})".strip()
    return f"{name} {', '.join(map(term_in_words, arguments))}".strip()


@lru_cache(maxsize=2**14)
def natural_order(term: str) -> tuple[int | str, ...]:
    """A key that sorts `at(2)` before `at(10)`."""
    pieces = re.split(r"(-?[0-9]{1,10})", term)
    return tuple(int(piece) if index % 2 else piece for index, piece in enumerate(pieces))
