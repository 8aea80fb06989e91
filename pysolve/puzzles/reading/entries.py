"""An entry is a puzzle or a goal as it was written, before any check."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import TypeVar

from pysolve.model.errors import InputError
from pysolve.puzzles.reading.labels import ends_in_goal, marks_goal, marks_start
from pysolve.puzzles.reading.sources import RowError

NOTHING_BELOW = "there is no board below the heading"
_TWO_BARE_BOARDS = (
    "this board and the one above it are read as two puzzles; "
    "if it is the goal of the first, write `Goal:` above it"
)


@dataclass(slots=True)
class Entry:
    """Each family adds its own values."""

    lines: list[int]
    """The line of each of its rows, or only the first."""
    label: str = field(default="", kw_only=True)
    """The words above it or before it, which may name it or mark it as a goal."""
    name: str = field(default="", kw_only=True)
    """Set where it is certainly a name, as under a key."""
    fault: str = field(default="", kw_only=True)
    notes: list[str] = field(default_factory=list, kw_only=True)


E = TypeVar("E", bound=Entry)


class GoalError(RowError):
    """A fault in the goal, to be reported at the goal's line."""


@contextmanager
def blaming_goal(prefix: str = "") -> Iterator[None]:
    try:
        yield
    except InputError as error:
        row = error.row if isinstance(error, RowError) else 0
        raise GoalError(f"{prefix}{error}", row) from None


class LineError(InputError):
    """A fault that spoils the whole text."""

    def __init__(self, message: str, line: int) -> None:
        super().__init__(message)
        self.line = line


def with_goals(boards: Iterable[E], wants_goal: bool) -> Iterator[tuple[E, E | None]]:
    """Each start with its goal. A goal that has no start comes as a start with a fault.

    A goal belongs to the board above it. But in a text that opens with a goal, each holds for
    the boards below it. If the reader `wants_goal`, two boards without one get a note.
    """
    boards = iter(boards)
    opening = list(islice(boards, 3))
    is_bare = not any(board.fault or marks_goal(board.label) for board in opening)
    if wants_goal and is_bare and len(opening) == 2:
        opening[1].notes.append(_TWO_BARE_BOARDS)
    if opening and _opens_with_goal(opening):
        return _goals_above(chain(opening, boards))
    return _goals_below(chain(opening, boards))


def _opens_with_goal(opening: Sequence[Entry]) -> bool:
    """`Final exam` atop a file is only a title, unless the next board is labelled as the start."""
    first, *others = opening
    if not marks_goal(first.label):
        return False
    has_start = any(marks_start(other.label) for other in others)
    if ends_in_goal(first.label) or has_start:
        return True
    first.notes.append(f"{first.label!r} is read as a title; write `Goal:` above a goal")
    return False


def _goals_above(boards: Iterator[E]) -> Iterator[tuple[E, E | None]]:
    goal, is_used = next(boards), False
    for board in boards:
        if marks_goal(board.label):
            if not is_used:
                yield _without_start(goal), None
            goal, is_used = board, False
        else:
            is_used = True
            yield board, goal
    if not is_used:
        yield _without_start(goal), None


def _goals_below(boards: Iterator[E]) -> Iterator[tuple[E, E | None]]:
    start = next(boards, None)
    for board in boards:
        if not marks_goal(board.label):
            if start:
                yield start, None
            start = board
        elif start:
            if not ends_in_goal(board.label):
                start.notes.append(f"the board under {board.label!r} is read as this one's goal")
            yield start, board
            start = None
        else:
            yield _without_start(board), None
    if start:
        yield start, None


def _without_start(goal: E) -> E:
    goal.fault = (
        f"{goal.label!r} marks this board as a goal, but it has no start: "
        "write one board under `Start:` and one under `Goal:`"
    )
    return goal
