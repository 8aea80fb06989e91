"""Pouring puzzles in loose text: one a line, or as labelled lines."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from pysolve.model.errors import InputError
from pysolve.puzzles.reading.entries import Entry
from pysolve.puzzles.reading.labels import Keys, is_heading, is_numbered, is_total, role_of
from pysolve.puzzles.reading.lines import Line
from pysolve.puzzles.reading.sources import quote
from pysolve.puzzles.reading.tables import A_TOTAL, split_fields

_VESSEL = "(?:jug|bottle|bucket)s?"
JUG_KEYS = Keys(
    "capacities",
    (
        (
            "capacities",
            f"(?:.* )?capacit(?:y|ies)(?: of .*)?|caps?|sizes|(?:int )?{_VESSEL}(?: sizes?)?",
        ),
        ("start", "state|from|puzzle"),
        ("goal", "(?:amount )?wanted(?: amount)?"),
    ),
)
_IN_ORDER = ("capacities", "start", "goal")
_NAME = (
    r'"?([^\W\d][^:\t;|"]{0,200}|#?[0-9]+)"?:'  # Die Hard 3:
    r"|([0-9]+)[.)] "  # 7)
    r"""|"?([^\W\d][\w.'-]*)"?(?=[\s,;|])"""  # one word
)
_KEYWORD = (
    r"(?i)(?<![\w-])(?:--)?"
    r"(capacit(?:y|ies)|jugs|bottles|start|initial|goal|target|final(?=.?(?:state ?)?[:=]))"
    r"(?:[ _]?(?:state|amounts?|volumes?))?\b[ :=]*"
)
_OPENING_LABEL = r"[\s*-]*+([^\W\d][^:=,;|\t]{0,80})[:=](.*)"


@dataclass(slots=True)
class JugEntry(Entry):
    """One puzzle as it was written, or so far as one line gives it."""

    parts: dict[str, str] = field(default_factory=dict)
    """The text of its `capacities`, `start`, `goal` and `name`."""
    after_gap: bool = False
    one_jug: str = ""
    """The label of a line such as `Jug A: 3`."""


def read_jug_lines(lines: Iterable[Line]) -> Iterator[JugEntry]:
    # Lines that stand together are joined first, so that none is taken by the puzzle above a gap.
    for entry in _joined(_joined(_read_lines(lines), over_gaps=False), over_gaps=True):
        entry.name = entry.parts.pop("name", entry.label)
        if is_total(entry.name) and not entry.fault:
            entry.fault = A_TOTAL
        if entry.parts or entry.fault:  # else it is a title
            yield entry


def _joined(entries: Iterable[JugEntry], over_gaps: bool) -> Iterator[JugEntry]:
    """Labelled lines come in any order, and the next puzzle begins where a part recurs."""
    held: JugEntry | None = None
    for entry in entries:
        if (
            not held
            or held.fault
            or entry.fault
            or entry.label
            or (entry.after_gap and not over_gaps)
        ):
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


def _read_lines(lines: Iterable[Line]) -> Iterator[JugEntry]:
    after_gap, begun, heading, title = True, False, "", ""
    for number, text, own_title, is_remark, fault in lines:
        if is_remark or not text.strip(' \t,;|"'):
            after_gap = True
        elif re.fullmatch(r"[^0-9:=]*:\s*|[A-Za-z ]+", text) and _role(text) in _IN_ORDER:
            # It is the label of the amounts on the next line, or else a title.
            heading = text.rstrip(": \t") if ":" in text else ""
        elif own_title and not _opening_label(text):
            after_gap, title = True, own_title
        elif fault or not (after_gap and _is_title(text, begun)):
            is_under_heading = heading and re.fullmatch(r"[\s\[(]*[0-9_][^:;=-]*", text)
            entry = JugEntry([number], fault=fault, label=title, after_gap=after_gap)
            try:
                _read_line(f"{heading}: {text}" if is_under_heading else text, entry)
            except InputError as error:
                entry.fault = fault or str(error)
            after_gap, begun, heading, title = False, True, "", ""
            yield entry


def _role(label: str) -> str | None:
    return role_of(label, JUG_KEYS)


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
    role = _role(label)
    others = {_role(keyword) for keyword in re.findall(_KEYWORD, rest)}
    is_named = role == "start" and not re.search("(?i)start|init", label)  # as in `Puzzle 1:`
    is_whole = re.search("--|;.*[0-9]", rest) and not is_heading(label) and role != "capacities"
    if role == "name" and not re.search(r"[0-9]\W+[0-9]", rest):
        return label, role, rest
    if role not in _IN_ORDER or role in others or is_named or is_whole:
        return None
    return (label, role, rest) if re.search(r"[0-9_]", rest) or is_heading(label) else None


def _read_line(line: str, entry: JugEntry) -> None:
    """`10,5,6 --goal 8`, `10,5,6; 10,1,0; 8,_,_` or only capacities, perhaps after a name."""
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
        role = _role(keyword.lower()) or ""
        if role in parts:
            raise InputError(f"the line gives the {role} twice")
        parts[role] = text.strip(" \t,;|'\"")
    if option := re.search(r"--[a-z]+", " ".join(parts.values())):
        raise InputError(f"{quote(option[0])} belongs on the command line, not in a puzzle's line")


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
