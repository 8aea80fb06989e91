"""Generating 100 boards, against exploring their state space.

python benchmarks/generating.py
"""

import statistics
import sys

from measure import PYSOLVE, measure

BOARD = "1 2 3/4 5 6/7 8 0"
ORDER = ("--length", "20..22", "--unique", "--number", "100")
MOST_EXPLORE_RUNS = 3
RUNS = 7


def main() -> int:
    """The commands take turns, so that the machine's changing pace touches both alike."""
    commands = [*PYSOLVE, "explore", "slide", BOARD], [*PYSOLVE, "generate", "slide", BOARD, *ORDER]
    measure(commands[0])  # The first run may have to compile the kernels.
    explored, generated = zip(*(map(measure, commands) for _ in range(RUNS)), strict=True)
    boards = min(len(set(run.output.splitlines())) for run in generated)
    explore, generate = (
        statistics.median(run.seconds for run in runs) for runs in (explored, generated)
    )
    print(f"explore: {explore:.2f} s")
    print(f"generate, {boards} distinct boards: {generate:.2f} s, {generate / explore:.1f} times")
    return 0 if boards == 100 and generate <= MOST_EXPLORE_RUNS * explore else 1


if __name__ == "__main__":
    sys.exit(main())
