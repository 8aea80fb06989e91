"""A start that is given in place of the one that the rules state."""

import re

from pysolve.model.errors import InputError
from pysolve.model.terms import STRING, split_term
from pysolve.puzzles.reading.limits import MAX_NESTING
from pysolve.puzzles.reading.sources import quote

_NAME = r"-?_*[a-z][A-Za-z0-9_']*"
_CONSTANT = re.compile(rf"{STRING}|-?[0-9]{{1,10}}|{_NAME}|\(\)|#inf|#sup")


def read_start(start: object) -> tuple[tuple[str, str], ...]:
    """Each variable with its value, as terms."""
    if not isinstance(start, dict) or not start:
        raise InputError('a start gives each variable its value, as in {"disc(1)": 2}')
    pairs = sorted((str(variable), str(value)) for variable, value in start.items())
    for term in (term for pair in pairs for term in pair):
        if not _is_term(term):
            raise InputError(
                f"{quote(term)} in the start is not a term, such as 3, left or disc(1)"
            )
    return tuple(pairs)


def _is_term(text: str, depth: int = 0) -> bool:
    """Whether it is one ground term, so that it cannot add anything else to the program."""
    if _CONSTANT.fullmatch(text.strip()):
        return True
    name, arguments = split_term(text.strip())
    inside, is_tuple = ",".join(arguments), name in ("", "-")
    return (
        depth < MAX_NESTING
        and text.strip() in (f"{name}({inside})", f"{name}({inside},)")
        and (is_tuple or bool(re.fullmatch(_NAME, name) and not text.strip().endswith(",)")))
        and all(_is_term(argument, depth + 1) for argument in arguments)
    )
