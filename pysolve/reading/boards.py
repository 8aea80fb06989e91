"""Sliding boards from text."""

from collections.abc import Iterator

from pysolve.model.errors import InputError
from pysolve.reading.sources import Source
from pysolve.reading.tiles import (
    NAMED_GOALS,
    Board,
    Tile,
    canonical,
    check_has_blank,
    matched_goal,
    named_goal,
    to_board,
)


def _board(text: str, blank: str | None) -> Board:
    rows = text.replace("/", "\n").replace(",", " ").strip().splitlines()
    return to_board([[canonical(token) for token in row.split()] for row in rows], blank)


def read_goal_for(board: Board, text: str) -> Board:
    return matched_goal(board, _board(text, None))


class BoardReader:
    def __init__(
        self, goal: Source | None, blank: Tile | None, size: str | tuple[int, int] | None
    ) -> None:
        self.goal, self.blank = goal, None if blank is None else str(blank)

    def read(self, source: Source) -> Iterator[tuple[Board, Board, bool, str | None] | InputError]:
        board = _board(source.text, self.blank)
        check_has_blank(board, self.blank)
        text = self.goal.text if self.goal else "last"
        if text in NAMED_GOALS:
            yield board, named_goal(board, text, self.blank), self.goal is None, None
        else:
            yield board, matched_goal(board, _board(text, self.blank)), False, None
