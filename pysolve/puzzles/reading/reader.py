"""From a text to its puzzles, by the same steps for every family."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, takewhile
from typing import ClassVar, Generic, TypeVar

from pysolve.model.errors import InputError
from pysolve.model.puzzle import Puzzle
from pysolve.puzzles.reading.entries import Entry, GoalError, LineError, with_goals
from pysolve.puzzles.reading.labels import Keys, is_heading, is_numbered, role_of
from pysolve.puzzles.reading.lines import Line, read_lines
from pysolve.puzzles.reading.objects import holds_objects, read_objects
from pysolve.puzzles.reading.records import Record, Value, parts_of
from pysolve.puzzles.reading.sources import Source, names_as_written
from pysolve.puzzles.reading.tables import Header, find_header, read_rows

E = TypeVar("E", bound=Entry)
P = TypeVar("P", bound=Puzzle)

_MOST_TITLE_LINES = 10


class EntryReader(ABC, Generic[E, P]):
    """The last step: each entry, of the family's type `E`, becomes a puzzle or an error."""

    @abstractmethod
    def entries(self, source: Source) -> Iterator[tuple[E, E | None]]:
        """Each start, and its goal if the text gives one."""

    @abstractmethod
    def puzzle(self, start: E, goal: E | None) -> P:
        """Raises `InputError`, or `GoalError` if the fault is in the goal."""

    def read(self, source: Source) -> Iterator[P | InputError]:
        """A bad puzzle is yielded as its error."""
        as_written = names_as_written(source)
        try:
            for start, goal in self.entries(source):
                try:
                    if start.fault:
                        raise InputError(start.fault)
                    puzzle = self.puzzle(start, goal)
                except InputError as error:
                    culprit = goal if goal and isinstance(error, GoalError) else start
                    yield source.board_error(culprit.lines, error)
                    continue
                line = start.lines[0]
                name = start.name or ("" if is_heading(start.label) else start.label)
                yield puzzle.replaced(
                    name=as_written(name, line) if name else None,
                    place=source.file and f"{source.file}:{line}",
                    notes=tuple(str(source.error(line, note)) for note in start.notes),
                )
        except LineError as error:
            raise source.error(error.line, error) from None


class Reader(EntryReader[E, P]):
    """Finds the entries in JSON, in a table or in loose text. A family reads only its values."""

    keys: ClassVar[Keys]
    entry_type: type[E]
    missing: ClassVar[str]
    """What to say of a record that lacks the main key."""
    marks = ""
    """A pattern for what looks like the start of a comment, but is part of a value."""
    wants_goal = False
    """Whether a second board in a text may have been meant as the goal of the first."""

    @abstractmethod
    def from_lines(self, lines: Iterator[Line]) -> Iterator[E]:
        """The entries in loose text, starts and goals alike, each with its label."""

    @abstractmethod
    def from_values(self, values: Mapping[str, Value], record: Record) -> tuple[E, E | None]:
        """The start and the goal in a record, whose values are given by their role."""

    def entries(self, source: Source) -> Iterator[tuple[E, E | None]]:
        if self.holds_json(source):
            return self.from_records(read_objects(source, self.keys))
        header = self._header(source)
        if header is None:
            return self.loose_entries(read_lines(source, self.marks))
        lines = takewhile(lambda line: line.number < header.line, read_lines(source, self.marks))
        above: Iterable[tuple[E, E | None]] = self.loose_entries(lines)
        if header.line <= _MOST_TITLE_LINES:
            above = (pair for pair in above if not self._is_table_title(source, *pair))
        rows = read_rows(source, header, self.is_header, self.keys, self.marks)
        return chain(above, self.from_records(rows))

    def loose_entries(self, lines: Iterator[Line]) -> Iterator[tuple[E, E | None]]:
        return with_goals(self.from_lines(lines), self.wants_goal)

    def from_records(self, records: Iterable[Record]) -> Iterator[tuple[E, E | None]]:
        for record in records:
            try:
                values, name, notes = parts_of(record, self.keys)
                if self.keys.main not in values:
                    raise InputError(self.missing)
                start, goal = self.from_values(values, record)
            except InputError as error:
                yield self.entry_type([record.line], fault=str(error)), None
                continue
            start.lines, start.name = [record.line], name
            start.notes += notes
            if goal:
                goal.lines = start.lines
            yield start, goal

    def holds_json(self, source: Source) -> bool:
        return holds_objects(source)

    def holds_records(self, source: Source) -> bool:
        return self.holds_json(source) or self._header(source) is not None

    def is_header(self, headings: Sequence[str], separator: str) -> bool:
        """By default, one that gives each puzzle one field, as `name,board,goal` does."""
        roles = [role_of(heading, self.keys) for heading in headings if not is_numbered(heading)]
        has_more = "name" in roles or "goal" in roles
        return separator != " " and roles.count(self.keys.main) == 1 and has_more

    def _header(self, source: Source) -> Header | None:
        return find_header(source, self.is_header) if "\n" in source.text else None

    def _is_table_title(self, source: Source, start: E, goal: E | None) -> bool:
        """Words above a header that make no puzzle are its title."""
        line = source.text.split("\n", start.lines[0])[start.lines[0] - 1]
        with suppress(InputError):
            if not start.fault:
                self.puzzle(start, goal)
                return False
        return bool(re.search(r"[^\W\d]{3}", line) or not re.search("[0-9.]", line))
