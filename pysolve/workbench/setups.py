"""What the page has set up: a puzzle, its variants and its edits, checked and made ready to run."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, TypeVar

from pysolve.api.options import Options, read_constants, read_options
from pysolve.model.errors import InputError
from pysolve.model.job import RuleSet
from pysolve.model.puzzle import Puzzle
from pysolve.model.settings import TIME_LIMIT, Settings
from pysolve.model.terms import STRING
from pysolve.rules.loading import RuleLoader
from pysolve.workbench.files import Files
from pysolve.workbench.forms import Form, read_form
from pysolve.workbench.menu import OWN_RULES, menu_for

T = TypeVar("T")
_CONSTANT = re.compile(rf"(?=\S)(?:{STRING}|(?!\s+[\w']+\s*=).)+")
"""One `name=value`. It reaches up to the next, which cannot begin inside a string."""


class BadRequest(Exception):
    """The page itself would never send this."""


def field(body: Any, name: str, kind: type[T]) -> T:
    """A value of a request. Lists and objects hold only text."""
    value = body.get(name) if isinstance(body, dict) else None
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    if not isinstance(value, kind) or not all(isinstance(item, str) for item in items):
        raise BadRequest(f"{name} is missing, or of the wrong type")
    return value


class Bench:
    """What the command line has fixed."""

    def __init__(self, puzzles: Sequence[Puzzle], options: Options, jobs: int | None) -> None:
        self.menu, self.options, self.jobs = menu_for(puzzles, options), options, jobs
        self.named = {os.path.realpath(path) for e in self.menu.values() for path in e.own_files()}
        """The real paths of the rule files that it names."""
        self.listing = [entry.to_dict() for entry in self.menu.values()]


class Setup:
    def __init__(self, bench: Bench, body: Any) -> None:
        if (key := field(body, "entry", str)) not in bench.menu:
            raise BadRequest("there is no such entry in the menu")
        self.entry, self._bench = bench.menu[key], bench
        self.form = Form(field(body, "text", str), field(body, "options", dict))
        self._constants = field(body, "constants", str)
        self.cheapest = field(body, "cheapest", bool)
        self.variants: list[str] = field(body, "variants", list)
        if not set(self.variants) <= self.entry.offered_variants().keys():
            raise BadRequest("such a variant is not on offer")
        self.files = Files(bench.named, field(body, "edits", dict), self.entry.kind)
        self.revision = field(body, "revision", str)
        """That of the files which the page shows; empty while it is still to load them."""

    def puzzle(self) -> Puzzle:
        return read_form(self.entry.puzzle.family, self.entry.puzzle.rule_files(), self.form)

    def options(self) -> Options:
        options = self._bench.options.copy()
        options["rules"], options["cheapest"] = self.entry.rules, self.cheapest
        options["constants"] = read_constants(_CONSTANT.findall(self._constants))
        options["variants"] = self.all_variants()
        return options

    def all_variants(self) -> list[str]:
        return [*self.variants, OWN_RULES] if self.files.is_edited(OWN_RULES) else self.variants

    def settings(self, time_limit: float = TIME_LIMIT) -> Settings:
        return read_options(self.options(), time_limit, self._bench.jobs)

    def read_files(self) -> str:
        """Read all that the rules need, and give the revision: a digest of what was on disk.

        No file is read twice, so a question is answered on this revision alone.
        """
        self.rules_despite_slips()
        switched_off = self.entry.offered_variants().keys() - self.variants
        for path in self.entry.own_files():
            if path not in switched_off:
                with suppress(InputError):
                    self.files.read(path)
        return self.files.revision()

    def rules_despite_slips(self) -> RuleSet | None:
        """A slip in the form or in an edit must not hide the files, so they are then left out."""
        puzzle = self.entry.puzzle
        with suppress(InputError):
            puzzle = self.puzzle()
        settings = Settings(tuple(self.all_variants()), self.entry.rules)
        for read in (self.files.read, self.files.read_unedited):
            with suppress(InputError):
                return RuleLoader(read).task(puzzle, settings).rules
        return None
