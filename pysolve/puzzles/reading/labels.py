"""What a label says about the text beside it, be it a heading, a variable name or a key."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

_GOAL_WORDS = {"goal", "target", "final", "desired"}
_START_WORDS = {"start", "starting", "initial", "init"}
_STATE_WORDS = {"state", "board", "position", "configuration", "layout", "grid", "array", "matrix"}
_ABOUT_THE_SEARCH = {"moves", "steps", "depth", "length", "distance", "cost", "time", "date"}
"""`target_moves` and `start_time` are no parts of a puzzle."""
_TOTAL = re.compile(
    r"(?i)\W*(?:(?:grand |sub ?)?totals?|sum|summe|gesamt|totaal|totale)(?: ?\(.*\))?\W*"
)


class Keys(NamedTuple):
    """A family's own keys. Those for the name, the start and the goal are the same for all."""

    main: str = "start"
    """The role that every puzzle has."""
    patterns: tuple[tuple[str, str], ...] = ()
    """Each role, with a pattern for the `label_words` of its keys."""
    flags: tuple[str, ...] = ()
    """The roles whose value is true or false."""
    is_bare_puzzle: Callable[[object], bool] = lambda value: False
    """Whether a JSON value with no such key above it is a puzzle."""


BOARD_KEYS = Keys(
    patterns=(
        ("start", "board|tiles|grid|puzzle|state|from|cars|vehicles"),
        ("size", "(?:board |grid )?size|shape"),
        ("rows", "rows|height"),
        ("columns", "columns|cols|width"),
    )
)


def label_words(label: str) -> list[str]:
    """`int goalState[3][3]` as int, goal and state. Numbers and lone letters are left out."""
    label = re.sub(r"\bfinal (?=\w+[\[<]|int |String |var )", "", label[:200])  # Java's keyword
    words = [word.lower() for word in re.findall("[A-Z]?[a-z]{2,}|[A-Z]{2,}", label)]
    if words[:1] == ["end"] and words[1:] and words[1] in _STATE_WORDS:
        words[0] = "final"
    return words


@lru_cache(maxsize=1000)
def role_of(label: str, keys: Keys = BOARD_KEYS) -> str | None:
    """The part of a puzzle that a label names, such as `goal` for `Type the goal state`."""
    words = label_words(re.sub(r"\([^()]*\)$", "", label.strip()))  # as in `capacities (litres)`
    is_goal, is_start = _GOAL_WORDS.intersection(words), _START_WORDS.intersection(words)
    if _ABOUT_THE_SEARCH.intersection(words) or (is_goal and is_start):
        return None
    if is_goal or is_start:
        return "goal" if is_goal else "start"
    phrase = " ".join(words)
    patterns = ("name", "name|id|title"), *keys.patterns
    return next((role for role, pattern in patterns if re.fullmatch(pattern, phrase)), None)


def marks_goal(label: str) -> bool:
    return bool(label) and role_of(label) == "goal"


def is_heading(text: str) -> bool:
    """Whether text says only which state follows, as `The goal state` does."""
    if not (text and re.fullmatch(r"[A-Za-z_ ]{4,}+[0-9]{0,3}[ :]*", text)):
        return False
    words = set(label_words(text)) - _STATE_WORDS - {"the"}
    return len(words) == 1 and words <= _GOAL_WORDS | _START_WORDS


def ends_in_goal(label: str) -> bool:
    """True of `int[][] goal` and `Enter the target board`, but not of `Final exam`."""
    words = [word for word in label_words(label) if word not in _STATE_WORDS]
    return words[-1] in _GOAL_WORDS


def marks_start(label: str) -> bool:
    return not _START_WORDS.isdisjoint(label_words(label))


@lru_cache(maxsize=1000)
def is_numbered(label: str) -> bool:
    """Whether a label is for one item of a list, as `jug 1`, `jugB` and `x_capacity` are."""
    lone_letter = r"(?:[ _][A-Za-z]|[a-z][A-Z])(?![A-Za-z])|^[A-Za-z][ _]|^[a-z][A-Z]"
    return bool(re.search(rf"[0-9]|{lone_letter}", label))


def is_total(label: str) -> bool:
    return bool(_TOTAL.fullmatch(label))
