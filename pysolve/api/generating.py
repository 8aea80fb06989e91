"""Checks what is asked of `generate`, and runs it."""

import re
from collections.abc import Iterable
from copy import copy
from functools import partial

from pysolve.api.runner import Runner, stamped
from pysolve.api.settings import Settings, checked_count
from pysolve.model.errors import InputError
from pysolve.model.order import Order
from pysolve.model.puzzle import Puzzle
from pysolve.results.generation import Generation
from pysolve.results.solution import Result
from pysolve.worker.worker import Listener, Worker

Length = int | str | range | tuple[int, int] | None


def read_order(length: Length, hardest: bool, unique: bool, number: int, seed: int) -> Order:
    if not checked_count("the number of puzzles", number):
        raise InputError("the number of puzzles must be at least 1")
    if not isinstance(seed, int):
        raise InputError(f"the seed must be a whole number, not {seed!r}")
    order = Order(number, hardest=bool(hardest), unique=bool(unique), seed=seed)
    if length is None:
        return order
    if isinstance(length, range) and length.step == 1:
        length = length.start, length.stop - 1
    text = "..".join(map(str, length)) if isinstance(length, tuple | list) else str(length)
    found = re.fullmatch(r" *([0-9]{1,9})(?: *\.\. *([0-9]{1,9}))? *", text)
    if not found:
        raise InputError(
            f"the length must be a number or a range, as in 12 or 12..14, not {text!r}"
        )
    shortest, longest = int(found[1]), int(found[2] or found[1])
    if shortest > longest:
        raise InputError(f"the range {text} is empty: write the smaller length first")
    return order._replace(shortest=shortest, longest=longest)


def generate_on(runner: Runner, puzzle: Puzzle, order: Order) -> Generation:
    if runner.settings.request.cheapest or runner.settings.request.any_plan:
        raise InputError("generate goes by shortest plans, so it takes neither cheapest nor any")
    if (limit := runner.settings.request.max_steps) is not None:
        if limit < order.shortest:
            raise InputError(f"the step limit of {limit} is below the length, {order.shortest}")
        order = order._replace(
            longest=limit if order.longest is None else min(limit, order.longest)
        )
    ending = runner.run("generating", puzzle, order=order)
    found: Generation = ending.result or ending.partial or Generation(puzzle=puzzle, _order=order)
    found._solve_all = partial(_solve_all, runner.settings)
    return stamped(found, ending)


def _solve_all(settings: Settings, puzzles: Iterable[Puzzle]) -> list[Result]:
    with Worker() as worker:
        return list(map(Runner(copy(settings).for_batch(None), worker, Listener()).solve, puzzles))
