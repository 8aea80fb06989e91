"""Which cells are touched for an action, on a board that only rules describe.

The best clue is what the action names. Next comes what it moves, and last whatever it changes.
Where that leaves several actions with one gesture, the player is asked.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from math import dist

from pysolve.model.gesture import Gesture, Spot, from_to
from pysolve.model.terms import split_term
from pysolve.puzzles.cells import Cell, read_cell
from pysolve.puzzles.custom.look import WAYS, Look
from pysolve.puzzles.custom.placing import Placed, place


def board_gesture(
    action: str, old: Placed, new: Placed, spots: Mapping[Cell, Spot], look: Look
) -> Gesture | None:
    """`new` is `old` if the effect is unknown. Neither holds the blanks."""
    verb, arguments = split_term(action)
    changed = {cell for cell, _ in old.contents ^ new.contents} & spots.keys()
    steps = {at: to for at, to in _steps(old, new).items() if at in spots and to in spots}
    way = next((WAYS[word] for word in (*arguments, verb) if word in WAYS), None)

    def cells_of(*terms: str) -> list[Cell]:
        found = (read_cell(term) or old.movers.get(term) for term in terms)
        return [cell for cell in found if cell and cell in spots]

    chosen = cells_of(look.touches.get(action, ""))
    named = cells_of(*arguments) or _numbered_cells(action, changed)
    if chosen and not way:
        return from_to(spots[chosen[0]], spots[chosen[0]])
    if len(named) == 1 and list(steps.values()) == named:  # It names only where something lands.
        return _walk(spots[next(iter(steps))], spots[named[0]])
    source = next(iter(chosen or named), None) or _leader(steps, way, old, look)
    if source is None or source not in spots:
        touched = [spots[cell] for cell in sorted(changed)]
        if touched:
            return Gesture((tuple(spot.name for spot in touched),), (touched[-1].centre,))
        return Gesture((), (), heading=(way[1], way[0])) if way else None

    start = spots[source]
    if len(named) > 1 and named[-1] != source:
        return from_to(start, spots[named[-1]])
    end = spots[steps[source]] if source in steps else _beside(start, way, spots.values())
    gesture = from_to(start, end) if named else _walk(start, end)
    heading = end.centre[0] - start.centre[0], end.centre[1] - start.centre[1]
    return gesture._replace(heading=heading) if way else gesture


def _steps(old: Placed, new: Placed) -> dict[Cell, Cell]:
    """From where to where, for each thing that has left one cell and entered one other."""
    left, entered = defaultdict(list), defaultdict(list)
    for cell, thing in sorted(old.contents - new.contents):
        left[thing].append(cell)
    for cell, thing in new.contents - old.contents:
        entered[thing].append(cell)
    return {
        cells[0]: entered[thing][0]
        for thing, cells in left.items()
        if len(cells) == len(entered[thing]) == 1
    }


def _numbered_cells(action: str, changed: Collection[Cell]) -> list[Cell]:
    """`press(2,3)` names a row and a column, provided that something changes there."""
    numbers = [int(number) for number in re.findall(r"(?<=[(,])-?[0-9]+(?=[,)])", action)]
    cells = list(zip(numbers[::2], numbers[1::2], strict=False))
    is_plausible = len(numbers) % 2 == 0 and all(cell in changed for cell in cells)
    return cells if is_plausible else []


def _leader(steps: Mapping[Cell, Cell], way: Cell | None, old: Placed, look: Look) -> Cell | None:
    """The cell of the thing that the player moves, if that is clear. Others may move too."""
    if not steps:
        return next(iter(old.movers.values())) if way and len(old.movers) == 1 else None
    pushers = [at for at, to in steps.items() if to in steps and at not in steps.values()]
    with_a_goal = [old.movers.get(name) for name in place(look.goal).movers]
    for candidates in (list(steps), pushers, [at for at in steps if way and at in with_a_goal]):
        if len(candidates) == 1:
            return candidates[0]
    return None


def _beside(spot: Spot, way: Cell | None, spots: Collection[Spot]) -> Spot:
    """The next spot this way, which may lie off the board; with no way, the spot itself."""
    down, right = way or (0, 0)
    beside = spot._replace(name="", x=spot.x + right * spot.width, y=spot.y + down * spot.height)
    return next((each for each in spots if dist(each.centre, beside.centre) < 0.01), beside)


def _walk(source: Spot, target: Spot) -> Gesture:
    """It is clear what moves, so a touch on its new cell is enough."""
    return Gesture(((source.name, target.name), (target.name,)), (source.centre, target.centre))
