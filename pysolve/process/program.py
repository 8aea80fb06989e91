"""The job of running another program, for a worker that hosts programs and keeps the limits."""

import os
import signal
import subprocess
import tempfile
import time
from contextlib import suppress
from typing import IO, NamedTuple

from pysolve.model.reporter import Progress, Send

_POLL_SECONDS = 0.005
_MOST_OUTPUT_MB, _MOST_ERRORS_MB = 1, 64


class ProgramRun(NamedTuple):
    output: str
    seconds: float
    fault: str | None


def run_program(
    words: list[str], given: bytes, environment: dict[str, str], send: Send
) -> ProgramRun:
    """Files stand in for pipes, so a program that never reads or never stops blocks nothing."""
    send("progress", Progress(activity="running your solver"))
    with (
        tempfile.TemporaryFile() as source,
        tempfile.TemporaryFile() as output,
        tempfile.TemporaryFile() as errors,
    ):
        source.write(given)
        source.seek(0)
        try:
            program = subprocess.Popen(
                words, stdin=source, stdout=output, stderr=errors, env=environment
            )
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            return ProgramRun("", 0, f"cannot start {words[0]}: {cause.lower()}")
        began, fault = time.monotonic(), None
        while program.returncode is None and not fault:
            with suppress(subprocess.TimeoutExpired):
                program.wait(_POLL_SECONDS)
            fault = _excess(output, errors)
        seconds = time.monotonic() - began
        if fault or program.returncode:
            return ProgramRun("", seconds, fault or _crash(program.returncode, errors))
        output.seek(0)
        return ProgramRun(output.read().decode("utf-8-sig", "replace"), seconds, None)


def _excess(output: IO[bytes], errors: IO[bytes]) -> str | None:
    if os.fstat(output.fileno()).st_size > _MOST_OUTPUT_MB * 2**20:
        return f"too much output: over {_MOST_OUTPUT_MB} MB"
    if os.fstat(errors.fileno()).st_size > _MOST_ERRORS_MB * 2**20:
        return f"too much output: over {_MOST_ERRORS_MB} MB on standard error"
    return None


def _crash(status: int, errors: IO[bytes]) -> str:
    """The exit status, and the last line of standard error, where most languages say why."""
    name = next((known.name for known in signal.Signals if known == -status), None)
    errors.seek(max(errors.seek(0, os.SEEK_END) - 1000, 0))
    lines = errors.read().decode(errors="replace").strip().splitlines()
    cause = f"was ended by {name}" if name else f"exited with status {status}"
    return ": ".join([f"crashed: {cause}", *lines[-1:]])
