"""Sliding tiles.

A state has one bit for each cell, set where it is blank. Above those comes a field for each
cell with the code of its tile, so a slide is a single addition.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise, permutations
from typing import NamedTuple

from pysolve.baselines.games.grid import Grid
from pysolve.baselines.games.memo import Memo
from pysolve.puzzles.slide.puzzle import Slide

BLANK = 0
_ANY_TILE = "*"
_MOST_TILES_TO_PERMUTE = 7


class Step(NamedTuple):
    """A slide that is possible with the blanks where they are."""

    source: int
    target: int
    shift: int
    """Where the source's field is."""
    tile_change: int
    """Times the tile's code, what moving it adds to the state."""
    blank_change: int


class SlideRules:
    def __init__(self, puzzle: Slide, variants: frozenset[str]) -> None:
        height, width = len(puzzle.board), len(puzzle.board[0])
        self.grid = grid = Grid(height, width, "wrap" in variants, "diagonal" in variants)
        tiles, goal = list(chain(*puzzle.board)), list(chain(*puzzle.goal))
        named = dict.fromkeys([BLANK, *(tile for tile in goal if tile != _ANY_TILE)])
        codes = {tile: code for code, tile in enumerate(named)}
        # Tiles that the goal does not name need not be told apart, so they share a code.
        self.tiles = [codes.get(tile, len(codes)) for tile in tiles]
        self.goal = [codes.get(tile) for tile in goal]
        self.free_cells = [cell for cell, code in enumerate(self.goal) if code is None]
        placed = Counter(code for code in self.goal if code is not None)
        self.spare_tiles = list((Counter(self.tiles) - placed).elements())

        bits = max(*self.tiles, 1).bit_length()
        self.field = (1 << bits) - 1
        self.shifts = [grid.size + bits * cell for cell in range(grid.size)]
        self.blank_bits = (1 << grid.size) - 1
        self.steps = Memo(self._steps)
        self.start = self.pack(self.tiles)
        fixed_cells = [cell for cell, code in enumerate(self.goal) if code is not None]
        self._goal_mask = self.blank_bits | self.mask(fixed_cells)
        example = [1 if code is None else code for code in self.goal]
        self._goal_bits = self.pack(example) & self._goal_mask

    def pack(self, codes: Sequence[int]) -> int:
        return sum(
            1 << cell if code == BLANK else code << self.shifts[cell]
            for cell, code in enumerate(codes)
        )

    def mask(self, cells: Sequence[int]) -> int:
        return sum(self.field << self.shifts[cell] for cell in cells)

    def is_goal(self, state: int) -> bool:
        return state & self._goal_mask == self._goal_bits

    def successors(self, state: int) -> list[int]:
        field = self.field
        return [
            state + (state >> shift & field) * tile_change + blank_change
            for _, _, shift, tile_change, blank_change in self.steps[state & self.blank_bits]
        ]

    def _steps(self, blanks: int) -> list[Step]:
        return [
            Step(
                source,
                target,
                self.shifts[source],
                (1 << self.shifts[target]) - (1 << self.shifts[source]),
                (1 << source) - (1 << target),
            )
            for target in range(self.grid.size)
            if blanks >> target & 1
            for source in self.grid.neighbours[target]
            if not blanks >> source & 1
        ]

    def goal_states(self) -> list[int] | None:
        """One for each way of putting the spare tiles on the free cells."""
        if len(set(self.spare_tiles)) <= 1:
            orders = [tuple(self.spare_tiles)]
        elif len(self.spare_tiles) <= _MOST_TILES_TO_PERMUTE:
            orders = sorted(set(permutations(self.spare_tiles)))
        else:
            return None
        return [
            self.pack([next(spare) if code is None else code for code in self.goal])
            for spare in map(iter, orders)
        ]

    def actions(self, path: Sequence[int]) -> list[str]:
        terms = []
        for before, after in pairwise(path):
            step = self.steps[before & self.blank_bits][self.successors(before).index(after)]
            terms.append(f"slide({self.grid.term(step.source)},{self.grid.term(step.target)})")
        return terms
