"""The cells of a sliding board, numbered row by row from 0, and which of them are neighbours."""

from collections.abc import Iterable, Sequence

_SIDES = [(-1, 0), (0, -1), (0, 1), (1, 0)]
_CORNERS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]


class Grid:
    def __init__(self, height: int, width: int, wrap: bool, diagonal: bool) -> None:
        self.width, self.size = width, height * width
        self.is_plain = not (wrap or diagonal)
        self.rows = [range(row * width, (row + 1) * width) for row in range(height)]
        self.columns = [range(column, self.size, width) for column in range(width)]
        self.neighbours: list[list[int]] = []
        for cell in range(self.size):
            row, column = divmod(cell, width)
            near = {(row + down, column + right) for down, right in _SIDES}
            if wrap:
                near = {(r % height, c % width) for r, c in near} - {(row, column)}
            if diagonal:
                near |= {(row + down, column + right) for down, right in _CORNERS}
            self.neighbours.append(
                sorted(r * width + c for r, c in near if 0 <= r < height and 0 <= c < width)
            )

    def term(self, cell: int) -> str:
        return f"cell({cell // self.width + 1},{cell % self.width + 1})"

    def colour(self, cell: int) -> int:
        """0 or 1, as on a chessboard."""
        return sum(divmod(cell, self.width)) % 2

    def colours_alternate(self) -> bool:
        """Whether each step changes colour. Diagonals, or wrapping an odd side, break that."""
        return all(
            self.colour(cell) != self.colour(neighbour)
            for cell in range(self.size)
            for neighbour in self.neighbours[cell]
        )

    def distances(self, targets: Iterable[int]) -> Sequence[int]:
        """Steps from each cell to the nearest target: on a plain grid, the Manhattan distance."""
        steps = dict.fromkeys(targets, 0)
        queue = list(steps)
        for cell in queue:
            for neighbour in self.neighbours[cell]:
                if neighbour not in steps:
                    steps[neighbour] = steps[cell] + 1
                    queue.append(neighbour)
        return [steps.get(cell, 0) for cell in range(self.size)]
