"""Levels as JSON or as Python prints them: lists of lists, bare or inside objects."""

import ast
import json
import re
from collections.abc import Iterator, Mapping

from pysolve.model.errors import InputError
from pysolve.puzzles.reading.labels import marks_goal
from pysolve.puzzles.reading.limits import MAX_NESTING
from pysolve.puzzles.reading.sources import Source
from pysolve.puzzles.tubes.lines import WrittenLevel

_COMMENT = re.compile(r"^\s*(?:```|//|#).*", re.MULTILINE)
_BETWEEN = re.compile(r"[\s,;]*")
_TUBES = ("tubes", "bottles", "vials", "flasks", "stacks", "start", "board", "state", "puzzle")
_HEIGHT = ("height", "capacity", "tubeheight", "tubecapacity", "tubesize")
_NAME = ("name", "title", "id", "level")


def holds_lists(source: Source) -> bool:
    """Lines such as `[red, blue]` are single tubes, and are left to the reader of lines."""
    text = _COMMENT.sub("", source.text).strip()
    is_one_list = text.startswith("[") and text.count("[") == 1 and text.endswith("]")
    return is_one_list or bool(re.match(r"\{|\[\s*[\[{]", text))


def read_lists(source: Source) -> Iterator[WrittenLevel | InputError]:
    text = _COMMENT.sub("", "\n".join(line for _, line in source.lines()))
    position = 0
    while (gap := _BETWEEN.match(text, position)) and gap.end() < len(text):
        line = text.count("\n", 0, gap.end()) + 1
        try:
            value, position = _decode(text, gap.end())
            levels = list(_levels(value, line, None, 0))
            if not levels:
                raise InputError('expected a list of tubes, or an object with the key "tubes"')
        except InputError as error:
            yield source.error(line, error)
            # In a file of one level a line, the next line is a fresh start.
            fresh = re.compile(r"\n(?=\{|\[\[)").search(text, gap.end())
            position = fresh.end() if fresh else len(text)
        else:
            yield from levels


def _decode(text: str, position: int) -> tuple[object, int]:
    """The value that begins here, and where it ends."""
    try:
        return json.JSONDecoder().raw_decode(text, position)
    except json.JSONDecodeError as error:
        fault = f"{error.msg.lower()} (line {error.lineno}, column {error.colno})"
    except (RecursionError, ValueError):
        fault = "it is nested too deep, or a number is too long"
    for rest in (text[position:], text[position:].partition("\n")[0]):
        try:
            return ast.literal_eval(rest.rstrip(",; \n")), position + len(rest)
        except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
            continue
    raise InputError(f"not valid JSON: {fault}")


def _levels(value: object, line: int, name: str | None, depth: int) -> Iterator[WrittenLevel]:
    """The levels in a value, wherever they are wrapped. A key that holds one is its name."""
    if depth > MAX_NESTING:
        raise InputError(f"brackets are nested deeper than the limit of {MAX_NESTING}")
    if isinstance(value, dict):
        yield from _levels_in_object(value, line, name, depth)
    elif isinstance(value, str) and "/" in value:
        yield WrittenLevel(value.split("/"), [line], name)
    elif isinstance(value, list) and value and all(map(_is_tube, value)):
        yield WrittenLevel(value, [line], name)
    elif isinstance(value, list):
        for item in value:
            if _is_tube(item):
                raise InputError("a list mixes tubes with things that are not tubes")
            yield from _levels(item, line, None, depth + 1)


def _levels_in_object(
    record: Mapping[object, object], line: int, name: str | None, depth: int
) -> Iterator[WrittenLevel]:
    parts = {re.sub("[ _-]", "", str(key).lower()): part for key, part in record.items()}
    own = next((parts[key] for key in _TUBES if isinstance(parts.get(key), list | str)), None)
    if own is None:
        nested = ((str(key), part) for key, part in record.items() if isinstance(part, list | dict))
        levels = [level for key, part in nested for level in _levels(part, line, key, depth + 1)]
    else:
        names = (str(parts[key]) for key in _NAME if isinstance(parts.get(key), str | int))
        levels = list(_levels(own, line, next(names, name), depth + 1))
        goals = (part for key, part in record.items() if marks_goal(str(key)))
        levels += [level for part in goals for level in _levels(part, line, "goal", depth + 1)]
    height = next((parts[key] for key in _HEIGHT if key in parts), None)
    top_first = parts.get("topfirst")
    if not isinstance(top_first, bool | None):
        raise InputError('"top_first" must be true or false')
    for level in levels:
        yield level._replace(
            height=height if level.height is None else level.height,
            top_first=top_first if level.top_first is None else level.top_first,
        )


def _is_tube(value: object) -> bool:
    if isinstance(value, str):
        return "/" not in value
    return isinstance(value, list | tuple) and not any(
        isinstance(unit, list | tuple | dict) for unit in value
    )
