"""Any program in clingo's incremental form, as a puzzle of its own."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

from pysolve.model.errors import BadLevel, InputError
from pysolve.model.gesture import Gesture, Spot
from pysolve.model.puzzle import Option, Puzzle, StateView, Values
from pysolve.model.scene import Scene
from pysolve.model.terms import from_term, natural_order, split_term, term_in_words, to_term
from pysolve.puzzles.cells import cell_term, numbered
from pysolve.puzzles.custom.board import Board, has_cells
from pysolve.puzzles.custom.grids import check_rows, read_levels
from pysolve.puzzles.custom.listing import Listing
from pysolve.puzzles.custom.look import PREDICATES, Look, read_look
from pysolve.puzzles.custom.piles import Piles
from pysolve.puzzles.custom.starts import holds_records, read_record, read_start
from pysolve.puzzles.reading.sources import Source, open_source

_Path = str | os.PathLike[str]


@dataclass(frozen=True, init=False)
class Rules(Puzzle):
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
    look_predicates = (*PREDICATES, ("bad_grid", 2))
    start_predicate: ClassVar[str] = "given_start"

    files: tuple[str, ...]
    grid: tuple[str, ...] | None
    start: tuple[tuple[str, str], ...] | None
    _view: Listing = field(init=False, repr=False, compare=False)
    _goal_rules: tuple[str, ...] | None = field(init=False, repr=False, compare=False)
    """None until the rules have been read."""

    def __init__(
        self,
        files: Iterable[_Path] | _Path,
        grid: Sequence[str] | _Path | None = None,
        *,
        start: Mapping[str, int | str] | None = None,
        name: str | None = None,
    ) -> None:
        given: Iterable[_Path] = [files] if isinstance(files, str | os.PathLike) else files
        try:
            paths = tuple(os.fspath(file) for file in given)
        except TypeError:
            raise InputError(f"rule files must be given as paths, not {files!r}") from None
        if not paths:
            raise InputError("name at least one rule file")
        if isinstance(grid, str | os.PathLike):
            level, *others = self.levels(paths, grid)
            if others:
                raise InputError(f"the grid has {len(others) + 1} levels; Rules.levels reads many")
            grid, name = level.grid, name or level.name
        elif grid is not None:
            if not isinstance(grid, Sequence) or not all(isinstance(row, str) for row in grid):
                raise InputError(f"a grid is a file, text or a list of row strings, not {grid!r}")
            check_rows(grid)
        rows = None if grid is None else tuple(grid)
        vars(self).update(
            files=paths, grid=rows, name=name, _view=Listing(Look()), _goal_rules=None
        )
        vars(self).update(start=None if start is None else read_start(start))

    @classmethod
    def levels(cls, files: Iterable[_Path] | _Path, grid: _Path) -> list[Self]:
        """A puzzle for each level of a file or a text."""
        puzzles = []
        for entry in cls._read_levels(cls(files).files, grid):
            if isinstance(entry, InputError):
                raise entry
            puzzles.append(entry)
        return puzzles

    @classmethod
    def read(
        cls, arguments: Sequence[str], options: Mapping[str, str]
    ) -> Iterator[Self | InputError]:
        *files, last = *arguments, *filter(None, [options.get("grid")])
        if holds_records(last):
            return cls._read_records(open_source(last), files)
        if "grid" in options:
            return cls._read_levels(arguments, options["grid"])
        return iter([cls(arguments)])

    @classmethod
    def _read_records(cls, source: Source, files: Sequence[str]) -> Iterator[Self | InputError]:
        """`files` from the command line take the place of those in the records."""
        for number, line in enumerate(source.text.split("\n"), 1):
            if not line.strip():
                continue
            try:
                record = read_record(line)
                grid, start, name = map(record.get, ("grid", "start", "name"))
                own_files = files or record.get("files") or ()
                puzzle = cls(own_files, grid, start=start, name=name and str(name))
            except InputError as error:
                yield source.error(number, error)
            else:
                yield source.placed(puzzle, number)

    @classmethod
    def _read_levels(cls, files: Sequence[str], grid: _Path) -> Iterator[Self | InputError]:
        for level in read_levels(grid):
            if isinstance(level, InputError):
                yield level
            else:
                puzzle = cls(files, level.rows, name=level.name)
                vars(puzzle)["place"] = level.place
                yield puzzle

    def with_look(
        self, atoms: Sequence[str], goal_rules: Sequence[str], warn: Callable[[str], None]
    ) -> Self:
        faults = [split_term(atom)[1] for atom in atoms if atom.startswith("bad_grid(")]
        if self.grid and faults:
            subject, words = min(faults, key=lambda fault: natural_order(fault[0]))
            raise BadLevel(f"{self.place or '--grid'}: {term_in_words(subject)} {from_term(words)}")
        look = read_look(atoms, warn)
        if self.start and (odd := dict(self.start).keys() ^ dict(look.start).keys()):
            warn(f"the start and the rules' init/2 differ in the variable {min(odd)}")
        look.drawing = dict(numbered(self.grid or ()))
        shown = copy(self)
        vars(shown).update(_view=_view_for(look), _goal_rules=tuple(goal_rules))
        return shown

    def rule_files(self) -> tuple[str, ...]:
        return self.files

    def facts(self) -> str:
        marks = numbered(self.grid or ())
        lines = [f"grid({cell_term(cell)},{to_term(mark)}).\n" for cell, mark in marks]
        lines += (f"given_start({variable},{value}).\n" for variable, value in self.start or ())
        return "".join(lines)

    def restarted(self, state: StateView) -> "Rules":
        return Rules(self.files, self.grid, start=dict(state))

    def overrides_start(self) -> bool:
        return self.start is not None

    def record(self) -> dict[str, Any]:
        start = {v: x if x.startswith('"') else from_term(x) for v, x in self.start or ()}
        grid = self.grid and list(self.grid)
        return {"files": list(self.files), "grid": grid, "start": start or None}

    def decode(self, values: Values) -> StateView:
        return tuple(sorted(values.items(), key=lambda pair: natural_order(pair[0])))

    def owns(self, variable: str) -> bool:
        return True

    def title(self) -> str:
        names, key = " + ".join(map(os.path.basename, self.files)), self._view.key()
        return f"{names} ({key})" if key else names

    def goal_text(self) -> str:
        return self._goal(self._view.goal_text, "\n")

    def goal_line(self) -> str:
        return self._goal(self._view.goal_line, ". ")

    def _goal(self, show: Callable[[], str], separator: str) -> str:
        """The atoms of `goal/2`, then the captions of the other rules about the end."""
        if self._goal_rules is None:
            return "not yet read from the rules"
        parts = [show()] if self._view.look.goal else []
        return separator.join([*parts, *self._goal_rules]) or "none is stated"

    def state_text(self, state: StateView) -> str:
        return self._view.text(state)

    def state_line(self, state: StateView) -> str:
        return self._view.line(state)

    def step_text(self, before: StateView, after: StateView) -> str:
        return self._view.step(before, after)

    def state_json(self, state: StateView) -> object:
        return {variable: from_term(value) for variable, value in state}

    def scene(self, state: StateView, previous: StateView | None = None) -> Scene:
        return self._view.scene(state, previous or state)

    def goal_scene(self) -> Scene:
        return self._view.goal_scene()

    def spots(self, state: StateView) -> list[Spot]:
        return self._view.spots(state)

    def gesture(self, action: str, before: StateView, after: StateView | None) -> Gesture | None:
        return self._view.gesture(action, before, after)


def _view_for(look: Look) -> Listing:
    if any(value in look.piles for _, value in (*look.start, *look.goal)):
        return Piles(look)
    return Board(look) if has_cells(look) else Listing(look)
