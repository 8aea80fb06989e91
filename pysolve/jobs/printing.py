"""The `--print-program` job."""

from pysolve.engines.task import Send
from pysolve.jobs.session import open_task, require_goal
from pysolve.model.job import Job


def run(job: Job, send: Send) -> str:
    with open_task(job, send) as task:
        require_goal(task)
        return task.program.standalone(job.puzzle.facts())
