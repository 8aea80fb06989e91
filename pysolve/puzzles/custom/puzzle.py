"""Any program in clingo's incremental form, as a puzzle of its own."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from pysolve.model.errors import InputError
from pysolve.model.puzzle import StateView
from pysolve.model.reading import Option
from pysolve.model.terms import from_term
from pysolve.puzzles.custom.grids import check_rows
from pysolve.puzzles.custom.lurd import RulesNotation
from pysolve.puzzles.custom.reader import LevelReader, holds_json, open_grid
from pysolve.puzzles.custom.starts import read_start
from pysolve.puzzles.reading.sources import open_source

_Path = str | os.PathLike[str]
_PATHS = str, os.PathLike


@dataclass(frozen=True, init=False)
class Rules(RulesNotation):
    """A puzzle written only in `.lp` files, or a shipped example: `Rules("hanoi")`.

    `grid` is one drawn level: a file, text, or a list of rows.
    `start` gives each variable its value, in place of the start that the files state.
    States are (variable, value) pairs of terms.
    """

    family: ClassVar[str] = "rules"
    argument: ClassVar[str] = (
        "a shipped example, or programs in clingo's incremental form (--with core adds the core)"
    )
    options: ClassVar[tuple[Option, ...]] = (
        Option("grid", "FILE_OR_TEXT", 'drawn levels, as facts grid(cell(Row,Column),"c")'),
    )
    example: ClassVar[str] = "river"

    def __init__(
        self,
        files: Iterable[_Path] | _Path,
        grid: Sequence[str] | _Path | None = None,
        *,
        start: Mapping[str, int | str] | None = None,
        name: str | None = None,
    ) -> None:
        given: Iterable[_Path] = [files] if isinstance(files, _PATHS) else files
        try:
            paths = tuple(os.fspath(file) for file in given)
        except TypeError:
            raise InputError(f"rule files must be given as paths, not {files!r}") from None
        if not paths:
            raise InputError("name at least one rule file")
        if isinstance(grid, _PATHS):
            level, *others = self.levels(paths, grid)
            if others:
                raise InputError(f"the grid has {len(others) + 1} levels; Rules.levels reads many")
            grid, name = level.grid, name or level.name
        elif grid is not None:
            if not isinstance(grid, Sequence) or not all(isinstance(row, str) for row in grid):
                raise InputError(f"a grid is a file, text or a list of row strings, not {grid!r}")
            check_rows(grid)
        rows = None if grid is None else tuple(grid)
        super().__init__(paths, rows, None if start is None else read_start(start), name=name)

    @classmethod
    def levels(cls, files: Iterable[_Path] | _Path, grid: _Path) -> list[Self]:
        """A puzzle for each level of a file or a text."""
        puzzles = []
        for entry in LevelReader(cls, cls(files).files).read(open_grid(grid)):
            if isinstance(entry, InputError):
                raise entry
            puzzles.append(entry)
        return puzzles

    @classmethod
    def read(
        cls, arguments: Sequence[str], options: Mapping[str, str]
    ) -> Iterator[Self | InputError]:
        if "grid" in options:
            return LevelReader(cls, arguments).read(open_grid(options["grid"]))
        *files, last = arguments
        if holds_json(last):
            return LevelReader(cls, files).read(open_source(last))
        return iter([cls(arguments)])

    def restarted(self, state: StateView) -> "Rules":
        return Rules(self.files, self.grid, start=dict(state))

    def record(self) -> dict[str, Any]:
        start = {v: x if x.startswith('"') else from_term(x) for v, x in self.start or ()}
        grid = self.grid and list(self.grid)
        return {"files": list(self.files), "grid": grid, "start": start or None}

    def state_json(self, state: StateView) -> object:
        return {variable: from_term(value) for variable, value in state}
