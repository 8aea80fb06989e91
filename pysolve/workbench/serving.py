"""The `serve` verb."""

import os
import secrets
import socket
import tempfile
import threading
import time
import webbrowser
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, nullcontext
from itertools import islice
from pathlib import Path
from typing import Unpack

from pysolve.api.options import Options, read_options
from pysolve.model.errors import InputError
from pysolve.model.puzzle import Puzzle

DEFAULT_PORT = 8642
"""A browser keeps what was typed for one address, so the port should be the same each time."""
_MOST_PUZZLES = 1000
_LOOPBACK = "127.0.0.1"


def serve(
    puzzle: Puzzle | Iterable[Puzzle] | None = None,
    *,
    port: int | None = None,
    no_browser: bool = False,
    jobs: int | None = None,
    **options: Unpack[Options],
) -> None:
    """Print the workbench's address, and serve it until a `KeyboardInterrupt`."""
    import uvicorn

    from pysolve.workbench.app import App
    from pysolve.workbench.guard import Guard
    from pysolve.workbench.setups import Bench

    bench = Bench(_checked(puzzle, options, jobs), options, jobs)
    with _listen(port) as listener, closing(App(bench)) as app:
        port, key = listener.getsockname()[1], secrets.token_urlsafe(24)
        guarded = Guard(app.asgi, key, port)
        server = uvicorn.Server(
            uvicorn.Config(guarded, ws="none", lifespan="off", log_config=None, access_log=False)
        )
        # In a thread of its own, it leaves the host's event loop and signal handlers alone.
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        address = f"http://{_LOOPBACK}:{port}/?key={key}"
        print(address, flush=True)
        try:
            with nullcontext() if no_browser else _browser_on(address):
                while thread.is_alive():
                    time.sleep(0.2)
        finally:
            app.close()
            server.should_exit = True
            thread.join(2)


@contextmanager
def _browser_on(address: str) -> Iterator[None]:
    """Anyone can read a command line, so the browser gets a private file that leads to the key."""
    with tempfile.TemporaryDirectory(prefix="pysolve-") as folder:
        page = Path(folder, "workbench.html")
        page.touch(0o600)
        page.write_text(
            f'<!DOCTYPE html><meta http-equiv="refresh" content="0; url={address}">'
            f'<a href="{address}">Open the pysolve workbench</a>'
        )
        threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
        yield


def _checked(
    puzzle: Puzzle | Iterable[Puzzle] | None, options: Options, jobs: int | None
) -> list[Puzzle]:
    settings = read_options(options, jobs=jobs)
    if settings.enumerates or settings.any_plan:
        raise InputError("serve looks for one best plan, so it takes none of all, count and any")
    if puzzle is None and (settings.variants or settings.rules or settings.constants):
        raise InputError("--with, --rules and -c need a puzzle, as in `serve pour 3,5 --goal 4`")
    given = puzzle if isinstance(puzzle, Iterable) else [] if puzzle is None else [puzzle]
    puzzles = list(islice(given, _MOST_PUZZLES + 1))
    if len(puzzles) > _MOST_PUZZLES:
        raise InputError(f"serve takes {_MOST_PUZZLES:,} puzzles at most")
    return puzzles


def _listen(port: int | None) -> socket.socket:
    if port is not None and not (isinstance(port, int) and 0 <= port < 2**16):
        raise InputError(f"the port must be a number from 0 to 65535, not {port!r}")
    # Without a port, a second workbench takes the next one, which it will find again too.
    for number in range(DEFAULT_PORT, DEFAULT_PORT + 20) if port is None else [port]:
        try:
            return socket.create_server((_LOOPBACK, number))
        except OSError as error:
            cause = os.strerror(error.errno or 0).lower()
    raise InputError(f"cannot listen on port {number}: {cause}; --port 0 takes any free one")
