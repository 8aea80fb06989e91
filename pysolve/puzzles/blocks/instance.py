"""A block puzzle as the rules see it: the floor, and the shape and place of each piece."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from pysolve.model.puzzle import Puzzle, StateView, Values
from pysolve.model.terms import from_term, to_term
from pysolve.puzzles.blocks.entries import X_IS_A_PIECE, x_may_be_wall
from pysolve.puzzles.blocks.goals import corners_at_edge, exit_goal, red_car
from pysolve.puzzles.blocks.pieces import (
    EMPTY,
    WALL,
    corner,
    find_pieces,
    offsets,
)
from pysolve.puzzles.cells import Cell, cell_term, numbered, read_cell


@dataclass(frozen=True)
class BlocksInstance(Puzzle):
    board: tuple[str, ...]
    goal: tuple[str, ...] | None
    edges: tuple[tuple[str, str], ...]
    """Each piece that must touch an edge, with that edge."""
    _rush_hour: bool = field(default=False, repr=False)
    _red_car: str | None = field(default=None, repr=False, compare=False)
    """Set where the goal was assumed, and not given."""

    def facts(self) -> str:
        floor = [cell for cell, mark in numbered(self.board) if mark != WALL]
        lines = [
            " ".join(f"floor({cell_term(cell)})." for cell in floor if cell[0] == row)
            for row in range(1, len(self.board) + 1)
        ]
        for name, cells in find_pieces(self.board).items():
            parts = " ".join(f"part({to_term(name)},{r},{c})." for r, c in offsets(cells))
            lines.append(f"init({to_term(name)},{cell_term(corner(cells))}). {parts}")
        for name, cells in find_pieces(self.goal or ()).items():
            lines.append(f"goal({to_term(name)},{cell_term(corner(cells))}).")
        for name, edge in self.edges:
            places = map(cell_term, corners_at_edge(self.board, name, edge))
            lines.append(" ".join(f"goal_edge({to_term(name)},{edge},{at})." for at in places))
        return "\n".join(lines) + "\n"

    def decode(self, values: Values) -> StateView:
        rows = [[WALL if mark == WALL else EMPTY for mark in row] for row in self.board]
        for name, shape in self._shapes.items():
            if position := read_cell(values.get(to_term(name), "")):
                for down, right in shape:
                    row, column = position[0] + down - 1, position[1] + right - 1
                    if 0 <= row < len(rows) and 0 <= column < len(rows[0]):
                        rows[row][column] = name if rows[row][column] == EMPTY else "?"
        return tuple("".join(row) for row in rows)

    def owns(self, variable: str) -> bool:
        return variable.startswith('"') and from_term(variable) in self._shapes

    def implied_variants(self) -> tuple[str, ...]:
        return ("rush-hour",) if self._rush_hour else ()

    def under(self, variants: Collection[str]) -> Self:
        """In Rush Hour `x` is a wall, and without a goal the red car is bound for the exit."""
        if "rush-hour" not in variants:
            return self
        puzzle = self
        if x_may_be_wall(self.board) and "x" not in self._pieces_in_goal():
            puzzle = puzzle.replaced(
                board=tuple(row.replace("x", WALL) for row in self.board),
                notes=tuple(note for note in self.notes if X_IS_A_PIECE not in note),
            )
        if not self._pieces_in_goal() and (car := red_car(puzzle.board)):
            puzzle = puzzle.replaced(goal=exit_goal(puzzle.board, car).rows, _red_car=car)
        return puzzle

    def _pieces_in_goal(self) -> set[str]:
        return {*find_pieces(self.goal or ()), *(name for name, _ in self.edges)}

    @cached_property
    def _shapes(self) -> dict[str, list[Cell]]:
        return {name: offsets(cells) for name, cells in find_pieces(self.board).items()}
