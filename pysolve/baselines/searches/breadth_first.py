"""Breadth-first search over packed states, with parent links, skipping states already seen."""

from pysolve.baselines.problem import REPORT_EVERY, Problem, Report, Run, path_to, solved


def search(problem: Problem, max_steps: float, report: Report) -> Run:
    if problem.is_goal(problem.start):
        return Run("solved", (), 0)
    parents: dict[int, int | None] = {problem.start: None}
    layer, depth, expanded = [problem.start], 0, 0
    while layer and depth < max_steps:
        next_layer = []
        for state in layer:
            expanded += 1
            if not expanded % REPORT_EVERY:
                report(expanded)
            for child in problem.successors(state):
                if child not in parents:
                    parents[child] = state
                    if problem.is_goal(child):
                        return solved(problem, path_to(child, parents), expanded)
                    next_layer.append(child)
        layer, depth = next_layer, depth + 1
    return Run("unknown" if layer else "unsolvable", None, expanded)
