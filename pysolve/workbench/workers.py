"""Solver processes that wait for the page's next question, since starting one takes a while."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from pysolve.model.errors import SolverError
from pysolve.process.worker import Worker
from pysolve.verbs.jobs import Job, Play, Solve

_MOST_AT_ONCE = 6
_LARGE_MB = 300


class Workers:
    """One waits for each kind of question, and keeps what that kind has grounded or compiled."""

    def __init__(self, runs_scripts: bool) -> None:
        self._runs_scripts = runs_scripts
        self._idle = {"verdict": Worker(Solve.prepare), "position": Worker(Play.prepare)}
        self._lock, self._turns = threading.Lock(), threading.Semaphore(_MOST_AT_ONCE)
        self._is_closed = False

    @contextmanager
    def borrow(self, kind: str, job: type[Job[Any]]) -> Iterator[Worker]:
        with self._turns:
            with self._lock:
                worker = self._idle.pop(kind, None) or Worker(job.prepare)
            try:
                yield worker
            finally:
                self._take_back(kind, worker)

    def _take_back(self, kind: str, worker: Worker) -> None:
        # A script's functions would outlive an edit that deletes them.
        if self._runs_scripts or worker.resident_mb() > _LARGE_MB:
            worker.close()
        with self._lock, suppress(SolverError):
            if self._is_closed or kind in self._idle:
                worker.close()
            else:
                worker.revive()
                self._idle[kind] = worker

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for worker in self._idle.values():
                worker.close()
