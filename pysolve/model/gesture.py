"""How a move is made, and shown, on the drawing of a state. The units are those of a `Scene`.

A gesture only names a move. Whether the move is legal is for the rules to say.
"""

from collections.abc import Sequence
from math import dist
from typing import NamedTuple

from pysolve.model.scene import Point
from pysolve.model.terms import split_term

_POINTS_IN_AN_ARCH = 12


class Spot(NamedTuple):
    """A rectangle that can be touched. Its name, such as `jug 2`, is its own in the scene.

    Where spots overlap, the later one is touched.
    """

    name: str
    x: float
    y: float
    width: float = 1
    height: float = 1

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2


class Gesture(NamedTuple):
    touches: tuple[tuple[str, ...], ...]
    """For each touch in turn, the names of the spots that will do."""
    arrow: tuple[Point, ...]
    """A single point is shown as a ring."""
    is_quick: bool = True
    """Whether the first touch is enough, if only one legal move begins with it."""
    heading: Point | None = None
    """If a direction says it all: a drag of any length this way will do, and so will that key."""


def from_to(source: Spot, target: Spot) -> Gesture:
    """A tile or a peg goes straight to another cell. One cell alone is touched once."""
    if source == target:
        return Gesture(((source.name,),), (source.centre,))
    return Gesture(((source.name,), (target.name,)), (source.centre, target.centre))


def one_then_another(source: Spot, target: Spot) -> Gesture:
    """Something is carried from one vessel or pile to another, over those between them."""
    (x0, y0), (x1, y1) = ends = source.centre, target.centre
    rise = min(0.3 * dist(*ends), 0.4 * source.height)
    arch = []
    for number in range(_POINTS_IN_AN_ARCH + 1):
        share = number / _POINTS_IN_AN_ARCH
        lift = 4 * rise * share * (1 - share)
        arch.append((round(x0 + (x1 - x0) * share, 3), round(y0 + (y1 - y0) * share - lift, 3)))
    return Gesture(((source.name,), (target.name,)), tuple(arch), is_quick=False)


def between_numbered(action: str, vessels: Sequence[Spot]) -> Gesture | None:
    """For an action such as `pour(1,3)`, whose arguments count the vessels from 1."""
    by_number = {str(number): spot for number, spot in enumerate(vessels, 1)}
    match [by_number.get(argument) for argument in split_term(action)[1]]:
        case [Spot() as source, Spot() as target] if source != target:
            return one_then_another(source, target)
        case [Spot() as vessel]:
            return from_to(vessel, vessel)
    return None
