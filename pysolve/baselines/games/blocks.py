"""Sliding blocks.

A state has one bit for each cell, set where it is taken. Above those comes a field for each kind
of piece, with a bit at the top left corner of each piece of that kind. Pieces of one shape that
the goal does not name are one kind, so swapping them gives the same state.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, product

from pysolve.model.terms import to_term
from pysolve.puzzles.blocks.puzzle import Blocks

Cell = tuple[int, int]
Shape = frozenset[Cell]

_EMPTY, _WALL = ".", "#"
_ACROSS = [(0, -1), (0, 1)]
_UP_AND_DOWN = [(-1, 0), (1, 0)]


@dataclass(eq=False, slots=True)
class _Place:
    """A piece of one kind at one position."""

    corner: Cell
    cells: int
    bits: int
    """Its share of a state: its cells and its corner's bit."""
    steps: dict[Cell, "_Place"] = field(default_factory=dict)
    """Where one step takes it, by direction."""


class BlocksRules:
    def __init__(self, puzzle: Blocks, variants: frozenset[str]) -> None:
        board, goal = puzzle.board, puzzle.goal or ()
        any_path, rush_hour = "any-path" in variants, "rush-hour" in variants
        self._height, self._width = len(board), len(board[0])
        self._size = self._height * self._width
        self._rush_hour = rush_hour
        self._reach = _any_path if any_path else _straight_line if rush_hour else _one_step
        self._by_corner_bit: dict[int, _Place] = {}

        pieces, wanted = _pieces(board), _pieces(goal)
        kinds: dict[tuple[Shape, str | None], dict[Cell, _Place]] = {}
        self._first_places: dict[str, _Place] = {}
        self._goal_bits = 0
        self._edge_bits: list[int] = []
        for letter, (corner, shape) in pieces.items():
            is_named = letter in wanted or letter in dict(puzzle.edges)
            kind = shape, letter if is_named else None
            if kind not in kinds:
                kinds[kind] = self._places(shape, len(kinds))
            self._first_places[letter] = kinds[kind][corner]
            if letter in wanted:
                self._goal_bits |= kinds[kind][wanted[letter][0]].bits
            for edge in (edge for name, edge in puzzle.edges if name == letter):
                self._edge_bits.append(self._corners_touching(edge, board, kinds[kind].values()))
        self._walls = self._cell_bits(_cells_by_letter(board)[_WALL])
        self._goal_is_one_state = len(wanted) == len(pieces) and not puzzle.edges
        self.start = self._walls + sum(place.bits for place in self._first_places.values())

    def _cell_bits(self, cells: Sequence[Cell]) -> int:
        return sum(1 << row * self._width + column for row, column in cells)

    def _places(self, shape: Shape, kind: int) -> dict[Cell, _Place]:
        """Every position of a kind of piece on the board, linked by the steps it may take."""
        tall, wide = (1 + max(axis) for axis in zip(*shape, strict=True))
        places = {}
        for top, left in product(range(self._height - tall + 1), range(self._width - wide + 1)):
            cells = self._cell_bits([(top + row, left + column) for row, column in shape])
            corner_bit = self._cell_bits([(top, left)]) << self._size * (kind + 1)
            places[top, left] = _Place((top, left), cells, cells | corner_bit)
            self._by_corner_bit[corner_bit.bit_length()] = places[top, left]
        directions = [
            *([] if self._rush_hour and tall > 1 else _ACROSS),
            *([] if self._rush_hour and wide > 1 else _UP_AND_DOWN),
        ]
        for ((top, left), place), (down, right) in product(places.items(), directions):
            if beside := places.get((top + down, left + right)):
                place.steps[down, right] = beside
        return places

    def _corners_touching(self, edge: str, board: Sequence[str], places: Iterable[_Place]) -> int:
        """The corner bits of the places that cover a cell of the floor's outermost line."""
        by_letter = _cells_by_letter(board)
        floor = [cell for letter in by_letter if letter != _WALL for cell in by_letter[letter]]
        axis = 0 if edge in ("top", "bottom") else 1
        outermost = (min if edge in ("top", "left") else max)(cell[axis] for cell in floor)
        line = self._cell_bits([cell for cell in floor if cell[axis] == outermost])
        return sum(place.bits ^ place.cells for place in places if place.cells & line)

    def is_goal(self, state: int) -> bool:
        is_placed = state & self._goal_bits == self._goal_bits
        return is_placed and all(state & corners for corners in self._edge_bits)

    def goal_states(self) -> list[int] | None:
        return [self._walls | self._goal_bits] if self._goal_is_one_state else None

    def successors(self, state: int) -> list[int]:
        children = []
        unvisited = state
        while (highest := unvisited.bit_length()) > self._size:
            place = self._by_corner_bit[highest]
            unvisited ^= place.bits
            others = state ^ place.bits
            # Most pieces are stuck, and this spares them the longer look.
            for beside in place.steps.values():
                if not others & beside.cells:
                    children += [others | end.bits for end in self._reach(place, others)]
                    break
        return children

    def actions(self, path: Sequence[int]) -> list[str]:
        letters = {place: letter for letter, place in self._first_places.items()}
        terms = []
        for before, after in pairwise(path):
            source = self._by_corner_bit[(before & ~after).bit_length()]
            target = self._by_corner_bit[(after & ~before).bit_length()]
            letter = letters[target] = letters.pop(source)
            row, column = target.corner
            terms.append(f"move({to_term(letter)},cell({row + 1},{column + 1}))")
        return terms


def _one_step(place: _Place, others: int) -> list[_Place]:
    return [beside for beside in place.steps.values() if not others & beside.cells]


def _straight_line(place: _Place, others: int) -> list[_Place]:
    ends = []
    for direction in place.steps:
        end = place
        while (beside := end.steps.get(direction)) and not others & beside.cells:
            ends.append(end := beside)
    return ends


def _any_path(place: _Place, others: int) -> list[_Place]:
    reached = [place]
    for end in reached:
        for beside in end.steps.values():
            if not others & beside.cells and beside not in reached:
                reached.append(beside)
    return reached[1:]


def _cells_by_letter(rows: Sequence[str]) -> defaultdict[str, list[Cell]]:
    cells = defaultdict(list)
    for row, letters in enumerate(rows):
        for column, letter in enumerate(letters):
            cells[letter].append((row, column))
    return cells


def _pieces(rows: Sequence[str]) -> dict[str, tuple[Cell, Shape]]:
    """Each piece's top left corner, and its cells counted from there."""
    pieces = {}
    for letter, cells in _cells_by_letter(rows).items():
        if letter not in (_EMPTY, _WALL):
            top, left = map(min, zip(*cells, strict=True))
            pieces[letter] = (top, left), frozenset((r - top, c - left) for r, c in cells)
    return pieces
