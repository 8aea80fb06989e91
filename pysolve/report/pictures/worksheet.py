"""Puzzles on A4 pages to hand out, with the answers on pages of their own."""

import io
import re
from collections.abc import Sequence
from typing import NamedTuple

from pysolve.model.puzzle import Puzzle
from pysolve.model.scene import Key, Scene, overlaid
from pysolve.model.state import StateView
from pysolve.model.words import counted
from pysolve.report.pictures import palette
from pysolve.report.pictures.sheet import MARGIN, Sheet, new_sheet, text_width, wrapped
from pysolve.report.pictures.wording import require_format, title_line

_WIDTH, _HEIGHT = 595.0, 842.0
_FOOT = _HEIGHT - 2 * MARGIN
_GAP = 22.0
_LARGEST_UNIT, _SMALLEST_UNIT = 40.0, 24.0
_LINE = 14.0
_TEXT = 9.5
_INDENT = 100.0
_RULES_INDENT = 46.0
_SAMPLE = 18.0
_FOR_NUMBERS = 0.55
"""In tiles: the room for the numbers of the rows and the columns."""
_HTML = """<!doctype html><meta charset="utf-8"><title>Puzzles</title>
<style>@page {{ size: A4; margin: 8mm }} body {{ margin: 0 }}
svg {{ display: block }} svg + svg {{ break-before: page }}</style>
{}"""


class Exercise(NamedTuple):
    puzzle: Puzzle
    """With the look that its rules give it."""
    start: StateView
    length: int
    answer: str

    def scene(self) -> Scene:
        """The start, with the marks of the goal and the numbers of the rows and columns."""
        scene = overlaid(self.puzzle.scene(self.start), self.puzzle.goal_scene())
        return scene._replace(labels=(*scene.labels, *self.puzzle.coordinates(self.start)))


class _Instructions(NamedTuple):
    title: str
    paragraphs: Sequence[tuple[str, str]]
    """Each with its caption."""
    legend: Sequence[Key]


class _Pages:
    """Pages as separate sheets, or one below the other for a format that has no pages."""

    def __init__(self, first: Sheet, are_separate: bool) -> None:
        self._are_separate, self._top = are_separate, 0.0
        self._heading: tuple[str, ...] = ()
        self.sheets = [first]
        self.y = 0.0
        """The height at which the next thing goes, on the last sheet."""

    @property
    def sheet(self) -> Sheet:
        return self.sheets[-1]

    def begin(self, *heading: str) -> None:
        """Starts a page. Its heading is repeated on those that continue it."""
        if self.sheet.height and self._are_separate:
            self.sheets.append(Sheet())
        sheet, self._heading, self._top = self.sheet, heading, self.sheet.height
        if self._top:
            sheet.axes.plot([0, _WIDTH], [self._top] * 2, "--", color=palette.FAINT, linewidth=1)
        sheet.width, sheet.height = _WIDTH, self._top + _HEIGHT
        self.y = sheet.heading(*heading, top=self._top + MARGIN / 2)

    @property
    def room(self) -> float:
        """The height that is left on this page."""
        return self._top + _FOOT - self.y

    def make_room(self, height: float) -> None:
        if height > self.room:
            self.begin(*self._heading)

    def write(self, caption: str, text: str, indent: float) -> None:
        """A paragraph, with a bold caption to its left."""
        for line in wrapped(text, _WIDTH - 2 * MARGIN - indent, _TEXT, len(text) + 1) or [""]:
            self.make_room(_LINE)
            self.sheet.text(caption, (MARGIN, self.y), _TEXT, align="left", bold=True)
            self.sheet.text(line, (MARGIN + indent, self.y), _TEXT, align="left")
            caption, self.y = "", self.y + _LINE
        self.y += _LINE / 3


def worksheet(
    puzzle: Puzzle, rules: Sequence[str], exercises: Sequence[Exercise], fmt: str
) -> bytes:
    """`rules` are paragraphs. Each page of puzzles has them, the goal and the key."""
    require_format(fmt, "pdf", "html", "svg", "png")
    first = exercises[0]
    paragraphs = [("" if index else "Rules", text) for index, text in enumerate(rules)]
    paragraphs += [("Goal", first.puzzle.goal_line()), ("Moves", first.puzzle.notation)]
    names_cells = re.search(r"\(\d+,\d+\)", first.puzzle.goal_line() + first.answer)
    if names_cells and first.puzzle.coordinates(first.start):
        paragraphs.append(("Cells", "(2,3) is the cell in row 2 and column 3."))
    keys = {key.meaning: key for exercise in exercises for key in exercise.puzzle.legend()}
    legend = list(keys.values())
    with new_sheet() as sheet:
        pages = _Pages(sheet, are_separate=fmt in ("pdf", "html"))
        _draw_puzzles(pages, exercises, _Instructions(title_line(puzzle), paragraphs, legend))
        pages.begin("Answers", first.puzzle.notation)
        for number, exercise in enumerate(exercises, 1):
            pages.write(_caption(number, exercise), exercise.answer, _INDENT)
        if fmt == "html":
            return _HTML.format(
                "".join(page.save("svg").decode() for page in pages.sheets)
            ).encode()
        return _pdf(pages.sheets) if fmt == "pdf" else sheet.save(fmt)


def _draw_puzzles(
    pages: _Pages, exercises: Sequence[Exercise], instructions: _Instructions
) -> None:
    scenes = [exercise.scene() for exercise in exercises]
    inset = _FOR_NUMBERS if exercises[0].puzzle.coordinates(exercises[0].start) else 0
    widest = inset + max(scene.width for scene in scenes)
    tallest = inset + max(scene.height for scene in scenes)
    room = _WIDTH - 2 * MARGIN + _GAP
    columns = max(1, min(4, int(room // (widest * _SMALLEST_UNIT + _GAP))))

    _begin_with(pages, instructions)
    # Rules that fill most of a page are printed once.
    repeats_instructions = pages.room > _HEIGHT / 2 and len(pages.sheets) == 1
    most_height = pages.room - 2 * _LINE if repeats_instructions else 0.7 * _HEIGHT
    unit = min(_LARGEST_UNIT, (room / columns - _GAP) / widest, most_height / tallest)
    height = _LINE + tallest * unit
    for index, (exercise, scene) in enumerate(zip(exercises, scenes, strict=True)):
        if index and index % columns == 0:
            pages.y += height + _GAP
        if repeats_instructions and height > pages.room:
            _begin_with(pages, instructions)
        pages.make_room(height)
        x, y = MARGIN + index % columns * room / columns, pages.y
        pages.sheet.text(_caption(index + 1, exercise), (x, y + 4), _TEXT, align="left", bold=True)
        pages.sheet.scene(scene, (x + inset * unit, y + _LINE + inset * unit), unit)


def _begin_with(pages: _Pages, instructions: _Instructions) -> None:
    pages.begin(instructions.title)
    for caption, text in instructions.paragraphs:
        if text:
            pages.write(caption, text, _RULES_INDENT)
    if instructions.legend:
        _draw_legend(pages, instructions.legend)
    pages.y += _LINE / 2


def _draw_legend(pages: _Pages, keys: Sequence[Key]) -> None:
    pages.y += _SAMPLE / 4
    pages.sheet.text("Key", (MARGIN, pages.y), _TEXT, align="left", bold=True)
    x = left = MARGIN + _RULES_INDENT
    for sample, meaning in keys:
        width = _SAMPLE + 5 + text_width(meaning, _TEXT)
        if x > left and x + width > _WIDTH - MARGIN:
            x, pages.y = left, pages.y + _SAMPLE + 5
            pages.make_room(_SAMPLE)
        pages.sheet.scene(sample, (x, pages.y - _SAMPLE / 2), _SAMPLE)
        pages.sheet.text(meaning, (x + _SAMPLE + 5, pages.y), _TEXT, align="left")
        x += width + _LINE
    pages.y += _SAMPLE


def _caption(number: int, exercise: Exercise) -> str:
    return f"{number}.  {counted(exercise.length, 'move')}"


def _pdf(sheets: Sequence[Sheet]) -> bytes:
    from matplotlib.backends.backend_pdf import PdfPages

    file = io.BytesIO()
    with PdfPages(file, metadata={"CreationDate": None}) as document:
        for sheet in sheets:
            document.savefig(sheet.fitted())
    return file.getvalue()
