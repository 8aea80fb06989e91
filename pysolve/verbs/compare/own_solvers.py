"""Runs the user's own solver under the limits."""

import json
import os
import shlex
import sys
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from pysolve.model.errors import InputError, SolverError
from pysolve.model.settings import Stop
from pysolve.process.program import run_program
from pysolve.process.worker import Worker
from pysolve.verbs.runner import Runner

Function = Callable[[dict[str, Any]], object]
OwnSolver = str | Function
Command = list[str] | bytes
"""The words of a command, or a pickled function."""

_CALL_FUNCTION = (
    "import sys; sys.path[:] = sys.argv[1:]; "
    "from pysolve.verbs.compare.own_function import main; main()"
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
    given = json.dumps(record).encode() + b"\n"
    if isinstance(command, bytes):
        given = command + given
        command = [sys.executable, "-c", _CALL_FUNCTION, *sys.path]
    job = partial(run_program, command, given, dict(os.environ))
    try:
        with Worker(hosts_programs=True) as worker:
            ending = worker.run(job, runner.settings, runner.listener)
    except SolverError as error:  # A program can take its host down with it.
        return Outcome("", 0, 0, None, str(error))
    output, seconds, fault = ending.result or ("", ending.seconds, None)
    return Outcome(output, round(seconds, 4), round(ending.peak_mb, 1), ending.stopped, fault)
