"""What a move table proves about one start, each argument only where its premise holds."""

from collections.abc import Callable, Iterable
from math import ceil
from typing import NamedTuple

from pysolve.search.tiles.move_table import FAR, FREE, Arrangement, MoveTable, Rearrangement


class Bounds(NamedTuple):
    distances: list[list[int]]
    """By value and cell: the fewest moves that take the value home."""
    most_tiles: int
    """The most values, holes aside, that one move shifts."""
    total: int
    """The start's distances added up, holes aside."""
    lower: int
    stranded: int | None
    """A value that can never get home."""
    colours: dict[int, int]
    """Of the cells, if every move takes the lone hole to the other colour; else empty."""
    length_parity: int | None
    wrong_swaps: int | None
    """The parity of the swaps that the goal needs, if no plan can make it."""


def bounds_of(table: MoveTable, start: Arrangement) -> Bounds:
    distances = table.distances
    own = [distances[value][cell] for cell, value in enumerate(start)]
    total = sum(d for d, value in zip(own, start, strict=True) if value != table.hole)
    most_tiles = table.most_tiles
    far = [value for d, value in zip(own, start, strict=True) if d == FAR]
    # One that cannot move at all is the likeliest cause of the others' trouble.
    stranded = min(far, key=lambda v: (v == table.hole, table.can_move(v)), default=None)

    homes = table.homes(table.hole)
    home = homes[0] if len(homes) == 1 else FREE
    colours = _colour(table, start, lambda move: 1)
    length_parity = colours.get(home)
    wrong_swaps = None
    if table.goal and max(table.copies) == 1 and FREE not in table.goal:
        swaps = _parity(enumerate(table.goal.index(value) for value in start))
        if _colour(table, start, _swaps_in).get(home) == 1 - swaps:
            wrong_swaps = swaps
        if all(map(_swaps_in, table.moves)):
            length_parity = swaps
    lower = max(ceil(total / most_tiles), *own)
    return Bounds(
        distances, most_tiles, total, lower, stranded, colours, length_parity, wrong_swaps
    )


def _swaps_in(move: Rearrangement) -> int:
    return _parity((source, target) for source, target, _ in move)


def _parity(permutation: Iterable[tuple[int, int]]) -> int:
    """1 if the permutation takes an odd number of swaps."""
    image, swaps = dict(permutation), 0
    while image:
        first, following = image.popitem()
        while following != first:
            following, swaps = image.pop(following), swaps + 1
    return swaps % 2


def _colour(
    table: MoveTable, start: Arrangement, weight: Callable[[Rearrangement], int]
) -> dict[int, int]:
    """Two colours such that just the moves of odd weight change the lone hole's; or else none.

    The hole's two ends then give the parity of the weights in any plan.
    """
    if not table.has_lone_hole:
        return {}
    links: list[list[tuple[int, int]]] = [[] for _ in start]
    for move in table.moves:
        if trip := table.hole_trip(move):
            links[trip.source].append((trip.target, weight(move)))
        elif weight(move):
            return {}
    queue = [start.index(table.hole)]
    colour = {queue[0]: 0}
    for cell in queue:
        for target, odd in links[cell]:
            if target not in colour:
                queue.append(target)
            if colour.setdefault(target, colour[cell] ^ odd) != colour[cell] ^ odd:
                return {}
    return colour
