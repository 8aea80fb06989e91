"""Which rule files a puzzle gets under some settings."""

import os
from collections.abc import Callable

from pysolve.model.errors import InputError
from pysolve.model.job import RuleSet, Task
from pysolve.model.puzzle import Puzzle
from pysolve.model.settings import Settings
from pysolve.puzzles.reading.text import read_text
from pysolve.rules.sources import load_rules


class RuleLoader:
    """Reads each set of rules once, so that every puzzle of a batch gets the same."""

    def __init__(
        self, read: Callable[[str], str] = read_text, on_read: Callable[[str], None] | None = None
    ) -> None:
        """`read` may give an editor's text in place of the file's. `on_read` hears each path."""
        self._read, self._on_read = read, on_read
        self._loaded: dict[tuple[object, ...], RuleSet] = {}

    def task(self, puzzle: Puzzle, settings: Settings) -> Task:
        if not isinstance(puzzle, Puzzle):
            raise InputError(f"expected a puzzle such as those in docs/api.md, not {puzzle!r}")
        files = (*puzzle.rule_files(), *([] if settings.rules is None else [settings.rules]))
        variants = (*puzzle.implied_variants(), *settings.variants)
        key = puzzle.family, files, variants, settings.constants, puzzle.overrides_start()
        if key not in self._loaded:
            rules = load_rules(
                puzzle.family,
                files,
                variants,
                dict(settings.constants),
                settings.allow_scripts,
                self._on_read,
                self._read,
            )
            self._loaded[key] = rules._replace(has_given_start=puzzle.overrides_start())
        return Task(as_meant(puzzle, settings), self._loaded[key], settings)


def as_meant(puzzle: Puzzle, settings: Settings) -> Puzzle:
    """The puzzle under the variants, be they shipped ones or copies of the same name."""
    return puzzle.under([os.path.basename(v).removesuffix(".lp") for v in settings.variants])
