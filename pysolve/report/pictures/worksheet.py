"""Puzzles on A4 pages to hand out, with the answers on pages of their own."""

import io
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pysolve.model.puzzle import Puzzle
from pysolve.model.scene import Scene
from pysolve.model.words import counted
from pysolve.report.pictures import palette
from pysolve.report.pictures.sheet import MARGIN, Sheet, new_sheet, wrapped
from pysolve.report.pictures.wording import goal_line, require_format, title_line

_WIDTH, _HEIGHT = 595.0, 842.0
_FOOT = _HEIGHT - 2 * MARGIN
_GAP = 22.0
_LARGEST_UNIT, _SMALLEST_UNIT = 40.0, 24.0
_LINE = 14.0
_ANSWER_INDENT = 100.0
_HTML = """<!doctype html><meta charset="utf-8"><title>Puzzles</title>
<style>@page {{ size: A4; margin: 8mm }} body {{ margin: 0 }}
svg {{ display: block }} svg + svg {{ break-before: page }}</style>
{}"""


class Exercise(NamedTuple):
    start: Scene
    length: int
    answer: str


class _Pages:
    """Pages as separate sheets, or one below the other for a format that has no pages."""

    def __init__(self, first: Sheet, are_separate: bool) -> None:
        self.sheets, self._are_separate = [first], are_separate
        self.top = 0.0

    def begin(self, *heading: str) -> float:
        """Starts a page, and returns the height at which its content begins."""
        sheet = self.sheets[-1]
        if sheet.height and self._are_separate:
            self.sheets.append(sheet := Sheet())
        self.top = sheet.height
        if self.top:
            sheet.axes.plot([0, _WIDTH], [self.top] * 2, "--", color=palette.FAINT, linewidth=1)
        sheet.width, sheet.height = _WIDTH, self.top + _HEIGHT
        return sheet.heading(*heading, top=self.top + MARGIN / 2)

    def room_at(self, y: float, height: float, *heading: str) -> float:
        """`y` if so much fits there, and otherwise the beginning of a new page."""
        return y if y + height <= self.top + _FOOT else self.begin(*heading)


def worksheet(
    puzzle: Puzzle, changes: Sequence[str], exercises: Sequence[Exercise], fmt: str
) -> bytes:
    """`changes` say how the rules differ from the usual ones."""
    require_format(fmt, "pdf", "html", "svg", "png")
    with new_sheet() as sheet:
        pages = _Pages(sheet, are_separate=fmt in ("pdf", "html"))
        _draw_puzzles(pages, exercises, title_line(puzzle), goal_line(puzzle), *changes)
        _write_answers(pages, exercises, "Answers", puzzle.notation)
        if fmt == "html":
            return _HTML.format(
                "".join(page.save("svg").decode() for page in pages.sheets)
            ).encode()
        return _pdf(pages.sheets) if fmt == "pdf" else sheet.save(fmt)


def _draw_puzzles(pages: _Pages, exercises: Sequence[Exercise], *heading: str) -> None:
    widest = max(exercise.start.width for exercise in exercises)
    tallest = max(exercise.start.height for exercise in exercises)
    room = _WIDTH - 2 * MARGIN + _GAP
    columns = max(1, min(4, int(room // (widest * _SMALLEST_UNIT + _GAP))))
    unit = min(_LARGEST_UNIT, (room / columns - _GAP) / widest, 0.7 * _HEIGHT / tallest)
    height = _LINE + tallest * unit
    y = pages.begin(*heading)
    for first in range(0, len(exercises), columns):
        y = pages.room_at(y, height, *heading)
        for column, exercise in enumerate(exercises[first : first + columns]):
            x, sheet = MARGIN + column * room / columns, pages.sheets[-1]
            sheet.text(_caption(first + column + 1, exercise), (x, y + 4), 9.5, align="left")
            sheet.scene(exercise.start, (x, y + _LINE), unit)
        y += height + _GAP


def _write_answers(pages: _Pages, exercises: Sequence[Exercise], *heading: str) -> None:
    y = pages.begin(*heading)
    for number, exercise in enumerate(exercises, 1):
        for caption, line in _answer_lines(number, exercise):
            y = pages.room_at(y, _LINE, *heading)
            pages.sheets[-1].text(caption, (MARGIN, y), 9.5, align="left", bold=True)
            pages.sheets[-1].text(line, (MARGIN + _ANSWER_INDENT, y), 9.5, align="left")
            y += _LINE
        y += _LINE / 2


def _answer_lines(number: int, exercise: Exercise) -> Iterator[tuple[str, str]]:
    width = _WIDTH - 2 * MARGIN - _ANSWER_INDENT
    first, *others = wrapped(exercise.answer, width, 9.5, len(exercise.answer) + 1) or [""]
    yield _caption(number, exercise), first
    yield from (("", line) for line in others)


def _caption(number: int, exercise: Exercise) -> str:
    return f"{number}.  {counted(exercise.length, 'move')}"


def _pdf(sheets: Sequence[Sheet]) -> bytes:
    from matplotlib.backends.backend_pdf import PdfPages

    file = io.BytesIO()
    with PdfPages(file, metadata={"CreationDate": None}) as document:
        for sheet in sheets:
            document.savefig(sheet.fitted())
    return file.getvalue()
