"""Many puzzles: results come in input order, and only a bounded number is ever waiting."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack
from itertools import islice
from typing import TYPE_CHECKING, TypeVar, cast

from pysolve.model.errors import InputError, SolverError
from pysolve.model.puzzle import Puzzle
from pysolve.model.settings import Settings
from pysolve.process.machine import core_count, default_memory_mb
from pysolve.process.worker import Listener, Worker
from pysolve.report.base import Report
from pysolve.report.solution import Result
from pysolve.rules.loading import RuleLoader, as_meant
from pysolve.verbs.jobs import Solve
from pysolve.verbs.runner import Runner

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Entry = Puzzle | InputError
Verb = Callable[[Runner, Puzzle], Report]
T = TypeVar("T")
U = TypeVar("U")
_Chunk = tuple[Settings, RuleLoader, list[Entry], bytes]

_WAITING_A_JOB = 16
_CHUNKS_WAITING = 256
_LEAST_SHARE_MB = 250
"""With less, a process could hardly do more than start."""


def attempt(verb: Verb, runner: Runner, entry: Entry) -> Report:
    """A failure with one puzzle becomes its result, so that the others are still solved."""
    try:
        if isinstance(entry, InputError):
            raise entry
        is_puzzle = isinstance(entry, Puzzle)  # If it is not, the verb says so.
        return verb(runner, as_meant(entry, runner.settings) if is_puzzle else entry)
    except (InputError, SolverError) as error:
        puzzle = cast(Puzzle, None if isinstance(entry, InputError) else entry)
        failure = error.with_traceback(None)
        return Result(puzzle=puzzle, status="error", reason=str(error), error=failure)


def run_locally(
    verb: Verb, entries: Iterable[Entry], runner: Runner, jobs: int
) -> Generator[Report, None, None]:
    """Each worker keeps its parsed rules, groundings and tables from one puzzle to the next."""
    settings, jobs = _divided(runner.settings, jobs)
    runner = runner.under(settings)
    if jobs == 1:
        yield from (attempt(verb, runner, entry) for entry in entries)
        return
    import threading
    from concurrent.futures import ThreadPoolExecutor
    from queue import LifoQueue

    abandoned = threading.Event()

    class Relay(Listener):
        progress, warning = runner.listener.progress, runner.listener.warning

        def should_stop(self) -> bool:
            return abandoned.is_set() or runner.listener.should_stop()

    idle: LifoQueue[Worker | None] = LifoQueue()
    for worker in [*[None] * (jobs - 1), runner.worker]:
        idle.put(worker)

    def work(entry: Entry) -> Report:
        worker = idle.get() or stack.enter_context(Worker(Solve.prepare))
        try:
            return attempt(verb, runner._replace(worker=worker, listener=Relay()), entry)
        finally:
            idle.put(worker)

    with ExitStack() as stack:
        threads = ThreadPoolExecutor(jobs)
        try:
            yield from _in_order(threads, work, entries, jobs * _WAITING_A_JOB)
        finally:
            abandoned.set()
            threads.shutdown(cancel_futures=True)


def _divided(settings: Settings, processes: int) -> tuple[Settings, int]:
    """The settings for each of the processes that run at once, and how many there is room for."""
    if not settings.has_default_memory:
        return settings, processes
    allowance = default_memory_mb()
    processes = max(1, min(processes, int(allowance // _LEAST_SHARE_MB)))
    return settings._replace(memory_mb=allowance / processes, has_default_memory=False), processes


def run_on(
    executor: "Executor", entries: Iterable[Entry], settings: Settings, chunk_size: int
) -> Iterator[Report]:
    """The loader holds the text of the rules, so the executor's machines need no files."""
    loader = RuleLoader()

    def chunks(remaining: Iterator[Entry]) -> Iterator[_Chunk]:
        while chunk := list(islice(remaining, chunk_size)):
            for entry in chunk:
                if not isinstance(entry, InputError):
                    loader.task(entry, settings)
            # Dask gives equal calls one key, so cancelling one would cancel its twins.
            unique = os.urandom(16)
            yield settings, loader, chunk, unique

    for results in _in_order(executor, _solve_chunk, chunks(iter(entries)), _CHUNKS_WAITING):
        yield from results


def _solve_chunk(chunk: _Chunk) -> list[Report]:
    """This runs on the executor's machine, where each core is likely to have a chunk."""
    settings, loader, entries, _unique = chunk
    settings, _ = _divided(settings._replace(cores=1), core_count())
    with Worker(Solve.prepare) as worker:
        runner = Runner(settings, worker, Listener(), loader)
        return list(run_locally(Runner.solve, entries, runner, 1))


def _in_order(
    executor: "Executor", work: Callable[[T], U], items: Iterable[T], most_waiting: int
) -> Iterator[U]:
    """Unlike `Executor.map`, this does not read all of its input first."""
    waiting: deque[Future[U]] = deque()
    try:
        for item in items:
            waiting.append(executor.submit(work, item))
            while waiting and (len(waiting) >= most_waiting or waiting[0].done()):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()
