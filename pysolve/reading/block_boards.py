"""Block puzzles as text: drawn over several lines, on one line, or as Rush Hour lines."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pysolve.reading.pieces import EMPTY, WALL
from pysolve.reading.sources import Source, only_puzzle


class BlockEntry(NamedTuple):
    rows: list[str]
    lines: list[int]
    goal: list[str] | None = None
    name: str | None = None
    rush_hour: bool = False


def read_block_goal(source: Source) -> list[str]:
    return only_puzzle(read_block_boards(source)).rows


def read_block_boards(source: Source) -> Iterator[BlockEntry]:
    if found := re.fullmatch(r"(?:\d+ )?(\S{36})(?: \d+)?", source.text.strip()):
        cells = found[1].replace("o", EMPTY).replace("x", WALL)
        if "/" not in cells:
            rows = [cells[at : at + 6] for at in range(0, 36, 6)]
            goal = [("A" * row.count("A")).rjust(6, EMPTY) for row in rows]
            yield BlockEntry(rows, [1] * 6, goal, rush_hour=True)
            return
    rows = source.text.replace("/", " ").split()
    yield BlockEntry(rows, [1] * (len(rows) + 1))
