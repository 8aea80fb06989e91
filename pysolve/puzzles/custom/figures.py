"""The shapes that `look_shape` offers."""

from math import cos, sin, tau

from pysolve.model.scene import Point


def _ring(corners: int, *radii: float) -> tuple[Point, ...]:
    """Corners spaced evenly from the top, at each of the radii in turn."""
    points = []
    for corner in range(corners):
        angle, radius = tau * corner / corners, radii[corner % len(radii)]
        points.append((radius * sin(angle), -radius * cos(angle)))
    return tuple(points)


def _square(half: float) -> tuple[Point, ...]:
    return (-half, -half), (half, -half), (half, half), (-half, half)


SHAPES: dict[str, tuple[Point, ...]] = {
    "square": _square(0.4),
    "block": _square(0.5),
    "circle": _ring(32, 0.4),
    "dot": _ring(16, 0.14),
    "diamond": _ring(4, 0.47),
    "triangle": ((0, -0.46), (0.46, 0.34), (-0.46, 0.34)),
    "star": _ring(10, 0.48, 0.24),
    "none": (),
}
"""Outlines around the middle of a cell whose sides are 1 long."""


def in_tiles(width: int) -> float:
    """A `look_width`: 1 is a tile, and each further unit adds a little."""
    return 1 + 0.4 * (width - 1)


def figure(shape: str, middle: Point, width: float, height: float) -> tuple[Point, ...]:
    """The outline of a shape, stretched to a cell of this size. Its margin does not stretch."""

    def stretched(offset: float, size: float) -> float:
        if shape == "square" and size > 1:
            return offset + (size - 1) / 2 * (1 if offset > 0 else -1)
        return offset * size

    return tuple(
        (round(middle[0] + stretched(x, width), 3), round(middle[1] + stretched(y, height), 3))
        for x, y in SHAPES[shape]
    )
