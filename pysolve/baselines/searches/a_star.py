"""A*: always expand the state whose moves so far plus estimate are fewest."""

from heapq import heappop, heappush

from pysolve.baselines.problem import REPORT_EVERY, Informed, Report, Run, path_to, solved


def search(problem: Informed, max_steps: float, report: Report) -> Run:
    if problem.is_hopeless():
        return Run("unsolvable", None, 0)
    parents: dict[int, int | None] = {problem.start: None}
    depths = {problem.start: 0}
    estimate = problem.estimate(problem.start)
    # Among equal totals the smaller estimate goes first, which ends the last round early.
    heap = [(estimate, estimate, problem.start)]
    expanded = 0
    while heap:
        total, estimate, state = heappop(heap)
        depth = total - estimate
        if depth > depths[state]:
            continue  # a shorter way here was found after this entry was queued
        if total > max_steps:
            return Run("unknown", None, expanded)
        if not estimate and problem.is_goal(state):
            return solved(problem, path_to(state, parents), expanded)
        expanded += 1
        if not expanded % REPORT_EVERY:
            report(expanded)
        depth += 1
        for child, child_estimate in problem.estimated_successors(state, estimate):
            if child not in depths or depth < depths[child]:
                depths[child], parents[child] = depth, state
                heappush(heap, (depth + child_estimate, child_estimate, child))
    return Run("unsolvable", None, expanded)
