"""The constraints that the other searches can add to the rules, to speed the horizon loop up."""

from collections.abc import Iterator

from pysolve.horizon.pruning import Pruned
from pysolve.rules.premises.steps import steps_are_final
from pysolve.rules.problem import Problem
from pysolve.search.tiles.free_step import facts
from pysolve.search.tiles.move_table import FAR
from pysolve.search.tiles.view import TileView

_DEAD_END = 10_000
"""The detour of a move with no way back: more than any horizon, yet safe to add up."""


def pruned_rules(problem: Problem, tiles: TileView | None, states_never_repeat: bool) -> Pruned:
    given, files = f"_first({len(problem.prefix)}).", ["time-order"]
    if states_never_repeat:
        files.append("no-undo")
    if tiles and steps_are_final(problem.program):
        given += "".join(_table_facts(tiles))
        files.append("distances")
    return Pruned(problem, files, given)


def _table_facts(tiles: TileView) -> Iterator[str]:
    """The facts that `encodings/pruning/` expects, each only where its premise holds."""
    table, bounds, cells, values = tiles.table, tiles.bounds, tiles.step.cells, tiles.step.values
    yield facts("_hole", [[values[table.hole]]])
    yield facts("_colour", ((cells[cell], colour) for cell, colour in bounds.colours.items()))
    if table.only_swaps:
        yield facts("_lone_hole", [[values[table.hole]]])
    if bounds.most_tiles > 1:
        for name, far in zip(values, bounds.distances, strict=True):
            yield facts("_distance", ((name, *pair) for pair in zip(cells, far, strict=True)))
        return
    yield facts("_total", [[bounds.total]])
    for source, target, allowed in (t for move in table.moves for t in table.tiles_of(move)):
        for value, far in enumerate(bounds.distances):
            if allowed >> value & 1 and far[source] <= far[target] and far[source] < FAR:
                extra = min(1 + far[target] - far[source], _DEAD_END)
                yield facts("_detour", [(values[value], cells[source], cells[target], extra)])
