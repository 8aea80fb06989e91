"""Boards given as ASP facts, as in the ASP competition and in clingo's 15-puzzle example.

`in0(Row,Column,Tile)` or `in/3` is the start and `go/3` the goal. `dim((Row,Column))` or
`pos(Index)` gives the cells, so that the blank can be the cell that no fact mentions.
"""

import re
from collections.abc import Iterator

from pysolve.model.errors import InputError
from pysolve.puzzles.reading.limits import MAX_SIDE
from pysolve.puzzles.reading.sources import Source, quote
from pysolve.puzzles.slide.grids import Grid

_Tiles = dict[tuple[int, int], tuple[str, int]]
"""The tile in each cell, and the line that says so."""

_ROLES = {"in0": "start", "in": "start", "init": "start", "go": "goal", "goal": "goal"}
_INDEX = "-?[0-9]{1,9}"


def holds_facts(source: Source) -> bool:
    return bool(re.search(r"\b(?:in0?|init) ?\( ?(?:cell\()?-?[0-9]+ ?,", source.text))


def read_facts(source: Source, with_goal: bool) -> tuple[Grid, Grid | None]:
    """The start, with its goal if that is stated and wanted."""
    boards: dict[str, _Tiles] = {"start": {}, "goal": {}}
    extent: list[tuple[int, int]] = []
    for line, statement in _statements(source):
        name, _, arguments = statement.partition("(")
        role = _ROLES.get(name)
        if name in ("dim", "pos"):
            extent += _corners(arguments)
        elif statement.startswith("goal_any_tile(") and with_goal:
            _add(boards["goal"], f"{arguments[:-1]},*)", line, statement, source)
        elif role == "start" or (role and with_goal):
            _add(boards[role], arguments, line, statement, source)
    start, goal = boards["start"], boards["goal"]
    if not start:
        raise source.error(1, "there is no in0/3 or in/3 fact")
    first_line = min(line for _, line in start.values())
    rows, columns = (
        range(min(axis), max(axis) + 1) for axis in zip(*extent, *start, *goal, strict=True)
    )
    if max(len(rows), len(columns)) > MAX_SIDE:
        raise source.error(
            first_line, f"the board is larger than the limit of {MAX_SIDE}x{MAX_SIDE}"
        )
    if goal and len(goal) < len(start) - sum(tile in ("0", "") for tile, _ in start.values()):
        line = min(line for _, line in goal.values())
        raise source.error(line, "the goal leaves out some tiles: give it with --goal, using *")
    grids = []
    for tiles in (start, goal):
        if tiles:
            cells = [[tiles.get((row, column), ("", 0)) for column in columns] for row in rows]
            lines = [max(line for _, line in row) or first_line for row in cells]
            grid = Grid(lines, [[tile for tile, _ in row] for row in cells])
            # Where start and goal both leave a cell out, that is the blank, and 0 is a tile.
            grid.zero_is_tile = len(start) == len(goal) < len(rows) * len(columns)
            grids.append(grid)
    return grids[0], grids[1] if goal else None


def _statements(source: Source) -> Iterator[tuple[int, str]]:
    """Each statement without its spaces and comments, and the line where it ends."""
    pending: list[str] = []
    in_comment, number = False, 1
    for number, line in source.lines():
        for piece in re.split(r"(%\*|\*%|%|\.\.|\.)", line):
            if in_comment or piece == "%*":
                in_comment = piece != "*%"
            elif piece == "%":
                break
            elif piece == ".":
                yield number, "".join(pending)
                pending.clear()
            else:
                pending += piece.split()
    yield number, "".join(pending)


def _add(tiles: _Tiles, arguments: str, line: int, statement: str, source: Source) -> None:
    """Take in one fact, or several that are pooled with semicolons."""
    for fact in arguments.removesuffix(")").split(";"):
        found = re.fullmatch(rf'(?:cell\()?({_INDEX}),({_INDEX})\)?,([0-9a-z*]\w*|"[^"]*")', fact)
        if not found:
            raise _unreadable(source, line, statement)
        cell = int(found[1]), int(found[2])
        tile = "" if found[3] == "blank" else found[3].strip('"')
        if tiles.setdefault(cell, (tile, line))[0] != tile:
            raise source.error(line, f"row {cell[0]}, column {cell[1]} is given two tiles")


def _corners(arguments: str) -> list[tuple[int, int]]:
    """Cells that `1..4` or `(1..2,1..4)` spans. Anything else adds nothing to the tiles' cells."""
    span = rf"({_INDEX})(?:\.\.({_INDEX}))?"
    found = re.fullmatch(rf"\(?{span}(?:,{span})?\)?\)", arguments)
    if not found:
        return []
    top, bottom = int(found[1]), int(found[2] or found[1])
    left, right = (int(found[3]), int(found[4] or found[3])) if found[3] else (top, bottom)
    return [(top, left), (bottom, right)]


def _unreadable(source: Source, line: int, statement: str) -> InputError:
    return source.error(
        line,
        f"{quote(statement)} is not a plain fact with a row, a column and a tile"
        + (": give the goal with --goal" if statement.startswith("go") else ""),
    )
