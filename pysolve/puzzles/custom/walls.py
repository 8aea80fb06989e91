"""Levels with a wall of `#` all round, as collections of warehouse puzzles are drawn.

The wall shows where a level is. So such files may have free text between their levels, and may
pack the rows: `7#|#@-$-.#|7#`, in which a count repeats a mark and `|` ends a row.
"""

import re
from collections.abc import Sequence
from itertools import groupby

from pysolve.puzzles.reading.limits import MAX_SIDE
from pysolve.puzzles.reading.run_lengths import expand_runs

PLAIN_ROW = re.compile(r" *#\W*# *")
"""From wall to wall, with no letter or digit."""

_OUTSIDE = " -_\t"
_SIDES = tuple("#*")
"""A box that stands on its target for good is drawn as part of a wall too."""
_WORD = re.compile(r"[^\W\d_pPbB]{2}")
"""Two letters, other than those which these files use as marks."""
_COUNTED_WALL = re.compile("[0-9][#(]")
_FEWEST_ROWS = 3


def is_walled(lines: Sequence[str]) -> bool:
    """Whether a text has at least one such level."""
    runs = (list(run) for is_row, run in groupby(lines, key=_has_wall_at_an_end) if is_row)
    return any(
        sum(map(_is_all_wall, run)) > 1 or unpack_rows(run) or walled_rows(run[0]) for run in runs
    )


def is_note_beside_walls(lines: Sequence[str], index: int) -> bool:
    """Whether a line of a text that `is_walled` is no row. A row with a slip in it stays a row."""
    line = lines[index].strip()
    neighbours = lines[index - 1] if index else "", "".join(lines[index + 1 : index + 2])
    is_between_levels = all(not other.strip(_OUTSIDE).strip("#") for other in neighbours)
    if not line or (all(map(_has_wall_at_an_end, neighbours)) and not is_between_levels):
        return False
    if _is_in_block_of_marks(line, neighbours):
        return False
    if _WORD.search(line):
        return not re.fullmatch(r"#\S.*#|#.*\S#", line)
    is_ruling = len(set(line)) == 1 and "*" not in line
    return "#" not in line and (is_ruling or any(map(str.isalnum, line)))


def walled_rows(line: str) -> list[str] | None:
    """The rows of a whole level on one line, with `|` or `/` between them."""
    for separator in "|/":
        rows = line.rstrip().removesuffix(separator).split(separator)
        if len(rows) >= _FEWEST_ROWS and (found := rows if _is_closed(rows) else unpack_rows(rows)):
            return found
    return None


def unpack_rows(rows: Sequence[str]) -> list[str] | None:
    """The rows with their counts spelled out; None unless it takes that to close their wall.

    Digits are marks in other puzzles. There the rows are equally long, or the wall has no digit.
    """
    if not (rows and _COUNTED_WALL.search(f"{rows[0]}|{rows[-1]}")):
        return None
    if len(set(map(len, rows))) == 1 and len(rows[0]) > len("12#"):
        return None
    unpacked = [expand_runs(row.rstrip().removesuffix("|"), MAX_SIDE**2) or "" for row in rows]
    unpacked = "|".join(unpacked).split("|")
    return unpacked if _is_closed(unpacked) else None


def _is_in_block_of_marks(line: str, neighbours: Sequence[str]) -> bool:
    """Equally long lines without spaces are a level that has no wall, or else a long solution."""
    is_solution = re.fullmatch("[0-9()]*+(?:[lurdLURD][0-9()]*+)++", line)
    alike = [other for other in map(str.strip, neighbours) if len(other) == len(line)]
    return not is_solution and any(not re.search("[ :#]", line + other) for other in alike)


def _is_closed(rows: Sequence[str]) -> bool:
    inner = [row.strip(_OUTSIDE) for row in rows]
    has_sides = all(row.startswith(_SIDES) and row.endswith(_SIDES) for row in inner)
    return (
        len(rows) >= _FEWEST_ROWS and has_sides and _is_all_wall(rows[0]) and _is_all_wall(rows[-1])
    )


def _is_all_wall(row: str) -> bool:
    return "#" in row and not row.strip(f"#*{_OUTSIDE}")


def _has_wall_at_an_end(line: str) -> bool:
    inner = line.strip(f"{_OUTSIDE}|")
    is_comment = re.match(r"#+ +\w.*[^#]$", inner) and _WORD.search(inner)
    return (inner.startswith("#") or inner.endswith("#")) and not is_comment
