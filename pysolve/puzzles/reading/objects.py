"""JSON as records, each with its line. Lists as Python, Java or C write them are read too."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pysolve.model.errors import InputError
from pysolve.model.terms import STRING
from pysolve.puzzles.reading.labels import Keys, role_of
from pysolve.puzzles.reading.limits import MAX_NESTING
from pysolve.puzzles.reading.records import Integer, Record, Value
from pysolve.puzzles.reading.sources import Source, plain, quote

_AROUND_LISTS = r"(?:[\s,;\ufeff]++|(?:```|//|#|%).*+)*+(?:\w++ *+= *+)?"
_AROUND_OBJECTS = r"(?:[\s,;\[\]\ufeff]++|(?:```|//|#|%).*+)*+"
"""Each object of a list is read on its own, so that one bad object does not stop the others."""
_TITLES = (
    r"(?:\s*+(?!(?i:start|init|goal|target|final))"
    r"[^\W\d](?:(?![0-9]\W+[0-9])[^\n{\[/]){0,200}+\n){0,3}"
)
_KEY = r"""\s*+(?:"[^"\n]*+"|'[^'\n]*+'|\u201c[^\u201d\n]*+\u201d|\u2018[^\u2019\n]*+\u2019)\s*+:"""
_TOO_DEEP = f"brackets are nested deeper than the limit of {MAX_NESTING}"
_TOKEN = (
    rf"(?P<kept>{STRING})|'(?P<quoted>(?:\\.|[^'\\\n])*+)'|(?P<comment>(?://|#(?![0-9a-fA-F]{{6}})).*)"
    rf"|(?P<object>\{{(?=\s*+\w++\s*+:|{_KEY}))|(?P<list>[\[({{])|(?P<end>(?:,\s*+)?[\])}}])"
    r"""|(?P<word>[^\s,;:"'\[\](){}]++)"""
)
_WORDS = {"none": "null", "null": "null", "true": "true", "false": "false"}


class Found(NamedTuple):
    """A value at the top of a text."""

    line: int
    value: Value
    fault: str = ""


class _Object(dict[str, Value]):
    line = 0


def holds_objects(source: Source) -> bool:
    opening = _AROUND_OBJECTS + _TITLES + _AROUND_OBJECTS + r"\{" + _KEY
    return "{" in source.text and bool(re.match(opening, source.text))


def holds_nested_lists(source: Source) -> bool:
    return bool(re.match(_AROUND_LISTS + r"[\[({]\s*+[\[({]", source.text))


def read_objects(source: Source, keys: Keys) -> Iterator[Record]:
    """The puzzles in JSON: one, a list of them, one a line, or wrapped in other objects."""
    for line, value, fault in read_values(source):
        records = [] if fault else list(_unwrap(value, {}, line, keys))
        yield from records or [Record(line, value if isinstance(value, dict) else {}, fault)]


def read_values(source: Source) -> Iterator[Found]:
    """One after the other. After a bad one, a line that opens with a bracket is a fresh start."""
    import json

    text, position, is_respelled = source.text, 0, False
    between = re.compile(_AROUND_LISTS)
    if holds_objects(source):
        # Only where the first object has a title are words above the others no slip.
        has_titles = not re.match(_AROUND_OBJECTS + r"\{", text)
        between = re.compile(_AROUND_OBJECTS + (_TITLES + _AROUND_OBJECTS) * has_titles)
    lines = _Lines(text)
    decoder = json.JSONDecoder(
        parse_int=Integer, parse_float=str, parse_constant=str, object_pairs_hook=lines.object_of
    )
    while (gap := between.match(text, position)) and (begin := gap.end()) < len(text):
        line = lines.begin_value(begin)
        try:
            value, position = decoder.raw_decode(text, begin)
            if text.count("[", begin, position) + text.count("{", begin, position) > MAX_NESTING:
                _check_depth(value, 0)
        except RecursionError:
            fault = _TOO_DEEP
        except json.JSONDecodeError as error:
            if not is_respelled:
                text = lines.text = text[:begin] + _as_json(text[begin:])
                is_respelled = True
                lines.rewind(begin, line)
                continue
            fault = f"not valid JSON: {error.msg.lower()} (line {error.lineno})"
        except InputError as error:
            fault = str(error)
        else:
            yield Found(line, value)
            continue
        yield Found(line, None, fault)
        if not (fresh := re.compile(r"\n(?=\{|\[\[)").search(text, begin)):
            return
        position = fresh.end()


def _as_json(text: str) -> str:
    """With JSON's quotes, brackets and words, and without comments. The lines stay as they are."""
    import json

    closers = []

    def respell(token: re.Match[str]) -> str:
        match token.lastgroup:
            case "quoted":
                return '"' + re.sub(r"""\\.|\"""", _requoted, token["quoted"]) + '"'
            case "object" | "list":
                closers.append("}" if token["object"] else "]")
                return "{" if token["object"] else "["
            case "end":
                return token[0][1:-1] + (closers.pop() if closers else token[0][-1])
            case "word" if not re.fullmatch(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?", token[0]):
                return _WORDS.get(token[0].lower()) or json.dumps(token[0])
        return "" if token["comment"] else token[0]

    # Typography may have reached the quotes themselves, but what is between straight ones stays.
    text = re.sub(rf"({STRING})|[^\"]+", lambda piece: piece[1] or plain(piece[0]), text)
    return re.sub(
        _TOKEN, respell, re.sub(r"(?m)^\s*?(?:```|%).*|\b\w+ *= *(?=[\[({])", _blank, text)
    )


def _requoted(escape: re.Match[str]) -> str:
    return {'"': '\\"', "\\'": "'"}.get(escape[0], escape[0])


def _blank(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")


class _Lines:
    """Tells each object the line on which it opens, which the decoder does not."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.rewind(0, 1)

    def rewind(self, position: int, line: int) -> None:
        self._counted, self._line = position, line

    def begin_value(self, position: int) -> int:
        self._openings = self._opening_lines(position)
        return self._line_at(position)

    def object_of(self, pairs: list[tuple[str, Value]]) -> _Object:
        made = _Object()
        made.line = next(self._openings, 0)
        for key, value in pairs:
            if made.setdefault(key, value) != value:
                raise InputError(f"the key {quote(key)} is given twice")
        return made

    def _opening_lines(self, begin: int) -> Iterator[int]:
        """In the order in which the objects close."""
        opened = []
        for mark in re.compile(rf"{STRING}|[{{}}]").finditer(self.text, begin):
            if mark[0] == "{":
                opened.append(self._line_at(mark.start()))
            elif mark[0] == "}":
                yield opened.pop()

    def _line_at(self, position: int) -> int:
        """It counts only from the last position that was asked for."""
        count = self.text.count
        self._line += count("\n", self._counted, position) - count("\n", position, self._counted)
        self._counted = position
        return self._line


def _check_depth(value: Value, depth: int) -> None:
    if depth > MAX_NESTING:
        raise InputError(_TOO_DEEP)
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            _check_depth(item, depth + 1)


def _unwrap(value: Value, shared: Mapping[str, Value], line: int, keys: Keys) -> Iterator[Record]:
    """The puzzles in a value. What a wrapper says, such as the goal, holds for all of them."""
    if isinstance(value, _Object):
        roles = {key: role_of(key, keys) for key in value}
        fields = {k: v for k, v in shared.items() if role_of(k, keys) not in roles.values()}
        mains = (value[key] for key in value if roles[key] in ("start", keys.main))
        if any(isinstance(main, str | list) for main in mains):
            yield Record(value.line, fields | value)
            return
        fields |= {k: v for k, v in value.items() if roles[k] not in (None, "name", "start")}
        for key, item in value.items():
            if isinstance(item, list | dict) and roles[key] != "goal":
                own = {} if roles[key] else {"name": key}  # as in {"easy": ..., "hard": ...}
                yield from _unwrap(item, fields | own, value.line, keys)
    elif keys.is_bare_puzzle(value):
        yield Record(line, {**shared, keys.main: value})
    elif isinstance(value, list):
        unnamed = {key: item for key, item in shared.items() if key != "name"}
        inside = [[*_unwrap(item, unnamed, line, keys)] for item in value]
        for item, records in zip(value, inside, strict=True):
            # Among puzzles, an item that is none must not be dropped in silence.
            is_stray = not records and any(inside)
            fields = item if isinstance(item, dict) else {}
            yield from [Record(getattr(item, "line", line), fields)] if is_stray else records
