"""A heuristic for A*: a lower bound, read off the move table, on what is still to pay."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, lru_cache
from math import ceil, inf
from typing import NamedTuple

from pysolve.search.states.by_clingo import ClingoSpace
from pysolve.search.states.protocol import State
from pysolve.search.tiles.derivation import least_costs
from pysolve.search.tiles.move_table import FAR, FREE, Arrangement, MoveTable, Rearrangement, before
from pysolve.search.tiles.view import TileView

_PERIMETER_SIZE = 4000


class Perimeter(NamedTuple):
    """The arrangements nearest to the goal, with their exact distances in the move table."""

    distances: dict[Arrangement, int]
    beyond: float
    """The least distance of any other."""


@lru_cache(maxsize=4)
def perimeter_of(table: MoveTable) -> Perimeter:
    """Breadth-first search backward from the goal, if that is a single arrangement."""
    if table.goal is None or FREE in table.goal:
        return Perimeter({}, 0)
    by_hole: dict[int | None, list[Rearrangement]] = defaultdict(list)
    for move in table.moves:
        trip = table.hole_trip(move) if table.has_lone_hole else None
        by_hole[trip.target if trip else None].append(move)
    distances, layer, depth = {table.goal: 0}, [table.goal], 0
    while layer and len(distances) < _PERIMETER_SIZE:
        nearer, layer, depth = layer, [], depth + 1
        for cells in nearer:
            for move in by_hole[cells.index(table.hole)] + by_hole[None]:
                if (earlier := before(cells, move)) and earlier not in distances:
                    distances[earlier] = depth
                    layer.append(earlier)
    return Perimeter(distances, depth + 1 if layer else inf)


def tile_heuristic(
    tiles: TileView, space: ClingoSpace, weighs_costs: bool
) -> Callable[[State], float]:
    """The tiles' distances home, added up, and shared among the tiles that one move can shift."""
    step, bounds = tiles.step, tiles.bounds
    cells = {cell: index for index, cell in enumerate(step.cells)}
    prices, perimeter = [1] * len(step.values), Perimeter({}, 0)
    if weighs_costs:
        prices = least_costs(step) if tiles.relaxation.keeps_costs else [0] * len(prices)
    else:
        perimeter = perimeter_of(tiles.table)
    prices[tiles.table.hole] = 0

    @cache
    def placement(atom: int) -> tuple[int, int] | None:
        pair = space.pair(atom)
        return pair and (cells[pair[0]], step.values.index(pair[1]))

    @cache
    def weight(atom: int) -> float:
        if not (placed := placement(atom)):
            return 0
        cell, value = placed
        distance = bounds.distances[value][cell]
        return inf if distance == FAR else distance * prices[value]

    def heuristic(state: State) -> float:
        if (total := sum(map(weight, state))) == inf:
            return inf
        if (moves := ceil(total / bounds.most_tiles)) >= perimeter.beyond:
            return moves
        arrangement = tuple(value for _, value in sorted(filter(None, map(placement, state))))
        return perimeter.distances.get(arrangement, perimeter.beyond)

    return heuristic
