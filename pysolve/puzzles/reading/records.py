"""A record is a JSON object or a row of a table: values under keys.

Values keep their structure, so that no reader has to guess what the file has already said.
"""

import re
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple, TypeAlias

from pysolve.model.errors import InputError
from pysolve.model.words import listed
from pysolve.puzzles.reading.labels import Keys, is_numbered, role_of
from pysolve.puzzles.reading.lines import ERROR_CELL, error_cell_fault
from pysolve.puzzles.reading.sources import plain, quote

Value: TypeAlias = "str | bool | list[Value] | dict[str, Value] | None"
"""Numbers are kept as they were typed."""

_OWN_KEYS = ("name", "board", "capacities", "tubes", "start", "goal", "size")
"""These win over other keys of the same role."""
_PLAN_KEYS = ("moves", "plan", "states")


class Integer(str):
    """A JSON integer, where it matters that it stood without quotes."""


class Columns(list[Value]):
    """The values of numbered keys, such as `jug1` and `jug2`, with None for each empty one."""


class Record(NamedTuple):
    line: int
    fields: Mapping[str, Value]
    fault: str = ""
    separator: str = ""
    """That of its table."""


class Parts(NamedTuple):
    """A record, as a family's keys explain it."""

    values: dict[str, Value]
    """By role, such as `start` or `goal`, and in plain characters."""
    name: str
    """As it was written."""
    notes: list[str]


def parts_of(record: Record, keys: Keys) -> Parts:
    if record.fault:
        raise InputError(record.fault)
    fields, by_role = record.fields, _keys_by_role(record.fields, keys)
    # What is left unread gets a note if it looks like part of a puzzle: a list, an object, a goal.
    read = {*chain(*by_role.values()), *_PLAN_KEYS}
    unread = [
        quote(key)
        for key, value in fields.items()
        if key not in read and value and (isinstance(value, list | dict) or role_of(key) == "goal")
    ]
    names = (fields[key] for key in by_role.pop("name", ()))
    name = next((name for name in names if isinstance(name, str)), "")
    return Parts(
        {role: _part(role, own, record, keys) for role, own in by_role.items()},
        " ".join(filter(None, map(str.strip, name.splitlines()))),
        [f"nothing is read from {listed(unread)}"] if unread else [],
    )


def stated_size(values: Mapping[str, Value]) -> list[int]:
    """The numbers that a record gives for its board's size, with rows before columns."""
    sizes = (as_text(values[role]) for role in ("size", "rows", "columns") if role in values)
    return [int(number) for number in re.findall("[0-9]{1,6}", " ".join(sizes))]


def as_text(value: Value) -> str:
    """A value that is text, a number or a list of those, on one line."""
    if isinstance(value, list):
        return "[" + ", ".join(map(as_text, value)) + "]"
    return "null" if value is None else str(value).strip().replace("\n", "/")


def _keys_by_role(fields: Mapping[str, Value], keys: Keys) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for key, value in fields.items():
        role = "goal" if key.lower() == "end" else role_of(key, keys)
        # An empty item of a list must keep its place.
        is_item = value == "" and role in (keys.main, "start", "goal") and is_numbered(key)
        is_flag = isinstance(value, bool) and role in keys.flags
        if role and (value not in (None, "", True, False) or is_item or is_flag):
            found.setdefault(role, []).append(key)
    for role, own in found.items():
        if len(own) > 1:
            if any(isinstance(fields[key], list) for key in own):  # as in "jugs": 2, "sizes": [3,5]
                own = [key for key in own if not isinstance(fields[key], Integer)]
            found[role] = [key for key in own if key.lower() in _OWN_KEYS] or own
    return found


def _part(role: str, own: Sequence[str], record: Record, keys: Keys) -> Value:
    """The value that these keys give together."""
    if len(own) > 1 and all(map(is_numbered, own)):
        in_order = sorted(own, key=lambda key: (len(key), key))
        return Columns(_cleaned(record.fields[key]) or None for key in in_order)
    value, *others = (_cleaned(record.fields[key]) for key in own)
    if any(other != value for other in others):
        raise InputError(f"{listed([*map(quote, own)])} each give the {role}: keep one")
    if not isinstance(value, dict):
        return value
    inner = parts_of(Record(record.line, value), keys).values
    if role == "size":
        return [inner.get("rows"), inner.get("columns")]
    if "start" not in inner:  # which it is in "goal": {"board": ...}
        raise InputError(f"{quote(own[0])} must be a list or text, not an object")
    return inner["start"]


def _cleaned(value: Value) -> Value:
    if isinstance(value, list):
        return [item if type(item) is Integer else _cleaned(item) for item in value]
    if not isinstance(value, str):
        return value
    if ("#" in value or "Err:" in value) and (cell := ERROR_CELL.search(value)):
        raise InputError(error_cell_fault(cell[0]))
    return plain(value)
