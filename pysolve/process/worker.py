"""The supervisor: starts a process, holds it to its limits, and leaves nothing of it behind."""

import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, TYPE_CHECKING, Any, Generic, Self, TypeVar

from pysolve.model.errors import SolverError
from pysolve.model.reporter import Progress, Send
from pysolve.process.launching import Process

if TYPE_CHECKING:
    from pysolve.model.settings import Settings, Stop

R = TypeVar("R")

_POLL_SECONDS = 0.02
_GRACE_SECONDS = 0.3
"""Memory goes unwatched this long, so that a small puzzle never pays for importing psutil."""
_LONGEST_TICK_SECONDS = 0.5
"""A longer gap between two looks means that both processes were suspended, and does not count."""
_NO_ADVICE = "the solver failed while it looked for advice; the verdict was proved before that"
_FIRST_WINDOWS_CRASH = 0xC0000000
_WINDOWS_BAD_ACCESS = "0xC0000005"
_WINDOWS_OVERFLOW = "0xC0000095"
_WINDOWS_FULL_STACK = "0xC00000FD"


class Listener:
    """Hears of a job as it runs, perhaps from several threads."""

    def progress(self, progress: Progress) -> None:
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
    progress: Progress | None = None
    stopped: "Stop | None" = None
    warnings: tuple[str, ...] = ()
    seconds = 0.0
    """Those that count toward the time limit."""
    paused_seconds = 0.0
    peak_mb = 0.0

    @property
    def has_proof(self) -> bool:
        """Whether the job has said that there is no plan, after which it only seeks advice."""
        return getattr(self.partial, "status", None) == "unsolvable"

    def hear(self, kind: str, content: Any, listener: Listener) -> None:
        """Note an event of a job that goes on, and pass on what the user should see."""
        if kind == "warning":
            self.warnings += (content,)
            listener.warning(content)
        elif kind == "trace":
            listener.trace(content)
        elif kind == "progress":
            self.progress = content
            listener.progress(content)
        elif kind == "pause":
            progress = self.progress or Progress()
            listener.progress(progress._replace(activity=content or progress.activity))
        elif kind == "partial":
            self.partial = content
        elif kind == "start":
            self.start = content


class Worker:
    """One solver process at a time, started anew after each that had to be stopped."""

    def __init__(
        self,
        prepare: Callable[[], object] | None = None,
        may_fork: bool = False,
        hosts_programs: bool = False,
    ) -> None:
        """A new process first calls `prepare`, to import what its jobs will need.

        `may_fork` saves starting an interpreter, for a caller that has only just begun.
        With `hosts_programs`, the jobs start other programs, and the memory limit is for those.
        """
        self._prepare, self._hosts_programs = prepare, hosts_programs
        self._process: Process | None = None
        self._start(may_fork)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _start(self, may_fork: bool = False) -> None:
        try:
            self._process = Process(may_fork, self._hosts_programs)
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
        return self._process.resident_mb() if self._process else 0

    def run(self, job: Callable[[Send], R], limits: "Settings", listener: Listener) -> Ending[R]:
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
        self, job: Callable[[Send], R], limits: "Settings", listener: Listener
    ) -> Ending[R]:
        process, ending = self._process, Ending[R]()
        assert process
        process.wake()
        _post(process, job)
        ticked, is_paused = time.monotonic(), False
        is_urgent = limits.memory_mb <= 1000 or self._hosts_programs
        next_look = ticked if is_urgent else ticked + _GRACE_SECONDS
        while ending.stopped is None:
            try:
                kind, content = self._events.get(timeout=_POLL_SECONDS)
            except Empty:
                kind = content = ""
            before, ticked = ticked, time.monotonic()
            if is_paused:
                ending.paused_seconds += ticked - before
            else:
                ending.seconds += min(ticked - before, _LONGEST_TICK_SECONDS)
            if kind == "done":
                ending.result, own_peak_mb = content
                ending.peak_mb = ending.peak_mb if self._hosts_programs else own_peak_mb
                break
            if kind in ("error", "closed") and ending.has_proof:
                ending.hear("warning", _NO_ADVICE, listener)
                self.close()
                break
            if kind == "error":
                raise content
            if kind == "closed":
                raise SolverError(_obituary(process, getattr(ending.partial, "lower_bound", 0)))
            if kind == "pause":
                is_paused = content is not None
            ending.hear(kind, content, listener)
            if ticked > next_look:
                next_look = ticked + _POLL_SECONDS
                process.wake()
                ending.peak_mb = max(ending.peak_mb, process.resident_mb())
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


def _obituary(process: Process, bound: int | None) -> str:
    words = f"the solver process {cause_of_death(process.end())}"
    if bound:
        words += f"; there is no plan of {bound - 1} moves or fewer"
    return words


def cause_of_death(status: int) -> str:
    """An exit status in words. A signal is a negative status, and on Windows a crash a huge one."""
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
