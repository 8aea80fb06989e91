"""`compare --solver` and `--against`, `--moves`, CSV, and the teacher's page."""

import csv
import re
import shlex
import sys

import psutil
import pytest
from support import BOTTLES, ROOT, check, command, lines_of, solve

import pysolve
from pysolve import Blocks, Pour, Rules, Slide, Tubes
from pysolve.api.options import read_options
from pysolve.process.worker import Listener, Worker
from pysolve.report.comparison import Comparison, SolverRun
from pysolve.report.summaries import summary
from pysolve.rules.loading import RuleLoader
from pysolve.verbs.compare.judging import own_row
from pysolve.verbs.compare.own_solvers import read_solvers
from pysolve.verbs.jobs import Check
from pysolve.verbs.runner import Runner

BOARD = Slide.parse("1 2 3/0 4 5")


@pytest.fixture(scope="module")
def worker():
    with Worker(Check.prepare) as started:
        yield started


def python(code):
    return shlex.join([sys.executable, "-c", code])


def judged(worker, solver, puzzle=BOARD, **options):
    truth = solve(puzzle)
    comparison = Comparison(puzzle=puzzle, solvers=(SolverRun("auto", truth.status, truth.length),))
    comparison._start = truth._walk.states[0]
    runner = Runner(read_options(options), worker, Listener(), RuleLoader())
    comparison.solvers += (own_row(runner, "yours", *read_solvers(solver), comparison),)
    return comparison


@pytest.mark.parametrize(
    "solver, judgement, words",
    [
        (python("print('RR')"), "shortest", ""),
        (python("print('4 4 4 5')"), "too long", "shortest has 2"),
        (python("print('R')"), "incomplete", "after 1 move"),
        (python("print('RD')"), "illegal", "Move 2"),
        (python("print('unsolvable')"), "missed", "length 2"),
        (python("print('what')"), "failed", "no plan"),
        (python("1/0"), "failed", "ZeroDivisionError"),
        (python("while True: print('R' * 999)"), "failed", "too much output"),
        ("no-such-program", "failed", "cannot start"),
        (lambda puzzle: print("thinking") or puzzle["board"][1][1:], "shortest", ""),
        (lambda puzzle: None, "missed", ""),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_row_says_what_happened(worker, solver, judgement, words):
    comparison = judged(worker, solver)
    (row,) = comparison.own_runs
    assert row.judgement == judgement and words in row.note
    assert comparison.agree
    assert comparison.status == ("solved" if judgement == "shortest" else "wrong")


def test_a_solver_that_ends_or_hangs_leaves_no_child(worker, tmp_path):
    note = tmp_path / "pid"
    start = (
        "import subprocess, sys, time; "
        "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)']); "
        f"open({str(note)!r}, 'w').write(str(child.pid)); "
    )
    for rest, judgement in (("print('RR')", "shortest"), ("time.sleep(60)", "stopped")):
        (row,) = judged(worker, python(start + rest), time_limit=2).own_runs
        assert row.judgement == judgement
        assert has_ended(int(note.read_text()))


def test_the_memory_limit_covers_what_a_solver_starts(worker):
    hog = "import time; memory = b'x' * 2**27; time.sleep(60)"
    solver = python(f"import subprocess, sys; subprocess.run([sys.executable, '-c', {hog!r}])")
    (row,) = judged(worker, solver, memory_limit=100).own_runs
    assert (row.judgement, row.note) == ("stopped", "memory limit")


def has_ended(pid):
    """An orphan stays a zombie where nothing collects it."""
    try:
        process = psutil.Process(pid)
        psutil.wait_procs([process], timeout=0.3)
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_the_summary_names_the_smallest_mistake(worker):
    boards = map(Slide.parse, ["0 2 3/1 4 5", "1 2 3/0 4 5", "1 2 3/4 0 5"])
    text = summary([judged(worker, python("print('RR')"), board) for board in boards])
    assert "1 of 3 puzzles right" in text and "from 1 2 3/4 0 5" in text


def test_a_solver_is_told_the_default_start():
    def pour_into_the_second(puzzle):
        return "1>2" if puzzle == {"capacities": [5, 3], "start": [5, 0], "goal": 2} else None

    comparison = pysolve.compare(Pour((5, 3), goal=2), solver=pour_into_the_second)
    assert [(run.name, run.judgement) for run in comparison.own_runs] == [("yours", "shortest")]


def test_the_solver_on_the_teachers_page(worker):
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/teaching.md").read_text(), re.S)
    boards = map(Slide.parse, ["4 5 0/1 2 3", "2 1 3/4 5 0"])
    rows = [judged(worker, python(code), board).own_runs[0] for board in boards]
    assert [row.judgement for row in rows] == ["shortest", "unsolvable"]


def test_rule_sets_side_by_side(tmp_path):
    path = tmp_path / "rules.svg"
    run = command(
        "compare pour - --against tap --json -o", path, input="3,5 --goal 4\n5,3 --goal 2"
    )
    lengths = [[row["length"] for row in line["solvers"]] for line in lines_of(run)]
    assert (run.returncode, lengths) == (0, [[None, 5], [1, 1]])
    assert (
        "With tap: 1 now solvable, 1 the same." in run.stderr and "unsolvable" in path.read_text()
    )


@pytest.mark.parametrize(
    "puzzle, variants, form",
    [
        (BOTTLES, [], r"(\d>\d ?)+"),
        (Pour((3, 5), goal=4), ["tap"], r"fill\(2\) 2>1 .*"),
        (Slide.parse("1 0 2/4 5 3"), [], "RD"),
        (Slide.parse("0 2 3/1 4 5"), ["diagonal"], ".+"),
        (Blocks.parse("ooBoooooBoooAABooooooooooooooooooooo"), [], r"B\+3 A\+4"),
        (Blocks.parse("A./..", "A:2,2"), ["any-path"], "A:DR"),
        (Tubes.parse("AB/BA/."), [], r"(\d>\d ?)+"),
        (Rules("hanoi"), [], r"move\(1,3\) .*"),
    ],
)
def test_short_plans_read_back(puzzle, variants, form):
    plan = solve(puzzle, variants=variants).short_plan
    assert re.fullmatch(form, plan) and check(puzzle, plan, variants=variants).optimal


def test_a_batch_as_moves_and_as_csv(tmp_path):
    lines = [
        '{"name": "=1+1", "capacities": [5, 3], "goal": 2}',
        '{"capacities": [4, 2], "goal": 1}',
        '{"capacities": [0]}',
    ]
    run = command("pour - --moves -o", tmp_path / "plans.csv", input="\n".join(lines))
    assert run.stdout.split() == ["1>2", "unsolvable", "error"]
    rows = list(csv.DictReader((tmp_path / "plans.csv").read_text().splitlines()))
    assert [row["status"] for row in rows] == ["solved", "unsolvable", "error"]
    assert (rows[0]["name"], rows[0]["moves"]) == ("'=1+1", "1>2")


def test_an_amount_in_each_of_any_two_jugs():
    riddle = Pour((8, 5, 3), goal="any=4,4")
    assert solve(riddle).length == solve(riddle, rules=ROOT / "encodings/pour.lp").length == 7
    assert solve(Pour((8, 5, 3), goal="any=5,3")).length == 1
    with pytest.raises(pysolve.InputError, match="a jug of its own"):
        Pour((5, 3), goal="any=1,1,1")
