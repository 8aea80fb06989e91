"""The `--print-program` job."""

from pysolve.model.job import Task
from pysolve.model.reporter import Send
from pysolve.verbs.session import open_problem, require_goal

_FOR_ONE_HORIZON = """\
% Run  clingo this-file.lp
%
% clingo tries no other horizon than the one that {name} is set to."""


def print_program(task: Task, send: Send) -> str:
    with open_problem(task, send, needs_steps=False) as (problem, _):
        require_goal(problem)
        if task.settings.cheapest:
            problem.reporter.warn("clingo will find a shortest plan: --cheapest is not printed")
        if not (translation := problem.translation):
            return problem.program.standalone(task.puzzle.facts())
        horizon = translation.horizon
        opening = horizon and _FOR_ONE_HORIZON.format(name=horizon.name)
        return translation.source.standalone(task.puzzle.facts(), opening)
