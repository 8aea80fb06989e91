"""Programs with a fixed horizon, their own words or several choices a step, with known answers."""

import csv
import shlex
from pathlib import Path

import pytest
from support import solve

from pysolve.cli.arguments import parse
from pysolve.puzzles import family

HERE = Path(__file__).parent
ROWS = list(csv.DictReader((HERE / "programs.tsv").read_text().splitlines(), delimiter="\t"))


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["name"])
def test_known_answer(row, monkeypatch):
    monkeypatch.chdir(HERE)
    arguments = parse(shlex.split(row["arguments"]))
    kind = family(arguments.family)
    options = {o.name: text for o in kind.options if (text := getattr(arguments, o.name))}
    (puzzle,) = kind.read(arguments.puzzle, options)
    constants = dict(setting.split("=") for setting in arguments.constants)
    (rules,) = arguments.rules or [None]
    result = solve(puzzle, variants=arguments.variants, rules=rules, constants=constants)
    assert (str(result.length or result.status), result.warnings) == (row["answer"], ())
    assert bool(result.optimal) == row["answer"].isdecimal()
