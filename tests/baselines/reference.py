"""Slow and obvious rules over the families' own states, to judge the packed ones."""

from itertools import permutations, product

SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def cells(rows):
    return {(r, c): mark for r, row in enumerate(rows, 1) for c, mark in enumerate(row, 1)}


def changed(rows, changes):
    join = "".join if isinstance(rows[0], str) else tuple
    return tuple(
        join(changes.get((r, c), mark) for c, mark in enumerate(row, 1))
        for r, row in enumerate(rows, 1)
    )


def pour_moves(puzzle, variants, state):
    def holding(amounts):
        return tuple(amounts.get(jug, amount) for jug, amount in enumerate(state))

    for a, b in permutations(range(len(state)), 2):
        flow = min(state[a], puzzle.capacities[b] - state[b])
        yield f"pour({a + 1},{b + 1})", holding({a: state[a] - flow, b: state[b] + flow})
    if "tap" in variants:
        for jug, capacity in enumerate(puzzle.capacities):
            yield f"fill({jug + 1})", holding({jug: capacity})
            yield f"empty({jug + 1})", holding({jug: 0})


def slide_moves(puzzle, variants, state):
    tiles = cells(state)
    blanks = [cell for cell, tile in tiles.items() if tile == 0]
    for (r, c), (row, column) in product(tiles.keys() - blanks, blanks):
        gap = abs(r - row), abs(c - column)
        around = "wrap" in variants and gap in [(len(state) - 1, 0), (0, len(state[0]) - 1)]
        if sum(gap) == 1 or around or ("diagonal" in variants and gap == (1, 1)):
            after = changed(state, {(r, c): 0, (row, column): tiles[r, c]})
            yield f"slide(cell({r},{c}),cell({row},{column}))", after


def blocks_moves(puzzle, variants, state):
    marks = cells(state)
    for name in set(marks.values()) - set(".#"):
        own = [cell for cell, mark in marks.items() if mark == name]
        rows, columns = map(set, zip(*own, strict=True))
        routes = [SIDES]
        if "rush-hour" in variants:
            routes = [
                [(down, right)]
                for down, right in SIDES
                if len(columns if down else rows) == 1  # one cell thick across the way it moves
            ]
        for sides in routes:
            shifts = [(0, 0)]
            for y, x in shifts if variants else [(0, 0)]:
                for down, right in ((y + dy, x + dx) for dy, dx in sides):
                    moved = [(r + down, c + right) for r, c in own]
                    free = all(marks.get(cell) in (".", name) for cell in moved)
                    if free and (down, right) not in shifts:
                        shifts.append((down, right))
                        yield (
                            f'move("{name}",cell({min(rows) + down},{min(columns) + right}))',
                            changed(state, dict.fromkeys(own, ".") | dict.fromkeys(moved, name)),
                        )


def start(puzzle):
    return puzzle.start if puzzle.family == "pour" else puzzle.board


def moves(puzzle, variants, state):
    rules = {"pour": pour_moves, "slide": slide_moves, "blocks": blocks_moves}[puzzle.family]
    return {action: after for action, after in rules(puzzle, variants, state) if after != state}


def is_goal(puzzle, state):
    goal = puzzle.goal
    if puzzle.family == "pour":
        if isinstance(goal, tuple):
            return all(want in (None, have) for want, have in zip(goal, state, strict=True))
        return f"total={sum(state)}" == goal or goal in state
    pairs = zip(cells(goal).values(), cells(state).values(), strict=True)
    if puzzle.family == "slide":
        return all(have != 0 if want == "*" else have == want for want, have in pairs)
    return all(want in (".", "#", have) for want, have in pairs)


def shortest_length(puzzle, variants):
    layer = {start(puzzle)}
    seen, depth = set(layer), 0
    while layer:
        if any(is_goal(puzzle, state) for state in layer):
            return depth
        layer = {new for old in layer for new in moves(puzzle, variants, old).values()} - seen
        seen |= layer
        depth += 1
    return None


def reaches_goal(puzzle, variants, plan):
    """Raises KeyError at an illegal move."""
    state = start(puzzle)
    for action in plan:
        state = moves(puzzle, variants, state)[action]
    return is_goal(puzzle, state)
