"""The command that gives the same result as the page."""

import os
import shlex

from pysolve.model.puzzle import Puzzle
from pysolve.model.words import listed
from pysolve.rules import catalogue
from pysolve.workbench.forms import as_arguments
from pysolve.workbench.menu import is_ours
from pysolve.workbench.setups import Setup

_FLAGS = ("engine", "max_steps", "time_limit", "memory_limit")


def command_for(setup: Setup, puzzle: Puzzle) -> dict[str, str]:
    """The `line`, and what to do `first` so that it reads the page's edits."""
    files, options = setup.files, setup.options()
    edited = [path for path in files.paths() if files.is_edited(path)]
    if any(catalogue.shipped_path(name) in edited for name in puzzle.implied_variants()):
        return {"line": "", "first": "No command replaces a variant that the puzzle itself brings."}
    to_download = [path for path in edited if is_ours(path)]
    is_core_edited = catalogue.shipped_path("core") in edited

    def argument(path: str, shipped_as: str | None) -> str:
        """A shipped file is called by its name, unless a copy has to take its place."""
        if not is_ours(path):
            return path
        # A shipped file would include the shipped core, and not the edited one.
        needs_copy = is_core_edited and "#include" in files.read(path)
        if shipped_as and path not in to_download and not needs_copy:
            return shipped_as
        to_download.append(path)
        return os.path.basename(path)

    words = ["pysolve", puzzle.family]
    words += (argument(*_example(name)) for name in puzzle.rule_files())
    words += as_arguments(puzzle)
    if setup.entry.rules:
        words += "--rules", setup.entry.rules
    elif not puzzle.rule_files():
        encoding = argument(catalogue.shipped_path(puzzle.family), puzzle.family)
        words += [] if encoding == puzzle.family else ["--rules", encoding]
    for variant in setup.all_variants():
        is_shipped = variant in catalogue.shipped_names()
        path = catalogue.shipped_path(variant) if is_shipped else variant
        words += "--with", argument(path, variant if is_shipped else None)
    for name, value in options["constants"].items():
        words += "-c", f"{name}={value}"
    for name, value in options.items():
        flag = f"--{name.replace('_', '-')}"
        if name in _FLAGS and value not in (None, "auto"):
            words += flag, f"{value:g}" if isinstance(value, float) else str(value)
        elif name in ("cheapest", "allow_scripts") and value:
            words.append(flag)
    return {"line": shlex.join(words), "first": _to_do(to_download, edited)}


def _example(name: str) -> tuple[str, str | None]:
    """The path of a puzzle's own rule file, and its name if it is a shipped example."""
    for example in catalogue.example_names():
        if name == catalogue.example_path(example) or (
            name == example and not os.path.isfile(name)
        ):
            return catalogue.example_path(example), example
    return name, None


def _to_do(to_download: list[str], edited: list[str]) -> str:
    downloads = list(dict.fromkeys(map(os.path.basename, to_download)))
    to_save = [path for path in edited if not is_ours(path)]
    steps = [f"save {listed(to_save)}"] if to_save else []
    steps += [f"download {listed(downloads)} into the working directory"] if downloads else []
    return f"First {' and '.join(steps)}." if steps else ""
