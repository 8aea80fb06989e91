"""A lesson: breadth-first search that does not notice states it has seen before.

The queue grows with the number of paths, not of states. On a long or unsolvable puzzle it fills
all the memory it is allowed.
"""

from collections import deque
from typing import NamedTuple

from pysolve.baselines.problem import REPORT_EVERY, Problem, Report, Run, solved


class _Node(NamedTuple):
    state: int
    depth: int
    parent: "_Node | None"


def search(problem: Problem, max_steps: float, report: Report) -> Run:
    if problem.is_goal(problem.start):
        return Run("solved", (), 0)
    queue = deque([_Node(problem.start, 0, None)])
    expanded = 0
    while queue and queue[0].depth < max_steps:
        node = queue.popleft()
        expanded += 1
        if not expanded % REPORT_EVERY:
            report(expanded)
        for child in problem.successors(node.state):
            queue.append(_Node(child, node.depth + 1, node))
            if problem.is_goal(child):
                return solved(problem, _path(queue[-1]), expanded)
    return Run("unknown" if queue else "unsolvable", None, expanded)


def _path(node: _Node | None) -> list[int]:
    path = []
    while node:
        path.append(node.state)
        node = node.parent
    return path[::-1]
