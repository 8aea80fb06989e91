"""Tiles on their board."""

from pysolve.model.gesture import Gesture, Spot, from_to
from pysolve.model.puzzle import StateView
from pysolve.model.scene import Key, Label, Point, Scene, Shape, box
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
        verb, terms = split_term(action)
        cells = [cell for cell in map(read_cell, filter(self.owns, terms)) if cell]
        if not cells:
            return None
        gesture = from_to(_spot(before, cells[0]), _spot(before, cells[-1]))
        return gesture._replace(heading=_heading(verb, cells[0], cells[-1], before))

    def legend(self) -> list[Key]:
        tile = Scene(1, 1, (Shape(outlines([(1, 1)])[0], "piece"),), (goal_label("1", (1, 1)),))
        return [Key(tile, "the small number is the tile that belongs there")]


def _heading(verb: str, source: Cell, target: Cell, state: StateView) -> Point | None:
    """The way that the tile is pushed. To wrap around, it leaves the board by the near edge."""
    down, right = target[0] - source[0], target[1] - source[1]
    if max(abs(down), abs(right)) == 1 or verb == "shift":
        return right, down
    is_across = (abs(down), abs(right)) in ((len(state) - 1, 0), (0, len(state[0]) - 1))
    return (-right, -down) if is_across and source != target else None


def _spot(state: StateView, cell: Cell) -> Spot:
    tile = state[cell[0] - 1][cell[1] - 1]
    return cell_spot(cell, "blank" if tile == BLANK else f"tile {tile}")
