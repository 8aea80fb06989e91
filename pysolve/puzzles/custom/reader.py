"""Puzzles for rule files: drawn levels, or the JSON objects that `generate` writes."""

import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import TypeVar

from pysolve.model.errors import InputError
from pysolve.model.puzzle import Puzzle
from pysolve.puzzles.custom.grids import (
    Level,
    check_rows,
    holds_xml,
    read_drawn_levels,
    read_xml_levels,
)
from pysolve.puzzles.reading.labels import Keys, role_of
from pysolve.puzzles.reading.objects import read_objects
from pysolve.puzzles.reading.reader import EntryReader
from pysolve.puzzles.reading.records import Record
from pysolve.puzzles.reading.sources import Source
from pysolve.puzzles.reading.text import STANDARD_INPUT, read_text, unify_line_endings

P = TypeVar("P", bound=Puzzle)

_KEYS = Keys("grid", (("grid", "grid|board|rows|map"), ("files", "files")))
_JSON_OPENING = r'\s*\[?\s*\{\s*"'
"""No logic program, and no likely level, opens like this."""
_FILE_NAME = re.compile(r"[\w~./\\: -]*\w\.[A-Za-z]{2,5}|[\w~.-]*(?:/[\w.-]+)*/[a-z][\w-]{3,}")


class LevelReader(EntryReader[Level, P]):
    """`files` from the command line take the place of those in JSON."""

    def __init__(self, kind: type[P], files: Sequence[str]) -> None:
        self._kind, self._files = kind, tuple(files)

    def entries(self, source: Source) -> Iterator[tuple[Level, None]]:
        text = unify_line_endings(source.text)
        levels: Iterator[Level]
        if re.match(_JSON_OPENING, text):
            levels = map(_level_in, read_objects(source, _KEYS))
        else:
            levels = iter(read_xml_levels(text) if holds_xml(text) else read_drawn_levels(text))
        if not (first := next(levels, None)):
            raise InputError(f"{source.file or '--grid'}: there is no level")
        return ((level, None) for level in chain([first], levels))

    def puzzle(self, start: Level, goal: Level | None) -> P:
        if start.record is None:
            check_rows(start.rows)
            return self._kind.of_checked(files=self._files, grid=tuple(start.rows), start=None)
        make: Callable[..., P] = self._kind  # whose constructor checks values of any type
        files, grid, own_start = map(start.record.get, ("files", "grid", "start"))
        return make(self._files or files or (), grid, start=own_start)


def open_grid(grid: str | os.PathLike[str]) -> Source:
    text = os.fspath(grid)
    if text == "-":
        return Source(read_text(text), STANDARD_INPUT)
    if not isinstance(grid, str) or _names_file(text):
        return Source(read_text(text), text)
    is_one_line = not re.search(r"[\r\n]", text.strip()) and not re.match(_JSON_OPENING, text)
    return Source(text.replace("/", "\n") if is_one_line and not holds_xml(text) else text)


def holds_json(path: str) -> bool:
    """Nothing is consumed, since it may yet be a program."""
    with suppress(OSError, AttributeError, ValueError):
        if path == "-":
            opening = sys.stdin.buffer.peek(256)  # type: ignore[union-attr]
            return bool(
                re.match(_JSON_OPENING, opening.decode("ascii", "ignore").replace("\0", ""))
            )
        if os.path.isfile(path):
            return bool(re.match(_JSON_OPENING, read_text(path)))
    return False


def _level_in(record: Record) -> Level:
    """A row or a term is taken to the letter, so the values are not made plain."""
    values = {role_of(key, _KEYS): value for key, value in record.fields.items()}
    level = Level([record.line], record=values, fault=record.fault)
    if not (level.fault or values.keys() & {"grid", "files", "start"}):
        level.fault = 'there is no "grid", as in {"grid": ["#####", "#@$.#", "#####"]}'
    level.name = name if isinstance(name := values.get("name"), str) else ""
    return level


def _names_file(text: str) -> bool:
    """A mistyped file name must not be solved as a level. Rows of one length are a level."""
    if os.path.exists(text) and text.strip("./"):
        return True
    rows = text.split("/")
    is_rectangle = len(rows) > 1 and len(set(map(len, rows))) == 1
    has_word = len(set(re.findall("[a-z]", text))) > 2
    return has_word and not is_rectangle and bool(_FILE_NAME.fullmatch(text))
