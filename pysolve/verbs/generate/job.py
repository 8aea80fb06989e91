"""The `generate` job."""

from functools import partial

from pysolve.model.errors import InputError
from pysolve.model.job import Task
from pysolve.model.order import Order
from pysolve.model.reporter import Send
from pysolve.report.generation import Generation
from pysolve.verbs.generate.candidates import Candidates
from pysolve.verbs.generate.generator import fill_order
from pysolve.verbs.session import open_problem, opening, require_core, require_goal


def generate(task: Task, send: Send, order: Order) -> Generation:
    with open_problem(task, send) as (problem, caches):
        require_core(problem, "generate")
        require_goal(problem)
        if isinstance(start := opening(problem), str):
            raise InputError(f"there is nothing to generate from. {start}")
        return fill_order(Candidates(problem, caches, order, partial(send, "partial")))
