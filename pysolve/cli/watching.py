"""The `--watch` option: run again whenever a rule file is saved."""

import os
import time
from collections.abc import Callable

from pysolve.cli import status
from pysolve.cli.terminal import Terminal
from pysolve.model.errors import InputError
from pysolve.model.reporter import Progress
from pysolve.model.settings import Settings
from pysolve.process.worker import Listener, Worker
from pysolve.report.base import Report
from pysolve.report.solution import Result
from pysolve.rules.loading import RuleLoader
from pysolve.verbs.runner import Runner

_POLL_SECONDS = 0.1


def _stamp(path: str) -> object:
    try:
        facts = os.stat(path)
    except OSError:
        return None
    return facts.st_mtime_ns, facts.st_size, facts.st_ino


class _Files(Listener):
    """The rule files of one run, each stamped just before it is read. A save cuts the run short."""

    def __init__(self, terminal: Terminal) -> None:
        self._terminal, self._stamps = terminal, dict[str, object]()

    def add(self, path: str) -> None:
        self._stamps.setdefault(path, _stamp(path))

    def have_changed(self) -> bool:
        return any(_stamp(path) != stamp for path, stamp in self._stamps.items())

    def progress(self, progress: Progress) -> None:
        self._terminal.progress(progress)

    def warning(self, message: str) -> None:
        self._terminal.warning(message)

    def should_stop(self) -> bool:
        return self._terminal.should_stop() or self.have_changed()


def watch(
    settings: Settings,
    worker: Worker,
    terminal: Terminal,
    report: Callable[[Runner], tuple[int, Report]],
    as_json: bool,
) -> int:
    previous: Report | None = None
    while True:
        files = _Files(terminal)
        terminal.start_afresh()
        try:
            latest = report(Runner(settings, worker, files, RuleLoader(on_read=files.add)))[1]
            if latest.stopped != "interrupt":
                if isinstance(previous, Result) and isinstance(latest, Result):
                    (terminal.complain if as_json else terminal.say)(_change(previous, latest))
                previous = latest if latest.status != "error" else previous
        except InputError as error:
            terminal.complain(str(error))
        worker.close()  # A new process forgets the old rules' scripts and warnings.
        if not (terminal.interrupted or as_json):
            terminal.say("\nWatching the rule files; Ctrl-C ends.\n")
        while not (terminal.interrupted or files.have_changed()):
            time.sleep(_POLL_SECONDS)
        if terminal.interrupted:
            return status.INTERRUPTED
        time.sleep(_POLL_SECONDS)  # An editor may take several writes to save.


def _change(before: Result, after: Result) -> str:
    old, new = (r.status if r.length is None else str(r.length) for r in (before, after))
    if before.length is not None and after.length is None:
        old += " moves"
    if after.length is not None:
        new += " moves"
    costs = "" if None in (before.cost, after.cost) else f", cost {before.cost} -> {after.cost}"
    return f"Change: {old} -> {new}{costs}"
