"""Progress, warnings and Ctrl-C at the terminal."""

import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from pysolve.model.reporter import Progress
from pysolve.process.worker import Listener

if TYPE_CHECKING:
    from rich.status import Status

_QUIET_SECONDS = 0.5


class Terminal(Listener):
    def __init__(self) -> None:
        self.interrupted = False
        self._shows_progress = bool(sys.stderr and sys.stderr.isatty())
        self._lock = threading.RLock()
        self._status: Status | None = None
        self._latest = Progress()
        self._began = self._drawn = time.monotonic()
        self._warned: set[str] = set()
        self._polled = 0.0

    @contextmanager
    def attending(self) -> Iterator[None]:
        """While a solver runs, Ctrl-C lets it report how far it got. Otherwise it just stops."""

        def interrupt(*_: object) -> None:
            is_solving = time.monotonic() - self._polled < 0.25
            was_asked, self.interrupted = self.interrupted, True
            if was_asked or not is_solving:
                raise KeyboardInterrupt

        previous = signal.signal(signal.SIGINT, interrupt)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, previous)
            self.clear()

    def progress(self, progress: Progress) -> None:
        self._latest = progress

    def warning(self, message: str) -> None:
        with self._lock:
            if message not in self._warned:
                self._warned.add(message)
                self.complain(f"warning: {message}")

    def trace(self, line: str) -> None:
        with self._lock:
            self.clear()
            super().trace(line)

    def should_stop(self) -> bool:
        now = self._polled = time.monotonic()
        if self._shows_progress and now - self._began > _QUIET_SECONDS and now - self._drawn > 0.1:
            with self._lock:
                self._drawn = now
                self._draw(now - self._began)
        return self.interrupted

    def _draw(self, seconds: float) -> None:
        from rich.console import Console
        from rich.text import Text

        text = Text(
            f"{self._latest.in_words()}, {seconds:.1f} s", no_wrap=True, overflow="ellipsis"
        )
        if self._status is None:
            self._status = Console(stderr=True).status(text)
            self._status.start()
        self._status.update(text)

    def clear(self) -> None:
        with self._lock:
            if self._status:
                self._status.stop()
            self._status = None

    def say(self, text: str) -> None:
        with self._lock:
            self.clear()
            print(text, flush=True)
            self._began, self._latest = time.monotonic(), Progress()

    def complain(self, text: str) -> None:
        with self._lock:
            self.clear()
            print(f"pysolve: {text}", file=sys.stderr, flush=True)

    def start_afresh(self) -> None:
        self._warned.clear()
        self._began = time.monotonic()
