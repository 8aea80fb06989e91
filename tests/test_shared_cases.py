"""The quick rows of the shared tables. `benchmarks/cases.py` runs them all."""

import csv
import shlex

import pytest
from support import SHARED, command, lines_of, solve

from pysolve.cli.arguments import parse
from pysolve.puzzles import family

MOST_MOVES = {"pour": 10_000, "pour-long": 100, "variants": 21, "slide": 14, "blocks": 11}


def rows():
    for table, most in MOST_MOVES.items() if SHARED.is_dir() else ():
        with open(SHARED / "cases" / f"{table}.tsv") as file:
            for row in csv.DictReader(file, delimiter="\t"):
                if not row["answer"].isdecimal() or int(row["answer"]) <= most:
                    yield pytest.param(row, id=row.get("name") or row["rules"])


@pytest.mark.parametrize("row", list(rows()))
def test_known_answer(row):
    arguments = parse(shlex.split(row["arguments"]))
    kind = family(arguments.family)
    options = {o.name: text for o in kind.options if (text := getattr(arguments, o.name))}
    (puzzle,) = kind.read(arguments.puzzle, options)
    edits = [SHARED / "cases/rules" / f"{row['rules']}.lp"] if "rules" in row else []
    result = solve(puzzle, variants=arguments.variants + edits, cheapest=arguments.cheapest)
    found = result.length if result.cost is None else result.cost
    assert (result.status if found is None else str(found), result.warnings) == (row["answer"], ())


def faults():
    if SHARED.is_dir():
        with open(SHARED / "cases/faults.tsv") as file:
            yield from (
                pytest.param(row, id=row["name"]) for row in csv.DictReader(file, delimiter="\t")
            )


@pytest.mark.parametrize("row", list(faults()))
def test_a_command_that_once_gave_a_wrong_result(row):
    run = command(row["arguments"], "--json", cwd=SHARED / "cases")
    answers = [
        (result.get("cost") or result["length"])
        if result["status"] == "solved"
        else result["status"]
        for result in lines_of(run)
    ]
    assert (" ".join(map(str, answers)) or "error") in row["answer"].split("|")
    assert answers or run.returncode == 2
