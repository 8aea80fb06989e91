"""The `--print-program` job."""

from pysolve.model.job import Task
from pysolve.model.reporter import Send
from pysolve.verbs.session import open_problem, require_goal


def print_program(task: Task, send: Send) -> str:
    with open_problem(task, send, needs_steps=False) as (problem, _):
        require_goal(problem)
        if task.settings.cheapest:
            problem.reporter.warn("clingo will find a shortest plan: --cheapest is not printed")
        program = problem.translation.source if problem.translation else problem.program
        return program.standalone(task.puzzle.facts())
