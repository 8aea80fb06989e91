"""Runs one imperative solver. It never imports clingo, so its memory is its own."""

import time

from pysolve.baselines import registry
from pysolve.model.job import Task
from pysolve.model.reporter import Progress, Send
from pysolve.report.solution import Result


def run_baseline(task: Task, send: Send, name: str, variants: frozenset[str]) -> Result:
    def report(states: int) -> None:
        send("progress", Progress(activity=f"running {name}", work=(("states", states),)))

    registry.prepare(name)
    began = time.perf_counter()
    found = registry.run(name, task.puzzle, variants, task.settings.max_steps, report)
    return Result(
        puzzle=task.puzzle,
        status=found.status,
        moves=found.moves,
        length=None if found.moves is None else len(found.moves),
        stopped="steps" if found.status == "unknown" else None,
        stats={"seconds": round(time.perf_counter() - began, 4), "states": found.states},
    )
