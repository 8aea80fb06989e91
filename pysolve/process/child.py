"""The solver process: reads pickled jobs, and writes pickled events."""

import gc
import os
import pickle
import signal
import sys
import threading
import time
from contextlib import suppress
from importlib import import_module
from queue import SimpleQueue
from typing import Any, BinaryIO, NoReturn

from pysolve.model.errors import BadLevel, InputError, NoKernel, SolverError
from pysolve.model.reporter import report_pauses

_FIRST_LOOK_SECONDS = 1
"""A small puzzle is done by then, and never pays for importing psutil."""
_SECONDS_BETWEEN_LOOKS = 0.1


def main() -> NoReturn:
    """The first message is a function that imports what the jobs will need."""
    # Whatever a user's script prints or reads must stay out of the two pipes.
    inbox, outbox = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    messages: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(inbox, messages), daemon=True).start()
    if sys.platform != "win32":
        signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # Its group may write to the terminal.
        threading.Thread(target=_halt_with_the_parent, daemon=True).start()
    # Imports make no garbage, and looking for some is a twentieth of a small puzzle's time.
    gc.disable()
    if prepare := pickle.loads(messages.get()):
        prepare()
    gc.freeze()
    gc.enable()
    sys.setrecursionlimit(10_000)  # Terms may nest 1,000 deep, and are read recursively.

    def send(kind: str, content: Any) -> None:
        try:
            outbox.write(pickle.dumps((kind, content), pickle.HIGHEST_PROTOCOL))
            outbox.flush()
        except OSError:
            _leave()

    report_pauses(send)
    while True:
        message = messages.get()
        try:
            result = pickle.loads(message)(send)
            sys.stdout.flush()
            send("done", (result, peak_mb()))
        except BadLevel as error:
            send("error", error)
        except InputError as error:
            send("error", InputError(str(error)))
        except MemoryError:
            send("stop", "memory")
        except NoKernel as error:
            send("warning", f"the kernel cannot be loaded ({error}); --engine asp needs none")
            send("stop", "memory" if _has_address_limit() else "kernel")
        except Exception as error:
            fault = SolverError(f"the solver failed with {type(error).__name__}: {error}")
            fault.add_note(import_module("traceback").format_exc())
            send("error", fault)


def _has_address_limit() -> bool:
    """Under `ulimit -v`, a large library fails to load with an error that hides the cause."""
    if sys.platform == "win32":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY


def _listen(inbox: BinaryIO, messages: "SimpleQueue[bytes]") -> None:
    """The pipe closes when the parent dies, however it dies, and this process goes with it."""
    try:
        while True:
            messages.put(pickle.load(inbox))
    finally:
        _leave()


def _leave() -> NoReturn:
    """The programs that this process has started go too."""
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(0)


def _halt_with_the_parent() -> None:
    """Ctrl-Z reaches only the parent, and no limit holds while that is suspended."""
    time.sleep(_FIRST_LOOK_SECONDS)
    import psutil

    with suppress(psutil.Error):
        parent = psutil.Process(os.getppid())
        while True:
            if parent.status() == psutil.STATUS_STOPPED:
                os.killpg(os.getpid(), signal.SIGSTOP)
            time.sleep(_SECONDS_BETWEEN_LOOKS)


def peak_mb() -> float:
    try:
        # On Linux, getrusage would report the parent's peak if that was higher.
        with open("/proc/self/status") as status:
            return next(int(line.split()[1]) for line in status if "VmHWM" in line) / 1024
    except (OSError, StopIteration):
        import psutil

        memory = psutil.Process().memory_info()
        return float(getattr(memory, "peak_wset", memory.rss)) / 2**20
