"""The `--watch` option: run again whenever a rule file is saved."""

import os
import time
from collections.abc import Callable, Generator
from pathlib import Path

import watchfiles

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


class _Files(Listener):
    """The rule files of one run, each watched from just before it is read. A save ends the run."""

    def __init__(self, terminal: Terminal) -> None:
        self._terminal, self._have_changed = terminal, False
        self._entries: set[str] = set()
        self._watchers: dict[Path, Generator[set[tuple[watchfiles.Change, str]], None, None]] = {}

    def add(self, path: str) -> None:
        """A link changes if it is replaced, and also if its target is."""
        folder, name = os.path.split(path)
        for entry in {Path(os.path.realpath(folder), name), Path(os.path.realpath(path))}:
            while not os.path.isdir(entry.parent) and entry != entry.parent:
                entry = entry.parent  # The first sign of the file will be its folder.
            self._entries.add(str(entry))
            if entry.parent not in self._watchers:
                self._watch(entry.parent)

    def _watch(self, folder: Path) -> None:
        """Not the file itself, since many editors save by putting a new file in its place."""
        self._watchers[folder] = watchfiles.watch(
            folder,
            watch_filter=lambda _, path: path in self._entries,
            recursive=False,
            ignore_permission_denied=True,
            step=1,
            rust_timeout=1,
            yield_on_timeout=True,
        )
        try:
            self._have_changed |= bool(next(self._watchers[folder]))  # This starts it.
        except (OSError, RuntimeError) as error:
            self._terminal.warning(f"{folder} cannot be watched: {error}")

    def have_changed(self) -> bool:
        self._have_changed |= any(next(watcher, None) for watcher in self._watchers.values())
        return self._have_changed

    def close(self) -> None:
        for watcher in self._watchers.values():
            watcher.close()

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
        files.close()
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
