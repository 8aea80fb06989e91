"""`profile` blames the right rule, and its counts are clingo's own."""

import csv
import json
import re

import clingo
import pytest
from support import BOTTLE_WORDS, BOTTLES, STEP, command, run_job, solve

import pysolve
from pysolve import Rules
from pysolve.verbs.jobs import CountGroundRules

COSTLY = "three(A,B,C,t) :- holds(jug(1),A,t), holds(jug(2),B,t), holds(jug(3),C,t)."
FIXED_HORIZON = """#const n=9.
time(1..n). at(0,0).
1 { hop(1..2,T) } 1 :- time(T).
at(X+D,T) :- at(X,T-1), hop(D,T).
:- not at(5,n).
noise(1..50,T) :- time(T).
"""
COMMON = "d(1..6). { a(X,Y) } :- d(X), d(Y).\n"
EXTRAS = [
    "b(X) :- a(X,Y), X < Y.",
    "b(X) :- d(X), not a(X,_).",
    ":- d(X), #sum { Y : a(X,Y), a(Y,X) } > 7.",
    "2 { c(X,Y) : d(Y) } 3 :- a(X,X).",
    "e(X) ; f(X) :- a(X,1), a(1,X).",
    "g(X) :- d(X), a(X,Y) : a(Y,X).",
    "h(X,1..9) :- d(X).",
]


def profile(puzzle, **options):
    return run_job(CountGroundRules(), puzzle, **options)


def clingo_size(text):
    control = clingo.Control()
    control.add(text)
    control.ground()
    control.solve()
    return control.statistics["problem"]["lp"]["rules"]


def test_a_planted_rule_comes_first_and_the_total_is_that_of_solve(lp):
    edit = lp(f"{STEP}% Costly.\n{COSTLY} % Very.")
    found = profile(BOTTLES, variants=[edit])
    assert found.rules[0][:2] == (f"{edit}:3", COSTLY)
    assert [size.has_plan for size in found.horizons] == [False] * 7 + [True]
    total = found.horizons[-1].ground_rules
    assert total == solve(BOTTLES, variants=[edit], engine="plain").stats["ground_rules"]
    rest = total - sum(rule.ground_rules[-1] for rule in found.rules)
    assert 0 < rest < total / 5 and re.search(rf"{rest:,} .* the rest: .* `_`", str(found))


@pytest.mark.parametrize("place", [0, 1])
@pytest.mark.parametrize("extra", EXTRAS)
def test_a_rule_has_as_many_ground_rules_as_it_adds_in_clingo(lp, extra, place):
    others = ["k(X) :- a(X,2), a(X,3).", "1 { m(X) : d(X) } 1."]
    text = COMMON + "\n".join([*others[:place], extra, *others[place:]])
    found = profile(Rules(lp(text)))
    (size,) = next(rule.ground_rules for rule in found.rules if rule.text == extra)
    assert size == clingo_size(text) - clingo_size(COMMON + "\n".join(others))
    assert (found.horizons[0].ground_rules, found.rest) == (clingo_size(text), (0,))


def test_a_fixed_horizon_grows_to_the_plan_or_to_the_limit(lp):
    puzzle = Rules(path := lp(FIXED_HORIZON))
    found = profile(puzzle)
    assert (found.horizon, found.horizons[-1].horizon) == ("n", 3)
    assert (found.rules[0].rule, found.rules[0].ground_rules[-2:]) == (f"{path}:6", (100, 150))
    assert profile(puzzle, max_steps=5).rules[0].ground_rules[-1] == 250
    assert [size.horizon for size in profile(puzzle, constants={"n": 4}).horizons] == [4]


def test_it_needs_no_goal():
    assert profile(pysolve.Pour((3, 2))).horizons[-1].horizon == 10


@pytest.mark.parametrize("part", ["base", "step(t)"])
def test_a_run_that_stops_while_grounding_points_to_it_and_it_names_the_rule(lp, part):
    edit = lp(f"n(1..999).\n#program {part}.\nbig(X,Y,Z,t) :- n(X), n(Y), n(Z).")
    limits = "--with", edit, "--memory-limit", 150, "--time-limit", 4, "--json"
    assert "pysolve profile" in json.loads(command(BOTTLE_WORDS, *limits).stdout)["hint"]
    run = command(f"profile {BOTTLE_WORDS}", *limits)
    found = json.loads(run.stdout)
    assert run.returncode == 4 and found["rules"][0]["rule"] == found["grounding"] == f"{edit}:3"


def test_the_table_and_the_plot(tmp_path):
    found = pysolve.profile(BOTTLES, max_steps=2)
    for name in ("sizes.csv", "sizes.svg"):
        found.save(tmp_path / name)
    with open(tmp_path / "sizes.csv") as file:
        total, *parts = (
            int(r["ground_rules"]) for r in csv.DictReader(file) if r["horizon"] == "2"
        )
    assert total == sum(parts) == found.horizons[2].ground_rules
    assert "conflicts" in (tmp_path / "sizes.svg").read_text()
