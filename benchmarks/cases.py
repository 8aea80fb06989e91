"""Runs tables of puzzles with known answers through the command, each as a whole process.

    python benchmarks/cases.py TABLE.tsv... [-- OPTIONS FOR PYSOLVE]

A table has the columns `arguments` and `answer`. A `rules` column names a file in the folder
`rules` beside the table, to be added with --with. Each row starts with an empty table cache,
unless PYSOLVE_CACHE is set.
"""

import csv
import json
import os
import shlex
import statistics
import sys
import tempfile
from pathlib import Path

from measure import PYSOLVE, measure, warm_kernel


def run_table(table: Path, options: list[str]) -> bool:
    """Prints the rows that miss, and a summary. Returns whether none did."""
    seconds, peak, misses = {}, 0.0, 0
    with table.open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    for number, row in enumerate(rows, 1):
        words = [*shlex.split(row["arguments"]), *options, "--json"]
        if "rules" in row:
            words += ["--with", str(table.parent / "rules" / f"{row['rules']}.lp")]
        with tempfile.TemporaryDirectory() as empty:
            cache = os.environ.get("PYSOLVE_CACHE", empty)
            run = measure([*PYSOLVE, *words], env={"PYSOLVE_CACHE": cache})
        result = json.loads(run.output or '{"status": "no output"}')
        name = row.get("name") or f"{number} {row['rules']}"
        seconds[name], peak = run.seconds, max(peak, run.peak_mb)
        answer = result["status"]
        if answer == "solved":
            answer = result["length"] if result["cost"] is None else result["cost"]
        is_unproved = result.get("optimal") is False and "--any" not in words
        if "--any" in options:
            print(f"  {name}: {answer} moves against {row['answer']}, {run.seconds:.1f} s")
        elif str(answer) != row["answer"] or is_unproved or run.errors:
            misses += 1
            print(f"  {name}: {answer}, not {row['answer']} ({run.seconds:.1f} s) {run.errors}")
    slowest = sorted(seconds, key=seconds.__getitem__, reverse=True)[:3]
    print(
        f"{table.name}: {len(rows) - misses} of {len(rows)} right, "
        f"median {statistics.median(seconds.values()):.2f} s, at most {peak:.0f} MB; slowest "
        + ", ".join(f"{name} {seconds[name]:.1f} s" for name in slowest),
        flush=True,
    )
    return not misses


def main(words: list[str]) -> int:
    split = words.index("--") if "--" in words else len(words)
    if not split:
        sys.exit(__doc__)
    warm_kernel()
    passed = [run_table(Path(table), words[split + 1 :]) for table in words[:split]]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
