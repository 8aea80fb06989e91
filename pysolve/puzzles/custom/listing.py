"""The view of any state: a list of its variables. The other views build on it."""

from collections import defaultdict
from collections.abc import Sequence
from math import ceil
from textwrap import fill

from pysolve.model.gesture import Gesture, Spot
from pysolve.model.scene import Key, Label, Scene, Shape, box
from pysolve.model.words import listed
from pysolve.puzzles.custom.look import Look, Pair

State = Sequence[Pair]

_TEXT_WIDTH = 88
_LINE = 0.55
_MOST_LINES = 14


class Listing:
    def __init__(self, look: Look) -> None:
        self.look = look

    def key(self) -> str:
        """What the abbreviations in a state stand for."""
        return ""

    def line(self, state: State) -> str:
        return in_a_line(state)

    def text(self, state: State) -> str:
        return fill(in_a_line(state), _TEXT_WIDTH, break_long_words=False, break_on_hyphens=False)

    def step(self, before: State, after: State) -> str:
        return in_a_line(changed(before, after)) or "no change"

    def goal_text(self) -> str:
        return self.text(self.look.goal)

    def goal_line(self) -> str:
        """Variables that are to have the same value are named together."""
        variables = defaultdict(list)
        for variable, value in self.look.goal:
            variables[value].append(variable)
        return "; ".join(f"{listed(names, 8)} = {value}" for value, names in variables.items())

    def scene(self, state: State, previous: State) -> Scene:
        return with_list(Scene(0, 0, (), ()), state, previous)

    def goal_scene(self) -> Scene:
        return Scene(0, 0, (), ())

    def legend(self) -> list[Key]:
        return []

    def coordinates(self, state: State) -> list[Label]:
        return []

    def spots(self, state: State) -> list[Spot]:
        return []

    def gesture(self, action: str, before: State, after: State | None) -> Gesture | None:
        return None


def in_a_line(state: State) -> str:
    return " ".join(f"{variable}={value}" for variable, value in state)


def changed(before: State, after: State) -> list[Pair]:
    old = set(before)
    return [pair for pair in after if pair not in old]


def with_list(scene: Scene, state: State, previous: State) -> Scene:
    """The scene with these variables listed under it, in columns if there are many."""
    if not state:
        return scene._replace(width=max(scene.width, 1), height=max(scene.height, _LINE))
    lines = [f"{variable} = {value}" for variable, value in state]
    width = 0.4 + 0.2 * max(map(len, lines))
    columns = ceil(len(lines) / _MOST_LINES)
    rows = ceil(len(lines) / columns)
    top = scene.height + 0.15 if scene.height else 0
    new = set(changed(previous, state))
    shapes: list[Shape] = []
    labels: list[Label] = []
    for index, (pair, line) in enumerate(zip(state, lines, strict=True)):
        x, y = index // rows * width, top + index % rows * _LINE
        shapes.append(box(x, y, width, _LINE, "moved" if pair in new else "piece"))
        labels.append(Label(line, (x + width / 2, y + _LINE / 2), 0.32, width - 0.2))
    size = max(scene.width, columns * width), top + rows * _LINE
    return Scene(*size, (*scene.shapes, *shapes), (*scene.labels, *labels))
