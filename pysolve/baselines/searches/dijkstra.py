"""Build the whole graph of reachable states with networkx, then ask it for a shortest path."""

from pysolve.baselines.problem import REPORT_EVERY, Problem, Report, Run, solved

_FINISH = -1
"""An extra node behind every goal, so that one search finds the nearest of them."""


def search(problem: Problem, max_steps: float, report: Report) -> Run:
    import networkx

    graph: networkx.DiGraph[int] = networkx.DiGraph()
    graph.add_node(problem.start)
    layer, depth, expanded = [problem.start], 0, 0
    while layer and depth < max_steps:
        next_layer = []
        for state in layer:
            expanded += 1
            if not expanded % REPORT_EVERY:
                report(expanded)
            for child in problem.successors(state):
                if child not in graph:
                    next_layer.append(child)
                graph.add_edge(state, child)
        layer, depth = next_layer, depth + 1

    graph.add_edges_from([(state, _FINISH) for state in graph if problem.is_goal(state)])
    if _FINISH not in graph:
        return Run("unknown" if layer else "unsolvable", None, expanded)
    _, path = networkx.bidirectional_dijkstra(graph, problem.start, _FINISH)
    return solved(problem, path[:-1], expanded)
