"""JSON objects as records, each with its line."""

import re
from collections.abc import Callable, Iterator, Mapping

from pysolve.model.errors import InputError
from pysolve.model.terms import STRING
from pysolve.puzzles.reading.labels import role_of
from pysolve.puzzles.reading.limits import MAX_NESTING
from pysolve.puzzles.reading.records import Integer, Record, Value
from pysolve.puzzles.reading.sources import Source, plain, quote

_BETWEEN = r"(?:[\s,\[\]\ufeff]++|(?:```|//|#).*+)*+"
"""What may stand around the objects: list brackets, code fences and comments."""
_TOO_DEEP = f"brackets are nested deeper than the limit of {MAX_NESTING}"


def holds_objects(source: Source) -> bool:
    return bool(re.match(_BETWEEN + r'\{\s*+"[^"\n]*+"\s*+:', source.text))


def read_objects(source: Source) -> Iterator[Record]:
    """JSON objects: one, a list of them, one a line, or wrapped in another."""
    import json

    text, position = source.text, 0
    between, line_at = re.compile(_BETWEEN), _line_counter(text)
    while (found := between.match(text, position)) and (begin := found.end()) < len(text):
        line = line_at(begin)
        decoder = json.JSONDecoder(
            parse_int=Integer,
            parse_float=str,
            parse_constant=str,
            object_pairs_hook=_object_maker(_opening_lines(text, begin, line_at)),
        )
        try:
            value, position = decoder.raw_decode(text, begin)
            records = list(_unwrap(_in_plain_text(value, 0), {}))
        except RecursionError:
            fault = _TOO_DEEP
        except json.JSONDecodeError as error:
            fault = (
                f"not valid JSON: {error.msg.lower()} (line {error.lineno}, column {error.colno})"
            )
        except InputError as error:
            fault = str(error)
        else:
            yield from records or [Record(line, value if isinstance(value, dict) else {})]
            continue
        yield Record(line, {}, fault)
        if (position := text.find("\n{", begin)) < 0:
            return


class _Object(dict[str, Value]):
    line = 0


def _object_maker(lines: Iterator[int]) -> Callable[[list[tuple[str, Value]]], _Object]:
    def make(pairs: list[tuple[str, Value]]) -> _Object:
        made = _Object()
        made.line = next(lines, 0)
        for key, value in pairs:
            if made.setdefault(key, value) != value:
                raise InputError(f"the key {quote(key)} is given twice")
        return made

    return make


def _opening_lines(text: str, begin: int, line_at: Callable[[int], int]) -> Iterator[int]:
    """The line on which each object opens, in the order in which they close."""
    opened = []
    for mark in re.compile(rf"{STRING}|[{{}}]").finditer(text, begin):
        if mark[0] == "{":
            opened.append(line_at(mark.start()))
        elif mark[0] == "}":
            yield opened.pop()


def _line_counter(text: str) -> Callable[[int], int]:
    """Gives the line of a position, counting only from the last one that was asked for."""
    line, counted = 1, 0

    def line_at(position: int) -> int:
        nonlocal line, counted
        line += text.count("\n", counted, position) - text.count("\n", position, counted)
        counted = position
        return line

    return line_at


def _in_plain_text(value: Value, depth: int) -> Value:
    if depth > MAX_NESTING:
        raise InputError(_TOO_DEEP)
    if isinstance(value, list):
        return [_in_plain_text(item, depth + 1) for item in value]
    if isinstance(value, dict):
        value.update({key: _in_plain_text(item, depth + 1) for key, item in value.items()})
    return plain(value) if isinstance(value, str) else value


def _unwrap(value: Value, shared: Mapping[str, Value]) -> Iterator[Record]:
    """The objects that describe a puzzle. The goal or size of a wrapper holds for all of them."""
    if isinstance(value, _Object):
        roles = {key: role_of(key) for key in value}
        inherited = {
            key: item for key, item in shared.items() if role_of(key) not in roles.values()
        }
        starts = [value[key] for key in value if roles[key] in ("start", "capacities")]
        if any(isinstance(start, str | list) for start in starts):
            yield Record(value.line, inherited | value)
            return
        own = {
            key: item for key, item in value.items() if roles[key] not in (None, "name", "start")
        }
        shared = inherited | own
        value = [item for key, item in value.items() if roles[key] != "goal"]
    for item in value if isinstance(value, list) else ():
        yield from _unwrap(item, shared)
