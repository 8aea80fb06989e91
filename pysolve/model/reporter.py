"""How the solver process tells its parent what is going on."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

from pysolve.model.words import amount_of_work

Event = Literal[
    "progress", "trace", "warning", "start", "partial", "pause", "done", "error", "stop", "closed"
]
"""A `partial` result is the one that stands if a limit ends the process before it is `done`.

A `pause` names an activity that stops the clock, and another that names none starts it again.
"""

Send = Callable[[Event, Any], None]

_SECONDS_BETWEEN_REPORTS = 0.1


class Progress(NamedTuple):
    lower_bound: int = 0
    activity: str = "reading the rules"
    work: tuple[tuple[str, int], ...] = ()

    def in_words(self) -> str:
        bound = [f"at least {self.lower_bound} moves"] if self.lower_bound else []
        amounts = (amount_of_work(kind, amount) for kind, amount in self.work)
        return ", ".join([self.activity, *bound, *amounts])


class Reporter:
    def __init__(self, send: Send, is_tracing: bool, warned: set[str]) -> None:
        """`warned` holds the topics raised so far, and lasts as long as the rules do."""
        self.send, self._is_tracing, self._warned = send, is_tracing, warned
        self.lower_bound = 0
        self.work: dict[str, int] = {}
        self._activity, self._reported = "", 0.0

    def warn(self, message: str, topic: str | None = None) -> None:
        """One fault shows in many ground rules and states, so each topic is raised only once."""
        if (topic := topic or message) not in self._warned:
            self._warned.add(topic)
            self.send("warning", message)

    def trace(self, line: str) -> None:
        if self._is_tracing:
            self.send("trace", line)

    def count(self, **amounts: int) -> None:
        for kind, amount in amounts.items():
            self.work[kind] = self.work.get(kind, 0) + amount

    def doing(self, activity: str) -> None:
        now = time.monotonic()
        if activity != self._activity or now - self._reported > _SECONDS_BETWEEN_REPORTS:
            self._activity, self._reported = activity, now
            self.send("progress", Progress(self.lower_bound, activity, tuple(self.work.items())))


def muted_reporter() -> Reporter:
    """For a puzzle that is solved on the side, of which the user should hear nothing."""
    return Reporter(lambda *_: None, is_tracing=False, warned=set())


_to_the_clock: Send = muted_reporter().send


def report_pauses(send: Send) -> None:
    """A solver process has one clock, whichever reporter its searches use."""
    global _to_the_clock
    _to_the_clock = send


@contextmanager
def off_the_clock(activity: str) -> Iterator[None]:
    """Work that is no part of solving, and so does not count toward the time limit."""
    _to_the_clock("pause", activity)
    try:
        yield
    finally:
        _to_the_clock("pause", None)
