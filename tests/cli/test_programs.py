"""Other people's incremental programs, and pysolve's programs in other hands."""

import re
import shutil
import subprocess

import pytest
from support import BOTTLE_WORDS, command, lines_of, solve

from pysolve import Rules

COUNTER = """\
#include <incmode>.
#const target=5.
total(0,0).
#program step(k).
1 { add(1..2,k) } 1.
total(N+D,k) :- total(N,k-1), add(D,k).
#program check(k).
:- query(k), not total(target,k).
#show add/2.
"""
CLINGO = shutil.which("clingo")
needs_clingo = pytest.mark.skipif(not CLINGO, reason="the clingo executable is not installed")

SETTINGS = [
    ({}, "solved", 3),
    ({"target": 0}, "solved", 0),
    ({"imin": 5}, "solved", 4),
    ({"imax": 3}, "unknown", 2),
    ({"imax": 4}, "solved", 3),
    ({"istop": '"UNSAT"'}, "unknown", 0),
    ({"istop": '"UNSAT"', "imin": 4}, "unknown", 6),
]


def horizon_in_clingo(*words):
    output = subprocess.run([CLINGO, *words], capture_output=True, text=True, timeout=60)
    return int(re.search(r"Calls *: (\d+)", output.stdout)[1]) - 1, output.stderr


@pytest.mark.parametrize("constants, status, horizon", SETTINGS)
def test_the_loop_follows_its_settings(constants, status, horizon, lp):
    result = solve(Rules([lp(COUNTER)]), constants=constants)
    assert (result.status, result.stats["horizon"], result.warnings) == (status, horizon, ())


@needs_clingo
@pytest.mark.parametrize("constants, status, horizon", SETTINGS)
def test_those_are_the_horizons_of_the_executable(constants, status, horizon, lp):
    options = [f"--const={name}={value}" for name, value in constants.items()]
    assert horizon_in_clingo(lp(COUNTER), *options)[0] == horizon


def test_a_program_of_checks_alone_gets_a_proof(lp):
    never = lp("#program check(t). #external query(t). :- query(t).")
    assert solve(Rules([never])).status == "unsolvable"


def test_shown_atoms_are_the_moves(lp):
    (result,) = lines_of(command("rules --json --all -c target=6", lp(COUNTER)))
    assert result["moves"] == ["add(2,1)", "add(2,2)", "add(2,3)"]
    assert (result["length"], result["plan_count"], result["states"]) == (3, 1, None)


def test_a_programs_own_optimisation_is_honoured(lp):
    early = lp("#program step(t). #minimize { D*t,t : add(D,t) }.", "early.lp")
    result = solve(Rules([lp(COUNTER), early]), all=True)
    assert result.plans == (("add(2,1)", "add(2,2)", "add(1,3)"),) == (result.moves,)


def test_scripts_are_opt_in_and_cannot_disturb_the_output(lp):
    script = "#script (python)\nimport clingo\nprint('hello')\n"
    script += "def five(): return clingo.Number(5)\n#end.\n"
    path = lp(script + COUNTER.replace("total(target,k)", "total(@five(),k)"))
    assert command("rules", path).returncode == 2
    assert lines_of(command("rules --allow-scripts --json", path))[0]["length"] == 3


PRINTED = [
    (BOTTLE_WORDS, 7),
    ("pour 8,5 --goal 3,3 --with leak -c leak=2", 1),
    ("slide 413/726/058", 6),
]


@pytest.mark.parametrize("puzzle, length", PRINTED)
def test_a_printed_program_is_complete(puzzle, length, lp):
    path = lp(command(f"{puzzle} --print-program").stdout)
    run = command("rules --json", path)
    assert (lines_of(run)[0]["length"], run.stderr) == (length, "")


@needs_clingo
@pytest.mark.parametrize("puzzle, length", PRINTED)
def test_the_executable_solves_a_printed_program(puzzle, length, lp):
    assert horizon_in_clingo(lp(command(f"{puzzle} --print-program").stdout))[0] == length


def test_a_forgotten_core_is_not_an_empty_plan(lp):
    run = command(
        "rules", lp("init(a,0). goal(a,1). action(go). #program step(t). becomes(a,1,t).")
    )
    assert run.returncode == 2 and "--with core" in run.stderr


def test_a_printed_program_says_that_it_weighs_no_costs():
    assert (
        "--cheapest is not printed"
        in command("pour 5,3 --cheapest --goal 4 --print-program").stderr
    )


def test_a_part_that_no_loop_grounds_is_refused(lp):
    temporal = "#program initial. on(0).\n#program dynamic. on(X+1) :- on(X), X < 3."
    run = command("rules", lp(temporal + "\n#program final. :- not on(3)."))
    assert run.returncode == 2 and "initial" in run.stderr and "step" in run.stderr
    assert not run.stdout


def test_steps_without_a_goal_get_no_verdict(lp):
    walk = lp("at(0,0). #program step(t). { go(t) }. at(X+1,t) :- at(X,t-1), go(t), X < 3.")
    run = command("rules", walk)
    assert run.returncode == 2 and "no goal" in run.stderr and "query" in run.stderr
    assert command("explore rules", walk).returncode == 0
