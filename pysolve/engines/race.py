"""Shares one core among searches that each may settle a puzzle, since none is best at all."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from pysolve.engines.task import Contender
from pysolve.model.request import Outcome


@dataclass(eq=False)
class _Entry:
    contender: Contender
    share: float
    charged: float


class Race:
    def __init__(self) -> None:
        self._entries: dict[str, _Entry] = {}

    def enter(self, name: str, contender: Contender, share: float = 1) -> None:
        charged = min((entry.charged for entry in self._entries.values()), default=0)
        self._entries[name] = _Entry(contender, share, charged)

    def set_share(self, name: str, share: float) -> None:
        if name in self._entries:
            self._entries[name].share = share

    def run(self, until: Callable[[], bool] = lambda: False) -> Outcome | None:
        """None if all have given up, or `until` came true first."""
        while self._entries and not until():
            name, entry = min(self._entries.items(), key=lambda item: item[1].charged)
            began = time.perf_counter()
            try:
                next(entry.contender)
            except StopIteration as end:
                outcome: Outcome | None = end.value
                if outcome:
                    return outcome
                del self._entries[name]
            entry.charged += (time.perf_counter() - began) / entry.share
        return None


def after_seconds(seconds: float) -> Callable[[], bool]:
    deadline = time.perf_counter() + seconds
    return lambda: time.perf_counter() > deadline
