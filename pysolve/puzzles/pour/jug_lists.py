"""Pouring puzzles written one a line, as labelled lines, as a table or in JSON."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from pysolve.model.errors import InputError
from pysolve.puzzles.reading.labels import is_heading, role_of, uncomment_heading
from pysolve.puzzles.reading.objects import holds_objects, read_objects
from pysolve.puzzles.reading.records import Record, as_text, is_numbered
from pysolve.puzzles.reading.sources import Source, quote
from pysolve.puzzles.reading.tables import read_header, read_rows, split_fields
from pysolve.puzzles.reading.tokens import is_ruling, strip_comment

_IN_ORDER = ("capacities", "start", "goal")
_NAME = (
    r'"?([^\W\d][^:\t;|"]{0,200}|[0-9]+)"?:'  # Die Hard 3:
    r"|([0-9]+)[.)] "  # 7)
    r'|"?([^\W\d][\w.-]*)"?(?=[\s,;|])'  # one word
)
_KEYWORD = (
    r"(?i)(?<![\w-])(?:--)?"
    r"(capacit(?:y|ies)|jugs|bottles|start|initial|goal|target|final(?=.?(?:state ?)?[:=]))"
    r"(?:[ _]?(?:state|amounts?|volumes?))?\b[ :=]*"
)
_COUNTER = r"(?i)\W*(?:puzzle|problem|case|test|level|example) #?[0-9]+\W*"
_OPENING_LABEL = r"[\s*-]*+([^\W\d][^:=,;|\t]{0,80})[:=](.*)"


@dataclass(slots=True)
class JugEntry:
    """One puzzle as it was written, or so far as one line gives it."""

    line: int
    parts: dict[str, str] = field(default_factory=dict)
    """The text of its `capacities`, `start`, `goal` and `name`."""
    fault: str = ""
    notes: list[str] = field(default_factory=list)
    after_gap: bool = False
    one_jug: str = ""
    """The label of a line such as `Jug A: 3`."""


def read_jug_entries(source: Source) -> Iterator[JugEntry]:
    if holds_objects(source):
        yield from map(_from_record, read_objects(source))
        return
    lines = source.lines()
    loose = takewhile(lambda line: not read_header(line[1], _is_header), source.lines())
    # Lines that stand together are joined first, so that none is taken by the puzzle above a gap.
    entries = _joined(_joined(_read_lines(loose), over_gaps=False), over_gaps=True)
    yield from (entry for entry in entries if entry.parts.keys() != {"name"})  # else it is a title
    for _, line in lines:
        if header := read_header(line, _is_header):
            yield from map(_from_record, read_rows(header, lines, _is_header))


def _is_header(headings: Sequence[str]) -> bool:
    roles = [role for heading in headings if (role := role_of(heading))]
    is_terse = not any(" " in heading for heading in headings)  # unlike `Jugs, week three`
    return not {"capacities", "goal"}.isdisjoint(roles) and (len(roles) > 1 or is_terse)


def _from_record(record: Record) -> JugEntry:
    try:
        values = record.parts()
    except InputError as error:
        return JugEntry(record.line, fault=str(error))
    if "capacities" not in values:
        fault = "no key or column gives the capacities: name them as in `name,capacities,goal`"
        return JugEntry(record.line, fault=fault)
    parts = {role: strip_comment(as_text(values[role])) for role in _IN_ORDER if role in values}
    return JugEntry(record.line, parts | {"name": record.name()}, notes=record.notes())


def _joined(entries: Iterable[JugEntry], over_gaps: bool) -> Iterator[JugEntry]:
    """Labelled lines come in any order, and the next puzzle begins where a part recurs."""
    held: JugEntry | None = None
    for entry in entries:
        if not held or held.fault or entry.fault or (entry.after_gap and not over_gaps):
            is_joined = False
        elif held.one_jug and entry.one_jug not in ("", held.one_jug) and not over_gaps:
            held.parts["capacities"] += ", " + entry.parts["capacities"]
            is_joined = True
        elif is_joined := held.parts.keys().isdisjoint(entry.parts):
            held.parts.update(entry.parts)
            held.one_jug = "" if held.one_jug else entry.one_jug
        if not is_joined:
            if held:
                yield held
            held = entry
    if held:
        yield held


def _read_lines(lines: Iterable[tuple[int, str]]) -> Iterator[JugEntry]:
    after_gap, begun, heading = True, False, ""
    for number, line in lines:
        line = strip_comment(uncomment_heading(line))
        if not line.strip(' \t,;|"') or is_ruling(line) or re.fullmatch(_COUNTER, line):
            after_gap = True
        elif role_of(line) in _IN_ORDER and re.fullmatch(r"[^0-9:=]*:\s*|[A-Za-z ]+", line):
            # It is the label of the amounts on the next line, or else a title.
            heading = line.rstrip(": \t") if ":" in line or is_heading(line) else ""
        elif not (after_gap and _is_title(line, begun)):
            is_under_heading = heading and re.fullmatch(r"[\s\[(]*[0-9_][^:;=-]*", line)
            try:
                entry = _read_line(number, f"{heading}: {line}" if is_under_heading else line)
            except InputError as error:
                entry = JugEntry(number, fault=str(error))
            entry.after_gap = after_gap
            after_gap, begun, heading = False, True, ""
            yield entry


def _is_title(line: str, begun: bool) -> bool:
    """Prose with no list of amounts in it. Between puzzles it must have no number at all."""
    if _opening_label(line):
        return False
    if begun or re.search(_KEYWORD + "[0-9]", line):
        return not re.search("[0-9]", line)
    amounts = r"(?<![0-9])[0-9]++[A-Za-z]{0,3}[\s,;]++[0-9]"
    undated = re.sub(r"[0-9]{1,4}(?:[-/.:][0-9]{1,4}){2}|[0-9]{1,2}:[0-9]{2}", "", line)
    return bool(re.match(r"\W*[^\W\d]{2}", line)) and not re.search(amounts, undated)


def _opening_label(line: str) -> tuple[str, str, str] | None:
    """`Initial state: 7 0 0` as the label, its role and the rest. `Final exam: 3,5` has none."""
    found = re.match(_OPENING_LABEL, line)
    if not found or re.search(r"[0-9]\W+[0-9]| --", found[1]):
        return None
    label, rest = found[1].strip(), found[2]
    role = role_of(label)
    others = {role_of(keyword) for keyword in re.findall(_KEYWORD, rest)}
    is_named = role == "start" and not re.search("(?i)start|init", label)  # as in `Puzzle 1:`
    is_whole = re.search("--|;.*[0-9]", rest) and not is_heading(label) and role != "capacities"
    if role == "name" and not re.search(r"[0-9]\W+[0-9]", rest):
        return label, role, rest
    if role not in _IN_ORDER or role in others or is_named or is_whole:
        return None
    return (label, role, rest) if re.search(r"[0-9_]", rest) or is_heading(label) else None


def _read_line(number: int, line: str) -> JugEntry:
    """`10,5,6 --goal 8`, `10,5,6; 10,1,0; 8,_,_` or only capacities, perhaps after a name."""
    entry = JugEntry(number)
    parts = entry.parts
    label, opening_role, rest = _opening_label(line) or ("", "", line)
    first, *labelled = re.split(_KEYWORD, rest.strip())
    if opening_role == "capacities":
        parts.update(_positional(first.rstrip(" \t,;|")))
        is_one_amount = not labelled and len(re.findall("[0-9./]+", first)) == 1
        entry.one_jug = label if is_one_amount and is_numbered(label) else ""
    elif opening_role:
        labelled[:0] = [opening_role, first]
    else:
        first = re.sub(r"^(?:pysolve )?(?:solve )?pour\b", "", first)
        if name := re.match(_NAME, first):
            parts["name"] = name[name.lastindex or 0].strip()
            first = first[name.end() :].lstrip(",;| \t")
        parts.update(_positional(first.rstrip(" \t,;|")))
    for keyword, text in zip(labelled[::2], labelled[1::2], strict=True):
        role = role_of(keyword.lower()) or ""
        if role in parts:
            raise InputError(f"the line gives the {role} twice")
        parts[role] = text.strip(" \t,;|'\"")
    if option := re.search(r"--[a-z]+", " ".join(parts.values())):
        raise InputError(f"{quote(option[0])} belongs on the command line, not in a puzzle's line")
    return entry


def _positional(text: str) -> dict[str, str]:
    separator = next((mark for mark in ";|\t" if mark in text), "," if '"' in text else "")
    fields = split_fields(text.strip("|"), separator) if separator else [text]
    if len(fields) == 1 or not any(re.search(r"[0-9_][, ] ?[0-9_]", field) for field in fields):
        return {"capacities": text} if text.strip() else {}
    if len(fields) != len(_IN_ORDER):
        raise InputError(
            f"cannot tell what the {len(fields)} fields are: write capacities; start; goal "
            "(a field may be empty), or use --start and --goal, and write decimals with a point"
        )
    return {role: field for role, field in zip(_IN_ORDER, fields, strict=True) if field}
