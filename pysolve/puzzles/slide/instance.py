"""A sliding puzzle as the rules see it: a tile in each cell."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Self

from pysolve.model.puzzle import Puzzle, StateView, Values
from pysolve.model.terms import from_term, to_term
from pysolve.puzzles.cells import (
    cell_term,
    numbered,
    read_cell,
)
from pysolve.puzzles.slide.tiles import (
    ANY_TILE,
    BLANK,
    Board,
    Tile,
)


@dataclass(frozen=True)
class SlideInstance(Puzzle):
    board: Board
    goal: Board
    _default_goal: bool = field(repr=False, compare=False)
    _wraps: bool = field(default=False, repr=False, compare=False)

    def facts(self) -> str:
        lines = []
        for predicate, rows in (("init", self.board), ("goal", self.goal)):
            atoms = [
                f"goal_any_tile({cell_term(cell)})."
                if tile == ANY_TILE
                else f"{predicate}({cell_term(cell)},{_tile_term(tile)})."
                for cell, tile in numbered(rows)
            ]
            width = len(rows[0])
            lines += [" ".join(atoms[at : at + width]) for at in range(0, len(atoms), width)]
        return "\n".join(lines) + "\n"

    def decode(self, values: Values) -> StateView:
        rows = _variables(len(self.board), len(self.board[0]))
        return tuple(tuple([_term_tile(values.get(cell, "?")) for cell in row]) for row in rows)

    def owns(self, variable: str) -> bool:
        row, column = read_cell(variable) or (0, 0)
        return 1 <= row <= len(self.board) and 1 <= column <= len(self.board[0])

    def under(self, variants: Collection[str]) -> Self:
        if self._wraps == ("wrap" in variants):
            return self
        return self.replaced(_wraps=not self._wraps)


@lru_cache(maxsize=100)
def _variables(height: int, width: int) -> list[list[str]]:
    columns = range(1, width + 1)
    return [[cell_term((row, column)) for column in columns] for row in range(1, height + 1)]


def _tile_term(tile: Tile) -> str:
    return "blank" if tile == BLANK else "0" if tile == "0" else to_term(tile)


@lru_cache(maxsize=10_000)
def _term_tile(term: str) -> Tile:
    return BLANK if term == "blank" else from_term(term) or "0"
