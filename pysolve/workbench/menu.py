"""What the page offers: the puzzles of the command line, each family, and each example."""

import os
import shlex
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from pysolve.api.options import Options, read_options
from pysolve.model.puzzle import Puzzle
from pysolve.model.reading import FLAG
from pysolve.model.stored import digest
from pysolve.puzzles import FAMILIES, family
from pysolve.puzzles.custom.puzzle import Rules
from pysolve.puzzles.reading.text import read_text
from pysolve.puzzles.tubes.puzzle import Tubes
from pysolve.rules import catalogue
from pysolve.rules.loading import RuleLoader
from pysolve.workbench.forms import Form, form_of, options_of, read_form

STARTERS = os.path.join(os.path.dirname(os.path.abspath(__file__)), "starters")
OWN_RULES = os.path.join(STARTERS, "my-rules.lp")
_LONGEST_LABEL = 50
_FAMILY_NAMES = {
    "pour": "Jugs",
    "slide": "Sliding tiles",
    "blocks": "Sliding blocks",
    "tubes": "Water sort",
}


def short_names(text: str) -> str:
    """The text, without the folders of the files that come with pysolve."""
    return catalogue.without_folder(text).replace(STARTERS + os.sep, "")


def is_ours(path: str) -> bool:
    return short_names(path) != path


class Entry(NamedTuple):
    """A puzzle to begin from."""

    group: str
    label: str
    puzzle: Puzzle
    rules: str | None = None
    """As in `--rules`."""
    variants: tuple[str, ...] = ()
    constants: str = ""
    cheapest: bool = False

    @property
    def key(self) -> str:
        """The same in every run, so that the page finds again what was typed here."""
        files = [os.path.realpath(path) for path in self.own_files()]
        rules = self.rules, files, self.variants, self.constants, self.cheapest
        return digest((self.label, self.puzzle.family, self.puzzle.record(), rules))

    @property
    def kind(self) -> str:
        """Puzzles of one kind share their `my-rules.lp`: a family, or the same rule files."""
        files = map(short_names, self.puzzle.rule_files())
        return " + ".join(files) or _FAMILY_NAMES.get(self.puzzle.family, self.puzzle.family)

    def own_files(self) -> list[str]:
        """Those that are named by a path, and not by the name of a shipped file."""
        variants = [name for name in self.variants if name not in catalogue.shipped_names()]
        named = [*self.puzzle.rule_files(), *filter(None, [self.rules]), *variants]
        return [path for path in named if os.path.isfile(path) and not is_ours(path)]

    def offered_variants(self) -> dict[str, str]:
        """Each with its summary."""
        shipped = map(catalogue.describe, catalogue.shipped_names())
        offered = {e.name: e.summary for e in shipped if e.variant_of == self.puzzle.family}
        offered.pop("some-jugs", None)  # The goal `any=4,4` brings it, and it means nothing else.
        return offered | {name: "" for name in self.variants if name not in offered}

    def to_dict(self) -> dict[str, Any]:
        name = self.puzzle.family
        return {
            "key": self.key,
            "group": self.group,
            "label": self.label,
            "subject": "level (optional)" if name == Rules.family else "puzzle",
            "fields": [
                {"name": option.name, "help": option.help, "isFlag": option.metavar == FLAG}
                for option in options_of(name)
            ],
            "hasPainter": name == Tubes.family,
            "offered": list(self.offered_variants().items()),
            "setup": form_of(self.puzzle)._asdict()
            | {"variants": self.variants, "constants": self.constants, "cheapest": self.cheapest},
        }


def menu_for(puzzles: Sequence[Puzzle], options: Options) -> dict[str, Entry]:
    """By key. The options about rules are for the given puzzles alone."""
    return {entry.key: entry for entry in (*_given(puzzles, options), *_shipped())}


def _given(puzzles: Sequence[Puzzle], options: Options) -> Iterator[Entry]:
    settings = read_options(options)
    # A file that is missing is an error. One with a slip in it is what the workbench is for.
    loader = RuleLoader(lambda path: read_text(path)[:0])
    constants = " ".join(f"{name}={value}" for name, value in settings.constants)
    for number, puzzle in enumerate(puzzles, 1):
        loader.task(puzzle, settings)
        # Many puzzles of a file have the same title, so their boards tell them apart.
        label = puzzle.name or (_board_of(puzzle) if len(puzzles) > 1 else "") or puzzle.title()
        yield Entry(
            "Yours",
            f"{number}. {label}" if len(puzzles) > 1 else label,
            puzzle,
            settings.rules,
            settings.variants,
            constants,
            settings.cheapest,
        )


def _board_of(puzzle: Puzzle) -> str:
    line = puzzle.line() or "/".join(form_of(puzzle).text.split("\n"))
    return line if len(line) <= _LONGEST_LABEL else f"{line[: _LONGEST_LABEL - 1]}…"


def _shipped() -> Iterator[Entry]:
    for name in (name for name in FAMILIES if name != Rules.family):
        text, *flagged = shlex.split(family(name).example)
        flags = (flag.removeprefix("--") for flag in flagged[::2])
        puzzle = read_form(name, (), Form(text, dict(zip(flags, flagged[1::2], strict=True))))
        yield Entry("Families", _FAMILY_NAMES.get(name, name), puzzle)
    for name in catalogue.example_names():
        yield Entry("Examples", name, Rules(catalogue.example_path(name)))
    yield Entry("Examples", "a new puzzle", Rules(os.path.join(STARTERS, "new-puzzle.lp")))
