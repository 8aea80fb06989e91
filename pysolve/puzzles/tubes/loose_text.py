"""Levels in loose text: one level a line, or one tube a line."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from pysolve.model.errors import InputError
from pysolve.model.words import counted
from pysolve.puzzles.colours import named_colour
from pysolve.puzzles.reading.entries import NOTHING_BELOW, Entry
from pysolve.puzzles.reading.labels import Keys, is_heading, marks_goal, marks_start, role_of
from pysolve.puzzles.reading.limits import MAX_JUGS
from pysolve.puzzles.reading.lines import Line
from pysolve.puzzles.tubes.contents import is_air

_VESSEL = "(?:tube|bottle|vial|flask|stack)"
_PLACE = r"(?:colou?r|slot|unit|layer|level|ball|position|pos|bottom|middle|top|c)[ _]?[0-9]{0,3}"
_TUBE_LABEL = re.compile(
    rf"(?i){_VESSEL}[ _#]*[0-9]+\s*(?:[:=.),;\t]|- |\s|$)|[#t]?[0-9]+\s*[:=)]|[0-9]+\.\s+(?=\S)"
)
_TITLE = re.compile(
    r"(?i)[;\s]*((?:level|puzzle|stage|water ?sort|ball ?sort)(?![a-z.])[^/:,]*)[:,\s]*"
)
_REMARK = re.compile(r"\s*(?:;\s[^;]*[^;\s]|[\[\]{}],?)\s*")
_FIELD = re.compile(
    r"\s*([A-Za-z][A-Za-z _-]{0,30}?) *[:=,;\t ]\s*([0-9]{1,3}|(?i:true|false))[,;\s]*"
)
_COUNT = re.compile(r"\s*([1-9][0-9]{0,2})(?:[ ,;\tx]+([1-9][0-9]?))?[ ,;\t]*")
_NESTED = r"[\[({]\s*[\[({]"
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
        ("start", f"{_VESSEL}s?|board|state|puzzle"),
        ("height", f"(?:{_VESSEL} ?|max )?(?:height|capacity)|{_VESSEL} ?size"),
        ("count", f"(?:num|number of) {_VESSEL}s|{_VESSEL} count"),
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
    is_open_ended: bool = False
    """Whether a blank line or a last separator may have been meant as an empty tube."""


def read_tube_lines(lines: Iterable[Line], is_valid: Callable[[Level], bool]) -> Iterator[Level]:
    """`is_valid` tells a first tube such as `5 4` from a line with the count and the height."""
    head = Level([])
    for section in _sections(lines):
        at = 0
        while at < len(section):
            line = section[at]
            if not line.text.strip() or _add_to_head(line, head):
                at += 1
                continue
            level, at = _next_level(section, at, head, is_valid)
            yield level
            head = Level([])
    if _heads_goal(head):
        yield Level(head.lines, label=head.label, fault=NOTHING_BELOW)


def tubes_on_one_line(text: str) -> Level:
    text, level = text.strip(" \t\"'"), Level([1])
    if stated := _COUNT_AND_HEIGHT.match(text):
        level.count, level.height, text = int(stated[1]), stated[2], text[stated.end() :]
        level.tubes = text.removesuffix(";").split(";")
        return level
    if re.match(_NESTED, text):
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


def _sections(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """A title begins a new section, and a level on one line has one to itself."""
    section: list[Line] = []
    for line in lines:
        # Below other tubes, `----` is an empty one and no ruling.
        is_tube = section and not section[-1].title and line.text.strip() and is_air(line.text)
        if (line.is_remark and not is_tube) or _REMARK.fullmatch(line.text):
            continue
        if not line.title and (title := _TITLE.fullmatch(line.text)):
            line = line._replace(title=title[1].strip())
        is_whole = _is_whole_level(line)
        if line.title or is_whole:
            yield section
            section = []
        section.append(line)
        if is_whole:
            yield section
            section = []
    yield section


def _is_whole_level(line: Line) -> bool:
    text = line.text
    has_tubes_in_fields = "," in text and re.search(r",[^;]*;[^,]*\w[^,]*,", text)
    is_nested_list = re.search(rf"{_NESTED}.*[\])}}]\s*[\])}}]", text)
    return not line.title and bool("/" in text or has_tubes_in_fields or is_nested_list)


def _add_to_head(line: Line, head: Level) -> bool:
    """Take in a line that stands above the tubes: a title, or a field such as `height: 4`."""
    if line.title:
        if not (head.label and (marks_start(line.title) or _heads_goal(head))):
            head.lines, head.label = [line.number], line.title
        return True
    if re.fullmatch(rf"(?i)\s*{_VESSEL}s\s*:\s*", line.text):
        return True
    if not (found := _FIELD.fullmatch(line.text)) or _TUBE_LABEL.match(line.text):
        return False
    match role_of(found[1], TUBE_KEYS), found[2]:
        case "height", value:
            head.height = value
        case "top first", value:
            head.top_first = value
        case "count" | "start", value if value.isdecimal():
            head.count = int(value)
        case _:  # The tubes themselves show how many colours there are.
            return bool(re.fullmatch(r"(?i)(?:num(?:ber)?[ _](?:of[ _])?)?colou?rs", found[1]))
    return True


def _heads_goal(head: Level) -> bool:
    return is_heading(head.label) and marks_goal(head.label)


def _next_level(
    section: Sequence[Line], at: int, head: Level, is_valid: Callable[[Level], bool]
) -> tuple[Level, int]:
    """The level that begins at this line of the section, and where the next begins."""
    if head.count is not None:
        return _counted_level(section, at, head)
    end = _end_of_block(section, at)
    level = _level_of([line for line in section[at:end] if line.text.strip()], head)
    if not (count := _COUNT.fullmatch(section[at].text)):
        return level, end
    are_numbers = not any(re.search(r"[^\W\d]", line.text) for line in section[at:end])
    if are_numbers and is_valid(level):
        return level, end
    stated = Level([], height=count[2] or head.height, top_first=head.top_first, label=head.label)
    stated.count, after = int(count[1]), at + 1
    if not count[2] and after < len(section) and _is_lone_number(section[after].text):
        stated.height, after = section[after].text.strip(" ,;\t"), after + 1
    counted_level, counted_end = _counted_level(section, after, stated)
    # Among tubes of numbers, a slip is likelier than a count that is wrong too.
    is_like_a_tube = count[2] and not is_valid(counted_level) and _has_pairs(section[at + 1 : end])
    return (
        (level, end) if is_like_a_tube or not counted_level.tubes else (counted_level, counted_end)
    )


def _end_of_block(section: Sequence[Line], at: int) -> int:
    """A gap ends a level, but not before its empty tubes, nor in a double-spaced file."""
    numbers, after_gap = [section[at].number], False
    for index in range(at + 1, len(section)):
        line = section[index]
        if not line.text.strip():
            after_gap = True
            continue
        is_spaced = len(numbers) == 1 or not section[at + 1].text.strip()
        if after_gap and not is_spaced and not _is_empty_tube(line.text):
            return index
        numbers.append(line.number)
        after_gap = False
    return len(section)


def _counted_level(section: Sequence[Line], at: int, head: Level) -> tuple[Level, int]:
    """Under a count, a blank line is an empty tube, and those at the end may be left out."""
    count, end, filled = head.count or 0, at, 0
    while end < len(section):
        text, after_gap = section[end].text, end > at and not section[end - 1].text.strip()
        begins_next = _COUNT.fullmatch(text) or _add_to_head(section[end], Level([]))
        if (
            text.strip()
            and (after_gap or filled == count)
            and (begins_next or (after_gap and filled >= count))
        ):
            break
        filled, end = filled + bool(text.strip()), end + 1
    body = section[at:end]
    rows = [line for line in body if line.text.strip()]
    if len(rows) < count and rows and not any(line.text.strip() for line in body[count:]):
        rows = list(body[:count])
    level = _level_of(rows, head) if rows else Level([section[at - 1].number], label=head.label)
    if level.is_open_ended and len(level.tubes) < count <= MAX_JUGS:
        level.tubes = [*level.tubes, *[""] * (count - len(level.tubes))]
    return level, end


def _level_of(rows: Sequence[Line], head: Level) -> Level:
    level = Level([line.number for line in rows])
    try:
        if faulty := next((line for line in rows if line.fault), None):
            level.lines, level.fault = [faulty.number], faulty.fault
        elif len(rows) == 1:
            level = _level_on_one_line(rows[0])
        else:
            _read_tube_rows(rows, level, is_counted=head.count is not None)
    except InputError as error:
        level.fault = str(error)
    level.label = level.label or head.label
    for part in ("height", "top_first", "count"):
        if getattr(level, part) is None:
            setattr(level, part, getattr(head, part))
    return level


def _level_on_one_line(line: Line) -> Level:
    labelled = re.match(r"([^:{\[]+)(?::|=(?= *[\[({]))(.*)", line.text)
    level = tubes_on_one_line(labelled[2] if labelled else line.text)
    level.lines, level.label = [line.number], labelled[1].strip(' \t"') if labelled else ""
    return level


def _read_tube_rows(rows: Sequence[Line], level: Level, is_counted: bool) -> None:
    """One tube a line, perhaps under a spreadsheet's header such as `tube,bottom,2,3,top`."""
    texts = [line.text for line in rows]
    headings = [
        heading.strip(' "').lower() for heading in re.split("[,;\t]", texts[0].rstrip(",;\t "))
    ]
    has_index = bool(re.fullmatch(rf"{_VESSEL}|#|id|no\.?|", headings[0]))
    places = headings[has_index:]
    named = [place for place in places if re.fullmatch(_PLACE, place) and len(place) > 1]
    if len(places) > 1 and named and all(p in named or p.isdecimal() for p in places):
        texts = [
            re.split("[,;\t]", text, maxsplit=1)[-1] if has_index else text for text in texts[1:]
        ]
        level.lines, is_counted = level.lines[1:], has_index or is_counted
        level.top_first = {"top": True, "bottom": False}.get(places[0])
    for number, text in zip(level.lines, texts, strict=True):
        if "|" in text:
            level.lines = [number]
            raise InputError("a drawing cannot be read; write one tube a line, bottom first")
        if not text.strip(",;\t ") and not is_counted:
            level.lines = [number]
            raise InputError("an empty row may be a tube or a gap; write - for an empty tube")
    level.tubes = [re.sub(r"(?<=[\]}])\s*,\s*$", "", _without_label(text)) for text in texts]
    level.is_open_ended = True


def check_count(level: Level) -> None:
    if level.count not in (None, len(level.tubes)):
        found = counted(len(level.tubes), "tube")
        raise InputError(f"the count above the level says {level.count}, but it has {found}")


def _without_label(text: str) -> str:
    label = _TUBE_LABEL.match(text)
    return text[label.end() :] if label else text


def _is_empty_tube(text: str) -> bool:
    return all(map(is_air, re.split(r"[\s,;\[\]{}\"']+", _without_label(text))))


def _is_lone_number(text: str) -> bool:
    return bool(re.fullmatch(r"\s*[1-9][,;\s]*", text))


def _has_pairs(lines: Iterable[Line]) -> bool:
    rows = takewhile(lambda line: line.text.strip(), lines)
    return all(len(re.findall(r"[^\s,;]+", line.text)) <= 2 for line in rows)
