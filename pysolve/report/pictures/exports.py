"""A state graph for other programs: networkx, Graphviz and GraphML readers."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from pysolve.model.graph import StateGraph
from pysolve.model.puzzle import Puzzle
from pysolve.report.pictures.templating import fill_template
from pysolve.report.pictures.wording import graph_line, require_format, title_line

if TYPE_CHECKING:
    import networkx


def to_networkx(
    puzzle: Puzzle, graph: StateGraph, plain: bool = False
) -> "networkx.MultiDiGraph[Any]":
    """Nodes have `label`, `depth`, `start`, `goal` and `state`; edges have `action`.

    The nodes are the states themselves, or their numbers if two of them look the same.
    A `plain` graph has numbered nodes and no `state`, since file formats cannot hold tuples.
    """
    import networkx

    distinct = len(set(graph.states)) == len(graph.states)
    nodes: Sequence[Hashable] = graph.states if distinct and not plain else range(len(graph.states))
    result: networkx.MultiDiGraph[Any] = networkx.MultiDiGraph()
    result.graph.update(name=title_line(puzzle), complete=graph.complete)
    for node, state, facts in zip(nodes, graph.states, _node_facts(puzzle, graph), strict=True):
        result.add_node(node, **facts)
        if not plain:
            result.nodes[node]["state"] = state
    for source, target, action in graph.edges:
        result.add_edge(nodes[source], nodes[target], action=action)
    return result


def graph_export(puzzle: Puzzle, graph: StateGraph, fmt: str) -> bytes:
    """Every state and move, as DOT or GraphML. Nodes are named by their numbers."""
    require_format(fmt, "dot", "graphml")
    return fill_template(
        f"graph.{fmt}",
        title=title_line(puzzle),
        summary=graph_line(puzzle, graph),
        graph=graph,
        nodes=enumerate(_node_facts(puzzle, graph)),
        path_states=set(graph.path),
        path_steps=set(pairwise(graph.path)),
    )


def _node_facts(puzzle: Puzzle, graph: StateGraph) -> Iterator[dict[str, Any]]:
    for number, (state, depth) in enumerate(zip(graph.states, graph.depths, strict=True)):
        yield {
            "label": puzzle.state_line(state),
            "depth": depth,
            "start": number == 0,
            "goal": number in graph.goals,
        }
