"""Block boards in loose text: drawn over several lines, on one line, or as Rush Hour lines."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, dropwhile, groupby, islice

from pysolve.model.errors import InputError
from pysolve.puzzles.blocks.cars import looks_like_car
from pysolve.puzzles.blocks.entries import BlockEntry, is_rush_hour_line
from pysolve.puzzles.blocks.goals import is_short_goal
from pysolve.puzzles.blocks.pieces import A_BOARD, A_TABLE, EMPTY, WALL
from pysolve.puzzles.reading.entries import NOTHING_BELOW, LineError
from pysolve.puzzles.reading.labels import is_heading, marks_goal
from pysolve.puzzles.reading.limits import MAX_SIDE
from pysolve.puzzles.reading.lines import Line
from pysolve.puzzles.reading.sources import quote

_Line = tuple[int, str]

_TOKEN = r"""[^\s,;|"'\[\]{}()]+"""
_LABEL = r"(.*)(?::|(?<=[\w\]]) ?=(?=[ \[{(\"']|$))(.*)"
_OPENING_ROW = "|".join(
    [
        r"(?:\S ){3}",  # A A B
        r"[A-Z#]*+\.[A-Z.#]|[A-Z#]{3,}\. ",  # A.B or ABC.
        r"([A-Z])\1",  # AAB
        r"#\w.*#$",  # between walls
    ]
)
_SAMPLE = MAX_SIDE + 10
"""Lines that are looked at together: more than any one board has."""


def read_drawings(lines: Iterable[Line]) -> Iterator[BlockEntry]:
    """Each board of a text, starts and goals alike, with its label."""
    drawn, last = BlockEntry([]), [1]
    for line in _read_lines(lines):
        last = line.lines or last
        is_whole = len(line.rows) > 1 or line.short_goal or any(map(is_rush_hour_line, line.rows))
        if drawn.lines and (is_whole or line.label or not (line.rows or line.fault)):
            if drawn.fault or _take_off_title(drawn).rows:
                yield drawn
                drawn = BlockEntry([])
            drawn.lines = []
        if line.label and not (marks_goal(drawn.label) and is_heading(drawn.label)):
            drawn.label = line.label
        if (line.rows or line.fault or line.short_goal) and len(drawn.lines) < _SAMPLE:
            drawn.rows += line.rows
            drawn.lines += line.lines * max(1, len(line.rows))
            drawn.short_goal = line.short_goal
        if line.fault and not drawn.fault:
            drawn.fault, drawn.lines = line.fault, line.lines
        if is_whole:
            yield drawn
            drawn = BlockEntry([])
    if marks_goal(drawn.label) and is_heading(drawn.label):
        yield BlockEntry(last, label=drawn.label, fault=NOTHING_BELOW)


def _read_lines(lines: Iterable[Line]) -> Iterator[BlockEntry]:
    """What each line holds. An entry with nothing in it stands after each paragraph."""
    for is_gap, group in groupby(_in_paragraphs(lines), key=lambda line: not line.text):
        if is_gap:
            continue
        paragraph = iter(group)
        sample = list(islice(paragraph, _SAMPLE))
        texts = [(line.number, line.text) for line in sample if not line.title]
        cars = [number for number, text in texts if EMPTY not in text and looks_like_car(text)]
        if len(cars) > 1 and not any(text.count(EMPTY) > 1 for _, text in texts):
            raise LineError(f"a list of cars needs a header, such as {A_TABLE}", cars[0])
        spaced = dict(_rows_with_spaces(texts)) if texts else {}
        for number, text, title, _, fault in chain(sample, paragraph):
            entry = BlockEntry([number], label=title, fault=fault)
            try:
                if not (title or fault):
                    entry.rows = [spaced[number]] if number in spaced else _read_line(text, entry)
            except InputError as error:
                entry.fault = str(error)
            yield entry
        yield BlockEntry([])


def _in_paragraphs(lines: Iterable[Line]) -> Iterator[Line]:
    """Without remarks, and with each title or label at the start of a paragraph."""
    width = 0
    for line in lines:
        if line.is_remark:
            continue
        # Spaces that are as wide as the row above may be a row.
        text = "" if line.text.isspace() and len(line.text) != width else line.text
        width = len(text)
        board, option, goal = text.replace("\\n", "/").partition(" --goal")
        if line.title or board.rstrip().endswith(":"):
            yield Line(line.number)
        yield line if board == line.text else line._replace(text=board)
        if option:
            yield Line(line.number, f"goal: {goal.lstrip('=')}")


def _rows_with_spaces(paragraph: Sequence[_Line]) -> Iterable[_Line]:
    """The rows of a board whose empty cells are spaces or empty fields, if this is one."""
    rows = [(number, _cells(line)) for number, line in paragraph]
    width = len(rows[-1][1])
    rows = list(dropwhile(lambda row: len(row[1]) != width or ":" in row[1], rows))
    texts = [text for _, text in rows]
    if len(rows) < 2 or re.search(r"[.0/:,\[]|oo", "".join(texts)) or len({*map(len, texts)}) > 1:
        return ()
    if all(text.strip().startswith(WALL) and text.strip().endswith(WALL) for text in texts):
        texts = [text.strip() for text in texts]
    if not any(text[1::2].strip() for text in texts):  # Every other space only separates.
        texts = [text[::2] for text in texts]
    sides = texts[0], texts[-1], *("".join(text[at] for text in texts) for at in (0, -1))
    # Spaces all along one side may be cells or a margin.
    is_framed = paragraph[-1][1].lstrip().startswith("|")
    if " " not in "".join(texts) or (any(map(str.isspace, sides)) and not is_framed):
        return ()
    return zip((number for number, _ in rows), texts, strict=True)


def _cells(line: str) -> str:
    """A row without its frame and separators, and with a space for each empty field."""
    if re.fullmatch(r"\s*\|.+\|\s*", line):
        line = line.strip()[1:-1]
    for separator in ",;\t|":
        fields = [field.strip(' "') for field in line.split(separator)]
        if len(fields) > 1 and all(len(field) <= 1 for field in fields):
            return "".join(field or " " for field in fields)
    return line


def _read_line(line: str, entry: BlockEntry) -> list[str]:
    """The rows that a line holds. Its label, or its short goal, goes into the entry."""
    label, _, rest = line.partition(":")
    if marks_goal(label) and is_short_goal(rest):
        entry.label, entry.short_goal = label.strip(), rest
        return []
    found = re.fullmatch(_LABEL, line)
    entry.label, rest = (found[1].strip(), found[2]) if found else ("", line)
    tokens = re.findall(_TOKEN, rest)
    names, rows = _split_rush_hour_line(tokens) or _split_at_slashes(rest) or ([], [])
    if not rows and all(len(token) == 1 for token in tokens):
        # An empty field between two cells must not close up.
        has_fields = _cells(rest) != rest and not re.search(r"[|\[\]{}()]", rest)
        row = _cells(rest).strip() if has_fields else "".join(tokens)
        rows = [row] if tokens else []
    elif not rows and _is_prose(tokens):
        names = [rest.strip(' \t,;|#*"')]
    elif not rows:
        odd = [token for token in tokens if len(token) != len(tokens[0])]
        if odd or (len(tokens) > 2 and len(tokens[0]) == 2 and "".join(tokens).isdecimal()):
            cell = quote(max(tokens, key=len))
            raise InputError(f"{cell} is neither one cell nor a whole row; {A_BOARD}")
        rows = tokens
    entry.label = " ".join([entry.label, *names]).strip()
    return rows


def _split_rush_hour_line(tokens: Sequence[str]) -> tuple[list[str], list[str]] | None:
    """Its name and its board. Numbers around the board count its moves and its states."""
    at = next((at for at, token in enumerate(tokens) if is_rush_hour_line(token)), None)
    if at is None:
        return None
    if not all(map(str.isdecimal, tokens[at + 1 :])):
        raise InputError(
            f"cannot read the fields after the board, {quote(' '.join(tokens[at + 1 :]))}: "
            "a Rush Hour line is 36 characters, with at most a name before it and numbers after it"
        )
    return [token for token in tokens[:at] if not token.isdecimal()], [tokens[at]]


def _split_at_slashes(text: str) -> tuple[list[str], list[str]] | None:
    """The name and the rows of `easy AB./A..` or `[[A, B], [A, .]]`."""
    parts = [
        cells for part in re.split(r"/|\], ?(?=\[)", text) if (cells := re.findall(_TOKEN, part))
    ]
    if len(parts) < 2:
        return None
    has_name = len(parts[0]) > 1 == len(parts[1]) and len(parts[0][-1]) > 1
    names = parts[0][:-1] if has_name else []
    return names, ["".join(part) for part in [parts[0][len(names) :], *parts[1:]]]


def _is_prose(tokens: Sequence[str]) -> bool:
    """Several words, with no row among them that would be lost in a title."""
    has_word = any(re.search(r"([A-Za-z])(?!\1)[a-z]|^[A-Z]{5}", token) for token in tokens)
    are_rows = len({*map(len, tokens)}) == 1 and any(EMPTY in token for token in tokens)
    opens_with_row = re.match(_OPENING_ROW, " ".join(tokens))
    return len(tokens) > 1 and has_word and not are_rows and not opens_with_row


def _take_off_title(entry: BlockEntry) -> BlockEntry:
    """A capitalised word above a board is its title, unless it could as well be a row."""
    rows = entry.rows
    if re.fullmatch(r"[A-Z][a-z]{2,}[-_]?[0-9]*", rows[0]):
        if len(rows) > 1 and len(rows[0]) == len(rows[1]):
            entry.fault = (
                f"{quote(rows[0])} may be a title or a row: "
                "end a title with a colon, or write the rows on one line with / between them"
            )
            return entry
        entry.label = entry.label if marks_goal(entry.label) else rows[0]
        del rows[0], entry.lines[0]
    if rows and rows[0].isdecimal() and len(rows[0]) < len(rows[-1]) and not rows[-1].isdecimal():
        height, width = str(len(rows) - 1), str(len(rows[-1]))
        if rows[0] in (height + width, width + height) or rows[0] == height == width:
            del rows[0], entry.lines[0]
        else:
            entry.fault = (
                "the numbers above the board are size or count lines that do not match it: "
                "remove them and any exit mark beside the board, and give a goal such as X:right"
            )
    return entry
