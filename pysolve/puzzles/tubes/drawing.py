"""Tubes standing upright, in text and as a scene."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil

from pysolve.model.gesture import Gesture, Spot, between_numbered
from pysolve.model.puzzle import StateView
from pysolve.model.scene import Label, Scene, Shape, box
from pysolve.puzzles.colours import choose_colours, ink_on
from pysolve.puzzles.tubes.contents import Tube
from pysolve.puzzles.tubes.instance import TubesInstance

_TEXT_WIDTH = 90
_MOST_IN_A_ROW = 8
_UNIT_HEIGHT = 0.55
_GLASS = 0.07
_RIM = 0.2
"""The glass that rises above a full tube."""
_GAP = 0.3
_FOOT = 0.65
"""The room under a tube, for its number."""


class TubesDrawing(TubesInstance):
    def state_text(self, state: StateView) -> str:
        return tubes_as_text(state, self.height)

    def scene(self, state: StateView, previous: StateView | None = None) -> Scene:
        return tubes_as_scene(state, previous or state, self.height, choose_colours(self._colours))

    def spots(self, state: StateView) -> list[Spot]:
        return tube_spots(len(self.tubes), self.height, self._colours)

    def gesture(self, action: str, before: StateView, after: StateView | None) -> Gesture | None:
        return between_numbered(action, self.spots(before))


def tubes_as_text(tubes: Sequence[Tube], height: int) -> str:
    width = max(len(colour) for tube in tubes for colour in (*tube, " "))
    lines = []
    for shelf in _shelves(len(tubes), max(1, _TEXT_WIDTH // (width + 3))):
        for level in reversed(range(height)):
            units = (tubes[index][level] if level < len(tubes[index]) else "" for index in shelf)
            lines.append(" ".join(f"|{unit:^{width}}|" for unit in units))
        lines.append(" ".join(f"{index + 1:^{width + 2}}" for index in shelf).rstrip())
    return "\n".join(lines)


def tubes_as_scene(
    tubes: Sequence[Tube], previous: Sequence[Tube], height: int, colours: Mapping[str, str]
) -> Scene:
    """Every unit is labelled, so that colour is never the only clue."""
    width, tall = _width(colours), _RIM + height * _UNIT_HEIGHT
    spots = tube_spots(len(tubes), height, colours)
    shapes: list[Shape] = []
    labels: list[Label] = []
    for index, spot in enumerate(spots):
        left, middle, top = spot.x + _GAP / 2, spot.centre[0], spot.y
        if tubes[index] != previous[index]:
            shapes.append(box(middle - 0.35, top + tall + 0.13, 0.7, 0.42, "moved"))
        shapes.append(box(left - _GLASS, top, width + 2 * _GLASS, tall + _GLASS, "vessel"))
        labels.append(Label(str(index + 1), (middle, top + tall + 0.34), 0.32))
        for level, name in enumerate(tubes[index], 1):
            y, colour = top + tall - level * _UNIT_HEIGHT, colours.get(name)
            shapes.append(box(left, y, width, _UNIT_HEIGHT, "piece", colour))
            at = middle, y + _UNIT_HEIGHT / 2
            labels.append(Label(name, at, 0.33, width - 0.1, ink_on(colour)))
    size = max(spot.x + spot.width for spot in spots), spots[-1].y + spots[-1].height
    return Scene(*size, tuple(shapes), tuple(labels))


def tube_spots(count: int, height: int, colours: Iterable[str]) -> list[Spot]:
    """The place of each tube, with its number below."""
    across, down = _width(colours) + _GAP, _RIM + height * _UNIT_HEIGHT + _FOOT
    return [
        Spot(f"tube {index + 1}", column * across, row * down, across, down)
        for row, shelf in enumerate(_shelves(count, _MOST_IN_A_ROW))
        for column, index in enumerate(shelf)
    ]


def _width(colours: Iterable[str]) -> float:
    return 0.7 if all(len(name) <= 2 for name in colours) else 1.35


def _shelves(count: int, most: int) -> list[range]:
    """The tubes' indices, in rows of about equal length."""
    length = ceil(count / ceil(count / most))
    return [range(first, min(first + length, count)) for first in range(0, count, length)]
