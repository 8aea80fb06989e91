"""Pouring puzzles written one a line, as a table, or as labelled lines."""

import re
from collections.abc import Iterator

from pysolve.model.errors import InputError
from pysolve.reading.records import holds_records, read_records, role_of
from pysolve.reading.sources import Source, quote
from pysolve.reading.tokens import is_ruling, strip_comment

Parts = dict[str, str]
"""The text of a puzzle's `capacities`, `start`, `goal` and `name`."""

_IN_ORDER = ("capacities", "start", "goal")
_NAME = (
    r'"?([^\W\d][^:\t;|"]{0,200}|[0-9]+)"?:'  # Die Hard 3:
    r"|([0-9]+)[.)] "  # 7)
    r'|"?([^\W\d][\w.-]*)"?(?=[\s,;|])'  # one word
)
_KEYWORD = r"(?i)(?<![\w-])(?:--)?(capacit(?:y|ies)|jugs|bottles|start|initial|goal|target)\b[ :=]*"


def read_jug_lines(source: Source) -> Iterator[tuple[int, Parts | InputError]]:
    """Each puzzle and its line."""
    if holds_records(source):
        yield from read_records(source)
        return
    # `start: 10,1,0` on a line of its own continues the puzzle above it.
    held: tuple[int, Parts] | None = None
    for number, parts in _read_lines(source):
        if held and isinstance(parts, dict) and not {"capacities", *held[1]} & parts.keys():
            held[1].update(parts)
            continue
        if held:
            yield held
        held = None if isinstance(parts, InputError) else (number, parts)
        if not held:
            yield number, parts
    if held:
        yield held


def _read_lines(source: Source) -> Iterator[tuple[int, Parts | InputError]]:
    columns: list[str | None] = []
    separator, may_be_title, begun = "", True, False
    for number, line in source.lines():
        line = strip_comment(line)
        if not line.strip(' \t,;|"') or is_ruling(line):
            may_be_title = True
            continue
        try:
            if header := _read_header(line):
                separator, columns = header
            elif may_be_title and _is_title(line, begun):
                continue
            else:
                may_be_title, begun = False, True
                yield number, _table_row(line, separator, columns) if columns else _free_line(line)
        except InputError as error:
            yield number, error


def _is_title(line: str, begun: bool) -> bool:
    """Prose with no list of amounts in it. Between puzzles it must have no number at all."""
    if begun or re.search(_KEYWORD + "[0-9]", line):
        return not re.search("[0-9]", line)
    amounts = r"(?<![0-9])[0-9]++[A-Za-z]{0,3}[\s,;]++[0-9]"
    undated = re.sub(r"[0-9]{1,4}(?:[-/.:][0-9]{1,4}){2}|[0-9]{1,2}:[0-9]{2}", "", line)
    return bool(re.match(r"\W*[^\W\d]{2}", line)) and not re.search(amounts, undated)


def _read_header(line: str) -> tuple[str, list[str | None]] | None:
    for separator in "\t;|,":
        columns = [role_of(field.strip(' "')) for field in line.split(separator, 100)]
        if "capacities" in columns and len(columns) > 1 and not re.search("[0-9]", line):
            return separator, columns
    return None


def _table_row(line: str, separator: str, columns: list[str | None]) -> Parts:
    fields = _fields(line, separator)
    if any(fields[len(columns) :]):
        raise InputError(
            f"the line has more fields than the {len(columns)} of the header: "
            "put each list of amounts in double quotes"
        )
    return {role: field for role, field in zip(columns, fields, strict=False) if role and field}


def _free_line(line: str) -> Parts:
    """`10,5,6 --goal 8`, `10,5,6; 10,1,0; 8,_,_` or only capacities, perhaps after a name."""
    first, *labelled = re.split(_KEYWORD, line.strip())
    first = re.sub(r"^(?:pysolve )?(?:solve )?pour\b", "", first)
    parts: Parts = {}
    if name := re.match(_NAME, first):
        parts["name"], first = (
            name[name.lastindex or 0].strip(),
            first[name.end() :].lstrip(",;| \t"),
        )
    parts.update(_positional(first.rstrip(" \t,;|")))
    for keyword, text in zip(labelled[::2], labelled[1::2], strict=True):
        role = role_of(keyword) or ""
        if role in parts:
            raise InputError(f"the line gives the {role} twice")
        parts[role] = text.strip(" \t,;|'\"")
    if option := re.search(r"--[a-z]+", " ".join(parts.values())):
        raise InputError(f"{quote(option[0])} belongs on the command line, not in a puzzle's line")
    return parts


def _positional(text: str) -> Parts:
    separator = next((mark for mark in ";|\t" if mark in text), "," if '"' in text else "")
    fields = _fields(text.strip("|"), separator) if separator else [text]
    if len(fields) == 1 or not any(re.search(r"[0-9_][, ] ?[0-9_]", field) for field in fields):
        return {"capacities": text} if text.strip() else {}
    if len(fields) != len(_IN_ORDER):
        raise InputError(
            f"cannot tell what the {len(fields)} fields are: write capacities; start; goal "
            "(a field may be empty), or use --start and --goal, and write decimals with a point"
        )
    return {role: field for role, field in zip(_IN_ORDER, fields, strict=True) if field}


def _fields(line: str, separator: str) -> list[str]:
    import csv

    try:
        return [
            f.strip() for f in next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        ]
    except csv.Error as error:
        raise InputError(f"cannot split the line into fields: {error}") from None
