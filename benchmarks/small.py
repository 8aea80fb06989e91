"""Start-up on small puzzles, whole state spaces, and how a file of many puzzles scales.

python benchmarks/small.py [startup] [spaces] [batches]
"""

import json
import random
import shlex
import statistics
import sys

from measure import PYSOLVE, measure

BOTTLES = "pour 10,5,6 --start 10,1,0 --goal 8,_,_"
RUNS = 21


def startup() -> None:
    """The commands take turns, so that the machine's changing pace touches all alike."""
    commands = {"import clingo": [sys.executable, "-c", "import clingo"]}
    for engine in ("plain", "asp", "auto"):
        commands[f"bottles, {engine}"] = [*PYSOLVE, *BOTTLES.split(), "--engine", engine]
    commands["unsolvable 2x4"] = [*PYSOLVE, "slide", "2 1 5 0/3 7 4 6", "--goal", "first"]
    rounds = [{name: measure(words) for name, words in commands.items()} for _ in range(RUNS)]
    floor = statistics.median(runs["import clingo"].seconds for runs in rounds)
    for name in commands:
        seconds = statistics.median(runs[name].seconds for runs in rounds)
        peak = max(runs[name].peak_mb for runs in rounds)
        print(f"{name}: {seconds * 1000:.0f} ms, {seconds / floor:.1f} times, {peak:.0f} MB")


def spaces() -> None:
    for puzzle in ("'1 2 3 4/5 6 7 0'", "'1 2 3 4/5 6 7 0' --with line", "'1 2 3/4 5 6/7 8 0'"):
        run = measure([*PYSOLVE, "explore", "slide", *shlex.split(puzzle), "--json"])
        states = json.loads(run.output)["state_count"]
        print(f"{puzzle}: {states:,} states, {run.seconds:.1f} s, {run.peak_mb:.0f} MB")


def batches() -> None:
    for count in (1000, 10_000):
        dice = random.Random(1)
        lines = (
            f"{dice.randint(3, 9)},{dice.randint(2, 6)},{dice.randint(1, 4)} "
            f"--goal {dice.randint(1, 5)}\n"
            for _ in range(count)
        )
        run = measure([*PYSOLVE, "pour", "-", "--json"], "".join(lines))
        done = len(run.output.splitlines())
        each = run.seconds / done * 1000
        print(f"{done:,} puzzles: {run.seconds:.1f} s, {each:.1f} ms each, {run.peak_mb:.0f} MB")


if __name__ == "__main__":
    for benchmark in (startup, spaces, batches):
        if benchmark.__name__ in sys.argv[1:] or not sys.argv[1:]:
            benchmark()
