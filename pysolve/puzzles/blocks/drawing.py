"""Blocks on their board: the pieces, their goal, and the gestures that move them."""

from collections.abc import Collection, Sequence

from pysolve.model.gesture import Gesture, Spot
from pysolve.model.puzzle import StateView
from pysolve.model.scene import Key, Label, Paint, Point, Scene, Shape, box, coordinate_labels
from pysolve.puzzles.blocks.instance import BlocksInstance
from pysolve.puzzles.blocks.moves import (
    move_of,
)
from pysolve.puzzles.blocks.pieces import (
    EMPTY,
    WALL,
    corner,
    find_pieces,
)
from pysolve.puzzles.cells import (
    MARGIN,
    Cell,
    cell_spot,
    centre,
    goal_label,
    numbered,
    outlines,
)

_BAR = 0.2


class BlocksDrawing(BlocksInstance):
    def scene(self, state: StateView, previous: StateView | None = None) -> Scene:
        return blocks_as_scene(state, previous or state, self._pieces_in_goal())

    def goal_scene(self) -> Scene:
        return goal_as_scene(self.board, self.goal or (), self.edges, self._red_car)

    def legend(self) -> list[Key]:
        shapes = (*self.scene(self.board).shapes, *self.goal_scene().shapes)
        used = {shape.paint for shape in shapes}
        meanings: dict[Paint, str] = {
            "target": "a piece that the goal names",
            "wanted": "where the piece with that letter must end",
            "exit": "the exit" if self._red_car else "the edge to reach",
            "wall": "a wall",
        }
        return [Key(_sample(paint), words) for paint, words in meanings.items() if paint in used]

    def coordinates(self, state: StateView) -> list[Label]:
        rows = {row: centre((row, 1))[1] for row in range(1, len(state) + 1)}
        columns = {column: centre((1, column))[0] for column in range(1, len(state[0]) + 1)}
        return coordinate_labels(rows, columns)

    def spots(self, state: StateView) -> list[Spot]:
        return list(block_spots(state).values())

    def gesture(self, action: str, before: StateView, after: StateView | None) -> Gesture | None:
        move = move_of(action, before)
        return move and block_gesture(before, move.cells, [move.target])


def blocks_as_scene(
    state: Sequence[str], previous: Sequence[str], targets: Collection[str]
) -> Scene:
    width, height = len(state[0]) + 2 * MARGIN, len(state) + 2 * MARGIN
    shapes, labels = [box(0, 0, width, height, "ground")], []
    # The cells are outlined, so that the length of a move can be counted.
    shapes += (box(*cell_spot(cell, "")[1:], "ground") for cell, _ in numbered(state))
    old = find_pieces(previous)
    # Reading order paints a ring and its hole before whatever lies in the hole.
    for name, cells in find_pieces(state).items():
        paint: Paint = "target" if name in targets else "piece"
        rim, *holes = outlines(cells)
        shapes.append(Shape(rim, paint if old.get(name) == cells else "moved"))
        shapes += [Shape(hole, "ground" if name != "?" else paint) for hole in holes]
        labels.append(Label(name, _label_point(cells)))
    for (row, column), mark in numbered(state):
        if mark == WALL:
            shapes.append(box(column - 1 + MARGIN, row - 1 + MARGIN, 1, 1, "wall"))
    return Scene(width, height, tuple(shapes), tuple(labels))


def goal_as_scene(
    board: Sequence[str], goal: Sequence[str], edges: Sequence[tuple[str, str]], car: str | None
) -> Scene:
    """An outline where a piece must lie, and a bar along an edge to touch or at a car's exit."""
    rows, columns = len(board), len(board[0])
    right, bottom = columns + MARGIN, rows + MARGIN
    shapes, labels = [], []
    for name, cells in find_pieces(goal).items():
        shapes.append(Shape(outlines(cells)[0], "wanted"))
        labels.append(goal_label(name, cells[0]))
        if name == car:
            shapes.append(box(right, cells[0][0] - 1 + MARGIN, _BAR, 1, "exit"))
    bars = {
        "left": (MARGIN - _BAR, MARGIN, _BAR, rows),
        "right": (right, MARGIN, _BAR, rows),
        "top": (MARGIN, MARGIN - _BAR, columns, _BAR),
        "bottom": (MARGIN, bottom, columns, _BAR),
    }
    shapes += (box(*bars[edge], "exit") for _, edge in edges)
    return Scene(0, 0, tuple(shapes), tuple(labels))


def _sample(paint: Paint) -> Scene:
    width = _BAR if paint == "exit" else 1
    return Scene(1, 1, (box((1 - width) / 2, 0, width, 1, paint),), ())


def block_spots(state: Sequence[str]) -> dict[Cell, Spot]:
    return {
        cell: cell_spot(cell, "empty" if mark == EMPTY else mark)
        for cell, mark in numbered(state)
        if mark != WALL
    }


def block_gesture(state: Sequence[str], cells: Sequence[Cell], way: Sequence[Cell]) -> Gesture:
    """Touch the piece, then a cell that it comes to cover. `way` lists its corner's places."""
    (top, left), (x, y), spots = corner(cells), _label_point(cells), block_spots(state)
    down, right = way[-1][0] - top, way[-1][1] - left
    gained = {(row + down, column + right) for row, column in cells} - set(cells)
    touches = (tuple(spots[c].name for c in sorted(each) if c in spots) for each in (cells, gained))
    arrow = [(x, y), *((x + column - left, y + row - top) for row, column in way)]
    return Gesture(tuple(touches), tuple(arrow))


def _label_point(cells: Sequence[Cell]) -> Point:
    """The middle of a rectangle, or of the cell nearest the middle of any other shape."""
    points = [centre(cell) for cell in cells]
    xs, ys = zip(*points, strict=True)
    x, y = sum(xs) / len(xs), sum(ys) / len(ys)
    if len(set(xs)) * len(set(ys)) == len(cells):
        return x, y
    return min(points, key=lambda point: abs(point[0] - x) + abs(point[1] - y))
