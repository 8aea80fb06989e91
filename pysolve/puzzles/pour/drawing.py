"""Jugs side by side, each as tall as its capacity."""

from collections.abc import Callable, Sequence

from pysolve.model.gesture import Gesture, Spot, between_numbered
from pysolve.model.puzzle import StateView
from pysolve.model.scene import GOAL_INK, Label, Scene, Shape, box
from pysolve.puzzles.pour.amounts import Amount
from pysolve.puzzles.pour.instance import PourInstance

_TALLEST = 2.4
_FLOOR = _TALLEST + 0.55
_HEIGHT = _FLOOR + 0.85
_PITCH = 1.2
_WIDTH = 0.9
_SIDE = (_PITCH - _WIDTH) / 2

Show = Callable[["Amount | str"], str]


class PourDrawing(PourInstance):
    def scene(self, state: StateView, previous: StateView | None = None) -> Scene:
        return jugs_as_scene(self.capacities, state, self._number, self._in_unit)

    def goal_scene(self) -> Scene:
        goal, jugs = self._jugs.goal, range(len(self.capacities))
        if isinstance(goal, tuple):
            wanted = [(jug, amount) for jug, amount in enumerate(goal) if amount is not None]
        else:
            amounts = sorted(set(self._jugs.in_some_jugs)) if goal is None else [goal]
            wanted = [(jug, amount) for jug in jugs for amount in amounts]
        return wanted_levels(self.capacities, wanted, self._number)

    def spots(self, state: StateView) -> list[Spot]:
        return jug_spots(len(self.capacities))

    def gesture(self, action: str, before: StateView, after: StateView | None) -> Gesture | None:
        return between_numbered(action, self.spots(before))


def jugs_as_scene(
    capacities: Sequence[Amount], amounts: Sequence["Amount | str"], number: Show, in_unit: Show
) -> Scene:
    shapes, labels = [], []
    for index, (capacity, amount) in enumerate(zip(capacities, amounts, strict=True)):
        left, middle = index * _PITCH + _SIDE, (index + 0.5) * _PITCH
        height = _level(capacities, index, capacity)
        shapes.append(box(left, _FLOOR - height, _WIDTH, height, "vessel"))
        if not isinstance(amount, str) and amount > 0:
            level = _level(capacities, index, amount)
            shapes.append(box(left, _FLOOR - level, _WIDTH, level, "liquid"))
        labels.append(Label(number(amount), (middle, _FLOOR - height - 0.27), room=1.1))
        labels.append(Label(f"jug {index + 1}", (middle, _FLOOR + 0.25), 0.28, 1.1))
        labels.append(Label(f"size {in_unit(capacity)}", (middle, _FLOOR + 0.6), 0.24, 1.1))
    return Scene(len(amounts) * _PITCH, _HEIGHT, tuple(shapes), tuple(labels))


def wanted_levels(
    capacities: Sequence[Amount], wanted: Sequence[tuple[int, Amount]], number: Show
) -> Scene:
    """A line across a jug for each of these indices and amounts, if the jug can hold it."""
    shapes, labels = [], []
    for index, amount in wanted:
        if amount <= capacities[index]:
            left, y = index * _PITCH, _FLOOR - _level(capacities, index, amount)
            shapes.append(Shape(((left + 0.05, y), (left + _PITCH - 0.05, y)), "wanted"))
            beside = y + 0.17 if y < _FLOOR - 0.3 else y - 0.17
            at = left + _PITCH / 2, beside
            labels.append(Label(f"goal {number(amount)}", at, 0.21, _WIDTH - 0.1, GOAL_INK))
    return Scene(0, 0, tuple(shapes), tuple(labels))


def jug_spots(count: int) -> list[Spot]:
    return [Spot(f"jug {index + 1}", index * _PITCH, 0, _PITCH, _HEIGHT) for index in range(count)]


def _level(capacities: Sequence[Amount], index: int, amount: Amount) -> float:
    height = max(0.2, _TALLEST * float(capacities[index] / max(capacities)))
    return height * min(1.0, float(amount / capacities[index]))
