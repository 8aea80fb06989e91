"""The `--print-program` job."""

from pysolve.model.job import Job
from pysolve.model.reporter import Send
from pysolve.worker.jobs.session import open_problem, require_goal


def run(job: Job, send: Send) -> str:
    with open_problem(job, send) as (problem, _):
        require_goal(problem)
        if job.request.cheapest:
            problem.reporter.warn("clingo will find a shortest plan: --cheapest is not printed")
        return problem.program.standalone(job.puzzle.facts())
