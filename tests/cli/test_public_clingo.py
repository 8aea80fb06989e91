"""A clingo without its private names gives the same answers."""

import os

import pytest
from support import BOTTLE_WORDS, ROOT, command, lines_of

HIDE_PRIVATE_NAMES = """\
import sys, clingo, clingo.ast
sys.modules["clingo._internal"] = None
import pysolve.rules.asp.solver
print(pysolve.rules.asp.solver.api.__name__, file=sys.stderr)
"""


@pytest.mark.parametrize(
    "line, key",
    [
        (BOTTLE_WORDS, "length"),
        ("slide 413/726/058 --count --engine asp", "plan_count"),
        ("pour 10,6,4 --goal 5", "reason"),
        (f"explore {BOTTLE_WORDS}", "state_count"),
    ],
)
def test_the_public_api_serves_instead(line, key, lp, tmp_path):
    lp(HIDE_PRIVATE_NAMES, "sitecustomize.py")
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, [tmp_path, ROOT]))}
    public = command(f"{line} --json", env=environment)
    assert set(public.stderr.split()) == {"pysolve.rules.asp.public_api"}
    assert lines_of(public)[0][key] == lines_of(command(f"{line} --json"))[0][key] is not None
