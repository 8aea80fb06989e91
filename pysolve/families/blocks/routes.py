"""The way that a piece takes, put together from the single shifts that the rules allowed it."""

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import groupby

from pysolve.model.puzzle import Leg

LEGS_QUERY = (
    "#show (From,Direction,To,t) : occurs(move(Piece,_),t), reaches(Piece,To,Direction,t), "
    "shifts(Piece,From,Direction,To)."
)

_FREE_SHIFT = "shifts(Piece,From,Direction,To); not blocked(Piece,To,t)."
LEG_RULES = tuple(
    f"reaches(Piece,To,Direction,t) :- {beginning}; {_FREE_SHIFT}"
    for beginning in (
        "holds(Piece,From,(t-1))",
        "reaches(Piece,From,Direction,t)",
        "reaches(Piece,From,_,t)",
    )
)
"""The first leg, straight on, and any turn. Under these, the way with fewest turns is allowed."""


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


def way_in_words(way: Sequence[Leg]) -> str:
    """Such as `down 1 and right 2`."""
    stretches = groupby(leg.direction for leg in way)
    return " and ".join(f"{direction} {len(list(run))}" for direction, run in stretches)
