"""Rule files as the page has them: those on disk, with its edits laid over them."""

import os
import re
from collections.abc import Collection, Mapping
from typing import Any

from pysolve.model.errors import InputError
from pysolve.model.files import write_whole
from pysolve.model.stored import digest
from pysolve.puzzles.reading.text import read_text, unify_line_endings
from pysolve.rules import catalogue
from pysolve.workbench.menu import OWN_RULES, STARTERS, short_names


class Files:
    """The files of one question. The page knows each by an id."""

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
        if not self._may_open(path):
            raise InputError(
                f"{path}: the workbench opens only the files on its command line, those that they "
                "include on disk, and .lp files in their folders or the working directory"
            )
        return self._on_disk.setdefault(path, read_text(path))

    def _may_open(self, path: str) -> bool:
        real = os.path.realpath(path)
        folders = [catalogue.FOLDER, STARTERS, os.getcwd(), *map(os.path.dirname, self._named)]
        is_near = any(real.startswith(os.path.join(os.path.realpath(f), "")) for f in folders)
        included = (
            os.path.realpath(os.path.join(os.path.dirname(includer), name))
            for includer, text in self._on_disk.items()
            for name in re.findall(r'#include\s*"([^"]*)"', text)
        )
        return real in self._named or real in included or (is_near and real.endswith(".lp"))

    def is_edited(self, path: str) -> bool:
        return self.read(path) != self._on_disk[path]

    def paths(self) -> list[str]:
        return list(self._on_disk)

    def listing(self) -> list[dict[str, Any]]:
        by_id = {self._id_of(path): path for path in self._on_disk}
        return [
            {
                "id": file_id,
                "name": short_names(path),
                "owner": self._kind if path == OWN_RULES else None,
                "text": self._on_disk[path],
                "stamp": digest(self._on_disk[path]),
                "canSave": file_id in self._named,
            }
            for file_id, path in by_id.items()
        ]

    def message(self, text: str) -> dict[str, Any]:
        """A message for the page, with the lines of these files that it names."""
        places = [
            {"file": self._id_of(path), "line": int(line)}
            for path in self._on_disk
            for line in re.findall(rf"(?<![\w/\\.-]){re.escape(path)}:(\d+)", text)
        ]
        return {"text": short_names(text), "places": places}


def save(named: Collection[str], path: str, text: str, stamp: str) -> str:
    """Write a file whose text still has this stamp, and give its new one."""
    if path not in named:
        raise InputError("only the files named on the command line are saved; download this one")
    text = unify_line_endings(text)
    try:
        if digest(read_text(path)) not in (stamp, digest(text)):
            raise InputError(
                f"{os.path.basename(path)} has changed on disk since you began to edit it, so it "
                "was not saved. Download your version, or revert to that on disk"
            )
        with open(path, "rb") as file:
            ending = "\r\n" if b"\r\n" in file.read() else "\n"
        write_whole(path, text.replace("\n", ending).encode())
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    return digest(text)
