"""A drawing of one state, in shapes that any picture format can render.

Units are about one tile wide. The origin is the top left corner, and y grows downward.
"""

from collections.abc import Mapping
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


class Key(NamedTuple):
    """One entry of a legend: a small drawing, and what it stands for."""

    sample: Scene
    meaning: str


def coordinate_labels(rows: Mapping[int, float], columns: Mapping[int, float]) -> list[Label]:
    """Each row's number with the y of its middle, and each column's with its x."""
    places = [(row, (-0.3, y)) for row, y in rows.items()]
    places += [(column, (x, -0.25)) for column, x in columns.items()]
    return [Label(str(number), at, 0.32, 0.5) for number, at in places]


def overlaid(scene: Scene, marks: Scene) -> Scene:
    return scene._replace(shapes=scene.shapes + marks.shapes, labels=scene.labels + marks.labels)


def box(
    x: float, y: float, width: float, height: float, paint: Paint, colour: str | None = None
) -> Shape:
    corners = (x, y), (x + width, y), (x + width, y + height), (x, y + height)
    return Shape(corners, paint, colour)
