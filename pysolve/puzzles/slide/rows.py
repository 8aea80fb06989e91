"""Lines as rows of cells, with the titles and breaks between them."""

import re
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass

from pysolve.puzzles.reading.labels import is_heading, marks_goal
from pysolve.puzzles.reading.limits import MAX_NESTING
from pysolve.puzzles.reading.lines import Line
from pysolve.puzzles.reading.tokens import split_rows, undress, words
from pysolve.puzzles.slide.expected import Expected

_SIZE_HEADING = r"(?i)(?:board |grid )?(?:size|shape|dimensions?|rows|cols|columns)"
_GAME_ID = r"\s*([0-9]{1,3})x([0-9]{1,3}):([0-9]+(?:,[0-9]+)+)\s*"
"""As in Simon Tatham's Fifteen, which gives the width first: `3x2:1,2,3,0,4,5`."""
_NOTHING = ("none", "null", "nan", "nil", "na")
_DATE = r"\b(?:[0-9]{1,2}[/.][0-9]{1,2}[/.][0-9]{4}|[0-9]{1,2}:[0-9]{2})\b"


@dataclass(slots=True)
class Row:
    """Cells, or without any, a title or a fault."""

    line: int
    cells: list[str]
    text: str = ""
    label: str = ""
    """What stands before the cells: a name, a number or a heading."""
    section: int = 0
    """Rows of different sections are never of one board."""
    after_gap: bool = False
    shaped: bool = False
    """Written as a row of a board, so it is no flat list."""
    nested: bool = False
    fault: str = ""
    name: str = ""
    """The part of the label that no colon or bracket sets off from the cells."""


class RowScanner:
    """Follows brackets across lines, holding no more than one line at a time."""

    def __init__(self, expected: Expected) -> None:
        self._expected = expected
        self._section = 0
        self._gap = False
        self._open: list[tuple[str, int]] = []
        """For each open bracket, how many levels have closed inside it."""
        self._carried: list[str] = []
        self._label = ""

    def scan(self, lines: Iterable[Line]) -> Iterator[Row]:
        number = 0
        for number, line, title, is_remark, fault in lines:
            if is_remark:
                continue
            if not line.strip("0123456789 ") and not self._open:  # the usual line, made quick
                yield from self._emit(number, [(line, line.split())])
            elif fault:
                yield Row(number, [], section=self._section, fault=fault)
            elif title and not self._open:
                yield self._title(number, f"{title}:", title)
            elif game_id := re.fullmatch(_GAME_ID, line):
                yield from self._scan_game_id(number, game_id)
            else:
                line = re.sub(r" (?:--goal[ =]|[-=]>|\u2192)", " goal:", line)
                for part in _split_before_labels(line):
                    yield from self._scan_line(number, undress(part))
        if self._open:
            yield Row(number, [], section=self._section, fault="a bracket is never closed")

    def _title(self, number: int, text: str, title: str) -> Row:
        self._section += 1
        after_gap, self._gap = self._gap, False
        return Row(number, [], text, title, self._section, after_gap)

    def _scan_game_id(self, number: int, game_id: re.Match[str]) -> Iterator[Row]:
        width, height, cells = int(game_id[1]), int(game_id[2]), game_id[3].split(",")
        if len(cells) == width * height:
            rows = [("", cells[at : at + width]) for at in range(0, len(cells), width)]
            yield from self._emit(number, rows, shaped=True)
        else:
            fault = f"the game ID has {len(cells)} cells, but says {width}x{height}"
            yield Row(number, [], section=self._section, fault=fault)

    def _scan_line(self, number: int, line: str) -> Iterator[Row]:
        label, rest = _split_label(line)
        if marks_goal(label) and (is_heading(label) or not self._is_title(rest)):
            self._section += 1
            if not rest.strip():
                yield Row(number, [], f"{label}:", label, self._section, self._gap)
                return
            if len(named := words(rest)) == 1:
                yield Row(number, named, label=label, section=self._section)
                self._section += 1
                return
        elif re.fullmatch(_SIZE_HEADING, label):
            label = ""
        elif not self._open and self._is_title(line):
            yield self._title(number, line, line.strip(" \t,;|:=#*"))
            return
        self._label = label or self._label
        rows = yield from self._scan_brackets(number, rest)
        if rows > 1 and not self._open:
            self._section += 1

    def _scan_brackets(self, number: int, line: str) -> Generator[Row, None, int]:
        pieces = re.split(r"([\[\](){}])", line)
        count = 0
        for text, bracket in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
            tokens = words(text)
            if bracket and bracket in "[({":
                if tokens and count == 0 and not (self._open and len(tokens) > 1):
                    self._label = self._label or text.strip(" \t,;-*")
                elif tokens:
                    yield from self._emit(number, split_rows(text))
                if len(self._open) == MAX_NESTING:
                    fault = f"brackets are nested deeper than the limit of {MAX_NESTING}"
                    yield Row(number, [], section=self._section, fault=fault)
                    self._open.clear()
                    return 0
                self._open.append((bracket, 0))
                continue
            innermost = bool(self._open) and self._open[-1][1] == 0
            if innermost and not bracket and len(tokens) <= 1:  # printed one tile a line
                self._carried += [text] if tokens else []
                continue
            text = "".join([*(f"{carried} " for carried in self._carried), text])
            self._carried.clear()
            if words(text) or len(pieces) == 1:
                rows = split_rows(text)
                count += len(rows)
                yield from self._emit(number, rows, shaped=len(rows) > 1 or "/" in text)
            if bracket and self._open:
                self._close()
        return count

    def _close(self) -> None:
        levels = self._open.pop()[1] + 1
        if self._open:
            self._open[-1] = self._open[-1][0], max(self._open[-1][1], levels)
        if levels == 2:
            self._section += 1

    def _emit(
        self, number: int, rows: list[tuple[str, list[str]]], shaped: bool = False
    ) -> Iterator[Row]:
        self._section += len(rows) > 1
        nested = sum(bracket == "[" for bracket, _ in self._open) > 1
        if not any(any(cells) for _, cells in rows):
            self._gap = True
            return
        for index, (text, cells) in enumerate(rows):
            cells = ["" if self._is_nothing(cell) else cell for cell in cells]
            names = self._count_names(cells, len(rows)) if index == 0 else 0
            name = " ".join(filter(None, cells[:names]))
            label = f"{self._label} {name}".strip()
            row = Row(number, cells[names:], text, label, self._section, self._gap, shaped, nested)
            row.name = name
            yield row
            self._label, self._gap = "", False
        self._section += len(rows) > 1

    def _is_nothing(self, cell: str) -> bool:
        return cell.lower() in _NOTHING and self._expected.is_word(cell)

    def _count_names(self, cells: list[str], rows: int) -> int:
        """How many cells at the start of a line are its name."""
        if cells[0].isdecimal() or self._has_width_of_words(len(cells)):
            return 0
        names = 0
        for index, cell in enumerate(cells):
            if cell and not self._expected.is_word(cell):
                return names if rows == 1 or len(cells) - names > 1 or not cell.isalpha() else 0
            names = index + 1 if cell else names
        return 0

    def _has_width_of_words(self, count: int) -> bool:
        """Where tiles are words, a line as wide as the board is a row, whatever it says."""
        size = self._expected.size
        return bool(self._expected.words) and count in (size and size[1], self._expected.cell_count)

    def _is_title(self, line: str) -> bool:
        tokens = [token for token in words(line) if not self._is_nothing(token)]
        if not any(map(self._expected.is_word, tokens)) or self._has_width_of_words(len(tokens)):
            return False
        line = re.sub(_DATE, "date", line)
        if line.rstrip().endswith(tuple("[({")) or (
            "/" in line and line.count("/") > line.count(" ")
        ):
            return False
        tokens = words(line)
        prose = sum(map(self._expected.is_word, tokens))
        # A long run of digits may be a whole board, so it must not vanish into a title.
        long = any(len(token) >= 6 and not self._expected.is_word(token) for token in tokens[-1:])
        return 2 * prose >= len(tokens) and not (long and tokens[-1][0] != "_")


def _split_before_labels(line: str) -> list[str]:
    """`start: 1 0 2, goal state: 1 2 0` as two lines. A label follows a number or a bracket."""
    label = r"(?!dtype)[A-Za-z]{2}[A-Za-z_ ]{1,40}+[:=]"
    parts = re.split(
        rf"(?<=[0-9\])}}'\"])[\s,;]++(?={label})|(?<=\s)(?<!the )(?=(?i:goal) ?[:=])", line
    )
    # In `Level 2 easy: 1 0 2` and `Type the goal:`, the first part is no board.
    return parts if re.search(r"(?:[0-9_/]\W*+){3}|/", parts[0]) else [line]


def _split_label(line: str) -> tuple[str, str]:
    """`easy: 4 1 3`, `board = 4 1 3`, `7) 4 1 3` and `goal 1 2 3` as a label and the rest."""
    numbered = r"\s*+([0-9]{1,9})(?:\)|\.(?= ++[0-9]*+(?!\.)))(?=\s)"
    if found := re.match(numbered, line):
        return found[1], line[found.end() :]
    found = re.match(
        r"\s*+([A-Za-z_ ]{4,40}?)(?=\s*+$|\s++[0-9\[(](?![0-9]{0,3}[\s:]*+$)|\s_)", line
    )
    if found and is_heading(found[1]) and marks_goal(found[1]) and not line.rstrip().endswith(":"):
        return found[1], line[found.end() :]
    found = re.match(r"(.{0,200})[:=]", line)
    if found and not re.search(r"[0-9][\s,;]++[0-9]++[\s,;]++[0-9]", found[1]):
        return found[1].strip(" \t-*"), line[found.end() :]
    return "", line
