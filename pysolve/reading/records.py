"""Puzzles as JSON objects: one, a list of them, or one a line."""

import re
from collections.abc import Iterator

from pysolve.model.errors import InputError
from pysolve.reading.limits import MAX_NESTING
from pysolve.reading.sources import Source, plain

_BETWEEN = r"(?:[\s,\[\]\ufeff]++|(?:```|//|#).*+)*+"
"""What may stand around the objects: list brackets, code fences and comments."""
_ROLES = {
    "name": "name|id|title",
    "capacities": "capacities|capacity|jugs|bottles|sizes",
    "start": "board|tiles|grid|puzzle|(?:start|initial|init)(?:[ _]?(?:state|board))?|state|from",
    "goal": "(?:goal|target|final|end)(?:[ _]?(?:state|board))?",
    "size": "size|shape",
    "rows": "rows|height",
    "columns": "columns|cols|width",
}


def role_of(key: str) -> str | None:
    """The part of a puzzle that a key or a column heading names."""
    return next((r for r, keys in _ROLES.items() if re.fullmatch(keys, key.strip().lower())), None)


def holds_records(source: Source) -> bool:
    return bool(re.match(_BETWEEN + r'\{\s*+"[^"\n]*+"\s*+:', source.text))


def read_records(source: Source) -> Iterator[tuple[int, dict[str, str] | InputError]]:
    """The line of each object, and the text of its values by role. Other keys are ignored."""
    import json

    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str)
    text, position, line, counted = source.text, 0, 1, 0
    between = re.compile(_BETWEEN)
    while (found := between.match(text, position)) and (position := found.end()) < len(text):
        line, counted = line + text.count("\n", counted, position), position
        try:
            value, position = decoder.raw_decode(text, position)
            records = list(_records(value, 0))
        except (RecursionError, InputError):
            fault = f"brackets are nested deeper than the limit of {MAX_NESTING}"
        except json.JSONDecodeError as error:
            fault = (
                f"not valid JSON: {error.msg.lower()} (line {error.lineno}, column {error.colno})"
            )
        else:
            yield from ((line, record) for record in records or [{}])
            continue
        yield line, InputError(fault)
        if (position := text.find("\n{", counted)) < 0:
            return


def _records(value: object, depth: int) -> Iterator[dict[str, str]]:
    """The objects that describe a puzzle, wherever they are wrapped."""
    if depth > MAX_NESTING:
        raise InputError
    if isinstance(value, dict):
        parts = {role: part for key, part in value.items() if (role := role_of(key))}
        parts = {role: part for role, part in parts.items() if not isinstance(part, dict | None)}
        if parts.keys() & {"start", "capacities"}:
            yield {role: _text(part, depth + 1) for role, part in parts.items()}
            return
        value = list(value.values())
    for item in value if isinstance(value, list) else ():
        yield from _records(item, depth + 1)


def _text(value: object, depth: int) -> str:
    if depth > MAX_NESTING:
        raise InputError
    if isinstance(value, list):
        return "[" + ", ".join(_text(item, depth + 1) for item in value) + "]"
    return "null" if value is None else plain(str(value)).strip().replace("\n", "/")
