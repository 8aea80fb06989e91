"""Sliding blocks of any shape, as in Klotski and Rush Hour."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, Self

from pysolve.families.blocks.pieces import (
    EMPTY,
    WALL,
    as_rows,
    check_board,
    check_goal,
    corner,
    find_pieces,
    offsets,
)
from pysolve.families.cells import MARGIN, Cell, cell_term, centre, numbered, outlines, read_cell
from pysolve.model.errors import InputError
from pysolve.model.puzzle import Option, Puzzle, StateView, Values
from pysolve.model.scene import Label, Paint, Scene, Shape, box
from pysolve.model.terms import from_term, split_term, to_term
from pysolve.model.words import counted
from pysolve.reading.moves import read_block_move, split_block_moves, step_in_words
from pysolve.reading.sources import Source, only_puzzle, open_source, read_puzzles


@dataclass(frozen=True, init=False)
class Blocks(Puzzle):
    """Row strings with one character a piece, `.` for an empty cell and `#` for a wall.

    The goal shows only the pieces that matter, as in `Blocks(["AB.", "A.."], ["..A", "..A"])`.
    States are tuples of row strings.
    """

    family: ClassVar[str] = "blocks"
    argument: ClassVar[str] = (
        "a board with one character a piece, . empty and # a wall; a Rush Hour line; a file, or -"
    )
    options: ClassVar[tuple[Option, ...]] = (
        Option("goal", "GOAL", "a board or file that shows only the pieces that matter"),
    )
    example: ClassVar[str] = "'AAB/C.B/C..' --goal 'CAA/C../...'"
    state_noun: ClassVar[str] = "position"

    board: tuple[str, ...]
    goal: tuple[str, ...] | None
    _rush_hour: bool = field(default=False, init=False, repr=False)

    def __init__(
        self, board: Iterable[str], goal: Iterable[str] | None = None, *, name: str | None = None
    ) -> None:
        rows = as_rows(board, "board")
        check_board(rows)
        if isinstance(goal, str):
            from pysolve.families.blocks.block_boards import read_block_goal

            goal = read_block_goal(Source(goal))
        wanted = None if goal is None else as_rows(goal, "goal")
        if wanted:
            check_goal(rows, wanted)
        vars(self).update(board=rows, goal=wanted, name=name)

    @classmethod
    def parse(cls, text: str, goal: str | None = None) -> Self:
        """One puzzle from text in any form that the command line takes. No file is opened."""
        return only_puzzle(cls._read_source(Source(text), None if goal is None else Source(goal)))

    @classmethod
    def read(
        cls, arguments: Sequence[str], options: Mapping[str, str]
    ) -> Iterator[Self | InputError]:
        goal = open_source(options["goal"]) if "goal" in options else None
        return read_puzzles(arguments, lambda source: cls._read_source(source, goal))

    @classmethod
    def _read_source(cls, source: Source, goal: Source | None) -> Iterator[Self | InputError]:
        from pysolve.families.blocks.block_boards import read_block_boards, read_block_goal

        wanted = goal and read_block_goal(goal)
        for entry in read_block_boards(source):
            try:
                if entry.fault:
                    raise InputError(entry.fault)
                puzzle = cls(entry.rows, wanted or entry.goal, name=entry.name)
            except InputError as error:
                yield source.board_error(entry.lines, error)
            else:
                vars(puzzle).update(_rush_hour=entry.rush_hour)
                yield puzzle

    @cached_property
    def _shapes(self) -> dict[str, list[Cell]]:
        return {name: offsets(cells) for name, cells in find_pieces(self.board).items()}

    def implied_variants(self) -> tuple[str, ...]:
        return ("rush-hour",) if self._rush_hour else ()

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

    def title(self) -> str:
        size = f"{len(self.board)}x{len(self.board[0])}"
        return f"{counted(len(self._shapes), 'block')} on a {size} board"

    def goal_text(self) -> str | None:
        return self.state_text(self.goal) if self.goal else None

    def state_text(self, state: StateView) -> str:
        return "\n".join(" ".join(row) for row in state)

    def state_line(self, state: StateView) -> str:
        return "/".join(state)

    def move_in_words(self, action: str, before: StateView, after: StateView) -> str:
        verb, arguments = split_term(action)
        if verb == "move" and len(arguments) == 2:
            name, target = str(from_term(arguments[0])), read_cell(arguments[1])
            if target and (cells := find_pieces(before).get(name)):
                top, left = corner(cells)
                if legs := step_in_words((target[0] - top, target[1] - left)):
                    return f"move {name} " + " and ".join(f"{way} {far}" for way, far in legs)
        return super().move_in_words(action, before, after)

    def split_moves(self, text: str) -> list[str]:
        return split_block_moves(text)

    def read_move(self, move: str, state: StateView) -> list[str]:
        name, step = read_block_move(move) or ("", 0)
        if not (cells := find_pieces(state).get(name)):
            return []
        if isinstance(step, int):
            flat, upright = (len({cell[axis] for cell in cells}) == 1 for axis in (0, 1))
            if flat == upright:
                raise InputError(f"{name} has no length to move along: write {name}:R or {name}:D")
            step = (0, step) if flat else (step, 0)
        top, left = corner(cells)
        return [f"move({to_term(name)},{cell_term((top + step[0], left + step[1]))})"]

    def scene(self, state: StateView, previous: StateView | None = None) -> Scene:
        width, height = len(state[0]) + 2 * MARGIN, len(state) + 2 * MARGIN
        shapes, labels = [box(0, 0, width, height, "ground")], []
        old, targets = find_pieces(previous or state), find_pieces(self.goal or ())
        # Reading order paints a ring and its hole before whatever lies in the hole.
        for name, cells in find_pieces(state).items():
            paint: Paint = "target" if name in targets else "piece"
            rim, *holes = outlines(cells)
            shapes.append(Shape(rim, paint if old.get(name) == cells else "moved"))
            shapes += [Shape(hole, "ground" if name != "?" else paint) for hole in holes]
            labels.append(Label(name, _label_point(cells)))
        for (row, column), mark in numbered(state):
            if mark == WALL:
                shapes.append(box(column - 1 + MARGIN, row - 1 + MARGIN, 1, 1, "wall"))
        return Scene(width, height, tuple(shapes), tuple(labels))


def _label_point(cells: Sequence[Cell]) -> tuple[float, float]:
    """The middle of a rectangle, or of the cell nearest the middle of any other shape."""
    points = [centre(cell) for cell in cells]
    xs, ys = zip(*points, strict=True)
    x, y = sum(xs) / len(xs), sum(ys) / len(ys)
    if len(set(xs)) * len(set(ys)) == len(cells):
        return x, y
    return min(points, key=lambda point: abs(point[0] - x) + abs(point[1] - y))
