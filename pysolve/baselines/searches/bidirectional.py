"""Breadth-first search from the start and from the goals, until the two meet."""

from pysolve.baselines.problem import REPORT_EVERY, Report, Reversible, Run, path_to, solved


class _Side:
    def __init__(self, roots: list[int]) -> None:
        self.layer = roots
        self.parents: dict[int, int | None] = dict.fromkeys(roots)


def search(problem: Reversible, max_steps: float, report: Report) -> Run:
    goals = problem.goal_states()
    if goals is None:
        raise ValueError("bidirectional search needs a goal whose states can be listed")
    if problem.start in goals:
        return Run("solved", (), 0)
    forward, backward = _Side([problem.start]), _Side(goals)
    length = expanded = 0
    # No plan has `length` moves or fewer, so the first meeting in the next layer is a shortest one.
    while forward.layer and backward.layer:
        if length >= max_steps:
            return Run("unknown", None, expanded)
        side, other = sorted((forward, backward), key=lambda side: len(side.layer))
        parents, next_layer = side.parents, []
        for state in side.layer:
            expanded += 1
            if not expanded % REPORT_EVERY:
                report(expanded)
            for child in problem.successors(state):
                if child not in parents:
                    parents[child] = state
                    if child in other.parents:
                        first_half = path_to(child, forward.parents)[:-1]
                        second_half = path_to(child, backward.parents)[::-1]
                        return solved(problem, first_half + second_half, expanded)
                    next_layer.append(child)
        side.layer, length = next_layer, length + 1
    return Run("unsolvable", None, expanded)
