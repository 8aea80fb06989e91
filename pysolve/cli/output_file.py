"""The file that `-o` names. It never replaces an input of the same command, or a read-only file."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from pysolve.model.errors import InputError
from pysolve.model.files import is_read_only, write_whole

_STANDARD_INPUT = 0


class OutputFile:
    def __init__(self, path: str, puzzle_words: Iterable[str]) -> None:
        """The inputs are the files that are opened from now on, whichever reader opens them.

        Those that `puzzle_words` name count already, since a batch opens each only in its turn.
        """
        from glob import glob

        self.path = path
        self._inputs: set[str | bytes | int] = {_STANDARD_INPUT}
        for word in puzzle_words:
            self._inputs.update([word, *glob(word)])
        sys.addaudithook(self._note_input)

    def _note_input(self, event: str, details: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(details[0], int):
            self._inputs.add(os.fspath(details[0]))

    def check(self) -> None:
        """Call this before the search, to fail early, and after it, when all has been read."""
        if os.path.isdir(self.path):
            raise InputError(f"{self.path}: is a folder, not a file")
        if not os.path.isdir(os.path.dirname(self.path) or "."):
            raise InputError(f"{self.path}: its folder does not exist")
        if is_read_only(self.path):
            raise InputError(f"{self.path}: is read-only; give -o another name")
        if os.path.isfile(self.path) and any(map(self._is_same_file, list(self._inputs))):
            raise InputError(f"{self.path}: is an input of this command; give -o another name")

    def _is_same_file(self, other: str | bytes | int) -> bool:
        with suppress(OSError, ValueError):
            return os.path.samefile(self.path, other)
        return False

    def write(self, data: bytes) -> None:
        self.check()
        write_whole(self.path, data)
