"""IDA*: depth-first search under a rising bound on moves plus estimate. It stores one path."""

from math import inf

from pysolve.baselines.problem import REPORT_EVERY, Informed, Report, Run, solved


def search(problem: Informed, max_steps: float, report: Report) -> Run:
    if problem.is_hopeless():
        return Run("unsolvable", None, 0)
    first_estimate = problem.estimate(problem.start)
    bound: float = first_estimate
    expanded = 0
    while bound <= max_steps and bound < inf:
        next_bound = inf
        path: dict[int, None] = {}  # ordered like a list, and as quick to look in as a set
        stack = [(problem.start, 0, first_estimate)]
        while stack:
            state, depth, estimate = stack.pop()
            while len(path) > depth:
                path.popitem()
            path[state] = None
            if not estimate and problem.is_goal(state):
                return solved(problem, list(path), expanded)
            expanded += 1
            if not expanded % REPORT_EVERY:
                report(expanded)
            depth += 1
            for child, child_estimate in problem.estimated_successors(state, estimate):
                if child in path:
                    continue
                total = depth + child_estimate
                if total <= bound:
                    stack.append((child, depth, child_estimate))
                elif total < next_bound:
                    next_bound = total
        bound = next_bound
    # With nothing cut off by the bound, every path without a loop has been tried.
    return Run("unsolvable" if bound == inf else "unknown", None, expanded)
