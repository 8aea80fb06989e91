"""Water sort: tubes of coloured layers, to be sorted by pouring."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Self, cast

from pysolve.model.errors import InputError
from pysolve.model.puzzle import Alternative, StateView
from pysolve.model.reading import FLAG, Option
from pysolve.model.terms import split_term
from pysolve.model.words import counted
from pysolve.puzzles.reading.labels import is_heading, with_goals
from pysolve.puzzles.reading.limits import MAX_JUGS
from pysolve.puzzles.reading.moves import split_pours
from pysolve.puzzles.reading.sources import Source, only_puzzle, quote, read_puzzles
from pysolve.puzzles.tubes.contents import AIR, Tube, fill_tubes
from pysolve.puzzles.tubes.drawing import TubesDrawing
from pysolve.puzzles.tubes.goals import ANY_ORDER, check_goal, is_sorted
from pysolve.puzzles.tubes.lines import WrittenLevel, read_lines, split_units


@dataclass
class _Entry:
    """A level of a text, or its error. It may yet turn out to be the goal of another."""

    level: "Tubes | InputError"
    line: int = 1
    label: str = ""
    fault: str = ""
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True, init=False)
class Tubes(TubesDrawing):
    """Tubes, each bottom first: `Tubes(["ABAB", "BABA", ""])`, or lists of colour words.

    The height is that of the fullest tube, unless it is given.
    States are tuples of tubes, and a tube is a tuple of its colours, bottom first.
    """

    family: ClassVar[str] = "tubes"
    argument: ClassVar[str] = (
        "water sort: tubes bottom first, such as ABAB/BABA/. with . empty; a file of levels, or -"
    )
    options: ClassVar[tuple[Option, ...]] = (
        Option("height", "N", "the units that a tube holds (default: the fullest tube)"),
        Option("top-first", FLAG, "each tube is written from its top down"),
    )
    example: ClassVar[str] = "ABAB/BABA/."
    ignores_order: ClassVar[bool] = True
    state_noun: ClassVar[str] = "position"
    notation = "1>3 pours the first tube from the left into the third."

    def __init__(
        self,
        tubes: Iterable[object],
        height: int | None = None,
        top_first: bool = False,
        *,
        name: str | None = None,
    ) -> None:
        filled, size = fill_tubes(_as_units(tubes), _as_height(height), top_first)
        super().__init__(filled, size, name=name)

    @classmethod
    def parse(cls, text: str, height: int | None = None, top_first: bool = False) -> Self:
        """One level from text, as on the command line: `Tubes.parse("ABAB/BABA/.")`."""
        return only_puzzle(cls._read_source(Source(text), height, top_first))

    @classmethod
    def read(
        cls, arguments: Sequence[str], options: Mapping[str, str]
    ) -> Iterator[Self | InputError]:
        height, top_first = _as_height(options.get("height")), "top-first" in options
        return read_puzzles(arguments, lambda source: cls._read_source(source, height, top_first))

    @classmethod
    def _read_source(
        cls, source: Source, height: int | None, top_first: bool
    ) -> Iterator[Self | InputError]:
        from pysolve.puzzles.tubes.records import holds_lists, read_lists

        levels = read_lists(source) if holds_lists(source) else read_lines(source)
        entries = (cls._entry(source, level, height, top_first) for level in levels)
        for start, goal in with_goals(entries, wants_goal=False):
            yield cast("Self | InputError", _checked(source, start, goal))

    @classmethod
    def _entry(
        cls, source: Source, level: WrittenLevel | InputError, height: int | None, top_first: bool
    ) -> _Entry:
        if isinstance(level, InputError):
            return _Entry(level)
        label = level.name or ""
        name = None if is_heading(label) else level.name
        try:
            own_height = _as_height(level.height) or height
            own_order = top_first if level.top_first is None else level.top_first
            puzzle = cls(level.tubes, own_height, own_order, name=name)
        except InputError as error:
            return _Entry(source.board_error(level.lines, error), label="" if name else label)
        # Above a level that is still to be sorted, `Final round` is only a name.
        is_only_name = name and not is_sorted(puzzle.tubes, puzzle.height)
        return _Entry(puzzle, level.lines[0], "" if is_only_name else label)

    def with_one_more_tube(self) -> "Tubes":
        """The same level, with an empty tube added at the end."""
        return Tubes([*self.tubes, ()], self.height, name=self.name)

    def alternative(self) -> Alternative | None:
        if len(self.tubes) == MAX_JUGS:
            return None
        return Alternative(
            self.with_one_more_tube(),
            if_solved="With one more empty tube, it can be solved.",
            if_unsolvable="One more empty tube would not be enough.",
            is_worth_a_search=True,
        )

    def restarted(self, state: StateView) -> "Tubes":
        return Tubes(state, self.height)

    def record(self) -> dict[str, Any]:
        return {"tubes": [*map(list, self.tubes)], "height": self.height}

    def line(self) -> str:
        return self.state_line(self.tubes)

    def short_move(self, action: str, before: StateView, after: StateView) -> str | None:
        verb, tubes = split_term(action)
        return ">".join(tubes) if verb == "pour" else None

    def title(self) -> str:
        tubes, colours = counted(len(self.tubes), "tube"), counted(len(self._colours), "colour")
        return f"{colours} in {tubes} of height {self.height}"

    def goal_text(self) -> str:
        return "each tube empty, or full of one colour"

    def state_line(self, state: StateView) -> str:
        tubes = list(state)
        if max(map(len, tubes)) < self.height:  # Written air keeps the height, when read back.
            tubes = [(*tube, *[AIR] * (self.height - len(tube))) for tube in tubes]
        return "/".join(map(self._tube_text, tubes))

    def step_text(self, before: StateView, after: StateView) -> str:
        if not self._has_words:
            return "/".join(map(self._tube_text, after))
        changed = (index for index, tube in enumerate(after) if tube != before[index])
        return "  ".join(f"{index + 1}: {self._tube_text(after[index])}" for index in changed)

    def move_in_words(self, action: str, before: StateView, after: StateView) -> str:
        verb, ends = split_term(action)
        numbers = {str(index + 1): index for index in range(len(self.tubes))}
        if verb != "pour" or len(ends) != 2 or not set(ends) <= numbers.keys():
            return super().move_in_words(action, before, after)
        source = numbers[ends[0]]
        poured = before[source][len(after[source]) :]
        what = f"{len(poured)} of {poured[0]} from " if len(set(poured)) == 1 else ""
        return f"pour {what}tube {ends[0]} into tube {ends[1]}"

    def split_moves(self, text: str) -> list[str]:
        return split_pours(text)

    def read_move(self, move: str, state: StateView) -> list[str]:
        return [f"pour({move.replace('>', ',')})"]

    @cached_property
    def _has_words(self) -> bool:
        return any(len(colour) > 1 for colour in self._colours)

    def _tube_text(self, tube: Tube) -> str:
        return ("," if self._has_words else "").join(tube) or "."


def _checked(source: Source, start: _Entry, goal: _Entry | None) -> Tubes | InputError:
    if isinstance(start.level, InputError):
        return start.level
    if start.fault:
        return source.error(start.line, start.fault)
    if goal:
        if isinstance(goal.level, InputError):
            return goal.level
        try:
            check_goal(start.level.tubes, goal.level.tubes, start.level.height)
        except InputError as error:
            return source.error(goal.line, error)
        start.notes.append(ANY_ORDER)
    return source.placed(start.level, start.line, start.notes)


def _as_units(tubes: Iterable[object]) -> list[list[str]]:
    """A tube is text, or a list of colours in which None is air."""
    if isinstance(tubes, str) or not isinstance(tubes, Iterable):
        raise InputError(f"expected a list of tubes, not {quote(tubes)}; Tubes.parse reads text")
    given = list(tubes)
    texts = iter(split_units([tube for tube in given if isinstance(tube, str)]))
    rows = []
    for number, tube in enumerate(given, 1):
        if isinstance(tube, str):
            rows.append(next(texts))
        elif isinstance(tube, Iterable):
            rows.append([AIR if unit is None else _as_text(unit) for unit in tube])
        else:
            raise InputError(f"tube {number} is {quote(tube)}, not text or a list of colours")
    return rows


def _as_text(value: object) -> str:
    """Some programs write the number 4 as `4.0`."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()


def _as_height(height: object) -> int | None:
    if height is None:
        return None
    if not re.fullmatch("0*[1-9][0-9]{0,8}", _as_text(height)):
        raise InputError(f"the height must be a whole number, 1 or more, not {quote(height)}")
    return int(_as_text(height))
