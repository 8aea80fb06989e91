"""Times 4x4 boards of about 40 moves under edited rules, each on an empty table cache.

python benchmarks/edits.py
"""

import json
import random
import tempfile
from pathlib import Path

from measure import PYSOLVE, measure, warm_kernel

STEP = "#program step(t). "
EDITS = {
    "tile 1 nailed down": STEP + ":- occurs(slide(From,_),t), holds(From,1,t-1).",
    "tile 6 nailed down": "#program check(t). :- not holds(cell(2,2),6,t).",
    "extra links": "adjacent(cell(1,1),cell(2,2);cell(2,2),cell(1,1);cell(2,4),cell(4,4)).",
    "a one-way link": STEP + ":- occurs(slide(cell(2,2),cell(2,3)),t).",
    "tiles 1 and 15 never in one row": (
        "#program check(t). :- holds(cell(R,_),1,t), holds(cell(R,_),15,t)."
    ),
    "tile 5 moves on even steps": STEP + ":- occurs(slide(From,_),t), holds(From,5,t-1), t\\2=1.",
}
FIXED_TILES = {"tile 1 nailed down": {1}, "tile 6 nailed down": {6}}


def scramble(moves: int, fixed: set[int], dice: random.Random) -> str:
    tiles, blank, previous = [*range(1, 16), 0], 15, -1
    for _ in range(moves):
        near = [c for c in range(16) if abs(c // 4 - blank // 4) + abs(c % 4 - blank % 4) == 1]
        free = [cell for cell in near if tiles[cell] not in fixed]
        cell = dice.choice([cell for cell in free if cell != previous] or free)
        tiles[blank], tiles[cell], blank, previous = tiles[cell], 0, cell, blank
    return " ".join(map(str, tiles))


def main() -> None:
    warm_kernel()
    for name, rules in EDITS.items():
        dice, report = random.Random(2), []
        for _ in range(3):
            board = scramble(70, FIXED_TILES.get(name, set()), dice)
            with tempfile.TemporaryDirectory() as folder:
                edit = Path(folder, "edit.lp")
                edit.write_text(rules)
                options = ["--with", str(edit), "--time-limit", "30", "--json"]
                run = measure([*PYSOLVE, "slide", board, *options], env={"PYSOLVE_CACHE": folder})
            result = json.loads(run.output)
            report.append(f"{result['length'] or result['status']} in {run.seconds:.1f} s")
        print(f"{name}: {', '.join(report)}", flush=True)


if __name__ == "__main__":
    main()
