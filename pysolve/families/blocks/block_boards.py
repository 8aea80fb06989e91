"""Block puzzles as text: drawn over several lines, on one line, or as Rush Hour lines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from pysolve.families.blocks.pieces import EMPTY, WALL, as_rows
from pysolve.model.errors import InputError
from pysolve.reading.limits import MAX_SIDE
from pysolve.reading.records import holds_records, read_records
from pysolve.reading.sources import Source, quote
from pysolve.reading.tokens import GOAL_HEADING, is_ruling

_RUSH_SIDE = 6
_TOKEN = r"""[^\s,;|"'\[\]{}()]+"""


@dataclass(slots=True)
class BlockEntry:
    """One puzzle as it was written, not yet checked."""

    rows: list[str]
    lines: list[int]
    name: str | None = None
    goal: Sequence[str] | None = None
    rush_hour: bool = False
    fault: str = ""


def read_block_goal(source: Source) -> tuple[str, ...]:
    entries = list(islice(_entries(source), 2))
    if len(entries) != 1:
        raise source.error(1, f"the goal must be one board, not {'several' if entries else 'none'}")
    try:
        return _goal_rows(entries[0])
    except InputError as error:
        raise source.board_error(entries[0].lines, error, "in the goal, ") from None


def read_block_boards(source: Source) -> Iterator[BlockEntry]:
    """The puzzles of a text. A board under the heading `goal` is the goal of the one above it."""
    held: BlockEntry | None = None
    for entry in _entries(source):
        if not re.fullmatch(GOAL_HEADING, entry.name or ""):
            if held:
                yield held
            held = _as_rush_hour(entry)
        elif held:
            try:
                held.goal = _goal_rows(entry)
            except InputError as error:
                held = BlockEntry([], entry.lines, fault=f"in the goal, {error}")
            yield held
            held = None
        else:
            yield BlockEntry([], entry.lines, fault="a goal must follow its board")
    if held:
        yield held


def _goal_rows(entry: BlockEntry) -> tuple[str, ...]:
    if entry.fault:
        raise InputError(entry.fault)
    return as_rows(entry.rows, "board")


def _entries(source: Source) -> Iterator[BlockEntry]:
    drawn = BlockEntry([], [])
    for number, line in chain(_lines(source), [(0, "")]):
        label, rows = _read_line(line)
        whole = len(rows) > 1 or (len(rows) == 1 and _is_rush_hour_line(rows[0]))
        if drawn.rows and (whole or label or not rows):
            yield _checked_for_title(drawn)
            drawn = BlockEntry([], [])
        drawn.name = label or drawn.name
        if len(drawn.rows) <= MAX_SIDE:
            drawn.rows += rows
            drawn.lines += [number] * len(rows)
        if whole:
            yield drawn
            drawn = BlockEntry([], [])


def _lines(source: Source) -> Iterator[tuple[int, str]]:
    if holds_records(source):
        for number, record in read_records(source):
            if isinstance(record, InputError):
                raise source.error(number, record)
            yield number, f"{record.get('name', '')}: {record.get('start', '')}/"
            if "goal" in record:
                yield number, f"goal: {record['goal']}/"
        return
    for number, line in source.lines():
        line = re.split(r"(?<!\S)(?:%|//)", line, maxsplit=1)[0]
        if not is_ruling(line):
            board, option, goal = line.replace("\\n", "/").partition(" --goal")
            yield number, board
            if option:
                yield number, f"goal: {goal.lstrip('=')}"


def _read_line(line: str) -> tuple[str, list[str]]:
    """A label, and the rows that the line holds."""
    label, _, rest = line.rpartition(":")
    tokens = re.findall(_TOKEN, rest)
    if re.fullmatch(GOAL_HEADING, " ".join(tokens)):
        return "goal", []
    # Around a Rush Hour board stand the number of moves and the number of states.
    boards = [token for token in tokens if not token.isdecimal()]
    if len(boards) == 1 and _is_rush_hour_line(boards[0]):
        return label.strip(), boards
    if "/" in rest or re.search(r"\], ?\[", rest):
        parts = [re.findall(_TOKEN, part) for part in re.split(r"/|\],", rest)]
        parts = [part for part in parts if part]
        if len(parts) > 1 and len(parts[0]) > 1 == len(parts[1]) and len(parts[0][-1]) > 1:
            label, parts[0] = " ".join([label, *parts[0][:-1]]), parts[0][-1:]
        if len(parts) != 1:
            return label.strip(), ["".join(part) for part in parts]
        tokens = parts[0]
    if all(len(token) == 1 for token in tokens):
        return label.strip(), ["".join(tokens)] if tokens else []
    is_prose = len(tokens) > 1 and any(re.search("[a-z]{2}", token) for token in tokens)
    if is_prose and (len(set(map(len, tokens))) > 1 or EMPTY not in rest):
        return " ".join([label, *tokens]).strip(), []
    return label.strip(), tokens


def _checked_for_title(entry: BlockEntry) -> BlockEntry:
    """A capitalised word above a board is its title, unless it could as well be a row."""
    if len(entry.rows) > 1 and re.fullmatch(r"[A-Z][a-z]{2,}[0-9]*", entry.rows[0]):
        if len(entry.rows[0]) == len(entry.rows[1]):
            entry.fault = (
                f"{quote(entry.rows[0])} may be a title or a row: "
                "end a title with a colon, or write the rows on one line with / between them"
            )
        else:
            entry.name = entry.rows.pop(0)
            entry.lines.pop(0)
    return entry


def _is_rush_hour_line(token: str) -> bool:
    """Whether it is meant as one: a few characters more or less are a typing error."""
    return abs(len(token) - _RUSH_SIDE**2) <= 3 and bool(re.fullmatch("[A-Zox.]+", token))


def _as_rush_hour(entry: BlockEntry) -> BlockEntry:
    """Michael Fogleman's form: `o` is empty, `x` a wall, and A is bound for the right edge."""
    cells = "".join(entry.rows)
    in_rows = (
        {len(row) for row in entry.rows} == {_RUSH_SIDE} and "o" in cells and EMPTY not in cells
    )
    if entry.fault or not _is_rush_hour_line(cells) or not (len(entry.rows) == 1 or in_rows):
        return entry
    if len(cells) != _RUSH_SIDE**2 or "AA" not in cells:
        entry.fault = f"a Rush Hour line has 36 characters, among them AA; this has {len(cells)}"
        entry.fault += "" if "AA" in cells else " and no AA"
        return entry
    cells = cells.replace("o", EMPTY).replace("x", WALL)
    rows = [cells[at : at + _RUSH_SIDE] for at in range(0, len(cells), _RUSH_SIDE)]
    goal = [("A" * row.count("A")).rjust(_RUSH_SIDE, EMPTY) for row in rows]
    return BlockEntry(rows, (entry.lines * _RUSH_SIDE)[:_RUSH_SIDE], entry.name, goal, True)
