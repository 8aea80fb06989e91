"""Times `diff` of two wordings of the 3x3 puzzle, beside one `explore`. The target is 4 times.

python benchmarks/diff.py
"""

import json
import sys
import tempfile
from pathlib import Path

from measure import PYSOLVE, measure, warm_kernel

BOARD = "1 2 3/4 5 6/7 8 0"
STATES, MOST_RATIO, RUNS = 181_440, 4, 3
OTHER_WORDING = """
place(R,C) :- init(cell(R,C),_).
action(slide(cell(R,C),cell(S,D))) :- place(R,C), place(S,D), |R-S| + |C-D| = 1.

#program step(t).
free(Cell,t) :- holds(Cell,blank,t-1).
:- occurs(slide(From,To),t), not free(To,t).
swaps(A,B,t) :- occurs(slide(A,B),t).
swaps(B,A,t) :- occurs(slide(A,B),t).
becomes(A,X,t) :- swaps(A,B,t), holds(B,X,t-1).
"""


def best_of(*words: str) -> float:
    runs = [measure([*PYSOLVE, *words, "--json"]) for _ in range(RUNS)]
    found = json.loads(runs[0].output)
    if runs[0].status or found["state_count"] != STATES:
        sys.exit(f"WRONG RESULT: {found}")
    return min(run.seconds for run in runs)


def main() -> int:
    warm_kernel()
    with tempfile.TemporaryDirectory() as folder:
        (rules := Path(folder, "other.lp")).write_text(OTHER_WORDING)
        explore = best_of("explore", "slide", BOARD)
        diff = best_of("diff", "slide", BOARD, "--rules", str(rules))
    print(f"explore: {explore:.2f} s; diff: {diff:.2f} s, which is {diff / explore:.2f} times that")
    return int(diff > MOST_RATIO * explore)


if __name__ == "__main__":
    sys.exit(main())
