"""Sliding tiles with a lower bound: Manhattan distance plus linear conflicts.

Where the grid wraps or has diagonals, distance is measured along its own links, and conflicts
are dropped because tiles can pass each other at no cost.
"""

from bisect import bisect_left
from collections import defaultdict
from functools import partial
from typing import NamedTuple

from pysolve.baselines.games.memo import Memo
from pysolve.baselines.games.slide import BLANK, SlideRules, Step
from pysolve.puzzles.slide.puzzle import Slide


class _Line(NamedTuple):
    """A row or a column."""

    cells: range
    mask: int
    detours: Memo[int]
    """The extra moves that its conflicts force, by its masked contents."""


_Effect = tuple[int, int, _Line | None]
"""What a slide adds to the state and to the distance, and the line whose conflicts it changes."""


class InformedSlideRules(SlideRules):
    def __init__(self, puzzle: Slide, variants: frozenset[str]) -> None:
        super().__init__(puzzle, variants)
        grid = self.grid
        self._homes: defaultdict[int | None, list[int]] = defaultdict(list)
        for cell, code in enumerate(self.goal):
            self._homes[code].append(cell)
        for code in set(self.spare_tiles):
            self._homes[code] += self.free_cells
        self._distances = {code: grid.distances(self._homes[code]) for code in set(self.tiles)}
        self._only_home = {
            code: self._homes[code][0]
            for code in set(self.tiles) - {BLANK}
            if len(self._homes[code]) == 1
        }
        self._lines = [
            _Line(cells, self.mask(cells), Memo(partial(self._detours, cells)))
            for cells in (grid.rows + grid.columns if grid.is_plain else [])
        ]
        self._effects: dict[Step, Memo[_Effect]] = {}
        self._slides = Memo(self._slides_into)

    def is_hopeless(self) -> bool:
        """The parity test, for one blank and tiles that each have a single home.

        A slide swaps two cells and moves the blank to the other colour. So the number of swaps
        that sort the board must be even exactly if the blank ends on the colour it starts on.
        """
        if len(set(self.tiles)) < len(self.tiles) or not self.grid.colours_alternate():
            return False
        if any(len(self._homes[code]) != 1 for code in self.tiles):
            return False
        homes = [self._homes[code][0] for code in self.tiles]
        swaps = 0
        for cell in range(len(homes)):
            while (home := homes[cell]) != cell:
                homes[cell], homes[home] = homes[home], home
                swaps += 1
        start, end = self.tiles.index(BLANK), self.goal.index(BLANK)
        return swaps % 2 != self.grid.colour(start) ^ self.grid.colour(end)

    def estimate(self, state: int) -> int:
        codes = [state >> shift & self.field for shift in self.shifts]
        distance = sum(self._distances[code][cell] for cell, code in enumerate(codes) if code)
        return distance + sum(line.detours[state & line.mask] for line in self._lines)

    def estimated_successors(self, state: int, estimate: int) -> list[tuple[int, int]]:
        children = []
        for shift, effects in self._slides[state & self.blank_bits]:
            change, farther, line = effects[state >> shift & self.field]
            child = state + change
            if line:
                _, mask, detours = line
                farther += detours[child & mask] - detours[state & mask]
            children.append((child, estimate + farther))
        return children

    def _slides_into(self, blanks: int) -> list[tuple[int, Memo[_Effect]]]:
        """For each possible step: where to read its tile, and its effect by that tile."""
        return [
            (step.shift, self._effects.setdefault(step, Memo(partial(self._effect, step))))
            for step in self.steps[blanks]
        ]

    def _effect(self, step: Step, code: int) -> _Effect:
        distance = self._distances[code]
        # Conflicts change only when a tile enters or leaves the row or column of its home.
        crossed = (
            line
            for line in self._lines
            if (step.source in line.cells) != (step.target in line.cells)
            and self._only_home.get(code, -1) in line.cells
        )
        change = code * step.tile_change + step.blank_change
        return change, distance[step.target] - distance[step.source], next(crossed, None)

    def _detours(self, cells: range, contents: int) -> int:
        """Of the tiles at home in a line, all but a longest ordered run must step out and back."""
        count = 0
        run: list[int] = []  # the least last home of an ordered run of each length
        for cell in cells:
            home = self._only_home.get(contents >> self.shifts[cell] & self.field, -1)
            if home in cells:
                count += 1
                place = bisect_left(run, home)
                run[place : place + 1] = [home]
        return 2 * (count - len(run))
