"""Sliding blocks of any shape, as in Klotski and Rush Hour."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from pysolve.model.errors import InputError
from pysolve.model.notation import Leg, PieceRoute
from pysolve.model.puzzle import StateView
from pysolve.model.reading import Option
from pysolve.model.terms import to_term
from pysolve.model.words import counted
from pysolve.puzzles.blocks.drawing import (
    BlocksDrawing,
    block_gesture,
)
from pysolve.puzzles.blocks.goals import Goal, red_car
from pysolve.puzzles.blocks.moves import (
    move_of,
    read_block_move,
    split_block_moves,
    write_block_move,
    write_way,
)
from pysolve.puzzles.blocks.pieces import (
    WALL,
    as_rows,
    check_board,
    check_goal,
    corner,
    find_pieces,
)
from pysolve.puzzles.blocks.routes import (
    LEG_RULES,
    LEGS_QUERY,
    is_plain_shift,
    legs_from,
    simplest_way,
    way_in_words,
)
from pysolve.puzzles.cells import cell_term, read_cell
from pysolve.puzzles.reading.moves import DIRECTIONS
from pysolve.puzzles.reading.sources import Source, only_puzzle, open_source, read_puzzles


@dataclass(frozen=True, init=False)
class Blocks(BlocksDrawing):
    """Row strings with one character a piece, `.` for an empty cell and `#` for a wall.

    The goal shows only the pieces that matter, as in `Blocks(["AB.", "A.."], ["..A", "..A"])`,
    or is short text such as `"A:right"` or `"A:1,3"`. States are tuples of row strings.
    """

    family: ClassVar[str] = "blocks"
    argument: ClassVar[str] = (
        "a board with one character a piece, . empty and # a wall; a Rush Hour line; a file, or -"
    )
    options: ClassVar[tuple[Option, ...]] = (
        Option("goal", "GOAL", "X:right, A:4,2, or a board or file with the pieces that matter"),
        Option("size", "ROWSxCOLUMNS", "the board of a table of cars (default 6x6)"),
    )
    example: ClassVar[str] = "'AAB/C.B/C..' --goal 'CAA/C../...'"
    state_noun: ClassVar[str] = "position"
    notation = (
        "A+2 moves A two cells along its length, right or down. A:DL moves it down, then left."
    )
    legs_query = LEGS_QUERY
    leg_predicates = (("reaches", 4), ("shifts", 4))
    leg_rules = LEG_RULES

    def __init__(
        self, board: Iterable[str], goal: Iterable[str] | None = None, *, name: str | None = None
    ) -> None:
        rows = as_rows(board, "board")
        check_board(rows)
        wanted = Goal()
        if isinstance(goal, str):
            from pysolve.puzzles.blocks.reader import BlocksReader, goal_for

            wanted = goal_for(rows, BlocksReader(type(self), None, None).read_goal(Source(goal)))
        elif goal is not None:
            drawn = as_rows(goal, "goal")
            check_goal(rows, drawn)
            wanted = Goal(drawn)
        super().__init__(rows, wanted.rows, wanted.edges, name=name)

    @classmethod
    def parse(
        cls, text: str, goal: str | None = None, size: str | tuple[int, int] | None = None
    ) -> Self:
        """One puzzle from text in any form that the command line takes. No file is opened."""
        from pysolve.puzzles.blocks.reader import BlocksReader

        reader = BlocksReader(cls, None if goal is None else Source(goal), size)
        return only_puzzle(reader.read(Source(text)))

    @classmethod
    def read(
        cls, arguments: Sequence[str], options: Mapping[str, str]
    ) -> Iterator[Self | InputError]:
        from pysolve.puzzles.blocks.reader import BlocksReader

        goal = open_source(options["goal"]) if "goal" in options else None
        return read_puzzles(arguments, BlocksReader(cls, goal, options.get("size")).read)

    def restarted(self, state: StateView) -> "Blocks":
        puzzle = Blocks(state)
        if puzzle._shapes != self._shapes:
            raise InputError("the pieces are not those of the puzzle")
        return self.replaced(board=puzzle.board, name=None, place=None, notes=())

    def aimed_at(self, state: StateView) -> "Blocks":
        return Blocks(self.board, state)

    def record(self) -> dict[str, Any]:
        board = self._rush_hour_line() or list(self.board)
        if self.edges:
            return {"board": board, "goal": self._short_goal()}
        return {"board": board, "goal": self.goal and list(self.goal)}

    def line(self) -> str:
        board, goal = self._rush_hour_line() or self.state_line(self.board), self._short_goal()
        return f"{board} --goal {goal}" if goal else board

    def _rush_hour_line(self) -> str | None:
        """The one form of a board that brings the rules of Rush Hour with it."""
        return "".join(self.board).replace(WALL, "x") if self._rush_hour else None

    def _short_goal(self) -> str:
        corners = {name: corner(cells) for name, cells in find_pieces(self.goal or ()).items()}
        places = [f"{name}:{row},{column}" for name, (row, column) in corners.items()]
        return " ".join([*places, *(f"{name}:{edge}" for name, edge in self.edges)])

    def short_move(self, action: str, before: StateView, after: StateView) -> str | None:
        """Any longer move would claim a way, which only its `route` knows."""
        move = move_of(action, before)
        return write_block_move(move) if move and move.step in DIRECTIONS.values() else None

    def title(self) -> str:
        size = f"{len(self.board)}x{len(self.board[0])}"
        title = f"{counted(len(self._shapes), 'block')} on a {size} board"
        return f"{title}, with {self._red_car} bound for the right edge" if self._red_car else title

    def goal_text(self) -> str | None:
        corners = {name: corner(cells) for name, cells in find_pieces(self.goal or ()).items()}
        wishes = [
            f"{name} at row {row}, column {column}" for name, (row, column) in corners.items()
        ]
        wishes += [f"{name} at the {edge} edge" for name, edge in self.edges]
        picture = [self.state_text(self.goal)] if self.goal else []
        return "\n".join([*picture, "; ".join(wishes)]) or None

    def goal_line(self) -> str:
        """The last line of the text says it all in words."""
        return (self.goal_text() or "").rpartition("\n")[2]

    def goal_advice(self) -> str:
        if car := red_car(self.board):
            return f"add --with rush-hour to drive {car} out, or give one as in --goal {car}:right"
        piece = next(iter(self._shapes))
        return (
            "only a flat X, or else A, is taken for the red car of Rush Hour. "
            f"Give one as in --goal {piece}:right or --goal {piece}:1,1"
        )

    def state_text(self, state: StateView) -> str:
        return "\n".join(" ".join(row) for row in state)

    def state_line(self, state: StateView) -> str:
        return "/".join(state)

    def move_in_words(self, action: str, before: StateView, after: StateView) -> str:
        move = move_of(action, before)
        if move is None or not any(move.step):
            return super().move_in_words(action, before, after)
        return f"move {move.piece} to row {move.target[0]}, column {move.target[1]}"

    def needs_route(self, action: str, before: StateView) -> bool:
        move = move_of(action, before)
        return move is not None and any(move.step)

    def route(self, action: str, before: StateView, legs: Sequence[Leg]) -> PieceRoute | None:
        move = move_of(action, before)
        way = move and simplest_way(legs, cell_term(corner(move.cells)), cell_term(move.target))
        if not (move and way and all(map(is_plain_shift, way))):
            return None
        places = [cell for leg in way if (cell := read_cell(leg.target))]
        return PieceRoute(
            f"move {move.piece} {way_in_words(way)}",
            write_way(move, [leg.direction for leg in way]),
            block_gesture(before, move.cells, places),
        )

    def split_moves(self, text: str) -> list[str]:
        return split_block_moves(text)

    def read_move(self, move: str, state: StateView) -> list[str]:
        piece, legs = read_block_move(move, state)[0], self.written_legs(move, state)
        return [f"move({to_term(piece)},{legs[-1].target})"] if legs else []

    def why_meaningless(self, move: str, state: StateView) -> str | None:
        piece, _ = read_block_move(move, state)
        return None if piece in find_pieces(state) else f"there is no piece {piece}"

    def written_legs(self, move: str, state: StateView) -> list[Leg]:
        piece, directions = read_block_move(move, state)
        cells = find_pieces(state).get(piece)
        return legs_from(corner(cells), directions) if cells else []
