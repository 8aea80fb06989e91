"""Which tiles share a pattern database, and the board's mirror image, both from the move table."""

import random
from collections.abc import Iterator
from itertools import combinations, islice, product

from pysolve.search.tiles.kernel.arrays import values_of_items
from pysolve.search.tiles.move_table import FREE, MoveTable

Partition = tuple[tuple[int, ...], ...]
"""Groups of items."""

_RESTARTS = 12
_SYMMETRY_STEPS = 20_000


def partition(table: MoveTable, entries: int) -> Partition:
    """The largest groups that fit, each of tiles whose homes lie close, as those interfere most."""
    value = values_of_items(table)
    tiles = [item for item, v in enumerate(value) if v != table.hole and table.can_move(v)]
    size = 1
    while size < len(tiles) and sum(table.size ** len(g) for g in _cut(tiles, size + 1)) <= entries:
        size += 1

    homes = {}
    for item in tiles:
        places = table.homes(value[item]) or [0]
        homes[item] = places[(item - value.index(value[item])) % len(places)]
    apart = steps_between(table)
    hole_home = table.homes(table.hole)[:1]

    def closeness(a: int, b: int) -> float:
        near = 1 / max(apart[homes[a]][homes[b]], 1) ** 3
        # The tiles beside the hole's home make the last moves, and are best seen together.
        if all(apart[home][homes[item]] == 1 for home in hole_home for item in (a, b)):
            near += 1
        return 0 if a == b else near

    affinity = {a: {b: closeness(a, b) for b in tiles} for a in tiles}
    shuffle = random.Random(0)
    orders = [sorted(tiles, key=homes.__getitem__)]
    orders += [
        shuffle.sample(tiles, len(tiles)) for _ in range(_RESTARTS if len(tiles) < 30 else 0)
    ]
    best = max(
        (_improve(_cut(order, size), affinity) for order in orders),
        key=lambda groups: round(sum(affinity[a][b] for g in groups for a in g for b in g), 6),
    )
    return tuple(tuple(sorted(group)) for group in best)


def _cut(tiles: list[int], size: int) -> list[list[int]]:
    return [tiles[first : first + size] for first in range(0, len(tiles), size)]


def _improve(groups: list[list[int]], affinity: dict[int, dict[int, float]]) -> list[list[int]]:
    """Swap tiles between groups for as long as that brings groups closer together."""

    def gain(tile: int, leaving: int, home: list[int], away: list[int]) -> float:
        pull = affinity[tile]
        return sum(pull[other] for other in away) - pull[leaving] - sum(pull[o] for o in home)

    improved = True
    while improved:
        improved = False
        for first, second in combinations(groups, 2):
            for i, j in product(range(len(first)), range(len(second))):
                a, b = first[i], second[j]
                if gain(a, b, first, second) + gain(b, a, second, first) > 1e-9:
                    first[i], second[j], improved = b, a, True
    return groups


def _neighbours(table: MoveTable) -> list[set[int]]:
    neighbours: list[set[int]] = [set() for _ in range(table.size)]
    for move in table.moves:
        for source, target, _ in table.tiles_of(move):
            neighbours[source].add(target)
            neighbours[target].add(source)
    return neighbours


def steps_between(table: MoveTable) -> list[list[int]]:
    neighbours, rows = _neighbours(table), []
    for cell in range(table.size):
        steps, queue = [table.size] * table.size, [cell]
        steps[cell] = 0
        for at in queue:
            for other in neighbours[at]:
                if steps[other] == table.size:
                    steps[other] = steps[at] + 1
                    queue.append(other)
        rows.append(steps)
    return rows


def mirror(table: MoveTable) -> tuple[list[int], list[int]] | None:
    """A renaming of cells and of values that leaves the table and its goal as they are."""
    goal = table.goal or (FREE,)
    if FREE in goal or max(table.copies) > 1:
        return None
    moves = {frozenset(move) for move in table.moves}
    for cells in islice(_automorphisms(table, goal.index(table.hole)), 16):
        values = [goal[cells[goal.index(value)]] for value in range(table.size)]

        def renamed(bits: int, values: list[int] = values) -> int:
            return sum(1 << image for value, image in enumerate(values) if bits >> value & 1)

        images = {frozenset((cells[s], cells[t], renamed(a)) for s, t, a in m) for m in moves}
        if cells != sorted(cells) and images == moves:
            return cells, values
    return None


def _automorphisms(table: MoveTable, fixed: int) -> Iterator[list[int]]:
    """Renamings of the cells that keep all distances, and one cell in place."""
    apart = steps_between(table)
    order = sorted(range(table.size), key=apart[fixed].__getitem__)
    stack = [[fixed]]
    for _ in range(_SYMMETRY_STEPS):
        if not stack:
            return
        images = stack.pop()
        if len(images) == table.size:
            yield [image for _, image in sorted(zip(order, images, strict=True))]
            continue
        cell = order[len(images)]
        stack += (
            [*images, image]
            for image in range(table.size)
            if all(apart[cell][a] == apart[image][b] for a, b in zip(order, images, strict=False))
        )
