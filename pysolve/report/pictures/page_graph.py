"""The state graph as a page shows it: a picture, and where in it each state of a walk lies."""

from typing import Any

from pysolve.model.graph import StateGraph
from pysolve.model.puzzle import Puzzle
from pysolve.report.pictures.graph import draw_graph
from pysolve.report.pictures.palette import in_either_theme
from pysolve.report.pictures.sheet import Box
from pysolve.report.pictures.wording import graph_line


def page_graph(puzzle: Puzzle, graph: StateGraph | str) -> dict[str, Any]:
    """In place of a graph there may be the reason why there is none."""
    if isinstance(graph, str):
        return {"note": graph, "svg": "", "marks": []}
    drawing = draw_graph(puzzle, graph, "svg", headed=False)

    def mark(number: int | None) -> tuple[Box, str] | None:
        if number is None:
            return None
        if drawing.states:
            return drawing.states[number].grown(4), "The current state is outlined."
        depth = graph.depths[number]
        return drawing.depths[depth], f"Depth {depth} is outlined."

    marks = list(map(mark, graph.played or graph.path or [0]))
    svg = in_either_theme(drawing.data.decode())
    return {"note": graph_line(puzzle, graph), "svg": svg, "marks": marks}
