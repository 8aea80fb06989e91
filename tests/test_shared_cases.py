"""The quick rows of the shared tables. `benchmarks/cases.py` runs them all."""

import csv
import shlex

import pytest
from support import SHARED, solve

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
