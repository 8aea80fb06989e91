"""The move table: the moves of a puzzle as rearrangements of values among cells, in numbers.

The hole is the value that moves most often, such as the blank. The other values are tiles.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

Arrangement = tuple[int, ...]
"""The value in each cell."""

FREE = -1
"""In a goal: the cell may hold any value."""

FAR = 10**6
"""The distance to a cell that cannot be reached."""


class Transfer(NamedTuple):
    source: int
    target: int
    allowed: int
    """A bit for each value that may make this trip."""


Rearrangement = tuple[Transfer, ...]


class Nogood(NamedTuple):
    """Learnt from a refusal: a move is illegal whenever these cells hold these values."""

    move: int
    contents: tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class MoveTable:
    """It may hold moves that the rules forbid, and never lacks one."""

    copies: tuple[int, ...]
    """How many there are of each value."""
    hole: int
    """No verdict depends on this guess, only speed."""
    moves: tuple[Rearrangement, ...]
    goal: Arrangement | None
    """None if no move can end in the goal."""

    @property
    def size(self) -> int:
        return sum(self.copies)

    @property
    def has_lone_hole(self) -> bool:
        return self.copies[self.hole] == 1

    @cached_property
    def only_swaps(self) -> bool:
        """Whether every move swaps the lone hole with one tile."""
        swaps = all(len(move) == 2 and self.hole_trip(move) for move in self.moves)
        return swaps and self.has_lone_hole

    @cached_property
    def treats_tiles_alike(self) -> bool:
        """Whether a move's legality depends only on where the lone hole is."""
        kinds = {tile.allowed for move in self.moves for tile in self.tiles_of(move)}
        movable = sum(1 << value for value in range(len(self.copies)) if self.can_move(value))
        return self.has_lone_hole and kinds == {movable & ~(1 << self.hole)}

    @cached_property
    def most_tiles(self) -> int:
        """That one move shifts."""
        return max([1, *(len(self.tiles_of(move)) for move in self.moves)])

    def tiles_of(self, move: Rearrangement) -> list[Transfer]:
        return [transfer for transfer in move if transfer.allowed != 1 << self.hole]

    def can_move(self, value: int) -> bool:
        return any(transfer.allowed >> value & 1 for move in self.moves for transfer in move)

    def hole_trip(self, move: Rearrangement) -> Transfer | None:
        return next((transfer for transfer in move if transfer.allowed == 1 << self.hole), None)

    def homes(self, value: int) -> list[int]:
        """The cells where a copy of the value may end."""
        goal = self.goal or ()
        places = (value, FREE) if goal.count(value) < self.copies[value] else (value,)
        return [cell for cell, wanted in enumerate(goal) if wanted in places]

    @cached_property
    def distances(self) -> list[list[int]]:
        """By value and cell: the moves to the value's nearest home, if nothing were in the way."""
        return [self._distances_of(value) for value in range(len(self.copies))]

    def _distances_of(self, value: int) -> list[int]:
        sources: list[list[int]] = [[] for _ in range(self.size)]
        for move in self.moves:
            for source, target, allowed in move:
                if allowed >> value & 1:
                    sources[target].append(source)
        queue = self.homes(value)
        distance = [0 if cell in queue else FAR for cell in range(self.size)]
        for cell in queue:
            for source in sources[cell]:
                if distance[source] == FAR:
                    distance[source] = distance[cell] + 1
                    queue.append(source)
        return distance

    def reachable_from(self, start: Arrangement) -> "MoveTable":
        """Without the trips that no value can come to make, as around a tile that never moves."""
        may_hold = [1 << value for value in start]
        before = None
        while may_hold != before:
            before = list(may_hold)
            for move in self.moves:
                if all(may_hold[source] & allowed for source, _, allowed in move):
                    for source, target, allowed in move:
                        may_hold[target] |= may_hold[source] & allowed
        moves = (
            tuple(
                Transfer(source, target, may_hold[source] & bits) for source, target, bits in move
            )
            for move in self.moves
        )
        kept = tuple(move for move in moves if all(trip.allowed for trip in move))
        return self if kept == self.moves else replace(self, moves=kept)


def after(cells: Sequence[int], move: Rearrangement) -> Arrangement:
    result = list(cells)
    for source, target, _ in move:
        result[target] = cells[source]
    return tuple(result)


def before(cells: Sequence[int], move: Rearrangement) -> Arrangement | None:
    """None if the move cannot have led here."""
    result = list(cells)
    for source, target, allowed in move:
        if not allowed >> cells[target] & 1:
            return None
        result[source] = cells[target]
    return tuple(result)
