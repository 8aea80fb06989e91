"""A small state graph in full: a column of states for each depth, and an arrow for each move."""

from itertools import pairwise
from math import dist
from typing import TYPE_CHECKING, NamedTuple

from pysolve.model.graph import StateGraph
from pysolve.model.puzzle import Puzzle
from pysolve.report.pictures import palette
from pysolve.report.pictures.layout import Arc, ordered_layers, route
from pysolve.report.pictures.palette import Colours
from pysolve.report.pictures.sheet import LINE_SPACING, MARGIN, Box, Sheet, text_width, wrapped
from pysolve.report.pictures.wording import graph_heading, path_name

if TYPE_CHECKING:
    from matplotlib.artist import Artist

_NARROWEST_SHEET = 640.0
_LABEL_SIZE = 11.0
_WIDEST_LABEL = 170.0
_THUMBNAIL_UNIT = 19.0
_ACTION_SIZE = 8.0
_WIDEST_ACTION = 70.0
_PADDING = 6.0


class _Stroke(NamedTuple):
    """Strokes of greater weight are painted on top."""

    weight: float
    colour: str
    meaning: str


_BACK = _Stroke(0.6, palette.FAINT, "move that gets no farther")
_ONWARD = _Stroke(1.0, palette.MUTED, "move one deeper")
_ON_PATH = _Stroke(2.2, palette.PATH.edge, "shortest plan")


class _Faces:
    """What the nodes show: each state's line, or its drawing if it is a board."""

    def __init__(self, puzzle: Puzzle, graph: StateGraph) -> None:
        texts = [puzzle.state_line(state) for state in graph.states]
        self.lines = [wrapped(text, _WIDEST_LABEL, _LABEL_SIZE, 6) for text in texts]
        self.scenes = [puzzle.scene(state) for state in graph.states]
        self.drawn = "\n" in puzzle.state_text(graph.states[0]) and bool(self.scenes[0].shapes)
        if self.drawn:
            width = _THUMBNAIL_UNIT * max(scene.width for scene in self.scenes)
            height = _THUMBNAIL_UNIT * max(scene.height for scene in self.scenes)
        else:
            every_line = [line for lines in self.lines for line in lines]
            width = max((text_width(line, _LABEL_SIZE) for line in every_line), default=0)
            height = max(map(len, self.lines)) * _LABEL_SIZE * LINE_SPACING
        self.width, self.height = max(36.0, width + 2 * _PADDING), height + 2 * _PADDING

    def draw(self, sheet: Sheet, state: int, box: Box) -> None:
        if self.drawn:
            sheet.scene(self.scenes[state], (box.x + _PADDING, box.y + _PADDING), _THUMBNAIL_UNIT)
            return
        x, y = box.centre
        for number, line in enumerate(self.lines[state]):
            offset = number - (len(self.lines[state]) - 1) / 2
            sheet.text(line, (x, y + offset * _LABEL_SIZE * LINE_SPACING), _LABEL_SIZE)


def draw_diagram(
    sheet: Sheet, puzzle: Puzzle, graph: StateGraph, headed: bool
) -> tuple[dict[int, Box], dict[int, Box]]:
    """Draw the graph, and return the place of each state and of each depth."""
    faces, layers = _Faces(puzzle, graph), ordered_layers(graph)
    actions = _path_actions(graph)
    gap = max([34.0, *(text_width(action, _ACTION_SIZE) + 14 for action in actions.values())])
    sheet.width = max(_NARROWEST_SHEET, 2 * MARGIN + len(layers) * (faces.width + gap) - gap + 16)
    top = sheet.heading(*graph_heading(puzzle, graph)) if headed else MARGIN / 2

    fullest = max(map(len, layers))
    height = max(fullest * (faces.height + 22), min(fullest, 5) * 68)
    area = Box(MARGIN, top + 22, sheet.width - 2 * MARGIN, height)
    pitch = (area.width - faces.width - 16) / max(1, len(layers) - 1)
    nodes, columns = {}, {}
    for depth, layer in enumerate(layers):
        left = area.x + 8 + depth * pitch
        columns[depth] = column = Box(left - 8, top, faces.width + 16, height + 26)
        sheet.box(column, palette.BACKDROP, radius=8)
        sheet.text(f"depth {depth}", (column.centre[0], top + 12), 8.5, palette.MUTED)
        for place, state in enumerate(layer):
            middle = area.y + height * (place + 0.5) / len(layer)
            nodes[state] = Box(left, middle - faces.height / 2, faces.width, faces.height)

    strokes = _strokes(graph)
    steps = [(source, target) for source, target in pairwise(graph.path) if source != target]
    moves = {(source, target) for source, target, _ in graph.edges}
    for (source, target), stroke in sorted(strokes.items(), key=lambda item: item[1]):
        arc = route(nodes[source], nodes[target], nodes.values(), area)
        _draw_arrow(sheet, arc, stroke, two_way=(target, source) in moves)
    for source, target in steps:
        arc = route(nodes[source], nodes[target], nodes.values(), area)
        if (target, source) in moves:  # leave the head of the reverse move in sight
            arc = arc.part(min(0.3, 7 / dist(arc.begin, arc.end)), 1)
        _draw_arrow(sheet, arc, _ON_PATH, two_way=False)
        if action := actions.get((source, target)):
            middle = (nodes[source].centre[0] + nodes[target].centre[0]) / 2
            _draw_action(sheet, action, arc, middle)
    for state, box in nodes.items():
        colours = _node_colours(graph, state)
        sheet.box(box, colours, line=0.9 if colours is palette.PLAIN else 1.5)
        faces.draw(sheet, state, box)

    on_path = _ON_PATH._replace(meaning=path_name(graph))
    keys = _keys(graph, {*strokes.values(), *(on_path for _ in steps)})
    sheet.height = sheet.legend(keys, area.y + height + 18, len(keys)) + MARGIN / 2
    return nodes, columns


def _node_colours(graph: StateGraph, state: int) -> Colours:
    if state == 0:
        return Colours(palette.GOAL.fill, palette.START.edge) if 0 in graph.goals else palette.START
    if state in graph.goals:
        return palette.GOAL
    return palette.PATH if state in graph.path else palette.PLAIN


def _path_actions(graph: StateGraph) -> dict[tuple[int, int], str]:
    """The actions along the path, if all are short enough to stand between the columns."""
    steps = set(pairwise(graph.path))
    actions = {(a, b): action for a, b, action in graph.edges if (a, b) in steps}
    fit = all(text_width(action, _ACTION_SIZE) <= _WIDEST_ACTION for action in actions.values())
    is_one_a_gap = [graph.depths[state] for state in graph.path] == [*range(len(graph.path))]
    return actions if fit and is_one_a_gap else {}


def _strokes(graph: StateGraph) -> dict[tuple[int, int], _Stroke]:
    """One stroke for each pair of linked states: a move and its reverse share one."""
    strokes = {}
    for source, target, _ in sorted(graph.edges):
        if source != target and (target, source) not in strokes:
            onward = graph.depths[target] > graph.depths[source]
            strokes[source, target] = _ONWARD if onward else _BACK
    return strokes


def _draw_arrow(sheet: Sheet, arc: Arc, stroke: _Stroke, two_way: bool) -> None:
    from matplotlib.patches import FancyArrowPatch
    from matplotlib.path import Path

    arrow = FancyArrowPatch(
        path=Path(arc, [Path.MOVETO, Path.CURVE3, Path.CURVE3]),
        arrowstyle=f"{'<|-|>' if two_way else '-|>'},head_length=5,head_width=2",
        color=stroke.colour,
        linewidth=stroke.weight,
    )
    sheet.add(arrow)


def _draw_action(sheet: Sheet, action: str, arc: Arc, x: float) -> None:
    """Each gap between columns has one step of the path, so these labels never collide."""
    top, bottom = sorted((arc.begin[1], arc.end[1]))
    # On an arrow that is nearly level, the label would hide all of it.
    y = top - 11 if bottom - top < 36 else arc.at(0.5)[1]
    width = text_width(action, _ACTION_SIZE) + 4
    sheet.box(Box(x - width / 2, y - 6, width, 12), Colours(palette.PAPER, "none"), radius=3)
    sheet.text(action, (x, y), _ACTION_SIZE, palette.ON_PATH_INK)


def _keys(graph: StateGraph, strokes: set[_Stroke]) -> list["Artist"]:
    from matplotlib.lines import Line2D
    from matplotlib.patches import Patch

    kinds = {"start": palette.START} | ({"goal": palette.GOAL} if graph.goals else {})
    return [
        *(Patch(facecolor=c.fill, edgecolor=c.edge, label=kind) for kind, c in kinds.items()),
        *(
            Line2D([], [], linewidth=weight, color=colour, label=meaning)
            for weight, colour, meaning in sorted(strokes, reverse=True)
        ),
    ]
