"""Rush Hour as a table of cars, each with a row, a column, an orientation and a length."""

import re
from collections.abc import Sequence
from itertools import chain, count
from typing import NamedTuple

from pysolve.model.errors import InputError
from pysolve.model.words import listed
from pysolve.puzzles.blocks.entries import RUSH_SIDE, BlockEntry
from pysolve.puzzles.blocks.pieces import A_TABLE, EMPTY
from pysolve.puzzles.reading.limits import MAX_SIDE
from pysolve.puzzles.reading.records import Record, as_text
from pysolve.puzzles.reading.sources import RowError, plain, quote

_COLUMNS = {
    "row": "(?:start|top|pos)?(?:row|y)|r|top",
    "column": "(?:start|left|pos)?(?:col|column|x)|c|left",
    "orientation": "orient(?:ation)?|dir(?:ection)?|axis|(?:is)?(?:horizontal|vertical)",
    "length": "len(?:gth)?|size",
    "name": "(?:car|vehicle)?(?:id|name|label|letter|symbol)?",
    "red": "colou?r|(?:is)?(?:red|target|goal|main|player|primary)(?:car)?",
}
_NEEDED = ("row", "column", "orientation", "length")
_YES = ("true", "yes", "1", "red")
_SPARE_NAMES = "BCDEFGHIJKLMNOPQRSTUVWYZabcdefghijklmnpqrstuvwyz123456789"


class _Car(NamedTuple):
    name: str
    cells: list[tuple[int, int]]
    """Rows and columns, counted as in the table."""
    is_red: bool


def describes_car(keys: Sequence[str]) -> bool:
    return len({_column(key) for key in keys}.intersection(_NEEDED)) >= 3


def looks_like_car(line: str) -> bool:
    """Whether a line without a header is a car, such as `0 2 h 2` or `X02H`."""
    fields = re.findall("[a-z]+|[0-9]", line.lower())
    has_way = not {"h", "v", "horizontal", "vertical"}.isdisjoint(fields)
    return has_way and len(fields) in (4, 5) and sum(map(str.isdecimal, fields)) >= len(fields) - 2


def park_cars(records: Sequence[Record], size: tuple[int, int] | None) -> BlockEntry:
    """The board that a table describes."""
    entry = BlockEntry([records[0].line], rush_hour=True)
    try:
        cars = _named([_read_car(*item) for item in enumerate(records)], entry.notes)
        entry.rows = _draw(cars, size, entry.notes)
    except InputError as error:
        entry.lines = [records[error.row if isinstance(error, RowError) else 0].line]
        entry.fault = str(error)
    if unread := [quote(key) for key in records[0].fields if key and not _column(key)]:
        entry.notes.append(f"nothing is read from {listed(unread)}")
    return entry


def _column(key: str) -> str | None:
    letters = re.sub("[^a-z]", "", key.lower())
    return next(
        (c for c, keys in _COLUMNS.items() if letters and re.fullmatch(keys, letters)), None
    )


def _read_car(index: int, record: Record) -> _Car:
    keys = {_column(key): key for key, value in record.fields.items() if value not in (None, "")}
    texts = {column: plain(as_text(record.fields[key])) for column, key in keys.items()}
    if missing := [column for column in _NEEDED if column not in texts]:
        raise RowError(record.fault or f"the car has no {missing[0]}: write {A_TABLE}", index)
    for column in ("row", "column", "length"):
        if not re.fullmatch(r"[0-9]{1,3}(?:\.0+)?(?:[eE]\+00)?", texts[column]):
            raise RowError(f"the {column} {quote(texts[column])} is not a whole number", index)
    top, left, length = (int(float(texts[column])) for column in ("row", "column", "length"))
    if not length:
        raise RowError("the car's length is 0", index)
    way, key = texts["orientation"].lower(), keys["orientation"].lower()
    if ("horizontal" in key or "vertical" in key) and way in (*_YES, "false", "no", "0"):
        way = "h" if (way in _YES) == ("horizontal" in key) else "v"
    if "horizontal".startswith(way):
        cells = [(top, left + step) for step in range(length)]
    elif "vertical".startswith(way):
        cells = [(top + step, left) for step in range(length)]
    else:
        raise RowError(f"the car's orientation, {quote(way)}, is neither H nor V", index)
    name = texts.get("name", "")
    return _Car(name, cells, texts.get("red", "").lower() in _YES or name.lower() in ("red", "x"))


def _named(cars: Sequence[_Car], notes: list[str]) -> list[_Car]:
    """Each car with a character of its own. The red one is X."""
    red = next((car for car in cars if car.is_red and car.name != "x"), None)
    red = red or next((car for car in cars if car.is_red), None)
    if not any(car.name for car in cars) and not red:
        red = cars[0]
        notes.append("the cars have no names, so the first is taken for the red car, X")
    taken = {car.name for car in cars}
    spare = chain((name for name in _SPARE_NAMES if name not in taken), map(chr, count(0x100)))
    named: dict[str, _Car] = {}
    renamed, seen = [], set()
    for index, car in enumerate(cars):
        if car.name and car.name in seen:
            raise RowError(f"a second car is named {quote(car.name)}", index)
        seen.add(car.name)
        keeps_name = re.fullmatch("[A-WYZa-wyz0-9]", car.name)
        name = "X" if car is red else car.name if keeps_name else next(spare)
        named[name] = car._replace(name=name)
        if car.name not in ("", name):
            renamed.append(f"{quote(car.name)} as {name}")
    if renamed:
        notes.append(f"a piece is one character, so the board shows {listed(renamed, len(cars))}")
    return list(named.values())


def _draw(cars: Sequence[_Car], size: tuple[int, int] | None, notes: list[str]) -> list[str]:
    first = _first_index(cars, size or (RUSH_SIDE, RUSH_SIDE))
    if size is None:
        side = max(RUSH_SIDE, *(max(car.cells[-1]) - first + 1 for car in cars))
        size = side, side
        if side > RUSH_SIDE:
            notes.append(
                f"the table gives no size, so it is read as {side}x{side}, counted from {first}; "
                "--size gives another"
            )
    if max(size) > MAX_SIDE:
        raise InputError(f"the board is larger than the limit of {MAX_SIDE}x{MAX_SIDE}")
    rows = [[EMPTY] * size[1] for _ in range(size[0])]
    for index, car in enumerate(cars):
        for row, column in car.cells:
            if row - first >= size[0] or column - first >= size[1]:
                raise RowError(f"{car.name} lies outside the {size[0]}x{size[1]} board", index)
            if (other := rows[row - first][column - first]) != EMPTY:
                raise RowError(
                    f"{car.name} and {other} overlap at row {row}, column {column}", index
                )
            rows[row - first][column - first] = car.name
    return ["".join(row) for row in rows]


def _first_index(cars: Sequence[_Car], size: tuple[int, int]) -> int:
    """Whether the table counts from 0 or from 1."""
    cells = [cell for car in cars for cell in car.cells]
    if any(0 in cell for cell in cells):
        return 0
    if any(row >= size[0] or column >= size[1] for row, column in cells):
        return 1
    # Both fit. The exit is in the middle row, or just above the middle.
    rows = {car.name: car.cells[0][0] for car in cars}
    first = rows.get("X", rows.get("A", -1)) - (size[0] - 1) // 2
    if first not in (0, 1):
        raise InputError(
            "cannot tell whether rows and columns count from 0 or from 1: "
            "give the board's --size, or draw it as in ..B./XXB./..../.CC."
        )
    return first
