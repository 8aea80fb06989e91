"""Walls that stand between the cells of a board, in a picture and in text."""

from collections.abc import Collection, Sequence

from pysolve.model.gesture import Spot
from pysolve.model.scene import Shape, box
from pysolve.puzzles.cells import Cell

_THICKNESS = 0.12


def wall_shape(spot: Spot, way: Cell) -> Shape:
    """Along the side of a cell that lies this way."""
    down, right = way
    x, y = spot.centre[0] + right * spot.width / 2, spot.centre[1] + down * spot.height / 2
    width, height = _THICKNESS + abs(down) * spot.width, _THICKNESS + abs(right) * spot.height
    return box(x - width / 2, y - height / 2, width, height, "wall")


def walled_text(
    marks: Sequence[Sequence[str]],
    rows: Sequence[int],
    columns: Sequence[int],
    walls: Collection[tuple[Cell, Cell]],
) -> list[str]:
    """The marks of the cells, with a line and a character between them for `-` and `|`."""
    width = len(marks[0][0])
    gaps = [" " * (width if x % 2 else 1) for x in range(2 * len(columns) + 1)]
    lines = [list(gaps) for _ in range(2 * len(rows) + 1)]
    for line, row_marks in zip(lines[1::2], marks, strict=True):
        line[1::2] = row_marks
    for (row, column), (down, right) in walls:
        if row in rows and column in columns:
            y, x = 2 * rows.index(row) + 1 + down, 2 * columns.index(column) + 1 + right
            lines[y][x] = "|" if right else "-" * width
    return [text for line in lines if (text := "".join(line).rstrip())]
