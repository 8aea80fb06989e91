"""The command that gives the same result as the page.

Where the page's rules are not those on disk, the command reads one file that holds them all.
It includes nothing, and is named after its content. So it replaces no file of the user's, and
no earlier download can take its place.
"""

import os
import shlex
from collections.abc import Collection, Iterable
from typing import Any

from pysolve.api.options import Options
from pysolve.model.errors import InputError
from pysolve.model.job import RuleFile
from pysolve.model.stored import digest
from pysolve.rules import catalogue
from pysolve.rules.loading import RuleLoader
from pysolve.workbench.forms import as_arguments, flag
from pysolve.workbench.menu import OWN_RULES, STARTERS, short_names
from pysolve.workbench.setups import Setup


def command_for(setup: Setup, loaded: Collection[str]) -> dict[str, Any]:
    """The `line` and the `file` that it needs, if any; or the reason `why` there is no line."""
    try:
        puzzle = setup.puzzle()
        task = RuleLoader(setup.files.read).task(puzzle, setup.settings())
    except InputError:
        return {"why": "There is none until the error is corrected."}
    edited = set(filter(setup.files.is_edited, loaded))
    implied = set(map(catalogue.shipped_path, puzzle.implied_variants()))
    if edited & implied:
        return {"why": "No command replaces a variant that the puzzle itself brings."}
    starters = {path for path in loaded if os.path.dirname(path) == STARTERS} - {OWN_RULES}

    file = None
    if edited or starters:
        sources = dict.fromkeys([*task.rules.sources, *filter(None, [task.rules.core])])
        text = _joined(s for s in sources if s.name in loaded and s.name not in implied)
        file = {"name": f"{puzzle.family}-{digest(text)[:6]}.lp", "text": text}
        # The task's puzzle has what a variant adds by its name, such as the exit of Rush Hour.
        words = as_arguments(task.puzzle)
        words = [file["name"], *words] if puzzle.rule_files() else [*words, "--rules", file["name"]]
    else:
        words = [*map(_example_name, puzzle.rule_files()), *as_arguments(puzzle)]
        words += flag("rules", setup.entry.rules) if setup.entry.rules else []
        words += (word for variant in setup.variants for word in flag("with", variant))
    line = shlex.join(["pysolve", puzzle.family, *words, *_flags(setup.options())])
    return {"line": line, "file": file}


def _joined(sources: Iterable[RuleFile]) -> str:
    return "\n".join(
        f"% ---- {short_names(source.name)} ----\n#program {source.part}.\n\n{source.text}\n"
        for source in sources
    )


def _example_name(path: str) -> str:
    """A shipped example goes by its name, unless a file in the working directory has that."""
    name = os.path.basename(path).removesuffix(".lp")
    return name if path == catalogue.example_path(name) and not os.path.isfile(name) else path


def _flags(options: Options) -> list[str]:
    """Each option has the name of its flag. Those that name rule files are left to the caller."""
    words: list[str] = []
    for name, value in options["constants"].items():
        words += "-c", f"{name}={value}"
    for name, value in options.items():
        if name in ("rules", "variants", "constants") or value is False or value in (None, "auto"):
            continue
        words.append(f"--{name.replace('_', '-')}")
        words += [] if value is True else [str(value).removesuffix(".0")]
    return words
