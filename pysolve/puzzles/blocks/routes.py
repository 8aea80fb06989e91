"""The way that a piece takes, put together from the single shifts that the rules allowed it."""

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import groupby

from pysolve.model.notation import Leg
from pysolve.puzzles.cells import Cell, cell_term, read_cell
from pysolve.puzzles.reading.moves import DIRECTIONS

LEGS_QUERY = (
    "#show (From,Direction,To,t) : occurs(move(Piece,_),t), reaches(Piece,To,Direction,t), "
    "shifts(Piece,From,Direction,To)."
)

_FREE_SHIFT = "shifts(Piece,From,Direction,To); not blocked(Piece,To,t)."
LEG_RULES = (
    f"reaches(Piece,To,Direction,t) :- holds(Piece,From,(t-1)); {_FREE_SHIFT}",
    f"reaches(Piece,To,Direction,t) :- reaches(Piece,From,Direction,t); {_FREE_SHIFT}",
    f"reaches(Piece,To,Direction,t) :- reaches(Piece,From,_,t); {_FREE_SHIFT}",
    "#false :- occurs(move(Piece,To),t); not reaches(Piece,To,_,t).",
)
"""Under any of these, and no other rule about `reaches`, the way with fewest turns is allowed."""


def simplest_way(legs: Sequence[Leg], start: str, end: str) -> list[Leg]:
    """The way with the fewest turns, and among those the fewest legs. Empty if there is none."""
    queue: list[tuple[int, int, list[Leg]]] = [(0, 0, [])]
    seen = set()
    while queue:
        stretches, length, way = heappop(queue)
        place, heading = (way[-1].target, way[-1].direction) if way else (start, None)
        if place == end:
            return way
        if (place, heading) in seen:
            continue
        seen.add((place, heading))
        for leg in (leg for leg in legs if leg.source == place):
            now = stretches if leg.direction == heading else stretches + 1
            heappush(queue, (now, length + 1, [*way, leg]))
    return []


def is_plain_shift(leg: Leg) -> bool:
    """Whether it goes one cell in the direction that it names, as words and notation assume."""
    source, target = read_cell(leg.source), read_cell(leg.target)
    if source is None or target is None:
        return False
    return DIRECTIONS.get(leg.direction) == (target[0] - source[0], target[1] - source[1])


def way_in_words(way: Sequence[Leg]) -> str:
    """Such as `down 1 and right 2`."""
    stretches = groupby(leg.direction for leg in way)
    return " and ".join(f"{direction} {len(list(run))}" for direction, run in stretches)


def legs_from(start: Cell, directions: Sequence[str]) -> list[Leg]:
    """The way that takes one step in each of the directions."""
    legs, (row, column) = [], start
    for direction in directions:
        source, (down, right) = cell_term((row, column)), DIRECTIONS[direction]
        row, column = row + down, column + right
        legs.append(Leg(source, direction, cell_term((row, column))))
    return legs
