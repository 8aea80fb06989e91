"""The result of `generate`."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from pysolve.model.errors import InputError
from pysolve.model.order import Order
from pysolve.model.puzzle import Puzzle
from pysolve.model.words import counted
from pysolve.report.base import STOPS, Report
from pysolve.report.solution import Result


@dataclass(kw_only=True, repr=False, eq=False)
class Generation(Report):
    """Puzzles with the rules and the goal of a given one."""

    formats = ("pdf", "html", "svg", "png")

    puzzles: tuple[Puzzle, ...] = ()
    lengths: tuple[int, ...] = ()
    """The moves of each one's shortest plan."""
    proved: bool = False
    """Whether every start was accounted for, so that none is harder and none is missing."""
    available: int | None = None
    """How many such puzzles there are, if that is proved."""
    _order: Order
    _merges_objects: bool = False
    _solve_all: Callable[[Iterable[Puzzle]], Iterable[Result]] | None = None
    """For the answers, which only a sheet needs."""

    def __iter__(self) -> Iterator[Puzzle]:
        return iter(self.puzzles)

    @property
    def status(self) -> str:
        if self.stopped or not (self.proved or self._is_full):
            return "unknown"
        return "generated" if self.puzzles else "impossible"

    @property
    def _is_full(self) -> bool:
        return len(self.puzzles) == self._order.number

    @property
    def verdict(self) -> str:
        """What the puzzles alone do not tell; empty if they are just what was asked for."""
        order, kind = self._order, self._order.in_words()
        sentences = [f"{STOPS[self.stopped].capitalize()}."] if self.stopped else []
        if order.hardest and self.puzzles:
            moves = counted(self.lengths[0], "move")
            sentences.append(
                f"The hardest puzzle{kind} needs {moves}."
                if self.proved
                else f"The hardest found{kind} needs {moves}; there may be harder ones."
            )
            kind = " like that"
        if self.available == 0:
            sentences.append(f"No puzzle{kind} can be reached from this start.")
        elif self.available and (order.hardest or not self._is_full):
            there_are = "There is only" if self.available == 1 else "There are only"
            alike = ", if swapping like objects makes no new one" if self._merges_objects else ""
            sentences.append(f"{there_are} {counted(self.available, 'puzzle')}{kind}{alike}.")
        elif not self._is_full:
            asked = counted(order.number, "puzzle")
            sentences.append(f"Found {len(self.puzzles):,} of {asked}{kind}; there may be more.")
        return " ".join(sentences)

    def records(self) -> list[dict[str, Any]]:
        """The objects that `--json` prints."""
        claims = {"proved": self.proved, "available": self.available}
        pairs = zip(self.puzzles, self.lengths, strict=True)
        return [puzzle.record() | {"length": length} | claims for puzzle, length in pairs]

    def to_dict(self) -> dict[str, Any]:
        keys = "status", "proved", "available", "stopped"
        return {"puzzles": self.records()} | {key: getattr(self, key) for key in keys}

    def __str__(self) -> str:
        """One puzzle a line: as text where that reads back the same, and otherwise as JSON."""
        text = "\n".join(filter(None, (puzzle.line() for puzzle in self.puzzles)))
        try:
            if text and tuple(self.puzzle.read([text + "\n"], {})) == self.puzzles:
                return text
        except InputError:
            pass
        return "\n".join(json.dumps(puzzle.record()) for puzzle in self.puzzles)

    def _repr_svg_(self) -> None:
        return None  # The sheet would solve every puzzle, just to be looked at.

    def _render(self, ending: str) -> bytes:
        from pysolve.report.pictures.worksheet import Exercise, worksheet
        from pysolve.rules.changes import changes_in_words, rules_in_words

        if not (self.puzzles and self._solve_all):
            raise InputError("there are no puzzles to draw")
        exercises = []
        for result, length in zip(self._solve_all(self.puzzles), self.lengths, strict=True):
            if result._walk is None:
                raise InputError(f"a puzzle could not be drawn. {result.verdict}")
            walk = result._walk
            answer = walk.short_line() if result.status == "solved" else result.verdict
            if walk.moves and "(" in answer:  # Words are easier to follow than action terms.
                answer = "; ".join(walk.words)
            exercises.append(Exercise(walk.puzzle, walk.states[0], length, answer))
        assert result._rules, "a solved puzzle has its rules"
        loaded = result._rules, self.puzzle.family, self.puzzle.rule_files()
        rules = [*rules_in_words(*loaded), *changes_in_words(*loaded)]
        return worksheet(self.puzzle, rules, exercises, ending)
