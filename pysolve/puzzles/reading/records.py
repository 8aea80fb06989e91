"""Structured input: JSON objects and the rows of a table, as records of named values.

Values keep their structure, so that no reader has to guess what the file has already said.
"""

import re
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple, TypeAlias

from pysolve.model.errors import InputError
from pysolve.model.words import listed
from pysolve.puzzles.reading.labels import role_of
from pysolve.puzzles.reading.sources import quote

Value: TypeAlias = "str | bool | list[Value] | dict[str, Value] | None"
"""Numbers are kept as they were typed."""

_OWN_KEYS = ("name", "board", "capacities", "start", "goal", "size")
"""These win over other keys of the same role."""
_PLAN_KEYS = ("moves", "plan", "states")


class Integer(str):
    """A JSON integer, where it matters that it stood without quotes."""


class Record(NamedTuple):
    line: int
    fields: Mapping[str, Value]
    fault: str = ""

    def parts(self) -> dict[str, Value]:
        """The values by the role that their keys name."""
        if self.fault:
            raise InputError(self.fault)
        return {role: self._part(role, keys) for role, keys in self._keys_by_role().items()}

    def name(self) -> str:
        names = (self.fields[key] for key in self._keys_by_role().get("name", ()))
        return next((" ".join(name.split()) for name in names if isinstance(name, str)), "")

    def notes(self) -> list[str]:
        """On what is left unread, yet looks like part of a puzzle: a list, an object or a goal."""
        read = {*chain(*self._keys_by_role().values()), *_PLAN_KEYS}
        unread = [
            quote(key)
            for key, value in self.fields.items()
            if key not in read
            and value
            and (isinstance(value, list | dict) or role_of(key) == "goal")
        ]
        return [f"nothing is read from {listed(unread)}"] if unread else []

    def _keys_by_role(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for key, value in self.fields.items():
            role = "goal" if key.lower() == "end" else role_of(key)
            # An empty item of a list must keep its place.
            is_item = role in ("capacities", "start", "goal") and is_numbered(key)
            if role and (value not in (None, "", True, False) or (is_item and value == "")):
                found.setdefault(role, []).append(key)
        return {
            role: [key for key in keys if key.lower() in _OWN_KEYS] or keys
            for role, keys in found.items()
        }

    def _part(self, role: str, keys: Sequence[str]) -> Value:
        values = [self.fields[key] for key in keys]
        if len(keys) > 1 and all(map(is_numbered, keys)):
            return [self.fields[key] or None for key in sorted(keys, key=lambda k: (len(k), k))]
        if role != "name" and any(value != values[0] for value in values):
            raise InputError(f"{listed([*map(quote, keys)])} each give the {role}: keep one")
        if not isinstance(values[0], dict) or role == "name":
            return values[0]
        inner = Record(self.line, values[0]).parts()
        if role == "size":
            return [inner.get("rows"), inner.get("columns")]
        if "start" not in inner:  # which it is in "goal": {"board": ...}
            raise InputError(f"{quote(keys[0])} must be a list or text, not an object")
        return inner["start"]


def stated_size(parts: Mapping[str, Value]) -> list[int]:
    """The numbers that a record gives for its board's size, with rows before columns."""
    text = " ".join(as_text(parts.get(role, "")) for role in ("size", "rows", "columns"))
    return [int(number) for number in re.findall("[0-9]{1,6}", text)]


def is_numbered(label: str) -> bool:
    """Whether a label is for one item of a list, as `jug 1`, `jugB` and `start_a` are."""
    return bool(re.search(r"[0-9]|[ _][A-Za-z](?![A-Za-z])|[a-z][A-Z](?![A-Za-z])", label))


def as_text(value: Value) -> str:
    """A value that is text, a number or a list of those, on one line."""
    if isinstance(value, list):
        return "[" + ", ".join(map(as_text, value)) + "]"
    return "null" if value is None else str(value).strip().replace("\n", "/")
