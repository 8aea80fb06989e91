"""A level as it was written: the keys that give one, and its forms on one line."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from pysolve.model.errors import InputError
from pysolve.model.words import counted
from pysolve.puzzles.colours import named_colour
from pysolve.puzzles.reading.entries import Entry
from pysolve.puzzles.reading.labels import Keys
from pysolve.puzzles.tubes.contents import is_air

VESSEL = "(?:tube|bottle|vial|flask|stack)"
NESTED = r"[\[({]\s*[\[({]"
_INNER_LIST = r"[\[({]([^\[\](){}]*)[\])}]"
_COUNT_AND_HEIGHT = re.compile(r"([0-9]{1,3}) *; *([0-9]{1,3}) *;(?=.*,)")


def _is_level(value: object) -> bool:
    """Text with slashes, or a list of tubes: each is text without them, or a list of units."""
    if isinstance(value, str):
        return "/" in value
    return isinstance(value, list) and bool(value) and all(map(_is_tube, value))


def _is_tube(value: object) -> bool:
    if isinstance(value, str):
        return "/" not in value
    return isinstance(value, list) and not any(isinstance(unit, list | dict) for unit in value)


TUBE_KEYS = Keys(
    patterns=(
        ("name", "level"),
        ("start", f"{VESSEL}s?|board|state|puzzle"),
        ("height", f"(?:{VESSEL} ?|max )?(?:height|capacity)|{VESSEL} ?size"),
        ("count", f"(?:num|number of) {VESSEL}s|{VESSEL} count"),
        ("top first", "top ?first"),
    ),
    flags=("top first",),
    is_bare_puzzle=_is_level,
)


@dataclass(slots=True)
class Level(Entry):
    """One level as it was written, not yet checked."""

    tubes: Sequence[object] = field(default_factory=list)
    """Each is text, or a list of units."""
    height: object = None
    top_first: object = None
    count: int | None = None
    """The number of tubes, if that is stated."""
    is_often_top_first: bool = False
    """Whether the programs that use its form write the top of a tube first."""
    is_open_ended: bool = False
    """Whether a blank line or a last separator may have been meant as an empty tube."""


def tubes_on_one_line(text: str) -> Level:
    text, level = text.strip(" \t\"'"), Level([1])
    if "," not in text.rstrip(","):  # a spreadsheet's spare columns
        text = text.rstrip(",")
    if stated := _COUNT_AND_HEIGHT.match(text):
        level.count, level.height, text = int(stated[1]), stated[2], text[stated.end() :]
        level.tubes, level.is_often_top_first = text.removesuffix(";").split(";"), True
        return level
    if re.match(NESTED, text):
        level.tubes = re.findall(_INNER_LIST, text)
        if re.sub(rf"{_INNER_LIST}|[\s,;]", "", text) not in ("[]", "()", "{}"):
            raise InputError("each tube of the list must be a list of its colours")
        return level
    if "/" in text:
        level.tubes = tubes = text.strip(",;").split("/")
        if not (tubes[0].strip() and tubes[-1].strip()):
            raise InputError("the level begins or ends with a slash; write . for an empty tube")
        return level
    for separator in (r"\|", ";", ",", r"\s+"):
        tubes = [tube.strip() for tube in re.split(separator, text)]
        if len(tubes) == 1:
            continue
        # The last separator may only end the line. Then the level must say where its room is.
        is_open_ended = not tubes[-1]
        level.tubes = tubes = tubes[:-1] if is_open_ended else tubes
        level.is_open_ended = is_open_ended
        if len(tubes) == 1:
            text = tubes[0]
        elif not all(tubes):
            raise InputError("a tube is left out between two separators; write . for an empty one")
        elif not all(len(tube) == 1 or named_colour(tube) or is_air(tube) for tube in tubes):
            return level
    raise InputError("expected tubes with slashes between them and . for an empty one: ABAB/BABA/.")


def check_count(level: Level) -> None:
    if level.count not in (None, len(level.tubes)):
        found = counted(len(level.tubes), "tube")
        raise InputError(f"the count above the level says {level.count}, but it has {found}")
