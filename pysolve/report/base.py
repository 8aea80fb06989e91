"""What all results share."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from pysolve.model.errors import InputError
from pysolve.model.files import write_whole
from pysolve.model.puzzle import Puzzle, StateView
from pysolve.model.settings import Stop

STOPS = {
    "steps": "stopped at the step limit",
    "time": "stopped at the time limit",
    "memory": "stopped at the memory limit",
    "kernel": "stopped for want of the compiled kernel",
    "interrupt": "interrupted",
}


@dataclass(kw_only=True, repr=False, eq=False)
class Report(ABC):
    formats: ClassVar[tuple[str, ...]]
    """The file endings that `save` takes."""

    puzzle: Puzzle
    warnings: tuple[str, ...] = ()
    stopped: Stop | None = None
    """The limit that cut the work short, if one did."""

    if TYPE_CHECKING:

        @property
        def status(self) -> str: ...

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """The object that `--json` prints."""

    @abstractmethod
    def _render(self, ending: str) -> bytes: ...

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a picture or an export, in the format that the file's ending names."""
        path = os.fspath(path)
        write_whole(path, self._render(ending_of(path, self.formats)))

    def _json_states(self, states: Iterable[StateView] | None) -> list[object] | None:
        return None if states is None else [_listed(self.puzzle.state_json(s)) for s in states]

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_svg_(self) -> str | None:
        try:
            return self._render("svg").decode()
        except InputError:
            return None

    def __repr__(self) -> str:
        brief = (
            f"{k}={v!r}" for k, v in self.to_dict().items() if isinstance(v, int) or k == "status"
        )
        return f"<{type(self).__name__} {' '.join(brief)}>"


def ending_of(path: str, formats: tuple[str, ...]) -> str:
    ending = os.path.splitext(path)[1][1:].lower()
    if ending not in formats:
        choices = ", ".join(f".{name}" for name in formats)
        raise InputError(
            f"{path}: the file's ending chooses the format, and must be one of {choices}"
        )
    return ending


def _listed(value: object) -> object:
    return [_listed(item) for item in value] if isinstance(value, tuple | list) else value


def label_of(puzzle: Puzzle, start: StateView | None) -> str:
    """What tells one puzzle of many from the others."""
    return puzzle.name or puzzle.title() + (f", from {puzzle.state_line(start)}" if start else "")


def labelled(label: str, text: str) -> str:
    """`Goal: text`, with further lines of a board under the first."""
    return f"{label}: " + text.replace("\n", "\n" + " " * (len(label) + 2))


def heading(puzzle: Puzzle, start: StateView | None, with_goal: bool = True) -> list[str]:
    """The puzzle as it was understood."""
    title = f"{puzzle.name}, {puzzle.title()}" if puzzle.name else puzzle.title()
    lines = [labelled("Puzzle", title)]
    if start:
        lines.append(labelled("Start ", puzzle.state_text(start)))
    if with_goal and (goal := puzzle.goal_text()):
        lines.append(labelled("Goal  ", goal))
    return lines
