"""The encodings that ship with pysolve, described by their own header comments."""

import os
import re
from typing import NamedTuple

from pysolve.model.errors import InputError
from pysolve.puzzles.reading.text import SHIPPED_FOLDER, read_text

FOLDER = SHIPPED_FOLDER
EXAMPLES = os.path.join(FOLDER, "examples")


class Encoding(NamedTuple):
    name: str
    variant_of: str | None
    """The family that a variant changes; None for a family's own rules and for the core."""
    summary: str
    path: str

    @property
    def is_example(self) -> bool:
        """Whether it is a whole puzzle, which `pysolve rules NAME` runs."""
        return os.path.dirname(self.path) == EXAMPLES


def shipped_path(name: str) -> str:
    return os.path.join(FOLDER, f"{name}.lp")


def without_folder(text: str) -> str:
    """The text, with each shipped file under its short name."""
    return text.replace(FOLDER + os.sep, "")


def shipped_names() -> list[str]:
    """The core, the families and their variants."""
    return _names_in(FOLDER)


def example_path(name: str) -> str:
    return os.path.join(EXAMPLES, f"{name}.lp")


def example_names() -> list[str]:
    return _names_in(EXAMPLES)


def _names_in(folder: str) -> list[str]:
    return sorted(file[:-3] for file in os.listdir(folder) if file.endswith(".lp"))


def everything() -> list[Encoding]:
    """The examples come last."""
    paths = {name: example_path(name) for name in example_names()}
    examples = [Encoding(name, None, _header(path), path) for name, path in paths.items()]
    return [*map(describe, shipped_names()), *examples]


def _header(path: str) -> str:
    return read_text(path).partition("\n")[0].lstrip("% ")


def describe(name: str) -> Encoding:
    """A variant's first line is `% family: what it changes`."""
    path = shipped_path(name)
    header = _header(path)
    variant = re.fullmatch(r"([a-z][\w-]*): (.*)", header)
    if variant and os.path.isfile(shipped_path(variant[1])):
        return Encoding(name, variant[1], variant[2], path)
    return Encoding(name, None, header, path)


def copy_to(folder: str) -> tuple[list[str], list[str]]:
    """Write the encodings out. Returns the files written, and those kept because they differ."""
    written, kept = [], []
    try:
        os.makedirs(folder, exist_ok=True)
        os.makedirs(os.path.join(folder, os.path.basename(EXAMPLES)), exist_ok=True)
        for encoding in everything():
            text = read_text(encoding.path)
            target = os.path.join(folder, os.path.relpath(encoding.path, FOLDER))
            if not os.path.lexists(target):
                _create(target, text)
                written.append(target)
            elif not os.path.isfile(target) or read_text(target) != text:
                kept.append(target)
    except OSError as error:
        raise InputError(f"cannot write to {folder}: {error.strerror}") from None
    return written, kept


def _create(path: str, text: str) -> None:
    file = open(path, "x", encoding="utf-8")  # noqa: SIM115
    try:
        with file:
            file.write(text)
    except OSError:
        os.unlink(path)  # Half a file would later pass for the user's own edit.
        raise
