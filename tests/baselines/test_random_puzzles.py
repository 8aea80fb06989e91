from random import Random

import pytest
from baselines import reference

from pysolve.baselines.games.slide_estimate import InformedSlideRules
from pysolve.baselines.registry import names, obstacle, run
from pysolve.puzzles.blocks.puzzle import Blocks
from pysolve.puzzles.pour.puzzle import Pour
from pysolve.puzzles.slide.puzzle import Slide


def in_rows(items, width):
    return [items[at : at + width] for at in range(0, len(items), width)]


def random_pour(random):
    capacities = [random.randint(1, 9) for _ in range(random.randint(2, 3))]
    start = [random.randint(0, capacity) for capacity in capacities]
    by_jug = [random.choice([None, random.randint(0, capacity)]) for capacity in capacities]
    amount = random.randint(0, max(capacities))
    return Pour(capacities, start, random.choice([by_jug, amount, f"total={amount}"]))


def random_slide(random):
    height, width = random.choice([(1, 4), (5, 1), (2, 2), (2, 3), (3, 2)])
    tiles = list(range(height * width))
    for _ in range(random.choice([0, 0, 1, 2])):
        tiles[random.randrange(2, len(tiles))] = random.choice(tiles)  # a repeat, or another blank
    goal = random.sample(tiles, len(tiles))
    for cell in random.sample(range(len(goal)), random.choice([0, 0, 1, 2, 3])):
        goal[cell] = goal[cell] and "*"
    return Slide(in_rows(random.sample(tiles, len(tiles)), width), in_rows(goal, width))


def random_blocks(random):
    # Shapes are offsets into a 3x4 board. Only the first may be large, so there is always room.
    small = [[0], [0, 1], [0, 4]]
    shapes = [random.choice([*small, [1, 4, 5], [0, 1, 4, 5]]), *random.choices(small, k=2)]
    empty = ["."] * 12
    empty[random.randrange(12)] = random.choice(".#")

    def scattered(letters):
        while True:
            marks = list(empty)
            for letter, shape in zip(letters, shapes, strict=False):
                corner = random.randrange(12 - max(shape))
                cells = [corner + offset for offset in shape]
                if any(marks[c] != "." or c % 4 < corner % 4 for c in cells):
                    break
                for cell in cells:
                    marks[cell] = letter
            else:
                return ["".join(row) for row in in_rows(marks, 4)]

    return Blocks(scattered("ABC"), scattered(random.choice(["A", "AB", "ABC"])))


@pytest.mark.parametrize(
    ("make", "variant"),
    [
        *[(random_pour, variant) for variant in ("", "tap")],
        *[(random_slide, variant) for variant in ("", "wrap", "diagonal")],
        *[(random_blocks, variant) for variant in ("", "any-path", "rush-hour")],
    ],
)
def test_every_baseline_agrees_with_the_reference(make, variant):
    variants = frozenset(variant.split())
    for seed in range(40):
        puzzle = make(Random(seed))
        length = reference.shortest_length(puzzle, variants)
        for name in names(puzzle, lesson=length is not None and length < 5):
            if obstacle(name, puzzle, variants):
                continue
            # Where parity says nothing, IDA* can only try every path that has no loop.
            limit = 12 if name == "ida-star" and length is None else None
            result = run(name, puzzle, variants, limit, lambda states: None)
            if length is None:
                assert result.status in ("unsolvable", limit and "unknown"), (name, puzzle)
            else:
                assert (result.status, len(result.moves)) == ("solved", length), (name, puzzle)
                assert reference.reaches_goal(puzzle, variants, result.moves), (name, puzzle)


@pytest.mark.parametrize("variant", ["", "wrap", "diagonal"])
def test_estimates_are_updated_exactly_and_never_too_high(variant):
    for seed in range(40):
        rules = InformedSlideRules(random_slide(Random(seed)), frozenset(variant.split()))
        needed = dict.fromkeys(rules.goal_states(), 0)
        queue = list(needed)
        for state in queue:
            estimate, children = rules.estimate(state), rules.successors(state)
            assert estimate <= needed[state]
            updated = rules.estimated_successors(state, estimate)
            assert updated == [(child, rules.estimate(child)) for child in children]
            for child in set(children) - needed.keys():
                needed[child] = needed[state] + 1
                queue.append(child)
        assert not (rules.is_hopeless() and rules.start in needed)


def test_a_reversed_row_costs_its_distance_and_two_detours():
    rules = InformedSlideRules(Slide.parse("3 2 1/4 5 6/7 8 0"), frozenset())
    assert rules.estimate(rules.start) == 4 + 2 * 2
