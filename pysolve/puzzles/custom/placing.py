"""Sorts the variables of a state onto the cells of a board."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from pysolve.puzzles.cells import Cell, read_cell
from pysolve.puzzles.custom.look import Pair
from pysolve.puzzles.reading.limits import MAX_SIDE


class SightedState(tuple[Pair, ...]):
    """A state with its sights: the cells and things that `look_at/3` derives for it.

    They are no part of the state, so it equals the plain tuple of its variables.
    """

    sights: tuple[Pair, ...] = ()


class Placed(NamedTuple):
    things: dict[Cell, list[str]]
    """In each cell: its own value first, then the variables that have it as their value."""
    movers: dict[str, Cell]
    """The variables whose values are cells."""
    sights: dict[Cell, list[str]]
    rest: list[Pair]

    @property
    def contents(self) -> set[tuple[Cell, str]]:
        return {(cell, thing) for cell, things in self.things.items() for thing in things}


def place(state: Sequence[Pair]) -> Placed:
    placed = Placed({}, {}, {}, [])
    for variable, value in state:
        if cell := read_cell(variable):
            placed.things.setdefault(cell, []).insert(0, value)
        elif cell := read_cell(value):
            placed.things.setdefault(cell, []).append(variable)
            placed.movers[variable] = cell
        else:
            placed.rest.append((variable, value))
    for where, thing in state.sights if isinstance(state, SightedState) else ():
        if cell := read_cell(where):
            placed.sights.setdefault(cell, []).append(thing)
    return placed


def span(cells: Collection[Cell]) -> tuple[range, range]:
    """The rows and the columns of the least rectangle around the cells."""
    rows, columns = zip(*cells, strict=True)
    return range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)


def is_drawable(rows: Sequence[int], columns: Sequence[int]) -> bool:
    return max(len(rows), len(columns)) <= MAX_SIDE
