"""Levels in loose text: one level a line, or one tube a line."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from pysolve.model.errors import InputError
from pysolve.puzzles.colours import named_colour
from pysolve.puzzles.reading.entries import NOTHING_BELOW
from pysolve.puzzles.reading.labels import is_heading, marks_goal, marks_start, role_of
from pysolve.puzzles.reading.limits import MAX_JUGS
from pysolve.puzzles.reading.lines import Line
from pysolve.puzzles.tubes.contents import is_air
from pysolve.puzzles.tubes.levels import NESTED, TUBE_KEYS, VESSEL, Level, tubes_on_one_line

_PLACE = r"(?:colou?r|slot|unit|layer|level|ball|position|pos|bottom|middle|top|c)[ _]?[0-9]{0,3}"
_TUBE_LABEL = re.compile(
    rf"(?i){VESSEL}[ _#]*[0-9]+\s*(?:[:=.),;\t]|- |\s|$)|[#t]?[0-9]+\s*[:=)]|[0-9]+\.\s+(?=\S)"
)
_TITLE = re.compile(
    r"(?i)[;\s]*((?:level|puzzle|stage|water ?sort|ball ?sort)(?![a-z.])[^/:,]*)[:,\s]*"
)
_REMARK = re.compile(r"\s*(?:;\s[^;]*[^;\s]|[\[\]{}],?)\s*")
_FIELD = re.compile(
    r"\s*([A-Za-z][A-Za-z _-]{0,30}?) *[:=,;\t ]\s*([0-9]{1,3}|(?i:true|false))[,;\s]*"
)
_MOST_LINES = 2 * MAX_JUGS + 2
"""More than any one level has, even with a blank line after each tube."""
_COUNT = re.compile(r"\s*([1-9][0-9]{0,2})(?:[ ,;\tx]+([1-9][0-9]?))?[ ,;\t]*")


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
    has_tubes_in_fields = sum("," in field.strip(", ") for field in text.split(";")) > 1
    is_nested_list = re.search(NESTED, text) and re.search(r"[\])}]\s*+[\])}]", text)
    return not line.title and bool("/" in text or has_tubes_in_fields or is_nested_list)


def _add_to_head(line: Line, head: Level) -> bool:
    """Take in a line that stands above the tubes: a title, or a field such as `height: 4`."""
    if line.title:
        if not (head.label and (marks_start(line.title) or _heads_goal(head))):
            head.lines, head.label = [line.number], line.title
        return True
    if re.fullmatch(rf"(?i)\s*{VESSEL}s\s*:\s*", line.text):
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
    if found := _level_under_a_count_line(section, at, head, is_valid):
        return found
    level, end = _block_level(section, at, len(section), head)
    if _may_be_title(section[at:end]) and not is_valid(level):
        titled = replace(head, label=head.label or section[at].text.strip(' \t,;"'))
        below = next(index for index in range(at + 1, end) if section[index].text.strip(" \t,;"))
        if not _may_be_title(section[below:end]):
            found = _next_level(section, below, titled, is_valid)
            return found if is_valid(found[0]) else (level, end)
    return level, end


def _level_under_a_count_line(
    section: Sequence[Line], at: int, head: Level, is_valid: Callable[[Level], bool]
) -> tuple[Level, int] | None:
    """None unless this line gives the number of tubes, and perhaps their height."""
    if not (count := _COUNT.fullmatch(section[at].text)):
        return None
    # Where the colours are numbers, the line may be the first tube.
    plain, end = _block_level(section, at, at + _MOST_LINES, head)
    are_numbers = not any(re.search(r"[^\W\d]", line.text) for line in section[at:end])
    if are_numbers and is_valid(plain):
        return None
    stated, after = replace(head, count=int(count[1]), height=count[2] or head.height), at + 1
    if not count[2] and after < len(section) and _is_lone_number(section[after].text):
        stated.height, after = section[after].text.strip(" ,;\t"), after + 1
    level, level_end = _counted_level(section, after, stated)
    is_like_a_tube = count[2] and _has_pairs(section[at + 1 : end]) and not is_valid(level)
    return None if is_like_a_tube or not level.tubes else (level, level_end)


def _may_be_title(lines: Sequence[Line]) -> bool:
    """Whether the first line is words that no tube below it has, and that name no colour."""
    if len(lines) < 3 or not re.search("[a-z]{3}", lines[0].text):
        return False
    words = re.findall(r"[^\W\d]+", lines[0].text.lower())
    below = {word for line in lines[1:] for word in re.findall(r"\w+", line.text.lower())}
    is_tube = len(set(words)) == 1 < len(words) or any(map(named_colour, words))
    return bool(below) and below.isdisjoint(words) and not is_tube


def _block_level(section: Sequence[Line], at: int, stop: int, head: Level) -> tuple[Level, int]:
    """A gap ends a level, but not before its empty tubes, nor in a double-spaced file."""
    rows, after_gap, stop = [section[at]], False, min(stop, len(section))
    for index in range(at + 1, stop):
        line = section[index]
        if not line.text.strip():
            after_gap = True
            continue
        is_spaced = len(rows) == 1 or not section[at + 1].text.strip()
        if after_gap and not is_spaced and not _is_empty_tube(line.text):
            return _level_of(rows, head), index
        rows.append(line)
        after_gap = False
    return _level_of(rows, head), stop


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
    # A level that writes out some of its empty tubes has lost the missing ones.
    spells_empties = any(
        _is_empty_tube(row.text.replace("0", "-")) for row in rows if row.text.strip()
    )
    if level.is_open_ended and not spells_empties and len(level.tubes) < count <= MAX_JUGS:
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
    has_index = bool(re.fullmatch(rf"{VESSEL}|#|id|no\.?|", headings[0]))
    places = headings[has_index:]
    named = [place for place in places if re.fullmatch(_PLACE, place) and len(place) > 1]
    if len(places) > 1 and named and all(p in named or p.isdecimal() for p in places):
        texts = [
            re.split("[,;\t]", text, maxsplit=1)[-1] if has_index else text for text in texts[1:]
        ]
        level.lines, is_counted = level.lines[1:], has_index or is_counted
        level.top_first = {"top": True, "bottom": False}.get(places[0])
    # A spreadsheet's spare rows are no tubes, where the level writes its empty ones otherwise.
    if not is_counted and any(text.strip(",;\t ") and _is_empty_tube(text) for text in texts):
        while not texts[-1].strip(",;\t "):
            del texts[-1], level.lines[-1]
    for number, text in zip(level.lines, texts, strict=True):
        if "|" in text:
            level.lines = [number]
            raise InputError("a drawing cannot be read; write one tube a line, bottom first")
        if not text.strip(",;\t ") and not is_counted:
            level.lines = [number]
            raise InputError("an empty row may be a tube or a gap; write - for an empty tube")
    level.tubes = [re.sub(r"(?<=[\]}])\s*,\s*$", "", _without_label(text)) for text in texts]
    level.is_open_ended = True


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
