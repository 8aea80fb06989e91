"""The `solve` command, as users run it."""

import os
import shutil
import subprocess
import sys

import pytest
from support import BOTTLE_WORDS, ENGINES, ROOT, STEP, command, lines_of

STATES = [[10, 1, 0], [4, 1, 6], [4, 5, 2], [9, 0, 2], [9, 2, 0], [3, 2, 6], [3, 5, 3], [8, 0, 3]]
NO_SPOUT = STEP + ":- occurs(pour(1,3),t).\n"


@pytest.mark.parametrize("engine", ENGINES)
def test_the_bottles(engine):
    run = command(f"{BOTTLE_WORDS} --engine {engine} --json")
    (result,) = lines_of(run)
    assert (run.returncode, run.stderr) == (0, "")
    assert (result["states"], result["optimal"], result["lower_bound"]) == (STATES, True, 7)
    assert result["moves"][0] == "pour(1,3)"
    assert [result[key] for key in ("reason", "cost", "plan_count", "plans")] == [None] * 4


def test_the_7_puzzle():
    (near,) = lines_of(command("slide '1 2 9 3/4 5 6 7' --blank 9 --goal '9 1 2 3/4 5 6 7' --json"))
    assert near["length"] == 2 and near["states"][-1] == [[0, 1, 2, 3], [4, 5, 6, 7]]
    run = command("slide '2 1 5 9/3 7 4 6' --blank 9 --goal first")
    assert run.returncode == 3 and "parity" in run.stdout and "--goal" not in run.stdout


def test_the_other_usual_goal_is_suggested():
    run = command("slide '1 2 0 3/4 5 6 7'")
    assert run.returncode == 3 and "--goal first" in run.stdout


def test_fractions_are_shown_as_typed():
    assert "2.5L" in command("pour 6L,4L,2.5L --goal 3,3,0").stdout
    priced = command("pour 6L,4L,2.5L --goal 3,3,0 --with volume --cheapest")
    assert "units of 0.5L" in priced.stdout


def test_a_variants_actions_and_variables_are_shown(lp):
    rules = "%! ring(Times): ring Times times\naction(ring(2)). action(look_round).\n"
    rules += "init(bell,quiet). goal(bell,heard).\n" + STEP
    rules += "becomes(bell,rung,t) :- occurs(ring(_),t).\n"
    rules += "becomes(bell,heard,t) :- occurs(look_round,t), holds(bell,rung,t-1).\n"
    text = command("pour 2,1 --with", lp(rules)).stdout
    assert "ring 2 times" in text and "look round" in text and "bell=heard" in text


def test_copied_rules_can_be_edited_and_are_never_overwritten(tmp_path):
    assert command("encodings --copy", tmp_path).returncode == 0
    edited = tmp_path / "pour.lp"
    edited.write_text(edited.read_text() + NO_SPOUT)
    assert f"Kept {edited}" in command("encodings --copy", tmp_path).stdout
    assert lines_of(command(f"{BOTTLE_WORDS} --json --rules", edited))[0]["length"] == 9


def test_rules_without_an_include_get_the_core(lp):
    rules = lp("action(top_up).\n" + STEP + "becomes(jug(1),8,t).")
    assert lines_of(command(f"{BOTTLE_WORDS} --json --rules", rules))[0]["moves"] == ["top_up"]


def test_an_edit_to_a_checkout_takes_effect_and_baselines_notice(tmp_path):
    for folder in ("pysolve", "encodings"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    with open(tmp_path / "encodings/pour.lp", "a") as file:
        file.write(NO_SPOUT)
    (result,) = lines_of(command(f"compare {BOTTLE_WORDS} --json", cwd=tmp_path))
    assert {run["length"] for run in result["solvers"]} == {9, None} and result["agree"]


def test_small_puzzles_import_no_heavy_library(tmp_path):
    for name in ("numba", "numpy", "networkx", "matplotlib", "rich"):
        (tmp_path / f"{name}.py").write_text("raise ImportError('too heavy')")
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    assert command(BOTTLE_WORDS, env=env).returncode == 0
    assert command("slide '4 1 3/7 2 6/0 5 8'", env=env).returncode == 0


@pytest.mark.parametrize(
    "line, cause",
    [
        ("por 1,2", "did you mean pour?"),
        ("solve", "name a puzzle"),
        ("pour 10,5,6", "no goal"),
        ("pour 3,5 --start 4,0 --goal 1", "jug 1"),
        ("pour 3,5 --goal 1 --with tpa", "did you mean tap?"),
        ("pour 3,5 --goal 1 --with wrap", "variant of slide"),
        ("pour 3,5 --goal 1 --rules .", "folder"),
        ("pour 3,5 --goal 1 -c n", "NAME=VALUE"),
        ("pour 3,5 --goal 1 -c n=(", "not an ASP term"),
        ("pour 3,5 --goal 1 -c N=1", "small letter"),
        ("pour 3,5 --goal 1 -c n=é", "U+00E9"),
        ("pour 3,5 --goal 1 -c n=4294967297", "integers end"),
        ("pour 3,5 --goal 1 --max-steps -1", "0 or more"),
        ("pour 3,5 --goal 1 --time-limit nan", "0 or more"),
        ("pour 3,5 --goal 1 --jobs 0", "at least 1"),
        ("pour 3,5 --goal 1 --any --count", "--any"),
        ("pour 3,5 --goal 1 -o plan.doc", ".svg"),
        ("pour 3,5 --goal 1 -o nowhere/plan.svg", "does not exist"),
        ("slide '1 2/3 0' --start 1", "--start"),
        ("check pour 3,5 --goal 1", "--plan"),
    ],
)
def test_bad_arguments_get_one_line(line, cause):
    run = command(line)
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (2, "", 1)
    assert cause in run.stderr


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bad_line_is_reported_in_its_place(jobs, tmp_path):
    file = tmp_path / "jugs.txt"
    file.write_text("8,5,3 --goal 4\n8,5,x --goal 4\n8,5,3\n2,4 --goal 1\n3,1 --goal 2\n")
    run = command(f"pour {file} --json --jobs {jobs}")
    results = lines_of(run)
    assert [r["status"] for r in results] == ["solved", "error", "error", "unsolvable", "solved"]
    assert run.returncode == 2 and f"{file}:2" in results[1]["reason"]
    assert results[2]["reason"].startswith(f"{file}:3: this puzzle has no goal")


def test_broken_rules_stop_a_batch_at_once(lp):
    run = command("slide - --with", lp("a b."), input="1 2 3 0\n1 2 0 3\n1 0 3 2\n")
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (2, "", 1)


def test_boards_of_one_batch_do_not_share_a_table_that_depends_on_the_start(lp):
    rules = "fixed(N) :- init(cell(1,1),N).\n" + STEP
    rules += ":- occurs(slide(P,_),t), holds(P,N,t-1), fixed(N)."
    boards = "1 3 6 4 2 8 7 0 5\n4 1 3 7 2 6 0 5 8\n1 5 2 7 0 3 8 4 6\n"
    together = lines_of(command("slide - --json --with", lp(rules), input=boards))
    alone = [lines_of(command("slide --json --with", lp(rules), b))[0] for b in boards.splitlines()]
    assert [r["length"] for r in together] == [r["length"] for r in alone]
    assert together[1]["status"] == "unsolvable"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_sees_progress():
    import pty

    screen, terminal = pty.openpty()
    words = ["slide", "2 1 3/4 5 6/7 8 0", "--engine", "plain", "--time-limit", "2"]
    env = os.environ | {"TERM": "xterm", "COLUMNS": "120"}
    subprocess.run(
        [sys.executable, "-m", "pysolve", *words],
        stdout=subprocess.DEVNULL,
        stderr=terminal,
        env=env,
    )
    assert b"horizon" in os.read(screen, 10_000)
