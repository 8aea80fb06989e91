"""A child process with a pipe each way.

It is not a `multiprocessing` one, so that threads, notebooks and daemonic pool workers may all
start it, and the host's main module is never imported again. It leads a process group of its own,
because Ctrl-C is for the parent alone, which then reports how far the search got.
"""

import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO, TYPE_CHECKING

if TYPE_CHECKING:
    import psutil

_BOOT = "import sys; sys.path[:] = sys.argv[1:]; from pysolve.process.child import main; main()"
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}
_DYING_SECONDS = 1


class Process:
    pid: int
    inbox: IO[bytes]
    outbox: IO[bytes]

    def __init__(self, may_fork: bool, hosts_programs: bool) -> None:
        has_streams = None not in (sys.stdin, sys.stdout, sys.stderr)
        is_safe = sys.platform == "linux" and threading.active_count() == 1 and has_streams
        self._kill = self._fork() if may_fork and is_safe else self._spawn()
        self._status: int | None = None
        self._hosts_programs = hosts_programs
        self._programs: set[psutil.Process] = set()
        """Every descendant seen so far, since one may leave the process group."""

    def resident_mb(self) -> float:
        """The memory of whatever does the work: this process, or the programs that it hosts."""
        import psutil

        working = []
        with suppress(psutil.Error):
            process = psutil.Process(self.pid)
            if self._hosts_programs:
                self._programs.update(process.children(recursive=True))
            else:
                # On Windows, a virtual environment's python.exe only launches the real one.
                working = [process, *process.children()] if os.name == "nt" else [process]
        total = 0
        for member in (*working, *self._programs):
            with suppress(psutil.Error):
                total += member.memory_info().rss
        return total / 2**20

    def wake(self) -> None:
        """It suspends itself when the parent is suspended, and cannot resume by itself."""
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self.pid, signal.SIGCONT)

    def end(self) -> int:
        """Kill it and what it has started, and give its exit status."""
        if self._status is None:
            if self._hosts_programs:
                self._kill_programs()
            if sys.platform != "win32":
                with suppress(OSError):
                    os.killpg(self.pid, signal.SIGKILL)
            self._status = self._kill()
            with suppress(OSError):
                self.inbox.close()
        return self._status

    def _kill_programs(self) -> None:
        import psutil

        self.resident_mb()  # A last look, for any that are new.
        for program in self._programs:
            with suppress(psutil.Error):
                program.kill()

    def _spawn(self) -> Callable[[], int]:
        import subprocess

        root = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
        path = [entry for entry in sys.path if entry and isinstance(entry, str)]
        child = subprocess.Popen(
            [sys.executable, "-P", "-c", _BOOT, *path, root],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if sys.stderr else subprocess.DEVNULL,
            env=os.environ | _ONE_THREAD,
            process_group=0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert child.stdin and child.stdout
        self.pid, self.inbox, self.outbox = child.pid, child.stdin, child.stdout

        def kill() -> int:
            # On Windows, a kill would replace the status of a process that is just crashing.
            if child.stdout and child.stdout.closed:
                with suppress(subprocess.TimeoutExpired):
                    child.wait(_DYING_SECONDS)
            child.kill()
            return child.wait()

        return kill

    def _fork(self) -> Callable[[], int]:
        (its_input, inbox), (outbox, its_output) = os.pipe(), os.pipe()
        sys.stdout.flush()
        self.pid = os.fork()
        if not self.pid:
            try:
                os.setpgid(0, 0)
                os.dup2(its_input, 0)
                os.dup2(its_output, 1)
                for descriptor in (its_input, inbox, outbox, its_output):
                    os.close(descriptor)
                os.environ.update(_ONE_THREAD)
                from pysolve.process.child import main

                main()
            except Exception as error:
                sys.excepthook(type(error), error, error.__traceback__)
            finally:
                os._exit(1)
        os.close(its_input)
        os.close(its_output)
        self.inbox, self.outbox = os.fdopen(inbox, "wb"), os.fdopen(outbox, "rb")

        def kill() -> int:
            with suppress(ChildProcessError, ProcessLookupError):  # If SIGCHLD is ignored.
                os.kill(self.pid, signal.SIGKILL)
                return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
            return 0

        return kill
