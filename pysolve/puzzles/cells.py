"""Cells of a board, as ASP terms and as drawn shapes."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

from pysolve.model.gesture import Spot
from pysolve.model.scene import GOAL_INK, Label, Point
from pysolve.model.terms import from_term, split_term
from pysolve.model.words import counted
from pysolve.puzzles.reading.limits import MAX_SIDE
from pysolve.puzzles.reading.sources import RowError

T = TypeVar("T")

Cell = tuple[int, int]
"""Row and column, from 1."""

MARGIN = 0.08
"""The ground that shows around a board."""
_GAP = 0.05


def check_rectangle(rows: Sequence[Sequence[str]], noun: str) -> None:
    if not any(rows):
        raise RowError("the board is empty")
    if len(rows) > MAX_SIDE or max(map(len, rows)) > MAX_SIDE:
        raise RowError(f"the board is larger than the limit of {MAX_SIDE}x{MAX_SIDE}")
    widths = [len(row) for row in rows]
    if len(set(widths)) > 1:
        usual = max(widths, key=lambda width: (widths.count(width), width))
        odd = next(index for index, width in enumerate(widths) if width != usual)
        raise RowError(
            f"row {odd + 1} has {counted(widths[odd], noun)}, "
            f"but row {widths.index(usual) + 1} has {usual}",
            odd,
        )


def numbered(rows: Iterable[Sequence[T]]) -> Iterator[tuple[Cell, T]]:
    for row, values in enumerate(rows, 1):
        for column, value in enumerate(values, 1):
            yield (row, column), value


def cell_term(cell: Cell) -> str:
    return f"cell({cell[0]},{cell[1]})"


@lru_cache(maxsize=10_000)
def read_cell(term: str) -> Cell | None:
    name, arguments = split_term(term)
    match name, [from_term(argument) for argument in arguments]:
        case "cell", [int(row), int(column)]:
            return row, column
    return None


def centre(cell: Cell) -> Point:
    return cell[1] - 0.5 + MARGIN, cell[0] - 0.5 + MARGIN


def cell_spot(cell: Cell, content: str) -> Spot:
    row, column = cell
    return Spot(f"{content} at row {row}, column {column}", column - 1 + MARGIN, row - 1 + MARGIN)


def goal_label(text: str, cell: Cell) -> Label:
    """What is wanted in a cell, small and in its top left corner."""
    x, y = centre(cell)
    return Label(text, (x - 0.28, y - 0.3), 0.19, 0.3, GOAL_INK)


def outlines(cells: Iterable[Cell]) -> list[tuple[Point, ...]]:
    """The rim of joined cells, drawn in a little, and then the rim of each hole in them."""
    inside = {complex(column - 0.5, row - 0.5) for row, column in cells}
    # An edge is a cell's centre and the outward direction. Times 1j turns clockwise on screen.
    edges = {
        (c, out) for c in inside for out in (-1j, 1 + 0j, 1j, -1 + 0j) if c + out not in inside
    }
    rims = []
    while edges:
        cell, out = min(edges, key=lambda e: (e[0].imag, e[0].real, e[1].imag, e[1].real))
        rim = []
        while (cell, out) in edges:
            edges.remove((cell, out))
            ahead = out * 1j
            if cell + ahead not in inside:
                rim.append(cell + (out + ahead) * (0.5 - _GAP))
                out = ahead
            elif cell + ahead + out in inside:
                rim.append(cell + out * (0.5 - _GAP) + ahead * (0.5 + _GAP))
                cell, out = cell + ahead + out, -ahead
            else:
                cell += ahead
        rims.append(tuple((point.real + MARGIN, point.imag + MARGIN) for point in rim))
    return rims
