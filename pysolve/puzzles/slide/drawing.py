"""Tiles on their board."""

from pysolve.model.gesture import Gesture, Spot, from_to
from pysolve.model.puzzle import StateView
from pysolve.model.scene import Label, Scene, Shape, box
from pysolve.model.terms import split_term
from pysolve.puzzles.cells import (
    MARGIN,
    Cell,
    cell_spot,
    centre,
    goal_label,
    numbered,
    outlines,
    read_cell,
)
from pysolve.puzzles.slide.instance import SlideInstance
from pysolve.puzzles.slide.tiles import (
    ANY_TILE,
    BLANK,
)


class SlideDrawing(SlideInstance):
    def scene(self, state: StateView, previous: StateView | None = None) -> Scene:
        width, height = len(state[0]) + 2 * MARGIN, len(state) + 2 * MARGIN
        shapes, labels = [box(0, 0, width, height, "ground")], []
        old = dict(numbered(previous or state))
        for cell, tile in numbered(state):
            if tile != BLANK:
                shapes.append(Shape(outlines([cell])[0], "piece" if old[cell] == tile else "moved"))
                labels.append(Label(str(tile), centre(cell)))
        return Scene(width, height, tuple(shapes), tuple(labels))

    def goal_scene(self) -> Scene:
        wanted = ((cell, tile) for cell, tile in numbered(self.goal) if tile != ANY_TILE)
        return Scene(0, 0, (), tuple(goal_label(str(t), cell) for cell, t in wanted if t != BLANK))

    def spots(self, state: StateView) -> list[Spot]:
        return [_spot(state, cell) for cell, _ in numbered(state)]

    def gesture(self, action: str, before: StateView, after: StateView | None) -> Gesture | None:
        terms = filter(self.owns, split_term(action)[1])
        spots = [_spot(before, cell) for cell in map(read_cell, terms) if cell]
        return from_to(spots[0], spots[-1]) if spots else None


def _spot(state: StateView, cell: Cell) -> Spot:
    tile = state[cell[0] - 1][cell[1] - 1]
    return cell_spot(cell, "blank" if tile == BLANK else f"tile {tile}")
