"""Runs problems of the ASP competition, unchanged, under pysolve and under a bare horizon loop.

    python benchmarks/planning.py TABLE.tsv FOLDER [--only DOMAIN] [--solver NAME] [--jobs N]

FOLDER is a clone of potassco/asp-planning-benchmarks. The table has the columns `domain`,
`instance` and `horizon`, which may be `open`. The bare loop is clingo's own incremental mode.
"""

import argparse
import csv
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from measure import PYSOLVE, measure, warm_kernel


class Answer(NamedTuple):
    horizon: int | None
    seconds: float
    note: str = ""

    def __str__(self) -> str:
        return f"{'-' if self.horizon is None else self.horizon:>4} in {self.seconds:4.1f} s"


def by_pysolve(files: list[str], seconds: int) -> Answer:
    run = measure([*PYSOLVE, "rules", *files, "--json", f"--time-limit={seconds}"])
    result = json.loads(run.output)
    if result["status"] == "solved" and result["optimal"]:
        return Answer(result["length"], run.seconds, result["found_by"])
    return Answer(None, run.seconds, f"{result['status']}, at least {result['lower_bound']}")


def by_bare_loop(files: list[str], seconds: int) -> Answer:
    command = ["timeout", "-k", "2", str(seconds), "clingo", "--outf=2", "--quiet", "-", *files]
    run = measure(command, given="#include <incmode>.")
    if '"SATISFIABLE"' not in run.output or run.seconds >= seconds:
        return Answer(None, run.seconds)
    return Answer(len(json.loads(run.output)["Call"]) - 1, run.seconds)  # One call a horizon.


SOLVERS = {"pysolve": by_pysolve, "loop": by_bare_loop}


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", action="append", help="a domain")
    parser.add_argument("--solver", action="append", choices=SOLVERS)
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--jobs", type=int, default=1, help="instances at a time")
    options = parser.parse_args()
    with options.table.open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    rows = [row for row in rows if row["domain"] in (options.only or [row["domain"]])]
    solvers = options.solver or list(SOLVERS)

    def answers_to(row: dict[str, str]) -> dict[str, Answer]:
        domain = options.folder / row["domain"]
        files = [str(domain / "encoding.asp"), str(domain / row["instance"])]
        return {name: SOLVERS[name](files, options.seconds) for name in solvers}

    warm_kernel()
    solved, wrong = dict.fromkeys(solvers, 0), 0
    with ThreadPoolExecutor(options.jobs) as threads:
        for row, answers in zip(rows, threads.map(answers_to, rows), strict=True):
            horizons = {str(each.horizon) for each in answers.values()} | {row["horizon"]}
            is_wrong = len(horizons - {"None", "open"}) > 1 or any(
                each.note.startswith("unsolvable") for each in answers.values()
            )
            wrong += is_wrong
            for name, answer in answers.items():
                solved[name] += answer.horizon is not None
            cells = "  ".join(f"{name} {each} {each.note}" for name, each in answers.items())
            print(f"{row['instance']:30}{cells}{' WRONG' if is_wrong else ''}", flush=True)
    counts = ", ".join(f"{name} {count}" for name, count in solved.items())
    print(f"Solved, of {len(rows)}: {counts}. Wrong: {wrong}.")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
