"""What the cells of a sliding board mean: tiles, blanks, and the goals that they can have."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

from pysolve.model.errors import InputError
from pysolve.model.words import counted, listed
from pysolve.puzzles.cells import check_rectangle
from pysolve.puzzles.reading.limits import MAX_LABEL_CHARACTERS, MAX_SIDE, MAX_TILE
from pysolve.puzzles.reading.sources import RowError, quote

Tile = int | str
Board = tuple[tuple[Tile, ...], ...]

BLANK = 0
"""A tile that is numbered zero is the string "0"."""
ANY_TILE = "*"
NAMED_GOALS = ("last", "first", "snail")

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def canonical(token: str) -> str:
    """`04`, `+4` and `4.0` are all `4`."""
    if token.isdecimal():
        return token.lstrip("0") or "0"
    if re.fullmatch(r"[0-9](\.[0-9]+)?[eE]\+0?[0-5]", token) and float(token).is_integer():
        return str(int(float(token)))
    number = re.fullmatch(r"\+?([0-9]+)(?:\.0*)?", token)
    return (number[1].lstrip("0") or "0") if number else token


def is_blank(token: str, blank: str | None) -> bool:
    """Whether a canonical token is the blank. An empty cell always is."""
    if blank is not None:
        return token.casefold() in ("", blank.casefold())
    return token in ("0", "x", "X") or not token.strip("_.")


def to_board(rows: Sequence[Sequence[str]], blank: str | None = None) -> Board:
    """The tiles that canonical tokens stand for."""
    check_rectangle(rows, "tile")
    spellings = {token.lower() for row in rows for token in row if is_blank(token, blank)}
    if blank is None and len(spellings) > 1 and spellings & {"0", "x"}:
        marks = listed([quote(mark) if mark else "an empty cell" for mark in sorted(spellings)])
        raise RowError(f"{marks} could each be the blank: say which with --blank")
    return tuple(
        tuple(BLANK if is_blank(token, blank) else _tile(token, index) for token in row)
        for index, row in enumerate(rows)
    )


def as_board(rows: object, role: str) -> Board:
    """A board from the rows that a program gives: lists, tuples or an array."""
    tokens = []
    for row in _items(rows, role):
        cells = _items(row, role)
        if any(isinstance(cell, int) and abs(cell) > MAX_TILE for cell in cells):
            raise InputError(f"a tile's number is beyond the limit of {MAX_TILE:,}")
        # The number 0 is the blank, and sets the string "0" apart as a tile.
        texts = [(cell, canonical(str(cell))) for cell in cells]
        tokens.append(
            ["" if c is None or (t == "0" and not isinstance(c, str)) else t for c, t in texts]
        )
    return to_board(tokens, "" if any("" in row for row in tokens) else None)


def check_has_blank(board: Board, blank: str | None = None) -> None:
    if any(BLANK in row for row in board):
        return
    if blank == "":
        raise RowError('the board has no blank: where "0" is a tile, that is the number 0 in JSON')
    if blank is not None:
        raise RowError(f"the board has no {quote(blank)}, which --blank names as the blank")
    tiles = [tile for row in board for tile in row]
    odd = set(tiles) - set(_usual_tiles(tiles, len(tiles) - 1, None))
    if ANY_TILE in odd:
        guess = " (in a goal, * is any tile but never a blank)"
    else:
        guess = f" (--blank {quote(odd.pop())[1:-1]}?)" if len(odd) == 1 else ""
    raise RowError(
        f"the board has no blank: write it as 0, _, x or ., or name it with --blank{guess}"
    )


def is_complete(tokens: Sequence[str], blank: str | None) -> bool:
    """Whether these are one blank and each of the usual tiles once."""
    tiles = [token for token in tokens if not is_blank(token, blank)]
    if len(tiles) != len(tokens) - 1:
        return False
    return {tile.upper() for tile in tiles} == set(map(str, _usual_tiles(tiles, len(tiles), blank)))


def named_goal(board: Board, name: str, blank: str | None = None) -> Board:
    """The tiles in order, with the blank `last` or `first`, or clockwise inward as a `snail`."""
    height, width = len(board), len(board[0])
    tiles = [tile for row in board for tile in row if tile != BLANK]
    usual = _usual_tiles(tiles, height * width - 1, blank)
    found: dict[Tile, Tile] = {}
    expected = {BLANK, *usual}
    for index, row in enumerate(board):
        for tile in row:
            key = tile.upper() if isinstance(tile, str) else tile
            if key in found or key not in expected:
                raise RowError(_stray_tile(board, tile, key in found, usual), index)
            found[key] = tile
    order = [found[key] for key in usual]
    order.insert(0 if name == "first" else len(order), BLANK)
    cells = [(row, column) for row in range(height) for column in range(width)]
    placed = dict(zip(_spiral(height, width) if name == "snail" else cells, order, strict=True))
    return tuple(tuple(placed[row, column] for column in range(width)) for row in range(height))


def matched_goal(board: Board, goal: Board) -> Board:
    """The goal in the board's spelling, provided that it has the board's shape and tiles."""
    shapes = [f"{len(rows)}x{len(rows[0])}" for rows in (board, goal)]
    if shapes[0] != shapes[1]:
        raise RowError(f"the board is {shapes[0]}, but the goal is {shapes[1]}")
    have = Counter(tile for row in board for tile in row)
    if ANY_TILE in have:
        row = next(index for index, row in enumerate(board) if ANY_TILE in row)
        raise RowError("* stands for any tile in a goal; if it is the blank, use --blank '*'", row)
    spelling = {tile.casefold(): tile for tile in have if isinstance(tile, str)}
    goal = tuple(
        tuple(t if t in have else spelling.get(str(t).casefold(), t) for t in row) for row in goal
    )
    want = Counter(tile for row in goal for tile in row if tile != ANY_TILE)
    if have[BLANK] != want[BLANK]:
        raise RowError(
            f"the board has {counted(have[BLANK], 'blank')}, but the goal has {want[BLANK]} "
            "(* is never a blank, and --blank applies to the goal too)"
        )
    for tile in want - have:
        message = f"the goal has {want[tile]} of tile {_shown(tile)}, but the board has "
        spare = list(have - want)
        if len(spare) != 1:
            raise RowError(f"{message}{have[tile] or 'none'}")
        row = max(index for index, row in enumerate(board) if spare[0] in row)
        raise RowError(f"{message}{have[tile] or 'none'}, and a {_shown(spare[0])} too many", row)
    return goal


def _items(values: object, role: str) -> list[object]:
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise InputError(f"the {role} must be rows of tiles; Slide.parse reads text and flat lists")
    return list(islice(values, MAX_SIDE + 1))


def _tile(token: str, row: int) -> Tile:
    if len(token) > MAX_LABEL_CHARACTERS:
        raise RowError(f"a tile is longer than the limit of {MAX_LABEL_CHARACTERS} characters", row)
    if not token.isprintable():
        raise RowError(f"the tile {quote(token)} has a character that cannot be shown", row)
    if not (token.isascii() and token.isdecimal()) or token == "0":
        return token
    if int(token) > MAX_TILE:
        raise RowError(f"the tile {quote(token)} is beyond the limit of {MAX_TILE:,}", row)
    return int(token)


def _usual_tiles(tiles: Sequence[Tile], count: int, blank: str | None) -> list[Tile]:
    """The run that most of the tiles are from: 1, 2, ... or A, B, ... or 1 to 9 and then A."""
    texts = {str(tile).upper() for tile in tiles}
    numbers: list[Tile] = ["0"] * ("0" in texts) + [*range(1, count + 2)]
    runs = [numbers]
    if not texts.isdisjoint(_LETTERS):
        runs += [[*_LETTERS], [*numbers[: 9 + ("0" in texts)], *_LETTERS]]
    taken = (blank or "").upper()
    runs = [[tile for tile in run if str(tile) != taken][:count] for run in runs]
    runs = [run for run in runs if len(run) == count]
    return max(runs, key=lambda run: len(texts.intersection(map(str, run))))


def _stray_tile(board: Board, tile: Tile, repeated: bool, usual: Sequence[Tile]) -> str:
    present = {str(tile).upper() for row in board for tile in row if tile != BLANK}
    missing = [tile for tile in usual if str(tile) not in present]
    lack = f", and {listed(missing, 6)} {'is' if len(missing) == 1 else 'are'} missing"
    if tile == BLANK:
        fault = "there is more than one blank"
    elif repeated:
        fault = f"tile {_shown(tile)} appears more than once"
    else:
        fault = f"tile {_shown(tile)} does not belong on a {len(board)}x{len(board[0])} board"
    return f"{fault}{lack if missing else ''} (for other tiles, give a board as --goal)"


def _shown(tile: Tile) -> str:
    return str(tile) if isinstance(tile, int) else quote(tile)


def _spiral(height: int, width: int) -> list[tuple[int, int]]:
    rows = [[(row, column) for column in range(width)] for row in range(height)]
    cells: list[tuple[int, int]] = []
    while rows:
        cells += rows[0]
        rows = [list(column) for column in zip(*rows[1:], strict=True)][::-1]
    return cells
