"""Times `explore` on four whole state spaces, beside a hand-coded breadth-first search.

    python benchmarks/spaces.py PEER.c

The peer takes the arguments below, and prints the states, the moves and the greatest depth.
"""

import json
import subprocess
import sys
import tempfile

from measure import PYSOLVE, measure, warm_kernel

JUGS = "61,37,29,23,17,11"
SPACES = {
    "tiles 2 5": ["slide", "1 2 3 4 5/6 7 8 9 0"],
    "hanoi 13 3": ["rules", "hanoi", "-c", "discs=13"],
    "hanoi 12 4": ["rules", "hanoi", "-c", "discs=12", "-c", "pegs=4"],
    f"jugs {JUGS}": ["pour", JUGS],
}


def main(source: str) -> int:
    warm_kernel()
    ours = theirs = 0.0
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["cc", "-O3", "-march=native", "-o", f"{folder}/peer", source], check=True)
        for name, puzzle in SPACES.items():
            run = measure([*PYSOLVE, "explore", *puzzle, "--json"])
            peer = measure([f"{folder}/peer", *name.split()])
            found = json.loads(run.output)
            counts = [found["state_count"], found["move_count"], len(found["depths"]) - 1]
            if counts != [int(word) for word in peer.output.split()[:3]]:
                print(f"{name}: THE COUNTS DIFFER, {counts} and {peer.output}")
                return 1
            ours, theirs = ours + run.seconds, theirs + peer.seconds
            print(f"{name}: {run.seconds:.2f} s, {run.peak_mb:.0f} MB; peer {peer.seconds:.2f} s")
    print(f"total: {ours:.2f} s; peer {theirs:.2f} s; pysolve takes {ours / theirs:.2f} times that")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
