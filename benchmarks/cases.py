"""Runs tables of puzzles with known answers through the command, each as a whole process.

    python benchmarks/cases.py TABLE.tsv... [--peer PROGRAM] [--every N] [-- OPTIONS FOR PYSOLVE]

A table has the columns `arguments` and `answer`, and paths count from its folder. A `rules` column
names a file in the folder `rules`, to be added with --with. The peer is another installed pysolve,
which runs each row straight afterwards. Each run starts with an empty table cache, unless
PYSOLVE_CACHE is set.
"""

import argparse
import csv
import json
import os
import shlex
import sys
import tempfile
from collections.abc import Sequence
from contextlib import chdir
from pathlib import Path
from statistics import median
from typing import Any

from measure import PYSOLVE, Measurement, measure, warm_kernel


def run_row(command: Sequence[str], words: list[str]) -> Measurement:
    with tempfile.TemporaryDirectory() as empty:
        cache = os.environ.get("PYSOLVE_CACHE", empty)
        return measure([*command, *words, "--json"], env={"PYSOLVE_CACHE": cache})


def answer_in(result: dict[str, Any], takes_any_plan: bool) -> str:
    if result["status"] != "solved":
        return str(result["status"])
    amount = result["length"] if result["cost"] is None else result["cost"]
    return f"{amount}" if result["optimal"] or takes_any_plan else f"{amount}-unproved"


def run_table(table: Path, options: list[str], peer: str | None, every: int) -> bool:
    """Prints the rows that miss, and a summary. Returns whether none did."""
    runs: dict[str, Measurement] = {}
    theirs: dict[str, float] = {}
    misses = 0
    with table.open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))[::every]
    for number, row in enumerate(rows, 1):
        words = [*shlex.split(row["arguments"]), *options]
        words += ["--with", f"rules/{row['rules']}.lp"] if "rules" in row else []
        name = row.get("name") or f"row {number}"
        with chdir(table.parent):
            run = runs[name] = run_row(PYSOLVE, words)
            if peer:
                theirs[name] = run_row([peer], words).seconds
        results = map(json.loads, run.output.splitlines())
        answer = " ".join(answer_in(result, "--any" in words) for result in results)
        answer = answer or ("error" if run.status == 2 else "no output")
        if "--any" in options:
            print(f"  {name}: {answer} moves against {row['answer']}, {run.seconds:.1f} s")
        elif answer not in row["answer"].split("|"):
            misses += 1
            print(f"  {name}: {answer}, not {row['answer']} ({run.seconds:.1f} s) {run.errors}")
    print(f"{table.name}: {len(rows) - misses} of {len(rows)} right, {summary(runs, theirs)}")
    return not misses


def summary(runs: dict[str, Measurement], theirs: dict[str, float]) -> str:
    ours = {name: run.seconds for name, run in runs.items()}
    slowest = sorted(ours, key=ours.__getitem__, reverse=True)[:3]
    text = (
        f"{sum(ours.values()):.1f} s in all, median {median(ours.values()):.2f} s, "
        f"at most {max(run.peak_mb for run in runs.values()):.0f} MB; slowest "
        + ", ".join(f"{name} {ours[name]:.1f} s" for name in slowest)
    )
    if theirs:
        total = sum(ours.values()) / sum(theirs.values())
        middle = median(ours.values()) / median(theirs.values())
        worst = max(ours, key=lambda name: ours[name] - theirs[name])
        text += (
            f"\n  of the peer's time: {total:.2f} in all, {middle:.2f} by the median; "
            f"at worst {worst}, {ours[worst]:.2f} s against {theirs[worst]:.2f} s"
        )
    return text


def main(words: list[str]) -> int:
    split = words.index("--") if "--" in words else len(words)
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("tables", type=Path, nargs="+")
    parser.add_argument("--peer")
    parser.add_argument("--every", type=int, default=1, help="only every Nth row")
    given = parser.parse_args(words[:split])
    warm_kernel()
    passed = [run_table(each, words[split + 1 :], given.peer, given.every) for each in given.tables]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
