"""Takes out of the move table the trips for which the clock is never right.

Say a tile may move on even steps only. The hole changes its colour with every step, so that tile
can only ever move onto one colour. To find this out, each tile is followed together with the hole
and the clock, as if the other tiles were whichever suit it. That allows every trip of a real plan.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from pysolve.model.terms import split_term
from pysolve.rules.vocabulary import HOLDS
from pysolve.search.states.by_clingo import ClingoSpace
from pysolve.search.tiles.free_step import ANY_VALUE, FreeStep, numbers_of
from pysolve.search.tiles.move_table import Arrangement, MoveTable

_MOST_SWAPS = 5000
_OPTIONS = "--project=project", "--models=0", "--solve-limit=100000"

Swaps = dict[tuple[int, int], dict[tuple[int, int], set[int]]]
"""By the clock's reading and the hole's cell, before and then after: the tiles that may move."""


def timed_table(
    table: MoveTable, start: Arrangement, step: FreeStep, space: ClingoSpace
) -> MoveTable:
    """The table stays as it is unless every move is a swap, and a clock is all the memory."""
    form = space.form
    if not (form.clock and table.only_swaps):
        return table
    clock, readings = form.clock[0], space.clock_readings()
    size = len(readings) * len(table.moves) * len(table.copies)
    if form.remembered.keys() != {HOLDS, (clock, 2)} or size > _MOST_SWAPS:
        return table
    if (swaps := _legal_swaps(step, form.text, clock, readings, table.hole)) is None:
        return table

    atoms = (split_term(space.atom(number)) for number in space.starts[0].state)
    (reading,) = (int(arguments[0]) for name, arguments in atoms if name == clock)
    reached = {reading, *(later for each in swaps.values() for later, _ in each)}
    if not {f"{clock}({each},1)" for each in reached} <= set(readings):
        return table  # The clock runs on beyond the readings that were tried.
    possible: dict[tuple[int, int], int] = defaultdict(int)
    for cell, tile in enumerate(start):
        if tile != table.hole:
            for trip in _trips(swaps, tile, reading, start.index(table.hole), cell):
                possible[trip] |= 1 << tile
    moves = (
        tuple(
            trip
            if trip == table.hole_trip(move)
            else trip._replace(allowed=trip.allowed & possible[trip.source, trip.target])
            for trip in move
        )
        for move in table.moves
    )
    return replace(table, moves=tuple(moves)).reachable_from(start)


def _legal_swaps(
    step: FreeStep, rules: str, clock: str, readings: list[str], hole: int
) -> Swaps | None:
    """Those that are legal in some arrangement. None if clingo takes too long to find them all."""
    any_reading = f"#program free. 1 {{ {'; '.join(readings)} }} 1."
    question = f"""
    :- not 1 {{ _was(C,{hole}) }} 1.
    :- not 1 {{ _is(C,{hole}) }} 1.
    _seen(0,R) :- {clock}(R,1).  _seen(1,C) :- _was(C,{hole}).
    _seen(2,R) :- {clock}(R,2).  _seen(3,C) :- _is(C,{hole}).
    _seen(4,N) :- _is(C,{hole}), _was(C,N).
    #show _seen/2. #project _seen/2.
    """
    solver = step.solver(question, *_OPTIONS, given=ANY_VALUE + any_reading, rules=rules)
    swaps: Swaps = defaultdict(lambda: defaultdict(set))
    for model in islice(solver.models(), 2 * _MOST_SWAPS):
        reading, cell, next_reading, next_cell, tile = (
            n for _, n in sorted(map(numbers_of, model))
        )
        swaps[reading, cell][next_reading, next_cell].add(tile)
    return swaps if solver.exhausted else None


def _trips(
    swaps: Swaps, tile: int, reading: int, hole: int, cell: int
) -> Iterator[tuple[int, int]]:
    """The source and the target of each trip that the tile in this cell can come to make."""
    queue = [(reading, hole, cell)]
    seen = set(queue)
    for reading, hole, cell in queue:
        for (next_reading, next_hole), tiles in swaps[reading, hole].items():
            if next_hole != cell:
                following = next_reading, next_hole, cell
            elif tile in tiles:
                following = next_reading, next_hole, hole
                yield cell, hole
            else:
                continue
            if following not in seen:
                seen.add(following)
                queue.append(following)
