"""Times `check` on 300 and on 3,000 legal moves, which should take time in proportion.

python benchmarks/long_plans.py
"""

import json
import random
import sys

from measure import PYSOLVE, measure

MOST_TIMES = 12


def jug_moves(count: int) -> str:
    return "1>2 2>1 " * (count // 2)


def tile_moves(count: int) -> str:
    """A random walk of the blank, from the last cell."""
    dice, row, column, moves = random.Random(1), 2, 2, list[str]()
    while len(moves) < count:
        letter, down, right = dice.choice([("U", -1, 0), ("D", 1, 0), ("L", 0, -1), ("R", 0, 1)])
        if 0 <= row + down <= 2 and 0 <= column + right <= 2:
            row, column = row + down, column + right
            moves.append(letter)
    return " ".join(moves)


PUZZLES = {
    "jugs": (["pour", "10,5,6", "--goal", "8,_,_"], jug_moves),
    "tiles": (["slide", "1 2 3/4 5 6/7 8 0"], tile_moves),
}


def main() -> int:
    worst = 0.0
    for name, (puzzle, plan_of) in PUZZLES.items():
        seconds = []
        for moves in (300, 3000):
            command = [*PYSOLVE, "check", *puzzle, "--json", "--plan", "-"]
            run = measure(command, plan_of(moves))
            if json.loads(run.output)["length"] != moves:
                sys.exit(f"{name}: THE PLAN WAS NOT REPLAYED: {run.output}")
            seconds.append(run.seconds)
        worst = max(worst, times := seconds[1] / seconds[0])
        print(f"{name}: {seconds[0]:.2f} s and {seconds[1]:.2f} s, {times:.1f} times", flush=True)
    return 0 if worst <= MOST_TIMES else 1


if __name__ == "__main__":
    sys.exit(main())
