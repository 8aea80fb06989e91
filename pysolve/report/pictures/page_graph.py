"""The state graph as a page shows it: a picture, and where in it each state of a walk lies."""

from typing import Any

from pysolve.model.graph import StateGraph
from pysolve.model.puzzle import Puzzle
from pysolve.report.pictures.graph import draw_graph
from pysolve.report.pictures.palette import in_either_theme
from pysolve.report.pictures.wording import graph_line


def page_graph(puzzle: Puzzle, graph: StateGraph | str) -> dict[str, Any]:
    """In place of a graph there may be the reason why there is none."""
    if isinstance(graph, str):
        return {"note": graph, "svg": "", "marks": []}
    drawing = draw_graph(puzzle, graph, "svg", headed=False)
    marks = [
        (drawing.states[number].grown(4), "The current state is outlined.")
        if drawing.states
        else (drawing.depths[graph.depths[number]], f"Depth {graph.depths[number]} is outlined.")
        for number in graph.path or [0]
    ]
    svg = in_either_theme(drawing.data.decode())
    return {"note": graph_line(puzzle, graph), "svg": svg, "marks": marks}
