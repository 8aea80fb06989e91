"""A state graph as a picture: every state if there are few, and otherwise a summary."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from pysolve.model.graph import StateGraph
from pysolve.model.puzzle import Puzzle
from pysolve.report.pictures.diagram import draw_diagram
from pysolve.report.pictures.histogram import draw_histogram
from pysolve.report.pictures.sheet import Box, new_sheet
from pysolve.report.pictures.wording import require_format

MOST_STATES = 80
MOST_MOVES = 200
MOST_DEPTHS = 24
MOST_STATES_AT_A_DEPTH = 16


class GraphDrawing(NamedTuple):
    """A picture, and where things are in it."""

    data: bytes
    states: Mapping[int, Box]
    """By state number; empty in a summary."""
    depths: Mapping[int, Box]


def graph_picture(puzzle: Puzzle, graph: StateGraph, fmt: str) -> bytes:
    """The graph laid out by depth, with the start, the goals and a shortest path marked."""
    require_format(fmt, "svg", "png")
    return draw_graph(puzzle, graph, fmt).data


def draw_graph(puzzle: Puzzle, graph: StateGraph, fmt: str, headed: bool = True) -> GraphDrawing:
    with new_sheet() as sheet:
        if _is_small(graph):
            states, depths = draw_diagram(sheet, puzzle, graph, headed)
        else:
            states, depths = {}, draw_histogram(sheet, puzzle, graph, headed)
        return GraphDrawing(sheet.save(fmt), states, depths)


def _is_small(graph: StateGraph) -> bool:
    if len(graph.states) > MOST_STATES or len(graph.edges) > MOST_MOVES:
        return False
    counts = Counter(graph.depths)
    return len(counts) <= MOST_DEPTHS and max(counts.values()) <= MOST_STATES_AT_A_DEPTH
