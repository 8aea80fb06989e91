"""Times one batch of sliding boards, from a file or seeded and random, on an empty table cache.

    python benchmarks/boards.py --random 20 --size 4 --seed 1
    python benchmarks/boards.py --random 3 --size 10 -- --any
    python benchmarks/boards.py --file korf100.txt --peer ida555.c --singly

Boards are solved toward --goal first. What follows `--` goes to pysolve.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import PYSOLVE, measure, warm_kernel


def random_board(size: int, dice: random.Random) -> str:
    """Uniform among the square boards that can reach the goal with the blank first."""
    while True:
        tiles = dice.sample(range(size * size), size * size)
        inversions = sum(a > b for index, a in enumerate(tiles) for b in tiles[index + 1 :])
        if (inversions + sum(divmod(tiles.index(0), size))) % 2 == 0:
            return " ".join(map(str, tiles))


def run_peer(source: Path, boards: str, folder: str) -> tuple[float, list[int]]:
    program = f"{folder}/peer"
    subprocess.run(["cc", "-O3", "-o", program, source], check=True)
    run = measure([program], boards)
    return run.seconds, [int(line) for line in run.output.split()]


def main(words: list[str]) -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--file", type=Path, help="one board a line")
    parser.add_argument("--random", type=int, default=20, metavar="COUNT")
    parser.add_argument("--size", type=int, default=4)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--peer", type=Path, help="a C solver that prints each board's length")
    parser.add_argument("--singly", action="store_true", help="then each alone, on warm tables")
    parser.add_argument("options", nargs="*")
    arguments = parser.parse_args(words)
    dice = random.Random(arguments.seed)
    made = (random_board(arguments.size, dice) + "\n" for _ in range(arguments.random))
    boards = arguments.file.read_text() if arguments.file else "".join(made)
    command = [*PYSOLVE, "slide", "-", "--goal", "first", "--json", *arguments.options]

    warm_kernel()
    with tempfile.TemporaryDirectory() as folder:
        env = {"PYSOLVE_CACHE": folder}
        run = measure(command, boards, env)
        results = [json.loads(line) for line in run.output.splitlines()]
        lengths = [result["length"] for result in results]
        solved = [length for length in lengths if length is not None]
        print(
            f"pysolve: {len(solved)} of {len(lengths)} solved, {sum(solved)} moves against lower "
            f"bounds of {sum(result['lower_bound'] or 0 for result in results)}, "
            f"{run.seconds:.1f} s, {run.peak_mb:.0f} MB {run.errors}"
        )
        if arguments.peer:
            seconds, expected = run_peer(arguments.peer, boards, folder)
            print(f"peer: {seconds:.1f} s; pysolve takes {run.seconds / seconds:.2f} times that")
            if lengths != expected:
                print("THE LENGTHS DIFFER")
                return 1
        if arguments.singly:
            times = [measure(command, board, env).seconds for board in boards.splitlines()]
            print(f"singly: median {statistics.median(times):.2f} s, most {max(times):.2f} s")
    return run.status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
