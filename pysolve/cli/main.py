"""The entry point: turns every way of ending into one message and an exit status."""

import atexit
import errno
import gc
import io
import os
import sys
from contextlib import suppress

from pysolve.cli import status
from pysolve.model.errors import InputError, SolverError


def main(arguments: list[str] | None = None) -> int:
    atexit.register(gc.freeze)  # Or Python looks for garbage once more, just before it ends.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write files and pipes in its local code page.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        from pysolve.process.worker import Worker
        from pysolve.verbs.jobs import Solve

        # Started first, so that it imports clingo while this process reads the arguments.
        with Worker(Solve.prepare, may_fork=True) as worker:
            from pysolve.cli.commands import run

            try:
                return run(sys.argv[1:] if arguments is None else arguments, worker)
            finally:
                if sys.stdout:
                    sys.stdout.flush()
    except InputError as error:
        return _fail(str(error), status.BAD_INPUT)
    except SolverError as error:
        return _fail(str(error), status.FAULT)
    except KeyboardInterrupt:
        return _fail("interrupted", status.INTERRUPTED)
    except MemoryError:
        return _fail("out of memory", status.STOPPED)
    except OSError as error:
        # Python flushes standard output once more at exit, which must not fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if _is_closed_pipe(error):
            return status.CLOSED_PIPE
        place = error.filename or "the output"
        return _fail(f"cannot write {place}: {error.strerror}", status.BAD_INPUT)
    except Exception as error:
        return _fail(f"a fault in the program, {type(error).__name__}: {error}", status.FAULT)


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports a write to a closed pipe as an invalid argument."""
    return isinstance(error, BrokenPipeError) or (
        error.errno == errno.EINVAL and not error.filename
    )


def _fail(message: str, exit_status: int) -> int:
    with suppress(OSError):
        print(f"pysolve: {message}", file=sys.stderr)
    return exit_status
