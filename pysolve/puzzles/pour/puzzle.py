"""Pouring puzzles: jugs without markings, and an amount to measure."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self, SupportsFloat

from pysolve.model.errors import InputError
from pysolve.model.puzzle import StateView
from pysolve.model.reading import Option
from pysolve.model.terms import split_term
from pysolve.model.words import counted, listed
from pysolve.puzzles.pour.amounts import exact_json, show_amount
from pysolve.puzzles.pour.drawing import PourDrawing
from pysolve.puzzles.pour.jugs import read_jugs
from pysolve.puzzles.reading.moves import split_pours
from pysolve.puzzles.reading.sources import Source, only_puzzle, read_puzzles

_Given = SupportsFloat | str


@dataclass(frozen=True, init=False)
class Pour(PourDrawing):
    """Jugs of the given capacities, as in `Pour((10, 5, 6), (10, 1, 0), goal=(8, None, None))`.

    The goal is an amount for each jug (None for any), one amount for any jug, `"total=4"`,
    or `"any=4,4"` for amounts in whichever jugs.
    Without a start, the first largest jug is full, or none is if the rules have a tap.
    States are tuples of amounts: `int` when whole and `Fraction` otherwise.
    """

    family: ClassVar[str] = "pour"
    argument: ClassVar[str] = "the capacities, such as 10,5,6; or a file of puzzles, or -"
    options: ClassVar[tuple[Option, ...]] = (
        Option("start", "AMOUNTS", "such as 10,1,0 (default: the largest jug full; none with tap)"),
        Option("goal", "GOAL", "8,_,_ by jug, 4 in any jug, any=4,4 in any two, or total=4"),
    )
    example: ClassVar[str] = "10,5,6 --start 10,1,0 --goal 8,_,_"
    notation = "1>3 pours the first jug from the left into the third."

    def __init__(
        self,
        capacities: Iterable[_Given],
        start: Iterable[_Given] | None = None,
        goal: Iterable[_Given | None] | _Given | None = None,
        *,
        name: str | None = None,
    ) -> None:
        jugs = read_jugs(capacities, start, goal)
        wanted = jugs.goal if jugs.total is None else f"total={show_amount(jugs.total)}"
        if jugs.in_some_jugs:
            wanted = f"any={','.join(map(show_amount, jugs.in_some_jugs))}"
        super().__init__(jugs.capacities, jugs.start, wanted, jugs, name=name)

    @classmethod
    def parse(cls, text: str, start: str | None = None, goal: str | None = None) -> Self:
        """One puzzle from text, as on the command line: `Pour.parse("10,5,6", goal="8")`."""
        return only_puzzle(cls._read_source(Source(text), start, goal))

    @classmethod
    def read(
        cls, arguments: Sequence[str], options: Mapping[str, str]
    ) -> Iterator[Self | InputError]:
        start, goal = options.get("start"), options.get("goal")
        return read_puzzles(arguments, lambda source: cls._read_source(source, start, goal))

    @classmethod
    def _read_source(
        cls, source: Source, start: str | None, goal: str | None
    ) -> Iterator[Self | InputError]:
        if not (source.file or _is_more_than_capacities(source.text)):
            try:
                yield cls(source.text, start, goal)
            except InputError as error:
                yield error
            return
        from pysolve.puzzles.pour.reader import JugReader

        yield from JugReader(cls, start, goal).read(source)

    def restarted(self, state: StateView) -> "Pour":
        return Pour(map(self._in_unit, self.capacities), map(self._in_unit, state), self.goal)

    def aimed_at(self, state: StateView) -> "Pour":
        start = self.start and map(self._in_unit, self.start)
        return Pour(map(self._in_unit, self.capacities), start, map(self._in_unit, state))

    def record(self) -> dict[str, Any]:
        parts = {"capacities": self.capacities, "start": self.start, "goal": self.goal}
        return {key: exact_json(part) for key, part in parts.items()}

    def line(self) -> str:
        words = [",".join(map(self._in_unit, self.capacities))]
        for flag, part in (("--start", self.start), ("--goal", self.goal)):
            if part is not None:
                amounts = part if isinstance(part, tuple) else [part]
                words += flag, self.state_line(["_" if a is None else a for a in amounts])
        return " ".join(words)

    def short_move(self, action: str, before: StateView, after: StateView) -> str | None:
        verb, jugs = split_term(action)
        return ">".join(jugs) if verb == "pour" else None

    def title(self) -> str:
        sizes = [self._in_unit(capacity) for capacity in self.capacities]
        return f"{counted(len(sizes), 'jug')} of {listed(sizes, len(sizes))}"

    def goal_text(self) -> str | None:
        goal, total = self._jugs.goal, self._jugs.total
        if isinstance(goal, tuple):
            parts = [
                f"{self._in_unit(a)} in jug {j}" for j, a in enumerate(goal, 1) if a is not None
            ]
            return listed(parts, len(parts)) or "any amounts"
        if amounts := [*map(self._in_unit, self._jugs.in_some_jugs)]:
            return f"{listed(amounts, len(amounts))} in any {counted(len(amounts), 'jug')}"
        if total is not None:
            return f"{self._in_unit(total)} in all jugs together"
        return None if goal is None else f"{self._in_unit(goal)} in any jug"

    def goal_advice(self) -> str:
        sizes = ",".join(map(self._number, self.capacities))
        return (
            f"it was read as {self.title()}. Give one with --goal, "
            f"or on each line of a file as in `{sizes} --goal 1`"
        )

    def state_text(self, state: StateView) -> str:
        return ", ".join(map(self._in_unit, state))

    def state_line(self, state: StateView) -> str:
        return ",".join(map(self._number, state))

    def state_json(self, state: StateView) -> object:
        return [amount if isinstance(amount, int | str) else float(amount) for amount in state]

    def move_in_words(self, action: str, before: StateView, after: StateView) -> str:
        verb, jugs = split_term(action)
        numbers = [str(jug) for jug in range(1, len(self.capacities) + 1)]
        if verb != "pour" or len(jugs) != 2 or not set(jugs) <= set(numbers):
            return super().move_in_words(action, before, after)
        source, target = map(numbers.index, jugs)
        route = f"jug {jugs[0]} into jug {jugs[1]}"
        if any(isinstance(amount, str) for amount in (*before, *after)):
            return f"pour {route}"
        lost, gained = before[source] - after[source], after[target] - before[target]
        if lost <= 0 or gained < 0:
            return f"pour {route}"
        arrives = "" if lost == gained else f", which gains {self._in_unit(gained)}"
        return f"pour {self._in_unit(lost)} from {route}{arrives}"

    def value_in_words(self, value: str) -> str:
        return self._in_unit(self._amount(value))

    def summarise_values(self, values: Sequence[tuple[str, str]]) -> str | None:
        variables = set(self._variables())
        seen = {self._amount(value) for variable, value in values if variable in variables}
        amounts = sorted(amount for amount in seen if not isinstance(amount, str))
        words = [self._in_unit(amount) for amount in amounts]
        if len(words) < 2:
            return f"The only amount that ever appears is {words[0]}." if words else None
        if len(words) <= 12:
            return f"The only amounts that ever appear are {listed(words)}."
        step = amounts[1] - amounts[0]
        if all(amount == amounts[0] + index * step for index, amount in enumerate(amounts)):
            span = f"{words[0]} to {words[-1]} in steps of {self._in_unit(step)}"
            return f"The only amounts that ever appear are {span}."
        return f"Only {len(words):,} amounts ever appear: {listed(words)}."

    def scale_note(self) -> str | None:
        if self.scale == 1:
            return None
        return f"Rules, constants and their costs count in units of {self.value_in_words('1')}."

    def split_moves(self, text: str) -> list[str]:
        return split_pours(text)

    def read_move(self, move: str, state: StateView) -> list[str]:
        return [f"pour({move.replace('>', ',')})"]


def _is_more_than_capacities(text: str) -> bool:
    """`3,5; 2,5; 1,5` is not, since it could be three capacities with decimal commas."""
    has_list = re.search(r"[_*?]|;\s*;|[0-9][, ]+[0-9]+[, ]+[0-9]", text)
    has_three_fields = text.count(";") == 2 and has_list is not None
    return has_three_fields or any(mark in text for mark in ("\n", "--", ":", "="))
