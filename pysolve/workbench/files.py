"""Rule files as the page has them: those on disk, with its edits laid over them."""

import os
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from pysolve.model.errors import InputError
from pysolve.model.stored import digest
from pysolve.puzzles.reading.text import read_text, unify_line_endings
from pysolve.rules import catalogue
from pysolve.workbench.menu import OWN_RULES, STARTERS, short_names

_SHIPPED_FOLDERS = (catalogue.FOLDER, STARTERS)
_IN_A_PACKAGE = re.compile(r".*/pysolve/(?:_encodings|workbench/starters)/(?P<name>.*)")
_IN_A_CHECKOUT = re.compile(r"(?P<checkout>.*)/encodings/(?P<name>.*)")


class Files:
    """The files of one question, each read once. The page knows each by an id."""

    def __init__(self, named: Collection[str], edits: Mapping[str, str], kind: str) -> None:
        """`named` has the real paths of those on the command line; `kind` is the puzzle's."""
        self._named, self._edits, self._kind = named, edits, kind
        self._on_disk: dict[str, str] = {}
        """The text of each file that was read, by its path as messages give it."""

    def _id_of(self, path: str) -> str:
        """Its real path. A rule for jugs must not reach tubes, so `my-rules.lp` has many ids."""
        real = os.path.realpath(path)
        return f"{real} for {self._kind}" if path == OWN_RULES else real

    def read(self, path: str) -> str:
        text = self.read_unedited(path)
        return unify_line_endings(self._edits.get(self._id_of(path), text))

    def read_unedited(self, path: str) -> str:
        if path not in self._on_disk:
            if not self._may_open(os.path.realpath(path)):
                raise InputError(
                    f"{path}: the workbench opens only the files on its command line, those that "
                    "they include on disk, and .lp files in their folders or the working directory"
                )
            self._on_disk[path] = read_text(path)
        return self._on_disk[path]

    def _may_open(self, real: str) -> bool:
        included = (
            os.path.realpath(os.path.join(os.path.dirname(includer), name))
            for includer, text in self._on_disk.items()
            for name in re.findall(r'#include\s*"([^"]*)"', text)
        )
        is_shipped = _is_rule_file_in(_SHIPPED_FOLDERS, real)
        return is_shipped or may_save(self._named, real) or real in included

    def is_edited(self, path: str) -> bool:
        return self.read(path) != self._on_disk[path]

    def paths(self) -> list[str]:
        return list(self._on_disk)

    def revision(self) -> str:
        return digest(self._on_disk)

    def listing(self, paths: Sequence[str]) -> list[dict[str, Any]]:
        """A tab for each. The puzzle's own rules come first, and the core last."""
        tabs = [path for path in paths if path != OWN_RULES]
        # Whoever brings a file of that name needs no blank one beside it.
        if self.is_edited(OWN_RULES) or short_names(OWN_RULES) not in map(os.path.basename, tabs):
            tabs.append(OWN_RULES)
        tabs.sort(key=lambda path: os.path.basename(path) == "core.lp")
        by_id = {self._id_of(path): path for path in tabs}
        return [
            {
                "id": file_id,
                "formerId": self._former_id(file_id),
                "name": short_names(path),
                "owner": self._kind if path == OWN_RULES else None,
                "text": self._on_disk[path],
                "stamp": digest(self._on_disk[path]),
                "canSave": may_save(self._named, file_id),
            }
            for file_id, path in by_id.items()
        ]

    def _former_id(self, file_id: str) -> str | None:
        """That of an edit to the same shipped file, made while pysolve was installed elsewhere."""
        name = _shipped_name(file_id)
        if name is None or file_id in self._edits:
            return None
        return next((other for other in self._edits if _shipped_name(other) == name), None)

    def message(self, text: str) -> dict[str, Any]:
        """A message for the page, with the lines of these files that it names."""
        places = [
            {"file": self._id_of(path), "line": int(line)}
            for path in self._on_disk
            for line in re.findall(rf"(?<![\w/\\.-]){re.escape(path)}:(\d+)", text)
        ]
        return {"text": short_names(text), "places": places}


def may_save(named: Collection[str], real: str) -> bool:
    """Whether a file is the user's: named on the command line, or a rule file near by."""
    is_near = _is_rule_file_in([os.getcwd(), *map(os.path.dirname, named)], real)
    return real in named or (is_near and not _is_rule_file_in(_SHIPPED_FOLDERS, real))


def _is_rule_file_in(folders: Iterable[str], real: str) -> bool:
    is_inside = any(Path(real).is_relative_to(os.path.realpath(folder)) for folder in folders)
    return is_inside and real.endswith(".lp")


def _shipped_name(file_id: str) -> str | None:
    """What is left of an id without the place of the installation; None for a user's file."""
    path = file_id.replace(os.sep, "/")
    if found := _IN_A_PACKAGE.fullmatch(path):
        return found["name"]
    found = _IN_A_CHECKOUT.fullmatch(path)
    return found["name"] if found and os.path.isdir(f"{found['checkout']}/pysolve") else None
