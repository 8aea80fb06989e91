"""Sliding-tile puzzles on any rectangle."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from pysolve.model.errors import InputError
from pysolve.model.puzzle import Alternative, StateView
from pysolve.model.reading import NO_GOAL_NEEDED, Option
from pysolve.model.terms import from_term, split_term, term_in_words
from pysolve.model.words import listed
from pysolve.puzzles.cells import (
    Cell,
    cell_term,
    numbered,
    read_cell,
)
from pysolve.puzzles.reading.moves import DIRECTIONS, step_in_words
from pysolve.puzzles.reading.sources import Source, only_puzzle, open_source, read_puzzles
from pysolve.puzzles.slide.drawing import SlideDrawing
from pysolve.puzzles.slide.tiles import (
    BLANK,
    NAMED_GOALS,
    Tile,
    as_board,
    check_has_blank,
    matched_goal,
    named_goal,
)

_Rows = Iterable[Iterable[Tile | None]]


@dataclass(frozen=True, init=False)
class Slide(SlideDrawing):
    """Rows of tiles with 0 as the blank, as in `Slide([[4, 1, 3], [7, 2, 6], [0, 5, 8]])`.

    The goal is `"last"` (the default), `"first"`, `"snail"`, or a board in which `"*"` is any
    tile; the attribute `goal` always holds its rows. States are tuples of rows.
    """

    family: ClassVar[str] = "slide"
    argument: ClassVar[str] = "a board, such as '1 2 0 3/4 5 6 7'; or a file of boards, or -"
    options: ClassVar[tuple[Option, ...]] = (
        Option("goal", "GOAL", "last (default), first, snail, a file, or a board (* is any tile)"),
        Option("blank", "TOKEN", "the blank, in the goal too (default: 0, _, x or .)"),
        Option("size", "ROWSxCOLUMNS", "the shape of a flat list of tiles, such as 2x4"),
    )
    example: ClassVar[str] = "'4 1 3/7 2 6/0 5 8'"
    state_noun: ClassVar[str] = "board"
    notation = "Each letter moves the blank: left, up, right or down."
    between_moves: ClassVar[str] = ""

    def __init__(
        self, board: _Rows, goal: _Rows | str | None = None, *, name: str | None = None
    ) -> None:
        rows = as_board(board, "board")
        check_has_blank(rows)
        if goal is None or (isinstance(goal, str) and goal.lower() in NAMED_GOALS):
            wanted = named_goal(rows, (goal or "last").lower())
        elif isinstance(goal, str):
            from pysolve.puzzles.slide.reader import read_goal_for

            wanted = read_goal_for(type(self), rows, goal)
        else:
            wanted = matched_goal(rows, as_board(goal, "goal"))
        super().__init__(rows, wanted, _default_goal=goal is None, name=name)

    @classmethod
    def parse(
        cls,
        text: str,
        goal: str | None = None,
        blank: Tile | None = None,
        size: str | tuple[int, int] | None = None,
    ) -> Self:
        """One puzzle from text in any form that the command line takes. No file is opened."""
        from pysolve.puzzles.slide.reader import BoardReader

        reader = BoardReader(cls, None if goal is None else Source(goal), blank, size)
        return only_puzzle(reader.read(Source(text)))

    @classmethod
    def read(
        cls, arguments: Sequence[str], options: Mapping[str, str]
    ) -> Iterator[Self | InputError]:
        from pysolve.puzzles.slide.reader import BoardReader

        text = options.get("goal")
        goal = None if text is None else (Source if text in NAMED_GOALS else open_source)(text)
        reader = BoardReader(
            cls, goal, options.get("blank"), options.get("size"), NO_GOAL_NEEDED not in options
        )
        return read_puzzles(arguments, reader.read)

    def restarted(self, state: StateView) -> "Slide":
        return Slide(state, self.goal).replaced(_default_goal=self._default_goal)

    def aimed_at(self, state: StateView) -> "Slide":
        return Slide(self.board, state)

    def record(self) -> dict[str, Any]:
        return {"board": [*map(list, self.board)], "goal": [*map(list, self.goal)]}

    def line(self) -> str:
        board = self.state_line(self.board)
        return board if self._default_goal else f"{board} --goal {self.state_line(self.goal)}"

    def short_move(self, action: str, before: StateView, after: StateView) -> str | None:
        unwrapped = self.under(())
        ways = (w for w in DIRECTIONS if action in unwrapped.read_move(f"blank {w}", before))
        return next((way[0].upper() for way in ways), None)

    def title(self) -> str:
        return f"a {len(self.board)}x{len(self.board[0])} board"

    def goal_text(self) -> str:
        return self.state_text(self.goal)

    def state_text(self, state: StateView) -> str:
        width = max(len(str(tile)) for row in state for tile in row)
        return "\n".join(" ".join(str(tile or "_").rjust(width) for tile in row) for row in state)

    def state_line(self, state: StateView) -> str:
        blank = "_" if any("0" in row for row in state) else "0"
        line = "/".join(" ".join(str(tile or blank) for tile in row) for row in state)
        return line if len(state) > 1 else f"{line}/"  # or four tiles would be read as 2x2

    def value_in_words(self, value: str) -> str:
        return "the blank" if value == "blank" else f"tile {from_term(value)}"

    def move_in_words(self, action: str, before: StateView, after: StateView) -> str:
        verb, arguments = split_term(action)
        cells = [cell for cell in map(read_cell, arguments) if cell]
        old, new = dict(numbered(before)), dict(numbered(after))
        changed = [cell for cell in old if old[cell] != new[cell]]
        moved = [old[cell] for cell in changed if old[cell] != BLANK]
        if verb in ("slide", "shift") and len(cells) == len(arguments) == 2 and moved:
            source, target = cells
            legs = step_in_words((target[0] - source[0], target[1] - source[1]))
            way = "-".join(word for word, _ in legs)
            if set(changed) == {source, target} and new[target] == old[source] != BLANK:
                near = all(distance == 1 for _, distance in legs)
                far = f"to row {target[0]}, column {target[1]}"
                return f"slide {old[source]} {way if near else far}"
            if len(legs) == 1 and verb == "shift" and len(moved) == legs[0][1]:
                return f"slide {listed(moved)} {way}"
        return term_in_words(action) + (f", moving {listed(moved)}" if moved else "")

    def split_moves(self, text: str) -> list[str]:
        from pysolve.puzzles.slide.moves import split_slides

        return split_slides(text, {str(tile) for row in self.board for tile in row if tile})

    def read_move(self, move: str, state: StateView) -> list[str]:
        tiles = dict(numbered(state))
        blanks = [cell for cell, tile in tiles.items() if tile == BLANK]
        links: list[tuple[Cell, Cell]] = []
        if move.startswith("blank ") and (step := DIRECTIONS.get(move.removeprefix("blank "))):
            for row, column in blanks:
                source = (row + step[0] - 1) % len(state), (column + step[1] - 1) % len(state[0])
                cell = source[0] + 1, source[1] + 1
                # On a side of two, a step off the board would pass for the step the other way.
                if self._wraps or cell != (row - step[0], column - step[1]):
                    links.append((cell, (row, column)))
            verbs = ["slide"]
        else:
            sources = [cell for cell, tile in tiles.items() if tile and str(tile) == move]
            links = [(source, blank) for source in sources for blank in blanks]
            verbs = ["slide", "shift"]
        links.sort(key=lambda link: abs(link[0][0] - link[1][0]) + abs(link[0][1] - link[1][1]))
        return [f"{v}({cell_term(a)},{cell_term(b)})" for a, b in links if a != b for v in verbs]

    def why_meaningless(self, move: str, state: StateView) -> str | None:
        way = move.removeprefix("blank ")
        if way == move:
            return None
        down, right = DIRECTIONS[way]
        tiles = dict(numbered(state))
        blanks = [cell for cell, tile in tiles.items() if tile == BLANK]
        if any((row + down, column + right) in tiles for row, column in blanks):
            return None
        edge = {"up": "top", "down": "bottom"}.get(way, way)
        return f"{'the' if len(blanks) == 1 else 'every'} blank is at the {edge} edge"

    def alternative(self) -> Alternative | None:
        if not self._default_goal:
            return None
        tiles = iter([BLANK, *(tile for row in self.goal for tile in row)])
        first = [[next(tiles) for _ in row] for row in self.goal]
        return Alternative(
            Slide(self.board, first, name=self.name),
            if_solved="It can reach the other usual goal: try --goal first.",
            if_open="The other usual goal passes the parity and distance tests: try --goal first.",
        )
