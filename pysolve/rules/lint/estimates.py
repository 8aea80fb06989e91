"""Shows the author of `estimate/3` where it is too high."""

from pysolve.model.plan import Plan
from pysolve.rules.problem import Problem
from pysolve.rules.vocabulary import ESTIMATE


def doubt_estimates(problem: Problem, way: Plan, ends_at_goal: bool) -> None:
    puzzle, program, estimates = problem.puzzle, problem.program, way.estimates

    def warn(fault: str) -> None:
        rule = next(statement for statement in program.active if statement.derives(ESTIMATE))
        message = f"{program.place(rule)}: the estimate is {fault}. No proof rests on it"
        problem.reporter.warn(message, topic="estimate")

    def at(time: int) -> str:
        return f"{estimates[time]} at {puzzle.state_line(puzzle.decode(way.states[time]))}"

    if ends_at_goal and estimates and estimates[-1] > 0:
        warn(f"too high: it is {at(-1)}, which meets the goal")
    for time in reversed(range(len(estimates) - 1)):
        if ends_at_goal and estimates[time] > (rest := sum(way.costs[time:])):
            warn(f"too high: it is {at(time)}, but {rest} is enough from there")
        if estimates[time] > way.costs[time] + estimates[time + 1]:
            move = f"{way.actions[time]}, which costs {way.costs[time]}"
            warn(f"inconsistent: it falls from {at(time)} to {at(time + 1)} by {move}")
