"""A puzzle as the text in the page's form. Typed text never names a file."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from pysolve.model.errors import InputError
from pysolve.model.puzzle import Puzzle
from pysolve.model.reading import FLAG, Option
from pysolve.puzzles import family
from pysolve.puzzles.custom.puzzle import Rules


class Form(NamedTuple):
    text: str
    """The board; for `rules`, the level of `--grid`."""
    options: Mapping[str, str]


def options_of(name: str) -> tuple[Option, ...]:
    """Those that have a field beside the text."""
    return () if name == Rules.family else family(name).options


def read_form(name: str, files: Sequence[str], form: Form) -> Puzzle:
    if name == Rules.family:
        return Rules(files, _as_level(form.text) if form.text.strip() else None)
    given = {
        option.name.replace("-", "_"): True if option.metavar == FLAG else value
        for option in options_of(name)
        if (value := form.options.get(option.name, "").strip())
    }
    kind: Any = family(name)
    puzzle: Puzzle = kind.parse(form.text.strip("\n"), **given)
    return puzzle


def form_of(puzzle: Puzzle) -> Form:
    """The puzzle's own line if that reads back, and otherwise its JSON."""
    if isinstance(puzzle, Rules):
        if puzzle.overrides_start():
            raise InputError("serve takes a start from the rule files or a grid, not from JSON")
        return Form("\n".join(puzzle.grid or ()), {})
    text, *flagged = re.split(r" --([a-z-]+) ", puzzle.line() or "")
    form = Form(text, dict(zip(flagged[::2], flagged[1::2], strict=True)))
    with suppress(InputError):
        if read_form(puzzle.family, (), form) == puzzle:
            return form
    return Form(json.dumps(puzzle.record()), {})


def as_arguments(puzzle: Puzzle) -> list[str]:
    """The puzzle on a command line, but for the files of `rules`."""
    form = form_of(puzzle)
    if isinstance(puzzle, Rules):
        return flag("grid", _as_level(form.text)) if form.text else []
    if form.text.startswith("-"):  # It would be taken for an option.
        return [json.dumps(puzzle.record())]
    return [form.text, *(word for pair in form.options.items() for word in flag(*pair))]


def flag(name: str, value: str) -> list[str]:
    """An option with its value, which may itself begin like an option."""
    return [f"--{name}={value}"] if value.startswith("-") else [f"--{name}", value]


def _as_level(text: str) -> str:
    """With a line break in it, a grid is not taken for the name of a file."""
    return (text if "\n" in text else text.replace("/", "\n")) + "\n"
