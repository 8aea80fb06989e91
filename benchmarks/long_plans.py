"""Times `check` on 300 and on 3,000 legal moves, which should take time in proportion.

python benchmarks/long_plans.py
"""

import json
import sys

from measure import PYSOLVE, measure

MOST_TIMES = 12
PUZZLES = {
    "jugs": (["pour", "10,5,6", "--goal", "8,_,_"], "1>2 2>1 "),
    "tiles": (["slide", "1 2 3/4 5 6/7 8 0"], "L R "),
    "Hanoi": (["rules", "hanoi"], "move(1,2) move(1,1) "),
}
"""Each with two moves that lead back to the start."""


def main() -> int:
    worst = 0.0
    for name, (puzzle, there_and_back) in PUZZLES.items():
        seconds = []
        for moves in (300, 3000):
            command = [*PYSOLVE, "check", *puzzle, "--json", "--plan", "-"]
            run = measure(command, there_and_back * (moves // 2))
            if json.loads(run.output)["length"] != moves:
                sys.exit(f"{name}: THE PLAN WAS NOT REPLAYED: {run.output}")
            seconds.append(run.seconds)
        worst = max(worst, times := seconds[1] / seconds[0])
        print(f"{name}: {seconds[0]:.2f} s and {seconds[1]:.2f} s, {times:.1f} times", flush=True)
    return 0 if worst <= MOST_TIMES else 1


if __name__ == "__main__":
    sys.exit(main())
