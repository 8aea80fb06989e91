"""Geometry for a layered graph: the order within each layer, and arcs that miss the nodes."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations, product
from math import dist
from statistics import fmean
from typing import NamedTuple

from pysolve.model.graph import StateGraph
from pysolve.model.scene import Point
from pysolve.report.pictures.sheet import Box

_SWEEPS = 4
_BENDS = (0, *(side * step * 7 for step in range(1, 31) for side in (1, -1)))
_SAMPLE_SPACING = 7
_CLEARANCES = (0, 5)
"""An arc through a node counts as two hits, and a near miss as one."""


class Arc(NamedTuple):
    """A quadratic Bézier curve."""

    begin: Point
    control: Point
    end: Point

    def blossom(self, s: float, t: float) -> Point:
        """The point at `t` if `s == t`, and otherwise the control of the part between the two."""
        a, b, c = (1 - s) * (1 - t), s + t - 2 * s * t, s * t
        (x0, y0), (x1, y1), (x2, y2) = self
        return a * x0 + b * x1 + c * x2, a * y0 + b * y1 + c * y2

    def at(self, t: float) -> Point:
        return self.blossom(t, t)

    def part(self, s: float, t: float) -> "Arc":
        return Arc(self.at(s), self.blossom(s, t), self.at(t))


def ordered_layers(graph: StateGraph) -> list[list[int]]:
    """The states at each depth, ordered by barycentre sweeps so that few moves cross."""
    layers: list[list[int]] = [[] for _ in range(max(graph.depths) + 1)]
    for state, depth in enumerate(graph.depths):
        layers[depth].append(state)
    onward = {(a, b) for a, b, _ in graph.edges if graph.depths[b] == graph.depths[a] + 1}
    parents, children = defaultdict(list), defaultdict(list)
    for source, target in sorted(onward):
        parents[target].append(source)
        children[source].append(target)

    def heights(layer: list[int]) -> dict[int, float]:
        return {state: (place + 0.5) / len(layer) for place, state in enumerate(layer)}

    height = {state: y for layer in layers for state, y in heights(layer).items()}

    def crossings() -> int:
        return sum(
            (height[a] - height[c]) * (height[b] - height[d]) < 0
            for (a, b), (c, d) in combinations(onward, 2)
            if graph.depths[a] == graph.depths[c]
        )

    candidates = [(crossings(), [*layers])]
    for neighbours, direction in [(parents, 1), (children, -1)] * _SWEEPS:
        for depth in range(len(layers))[::direction]:
            pull = {s: fmean(height[n] for n in neighbours[s] or [s]) for s in layers[depth]}
            layers[depth] = sorted(pull, key=pull.__getitem__)
            height.update(heights(layers[depth]))
        candidates.append((crossings(), [*layers]))
    return min(candidates)[1]


def route(source: Box, target: Box, nodes: Iterable[Box], area: Box) -> Arc:
    """The flattest arc from border to border that stays in the area and hits the fewest nodes."""
    import numpy

    (x0, y0), (x2, y2) = begin, end = source.centre, target.centre
    length = dist(begin, end)
    others = [box for box in nodes if box not in (source, target)]
    boxes = numpy.array([area, *(box.grown(by) for box, by in product(others, _CLEARANCES))])
    least, most = boxes[:, None, :2], boxes[:, None, :2] + boxes[:, None, 2:]
    t = numpy.linspace(0, 1, int(length / _SAMPLE_SPACING) + 2)
    weights = numpy.column_stack([(1 - t) ** 2, 2 * t * (1 - t), t**2])
    tried: list[tuple[int, int, Arc]] = []
    for bend in _BENDS:
        push = 2 * bend / length
        arc = Arc(begin, ((x0 + x2) / 2 + push * (y2 - y0), (y0 + y2) / 2 - push * (x2 - x0)), end)
        points = weights @ numpy.array(arc)
        inside = ((least <= points) & (points <= most)).all(axis=2)  # by box and point
        if bend and not inside[0].all():
            continue
        hits = int(inside[1:].any(axis=1).sum())
        tried.append((hits, len(tried), arc))
        if not hits:
            break
    arc = min(tried)[2]
    return arc.part(_border(arc, source.grown(2), 0, 1), _border(arc, target.grown(2), 1, 0))


def _border(arc: Arc, box: Box, inside: float, outside: float) -> float:
    """Bisect for where the arc leaves the box."""
    for _ in range(12):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if box.contains(*arc.at(middle)) else (inside, middle)
    return outside
