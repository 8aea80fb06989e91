"""The solver process: reads pickled jobs, and writes pickled events."""

import gc
import os
import pickle
import sys
import threading
from importlib import import_module
from queue import SimpleQueue
from typing import Any, BinaryIO, NoReturn

from pysolve.model.errors import BadLevel, InputError, NoKernel, SolverError


def main() -> NoReturn:
    """The first message is a function that imports what the jobs will need."""
    # Whatever a user's script prints or reads must stay out of the two pipes.
    inbox, outbox = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    messages: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(inbox, messages), daemon=True).start()
    # Imports make no garbage, and looking for some is a twentieth of a small puzzle's time.
    gc.disable()
    pickle.loads(messages.get())()
    gc.freeze()
    gc.enable()
    sys.setrecursionlimit(10_000)  # Terms may nest 1,000 deep, and are read recursively.

    def send(kind: str, content: Any) -> None:
        try:
            outbox.write(pickle.dumps((kind, content), pickle.HIGHEST_PROTOCOL))
            outbox.flush()
        except OSError:
            os._exit(0)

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
        os._exit(0)


def peak_mb() -> float:
    try:
        # On Linux, getrusage would report the parent's peak if that was higher.
        with open("/proc/self/status") as status:
            return next(int(line.split()[1]) for line in status if "VmHWM" in line) / 1024
    except (OSError, StopIteration):
        import psutil

        memory = psutil.Process().memory_info()
        return float(getattr(memory, "peak_wset", memory.rss)) / 2**20
