"""A drawing of one state, in shapes that any picture format can render.

Units are about one tile wide. The origin is the top left corner, and y grows downward.
"""

from typing import Literal, NamedTuple

Point = tuple[float, float]
Paint = Literal["ground", "vessel", "liquid", "piece", "target", "moved", "wall", "wanted", "exit"]

GOAL_INK = "#166534"
"""For the labels that mark the goal."""


class Shape(NamedTuple):
    """A filled polygon. `paint` is its role; the picture chooses the colour."""

    outline: tuple[Point, ...]
    paint: Paint
    colour: str | None = None
    """`#rrggbb`, where the puzzle itself names the colour."""


class Label(NamedTuple):
    """Text centred on a point, `size` units tall and shrunk if it is wider than `room`."""

    text: str
    at: Point
    size: float = 0.42
    room: float = 0.85
    colour: str | None = None


class Scene(NamedTuple):
    """Shapes are painted in order, then labels."""

    width: float
    height: float
    shapes: tuple[Shape, ...]
    labels: tuple[Label, ...]


def box(
    x: float, y: float, width: float, height: float, paint: Paint, colour: str | None = None
) -> Shape:
    corners = (x, y), (x + width, y), (x + width, y + height), (x, y + height)
    return Shape(corners, paint, colour)
