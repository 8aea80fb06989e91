"""Lower bounds on what is still to pay from a state, read off the move table."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from pysolve.engines.layout import Layout
from pysolve.engines.move_table import least_costs
from pysolve.engines.successors import State, Successors
from pysolve.model.moves import FAR, FREE, Board, Move, MoveTable

Estimate = Callable[[State], int]
HOPELESS = 10**30
"""From here up, an estimate means that the goal is out of reach."""

_ENDGAME_BOARDS = 4000


class Endgame(NamedTuple):
    """The exact distances in the table, for the boards nearest to the goal."""

    distances: dict[Board, int]
    beyond: int
    """The least distance of any other board."""


@lru_cache(maxsize=4)
def endgame_of(table: MoveTable) -> Endgame:
    if table.goal is None or FREE in table.goal:
        return Endgame({}, 0)
    by_hole: dict[int | None, list[Move]] = defaultdict(list)
    for move in table.moves:
        trip = table.hole_trip(move) if table.copies[table.hole] == 1 else None
        by_hole[trip.target if trip else None].append(move)
    distances, layer, depth = {table.goal: 0}, [table.goal], 0
    while layer and len(distances) < _ENDGAME_BOARDS:
        boards, layer, depth = layer, [], depth + 1
        for board in boards:
            for move in by_hole[board.index(table.hole)] + by_hole[None]:
                cells = list(board)
                for source, target, allowed in move:
                    if not allowed >> board[target] & 1:
                        break
                    cells[source] = board[target]
                else:
                    if (before := tuple(cells)) not in distances:
                        distances[before] = depth
                        layer.append(before)
    return Endgame(distances, depth + 1 if layer else HOPELESS)


def estimate_from(layout: Layout, space: Successors) -> Estimate:
    """Consistent: no move lowers it by more than that move costs."""
    step, bounds = layout.step, layout.bounds
    cells = {cell: index for index, cell in enumerate(step.cells)}
    prices, endgame = [1] * len(step.values), Endgame({}, 0)
    if space.task.weighs_costs:
        prices = least_costs(step) if layout.relaxation.keeps_costs else [0] * len(prices)
    else:
        endgame = endgame_of(layout.table)
    prices[layout.table.hole] = 0

    @cache
    def placement(atom: int) -> tuple[int, int] | None:
        pair = space.pair(atom)
        return pair and (cells[pair[0]], step.values.index(pair[1]))

    @cache
    def weight(atom: int) -> int:
        if not (placed := placement(atom)):
            return 0
        distance = bounds.distances[placed[1]][placed[0]]
        return HOPELESS * len(cells) if distance == FAR else distance * prices[placed[1]]

    def estimate(state: State) -> int:
        summed = -(-sum(map(weight, state)) // bounds.most_tiles)
        if summed >= endgame.beyond:
            return summed
        board = tuple(value for _, value in sorted(filter(None, map(placement, state))))
        return endgame.distances.get(board, endgame.beyond)

    return estimate
