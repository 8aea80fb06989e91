"""Starts a solver process, holds it to its limits, and leaves nothing of it behind."""

import os
import pickle
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, TYPE_CHECKING, Any, Generic, Self, TypeVar

from pysolve.model.errors import SolverError
from pysolve.process.launching import Process

if TYPE_CHECKING:
    from pysolve.model.reporter import Progress, Send
    from pysolve.model.settings import Settings, Stop

R = TypeVar("R")

_POLL_SECONDS = 0.02
_GRACE_SECONDS = 0.3
"""Memory goes unwatched this long, so that a small puzzle never pays for importing psutil."""
_NO_ADVICE = "the solver failed while it looked for advice; the verdict was proved before that"
_FIRST_WINDOWS_CRASH = 0xC0000000
_WINDOWS_BAD_ACCESS = "0xC0000005"
_WINDOWS_OVERFLOW = "0xC0000095"
_WINDOWS_FULL_STACK = "0xC00000FD"


class Listener:
    """Hears of a job as it runs, perhaps from several threads."""

    def progress(self, progress: "Progress") -> None:
        pass

    def warning(self, message: str) -> None:
        pass

    def trace(self, line: str) -> None:
        print(line, file=sys.stderr, flush=True)

    def should_stop(self) -> bool:
        return False


class Ending(Generic[R]):
    """How a job ended. Without a `result`, the rest is what was known by then."""

    result: R | None = None
    partial: R | None = None
    start: Any = None
    progress: "Progress | None" = None
    stopped: "Stop | None" = None
    warnings: tuple[str, ...] = ()
    seconds = 0.0
    peak_mb = 0.0

    @property
    def has_proof(self) -> bool:
        """Whether the job has said that there is no plan, after which it only seeks advice."""
        return getattr(self.partial, "status", None) == "unsolvable"


class Worker:
    """One solver process at a time, started anew after each that had to be stopped."""

    def __init__(self, prepare: Callable[[], object], may_fork: bool = False) -> None:
        """A new process first calls `prepare`, to import what its jobs will need.

        `may_fork` saves starting an interpreter, for a caller that has only just begun.
        """
        self._prepare = prepare
        self._process: Process | None = None
        self._start(may_fork)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _start(self, may_fork: bool = False) -> None:
        try:
            self._process = Process(may_fork)
        except OSError as error:
            raise SolverError(f"cannot start a solver process: {error.strerror}") from None
        self._events: SimpleQueue[tuple[str, Any]] = SimpleQueue()
        arguments = self._process.outbox, self._events
        self._reader = threading.Thread(target=_forward, args=arguments, daemon=True)
        self._reader.start()
        _post(self._process, self._prepare)

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.end()

    def revive(self) -> None:
        """Start a process if there is none, so that it is ready by the time of the next job."""
        if self._process is None or not self._reader.is_alive():
            self.close()
            self._start()

    def resident_mb(self) -> float:
        return _resident_mb(self._process.pid) if self._process else 0

    def run(self, job: "Callable[[Send], R]", limits: "Settings", listener: Listener) -> Ending[R]:
        """Raises the job's own `InputError`, or `SolverError` if the process fails."""
        self.revive()
        try:
            ending = self._attend(job, limits, listener)
        except BaseException:
            self.close()
            raise
        if ending.stopped:
            self.close()
        return ending

    def _attend(
        self, job: "Callable[[Send], R]", limits: "Settings", listener: Listener
    ) -> Ending[R]:
        process, ending, began = self._process, Ending[R](), time.monotonic()
        assert process
        _post(process, job)
        next_look = _GRACE_SECONDS if limits.memory_mb > 1000 else 0
        while ending.stopped is None:
            try:
                kind, content = self._events.get(timeout=_POLL_SECONDS)
            except Empty:
                kind = content = ""
            ending.seconds = time.monotonic() - began
            if kind == "done":
                ending.result, ending.peak_mb = content
                break
            if kind in ("error", "closed") and ending.has_proof:
                ending.warnings += (_NO_ADVICE,)
                listener.warning(_NO_ADVICE)
                self.close()
                break
            if kind == "error":
                raise content
            if kind == "closed":
                raise SolverError(_obituary(process, getattr(ending.partial, "lower_bound", 0)))
            if kind == "warning":
                ending.warnings += (content,)
                listener.warning(content)
            elif kind == "trace":
                listener.trace(content)
            elif kind == "progress":
                ending.progress = content
                listener.progress(content)
            elif kind == "partial":
                ending.partial = content
            elif kind == "start":
                ending.start = content
            if ending.seconds > next_look:
                next_look = ending.seconds + _POLL_SECONDS
                ending.peak_mb = max(ending.peak_mb, _resident_mb(process.pid))
            if listener.should_stop():
                ending.stopped = "interrupt"
            elif kind == "stop":
                ending.stopped = content
            elif ending.peak_mb > limits.memory_mb:
                ending.stopped = "memory"
            elif 0 < limits.time_limit < ending.seconds:
                ending.stopped = "time"
        return ending


def _post(process: Process, message: object) -> None:
    with suppress(OSError):  # A dead process is reported later, with its exit status.
        process.inbox.write(pickle.dumps(pickle.dumps(message)))
        process.inbox.flush()


def _forward(stream: IO[bytes], events: "SimpleQueue[tuple[str, Any]]") -> None:
    with stream, suppress(Exception):
        while True:
            events.put(pickle.load(stream))
    events.put(("closed", None))


def _resident_mb(pid: int) -> float:
    import psutil

    try:
        process = psutil.Process(pid)
        # On Windows, a virtual environment's python.exe only launches the real one.
        family = [process, *process.children()] if os.name == "nt" else [process]
        return sum(member.memory_info().rss for member in family) / 2**20
    except psutil.Error:
        return 0


def _obituary(process: Process, bound: int | None) -> str:
    words = f"the solver process {cause_of_death(process.end())}"
    if bound:
        words += f"; there is no plan of {bound - 1} moves or fewer"
    return words


def cause_of_death(status: int) -> str:
    """An exit status in words. A signal is a negative status, and on Windows a crash a huge one."""
    import signal

    name = next((known.name for known in signal.Signals if known == -status), None)
    if status >= _FIRST_WINDOWS_CRASH:
        name = f"0x{status:X}"
    if name == "SIGKILL":
        return "was killed, perhaps by the system for lack of memory"
    if name in ("SIGFPE", _WINDOWS_OVERFLOW):
        return f"crashed on an arithmetic overflow in the rules ({name})"
    if name in ("SIGSEGV", _WINDOWS_BAD_ACCESS, _WINDOWS_FULL_STACK):
        return f"crashed ({name}), which very deeply nested terms can cause"
    return f"was ended by {name}" if name else f"exited with status {status}"
