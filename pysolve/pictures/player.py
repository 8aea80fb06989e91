"""One self-contained HTML page that plays a plan beside the state graph."""

from collections.abc import Hashable, Sequence

from pysolve.model.graph import StateGraph
from pysolve.model.puzzle import Puzzle, StateView
from pysolve.pictures import palette
from pysolve.pictures.graph import GraphDrawing, draw_graph
from pysolve.pictures.sheet import Box
from pysolve.pictures.templating import fill_template
from pysolve.pictures.wording import goal_line, title_line


def page(
    puzzle: Puzzle,
    states: Sequence[StateView],
    captions: Sequence[str],
    verdict: str,
    graph: StateGraph | None,
) -> bytes:
    """`captions` has one entry a move. `graph` may lack some of the states."""
    drawing = draw_graph(puzzle, graph, "svg", headed=False) if graph else None
    marks = _marks(states, graph, drawing) if graph and drawing else [(None, "")] * len(states)
    # Most shapes and labels recur from state to state, so each is stored once.
    shapes: dict[Hashable, int] = {}
    labels: dict[Hashable, int] = {}
    frames = []
    width = height = 0.0
    for step, (state, (mark, place)) in enumerate(zip(states, marks, strict=True)):
        scene = puzzle.scene(state, states[step - 1] if step else None)
        width, height = max(width, scene.width), max(height, scene.height)
        frames.append(
            {
                "shapes": [shapes.setdefault(shape, len(shapes)) for shape in scene.shapes],
                "labels": [labels.setdefault(label, len(labels)) for label in scene.labels],
                "line": puzzle.state_line(state),
                "mark": mark,
                "place": place,
            }
        )
    return fill_template(
        "page.html",
        title=title_line(puzzle),
        goal=goal_line(puzzle),
        verdict=verdict,
        captions=captions,
        width=width,
        height=height,
        plan={"shapes": list(shapes), "labels": list(labels), "frames": frames},
        graph_svg=drawing.data.decode() if drawing else None,
        palette=palette,
    )


def _marks(
    states: Sequence[StateView], graph: StateGraph, drawing: GraphDrawing
) -> list[tuple[Box | None, str]]:
    """For each state of the plan: what to outline in the graph, and that place in words."""
    numbers: dict[StateView, list[int]] = {state: [] for state in states}
    for number, state in enumerate(graph.states):
        if state in numbers:
            numbers[state].append(number)

    def mark(step: int, state: StateView) -> tuple[Box | None, str]:
        number = min(numbers[state], key=lambda n: abs(graph.depths[n] - step), default=None)
        if number is not None and drawing.states:
            return drawing.states[number].grown(4), "The current state is outlined."
        depth = step if number is None else graph.depths[number]
        if depth in drawing.depths:
            return drawing.depths[depth], f"Depth {depth} is outlined."
        return None, "The current state lies beyond this graph."

    return [mark(step, state) for step, state in enumerate(states)]
