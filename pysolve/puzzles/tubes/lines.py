"""Levels as plain text: one level a line, or one tube a line."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pysolve.model.errors import InputError
from pysolve.puzzles.colours import named_colour
from pysolve.puzzles.reading.labels import is_heading, role_of, uncomment_heading
from pysolve.puzzles.reading.sources import RowError, Source
from pysolve.puzzles.tubes.contents import is_air

_COMMENT = re.compile(r"(?:^|\s)(?:#(?![0-9a-fA-F]{6}\b|[0-9]+\s*:)|%|//|```).*|^\s*;\s.*[^;\s].*")
_TITLE = re.compile(r"(?i)[#%/;\s]*((?:level|puzzle|stage)(?![a-z.])[^/:,]*)[:,\s]*")
_TUBE_LABEL = re.compile(
    r"(?i)(?:tube|bottle|vial|flask)[ _#]*[0-9]+\s*(?:[:=.),;\t]|- |\s|$)"
    r"|[#t]?[0-9]+\s*[:=)]|[0-9]+\.\s+(?=\S)"
)
_WRAPPING = " \t\"'[]()"


class WrittenLevel(NamedTuple):
    """A level before any check."""

    tubes: Sequence[object]
    """Each is text, or a list of units."""
    lines: Sequence[int]
    name: str | None = None
    height: object = None
    top_first: bool | None = None


def split_units(tubes: Sequence[str]) -> list[list[str]]:
    """The units of each tube. They are characters, unless some tube separates its own."""
    texts = [tube.strip(" []") for tube in tubes]
    filled = [text for text in texts if not is_air(text)]
    # With commas between the units, a name may have spaces in it: `light blue`.
    if any(re.search(r"[,;\t]", text.strip(",;\t")) for text in filled):
        return [_fields(text) for text in texts]
    texts = [text.strip(",;" + _WRAPPING) for text in texts]
    if any(len(text.split()) > 1 for text in texts if not is_air(text)):
        return [_words(text) for text in texts]
    if all(is_air(text) or (named_colour(text) and not text.isupper()) for text in texts):
        return [_words(text) for text in texts]
    return [_characters(text) for text in texts]


def _characters(text: str) -> list[str]:
    """Capitals such as `AIR` are three colours, and no word."""
    is_word = text.isalpha() and (not text.isupper() or text == "EMPTY")
    if is_word and is_air(text):
        return []
    # The mark that asks for the emoji form of a character is not a unit.
    return [character for character in text if character not in " \ufe0f"]


def _fields(text: str) -> list[str]:
    """An empty field is air, but a separator that only ends the line is not."""
    fields = [" ".join(field.strip(_WRAPPING).split()) for field in re.split(r"[,;\t]", text)]
    while fields and not fields[-1]:
        fields.pop()
    return fields


def _words(text: str) -> list[str]:
    joined = re.sub(r"(?i)\b(light|dark|pale|deep) +(?=[a-z]{3})", r"\1-", text)
    return [word.strip(_WRAPPING) for word in joined.split()]


def read_lines(source: Source) -> Iterator[WrittenLevel | InputError]:
    for name, block in _blocks(source):
        numbers = [number for number, _ in block]
        try:
            if len(block) == 1:
                yield _one_line(block[0][1], numbers[0], name)
            else:
                yield WrittenLevel(_one_tube_a_line([text for _, text in block]), numbers, name)
        except InputError as error:
            yield source.board_error(numbers, error)


def _blocks(source: Source) -> Iterator[tuple[str | None, list[tuple[int, str]]]]:
    """The numbered lines of each level, with its title if it has one."""
    name: str | None = None
    block: list[tuple[int, str]] = []
    after_gap = False
    for number, line in source.lines():
        title = _title(line)
        text = _COMMENT.sub("", line).strip(" ")
        if not title and (not text.strip() or re.fullmatch(r"\s*[\[\]],?\s*", text)):
            after_gap = after_gap or not line.strip()
            continue
        is_level = not title and "/" in text
        # A gap ends a level, but not before its empty tubes, nor in a double-spaced file.
        is_spaced = len(block) == 1 or (len(block) > 1 and block[1][0] > block[0][0] + 1)
        ends_by_gap = after_gap and not is_spaced and not _is_empty_tube(text)
        if block and (title or is_level or ends_by_gap):
            yield name, block
            name, block = None, []
        after_gap = False
        if title:
            name = name if name and role_of(title) == "start" else title
        elif is_level:
            yield name, [(number, text)]
            name = None
        else:
            block.append((number, text))
    if block:
        yield name, block


def _title(line: str) -> str | None:
    """Such as `Level 12` or `Goal:`."""
    if is_heading(heading := uncomment_heading(line).strip()):
        return heading.rstrip(": ")
    title = _TITLE.fullmatch(line)
    return title[1].strip() if title else None


def _without_label(text: str) -> str:
    label = _TUBE_LABEL.match(text)
    return text[label.end() :] if label else text


def _is_empty_tube(text: str) -> bool:
    return all(map(is_air, re.split(r"[\s,;\[\]\"']+", _without_label(text))))


def _one_line(text: str, number: int, name: str | None) -> WrittenLevel:
    if labelled := re.match(r"([^/:]+):(.*)", text):
        name, text = labelled[1].strip(), labelled[2]
    text = text.strip(" \t\"'")
    if "/" in text:
        tubes = text.strip(",;").split("/")
        if not (tubes[0].strip() and tubes[-1].strip()):
            raise InputError("the level begins or ends with a slash; write . for an empty tube")
        return WrittenLevel(tubes, [number], name)
    for separator in (r"\|", ";", ",", r"\s+"):
        tubes = [tube.strip() for tube in re.split(separator, text)]
        is_one_tube = all(len(tube) == 1 or named_colour(tube) or is_air(tube) for tube in tubes)
        if len(tubes) > 1 and all(tubes) and not is_one_tube:
            return WrittenLevel(tubes, [number], name)
    raise InputError("expected tubes with slashes between them and . for an empty one: ABAB/BABA/.")


def _one_tube_a_line(lines: Sequence[str]) -> list[str]:
    for index, line in enumerate(lines):
        if "|" in line:
            raise RowError("a drawing cannot be read; write one tube a line, bottom first", index)
        if not line.strip(",;\t "):
            raise RowError("an empty row may be a tube or a gap; write - for an empty tube", index)
    tubes = [re.sub(r"\]\s*,\s*$", "]", _without_label(line)) for line in lines]
    rows = split_units(tubes)
    has_room = len(set(map(len, rows))) > 1 or any(
        is_air(unit) or unit in ("0", "-1") for row in rows for unit in row
    )
    if not has_room:
        raise RowError(
            "every tube is full; a blank line ends a level, so write - for an empty tube",
            len(lines),
        )
    return tubes
