"""A plan as a strip of states that wraps into rows."""

from collections.abc import Sequence
from math import ceil

from pysolve.model.puzzle import Puzzle, StateView
from pysolve.model.words import counted
from pysolve.report.pictures import palette
from pysolve.report.pictures.sheet import LINE_SPACING, MARGIN, Box, new_sheet, wrapped
from pysolve.report.pictures.wording import goal_line, require_format, title_line

MOST_STATES = 150
MOST_LABELS = 3500
"""Over all the states drawn, so that large boards stay quick and readable."""
EXCERPT_STATES = 31
"""How many states are drawn of a plan too long to draw whole."""

_ROW_WIDTH = 1000.0
_NARROWEST_SHEET = 420.0
_NARROWEST_FRAME = 104.0
_GAP = 20.0
_CAPTION_SIZE = 8.5
_CAPTION_LINE = _CAPTION_SIZE * LINE_SPACING


def plan_picture(
    puzzle: Puzzle, states: Sequence[StateView], captions: Sequence[str], verdict: str, fmt: str
) -> bytes:
    """The start, then each move's number, caption and the state it leads to."""
    require_format(fmt, "svg", "png")
    steps = _steps_to_draw(len(states), len(puzzle.scene(states[0]).labels))
    scenes = {
        step: puzzle.scene(states[step], states[step - 1] if step else None)
        for step in steps
        if step is not None
    }
    widest = max(scene.width for scene in scenes.values())
    unit = min(36.0, max(24.0, _NARROWEST_FRAME / widest))
    width = max(_NARROWEST_FRAME, widest * unit)
    rows = ceil(len(steps) / max(1, int(_ROW_WIDTH // (width + _GAP))))
    columns = ceil(len(steps) / rows)

    with new_sheet() as sheet:
        sheet.width = max(_NARROWEST_SHEET, 2 * MARGIN + columns * (width + _GAP) - _GAP)
        top = sheet.heading(title_line(puzzle), goal_line(puzzle), verdict)
        for first in range(0, len(steps), columns):
            row = steps[first : first + columns]
            height = unit * max((scenes[s].height for s in row if s is not None), default=2)
            caption_top = top + 16 + height + 6
            bottom = caption_top
            for column, step in enumerate(row):
                left = MARGIN + column * (width + _GAP)
                frame = Box(left, top + 16, width, height)
                if step is None:
                    sheet.box(frame, palette.BACKDROP)
                    sheet.text("· · ·", frame.centre, 16, palette.MUTED)
                    omitted = counted(len(states) - len(scenes), "move")
                    name, caption = "", f"{omitted} left out"
                else:
                    if not scenes[step].shapes:
                        sheet.box(frame, palette.BACKDROP)
                    sheet.scene(scenes[step], (left, top + 16), unit)
                    name, caption = (f"Move {step}", captions[step - 1]) if step else ("Start", "")
                sheet.text(name, (left, top + 6), 9.5, align="left", bold=True)
                y = caption_top
                for line in wrapped(caption, width + _GAP / 3, _CAPTION_SIZE, 5):
                    sheet.text(line, (left, y + 5), _CAPTION_SIZE, palette.MUTED, "left")
                    y += _CAPTION_LINE
                bottom = max(bottom, y)
            top = bottom + 16
        sheet.height = top
        return sheet.save(fmt)


def _steps_to_draw(count: int, labels_each: int) -> list[int | None]:
    """Every step, or both ends with None in place of the middle."""
    most = max(5, min(MOST_STATES, MOST_LABELS // max(1, labels_each)))
    if count <= most + 1:
        return list(range(count))
    shown = min(most, EXCERPT_STATES)
    return [*range(ceil(shown / 2)), None, *range(count - shown // 2, count)]
