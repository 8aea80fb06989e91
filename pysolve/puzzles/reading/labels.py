"""What a label says about the text beside it, be it a heading, a variable name or a key."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Protocol, TypeVar

_GOAL_WORDS = {"goal", "target", "final", "desired"}
_START_WORDS = {"start", "starting", "initial", "init"}
_STATE_WORDS = {"state", "board", "position", "configuration", "layout", "grid", "array", "matrix"}
_ABOUT_THE_SEARCH = {"moves", "steps", "depth", "length", "distance", "cost", "time", "date"}
"""`target_moves` and `start_time` are no parts of a puzzle."""
_VESSEL = "(?:jug|bottle|bucket)s?"
_OTHER_ROLES = {
    "name": "name|id|title",
    "capacities": f"(?:.* )?capacit(?:y|ies)(?: of .*)?|sizes|(?:int )?{_VESSEL}(?: sizes?)?",
    "start": "board|tiles|grid|puzzle|state|from|cars|vehicles",
    "size": "(?:board |grid )?size|shape",
    "rows": "rows|height",
    "columns": "columns|cols|width",
}
_TWO_BARE_BOARDS = (
    "this board and the one above it are read as two puzzles; "
    "if it is the goal of the first, write `Goal:` above it"
)


class Labelled(Protocol):
    """A board as it was written."""

    label: str
    fault: str
    notes: list[str]


B = TypeVar("B", bound=Labelled)


def label_words(label: str) -> list[str]:
    """`int goalState[3][3]` as int, goal and state. Numbers and lone letters are left out."""
    label = re.sub(r"\bfinal (?=\w+[\[<]|int |String |var )", "", label[:200])  # Java's keyword
    words = [word.lower() for word in re.findall("[A-Z]?[a-z]{2,}|[A-Z]{2,}", label)]
    if words[:1] == ["end"] and words[1:] and words[1] in _STATE_WORDS:
        words[0] = "final"
    return words


def role_of(label: str) -> str | None:
    """The part of a puzzle that a label names, such as `goal` for `Type the goal state`."""
    words = label_words(re.sub(r"\([^()]*\)$", "", label.strip()))  # as in `capacities (litres)`
    is_goal, is_start = _GOAL_WORDS.intersection(words), _START_WORDS.intersection(words)
    if _ABOUT_THE_SEARCH.intersection(words) or (is_goal and is_start):
        return None
    if is_goal or is_start:
        return "goal" if is_goal else "start"
    phrase = " ".join(words)
    return next((role for role, names in _OTHER_ROLES.items() if re.fullmatch(names, phrase)), None)


def marks_goal(label: str) -> bool:
    return bool(label) and role_of(label) == "goal"


def is_heading(text: str) -> bool:
    """Whether text says only which state follows, as `The goal state` does."""
    words = set(label_words(text)) - _STATE_WORDS - {"the"}
    has_only_words = re.fullmatch(r"[A-Za-z_ ]+[0-9]{0,3}[ :]*", text)
    return bool(has_only_words) and len(words) == 1 and words <= _GOAL_WORDS | _START_WORDS


def uncomment_heading(line: str) -> str:
    """`% Goal` as `Goal:`. Any other line stays as it is."""
    text = line.strip("#%/*-= \t")
    return f"{text.rstrip(': ')}:" if text != line.strip() and is_heading(text) else line


def with_goals(boards: Iterable[B], wants_goal: bool) -> Iterator[tuple[B, B | None]]:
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


def _opens_with_goal(opening: Sequence[Labelled]) -> bool:
    """`Final exam` atop a file is only a title, unless the next board is labelled as the start."""
    first, *others = opening
    if not marks_goal(first.label):
        return False
    has_start = any(_START_WORDS.intersection(label_words(other.label)) for other in others)
    if _ends_in_goal(first.label) or has_start:
        return True
    first.notes.append(f"{first.label!r} is read as a title; write `Goal:` above a goal")
    return False


def _goals_above(boards: Iterator[B]) -> Iterator[tuple[B, B | None]]:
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


def _goals_below(boards: Iterator[B]) -> Iterator[tuple[B, B | None]]:
    start = next(boards, None)
    for board in boards:
        if not marks_goal(board.label):
            if start:
                yield start, None
            start = board
        elif start:
            if not _ends_in_goal(board.label):
                start.notes.append(f"the board under {board.label!r} is read as this one's goal")
            yield start, board
            start = None
        else:
            yield _without_start(board), None
    if start:
        yield start, None


def _ends_in_goal(label: str) -> bool:
    """True of `int[][] goal` and `Enter the target board`, but not of `Final exam`."""
    words = [word for word in label_words(label) if word not in _STATE_WORDS]
    return words[-1] in _GOAL_WORDS


def _without_start(goal: B) -> B:
    goal.fault = (
        f"{goal.label!r} marks this board as a goal, but it has no start: "
        "write one board under `Start:` and one under `Goal:`"
    )
    return goal
