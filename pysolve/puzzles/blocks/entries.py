"""A block puzzle as it was written, and what other people's marks for its cells mean."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from pysolve.puzzles.blocks.pieces import EMPTY, WALL, find_pieces, loose_cell
from pysolve.puzzles.reading.entries import Entry

RUSH_SIDE = 6
X_IS_A_PIECE = "x is read as a piece; for a wall, write # or add --with rush-hour"

_OTHER_EMPTY_MARKS = "0o "


@dataclass(slots=True)
class BlockEntry(Entry):
    """One board, not yet checked."""

    rows: list[str] = field(default_factory=list)
    rush_hour: bool = False
    """Its form is one that only Rush Hour has."""
    short_goal: str = ""
    """In place of rows, a goal such as `A:right`."""


def is_rush_hour_line(text: str) -> bool:
    """Whether it is meant as one: a few characters more or less are a typing error."""
    if len(text) == RUSH_SIDE**2 and re.fullmatch("[A-Za-z0.]+", text):
        return True
    return abs(len(text) - RUSH_SIDE**2) <= 3 and bool(re.fullmatch("[A-Zox.]+", text))


def in_own_marks(entry: BlockEntry) -> BlockEntry:
    """The board with `.` for each empty cell and `#` for each wall."""
    cells = "".join(entry.rows)
    if len(entry.rows) == 1 and is_rush_hour_line(cells):
        if len(cells) != RUSH_SIDE**2:
            entry.fault = f"a Rush Hour line has 36 characters, but this has {len(cells)}"
        entry.rows = [cells[at : at + RUSH_SIDE] for at in range(0, len(cells), RUSH_SIDE)]
        entry.rush_hour = True
    elif [len(row) for row in entry.rows] == [RUSH_SIDE] * RUSH_SIDE:
        entry.rush_hour |= bool("o" in cells and re.fullmatch("[A-Zox]+", cells))
    # A board needs an empty cell, so where it has no dot, the one other usual mark is that.
    others = [mark for mark in _OTHER_EMPTY_MARKS if mark in cells]
    if EMPTY not in cells and len(others) == 1:
        entry.rows = [row.replace(others[0], EMPTY) for row in entry.rows]
    elif entry.rush_hour and re.fullmatch("[A-Zox.]+", cells):
        entry.rows = [row.replace("o", EMPTY) for row in entry.rows]
    if x_may_be_wall(entry.rows) and (entry.rush_hour or loose_cell(find_pieces(entry.rows)["x"])):
        entry.rows = [row.replace("x", WALL) for row in entry.rows]
    elif x_may_be_wall(entry.rows):
        entry.notes.append(X_IS_A_PIECE)
    return entry


def x_may_be_wall(rows: Sequence[str]) -> bool:
    """Rush Hour boards have capitals for cars, and `x` for a wall."""
    return {mark for mark in set("".join(rows)) if mark.islower()} == {"x"}


def goal_in_own_marks(goal: Sequence[str], board: Sequence[str]) -> list[str]:
    """In a goal, the other marks mean the same as on a board, unless they name its pieces."""
    if len(goal) == 1 and len(goal[0]) == len(board) * len(board[0]):
        goal = re.findall("." * len(board[0]), goal[0])
    meanings = dict.fromkeys(_OTHER_EMPTY_MARKS, EMPTY) | {"x": WALL}
    pieces = find_pieces(board)
    table = {ord(mark): meaning for mark, meaning in meanings.items() if mark not in pieces}
    return [row.translate(table) for row in goal]
