"""The `generate` job."""

from functools import partial

from pysolve.generating.generator import generate
from pysolve.generating.shelf import Shelf
from pysolve.model.errors import InputError
from pysolve.model.job import Job
from pysolve.model.order import Order
from pysolve.model.reporter import Send
from pysolve.results.generation import Generation
from pysolve.worker.jobs.session import open_problem, opening, require_core, require_goal


def run(job: Job, send: Send, order: Order) -> Generation:
    with open_problem(job, send) as (problem, caches):
        require_core(problem, "generate")
        require_goal(problem)
        if isinstance(start := opening(problem), str):
            raise InputError(f"there is nothing to generate from. {start}")
        return generate(Shelf(problem, caches, order, partial(send, "partial")))
