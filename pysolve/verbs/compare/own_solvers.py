"""Runs the user's own solver under the limits, and leaves no process of it behind."""

import json
import os
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, NamedTuple

import psutil

from pysolve.model.errors import InputError
from pysolve.model.reporter import Progress
from pysolve.model.settings import Stop
from pysolve.verbs.runner import Runner

Function = Callable[[dict[str, Any]], object]
OwnSolver = str | Function
Command = list[str] | bytes
"""The words of a command, or a pickled function."""

_POLL_SECONDS = 0.005
_SECONDS_BETWEEN_LOOKS = 0.02
_MOST_OUTPUT_MB, _MOST_ERRORS_MB = 1, 64
_CALL_FUNCTION = (
    "import sys; sys.path[:] = sys.argv[2:]; "
    "from pysolve.verbs.compare.own_function import main; main(sys.argv[1])"
)


class Outcome(NamedTuple):
    output: str
    seconds: float
    peak_mb: float
    stopped: Stop | None
    fault: str | None


def read_solvers(solvers: OwnSolver | Iterable[OwnSolver] | None) -> list[Command]:
    if solvers is None:
        return []
    if isinstance(solvers, Iterable) and not isinstance(solvers, str):
        return [_command(solver) for solver in solvers]
    return [_command(solvers)]


def _command(solver: object) -> Command:
    if callable(solver):
        import cloudpickle

        try:
            return bytes(cloudpickle.dumps(solver))
        except Exception as error:
            raise InputError(f"the solver cannot be sent to another process: {error}") from None
    if not isinstance(solver, str):
        raise InputError(f"a solver is a command or a function, not {solver!r}")
    try:
        words = shlex.split(solver.replace("\\", "\\\\") if os.name == "nt" else solver)
    except ValueError as error:
        raise InputError(f"--solver {solver}: {str(error).lower()}") from None
    if not words:
        raise InputError("--solver needs a command, such as 'python solver.py'")
    return words


def run_own(command: Command, record: dict[str, Any], runner: Runner) -> Outcome:
    """Files stand in for pipes, so a program that never reads or never stops blocks nothing."""
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        tempfile.TemporaryFile() as given,
        tempfile.TemporaryFile() as output,
        tempfile.TemporaryFile() as errors,
    ):
        if isinstance(command, bytes):
            (path := Path(folder, "function")).write_bytes(command)
            command = [sys.executable, "-c", _CALL_FUNCTION, str(path), *sys.path]
        given.write(json.dumps(record).encode() + b"\n")
        given.seek(0)
        try:
            child = subprocess.Popen(
                command, stdin=given, stdout=output, stderr=errors, start_new_session=True
            )
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            return Outcome("", 0, 0, None, f"cannot start {command[0]}: {cause.lower()}")
        with _guarded(child.pid):
            outcome = _attend(child, output, errors, runner)
        if outcome.stopped or outcome.fault:
            return outcome
        if child.returncode:
            return outcome._replace(fault=_crash(child.returncode, errors))
        output.seek(0)
        return outcome._replace(output=output.read().decode("utf-8-sig", "replace"))


@contextmanager
def _guarded(group: int) -> Iterator[None]:
    """If this process is killed, the guard's input ends, and it takes the solver down too."""
    if sys.platform == "win32":
        yield
        return
    words = ["/bin/sh", "-c", f"read _; kill -9 -{group}"]
    with subprocess.Popen(words, stdin=subprocess.PIPE, start_new_session=True) as guard:
        try:
            yield
        finally:
            guard.kill()


def _attend(
    child: "subprocess.Popen[bytes]", output: IO[bytes], errors: IO[bytes], runner: Runner
) -> Outcome:
    began, next_look, peak_mb = time.monotonic(), 0.0, 0.0
    family: set[psutil.Process] = set()
    stopped: Stop | None = None
    fault, has_ended = None, False
    runner.listener.progress(Progress(activity="running your solver"))
    try:
        while not (has_ended or stopped or fault):
            if time.monotonic() >= next_look:
                peak_mb = max(peak_mb, _family_mb(child.pid, family))
                next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS
            with suppress(subprocess.TimeoutExpired):
                child.wait(_POLL_SECONDS)
                has_ended = True
            seconds = time.monotonic() - began
            if runner.listener.should_stop():
                stopped = "interrupt"
            elif _size_mb(output) > _MOST_OUTPUT_MB:
                fault = f"too much output: over {_MOST_OUTPUT_MB} MB"
            elif _size_mb(errors) > _MOST_ERRORS_MB:
                fault = f"too much output: over {_MOST_ERRORS_MB} MB on standard error"
            elif peak_mb > runner.settings.memory_mb:
                stopped = "memory"
            elif 0 < runner.settings.time_limit < seconds:
                stopped = "time"
    finally:
        _end(child, family)
    return Outcome("", round(seconds, 4), round(peak_mb, 1), stopped, fault)


def _family_mb(pid: int, family: set[psutil.Process]) -> float:
    """Also notes each descendant in `family`, since one may leave the process group."""
    with suppress(psutil.Error):
        root = psutil.Process(pid)
        family.update([root, *root.children(recursive=True)])
    total = 0
    for member in family:
        with suppress(psutil.Error):
            total += member.memory_info().rss
    return total / 2**20


def _end(child: "subprocess.Popen[bytes]", family: set[psutil.Process]) -> None:
    if child.returncode is None:
        _family_mb(child.pid, family)
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(child.pid, signal.SIGKILL)
    for member in family:
        with suppress(psutil.Error):
            member.kill()
    child.kill()
    child.wait()


def _size_mb(file: IO[bytes]) -> float:
    return os.fstat(file.fileno()).st_size / 2**20


def _crash(status: int, errors: IO[bytes]) -> str:
    """The exit status, and the last line of standard error, where most languages say why."""
    name = next((known.name for known in signal.Signals if known == -status), None)
    errors.seek(max(errors.seek(0, os.SEEK_END) - 1000, 0))
    lines = errors.read().decode(errors="replace").strip().splitlines()
    cause = f"was ended by {name}" if name else f"exited with status {status}"
    return ": ".join([f"crashed: {cause}", *lines[-1:]])
