"""Limits, signals and broken surroundings."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil
import pytest
from support import BOTTLE_WORDS, COMMAND, STEP, command, lines_of

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses signals and /dev/full")

ENDLESS = "p(0). p(X+1) :- p(X)."
ENDLESS_AT_STEP_3 = STEP + "p(0,t) :- t = 3. p(X+1,t) :- p(X,t)."


@contextmanager
def running(line, *more):
    words = [*COMMAND, *shlex.split(line), *map(str, more)]
    pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
    with psutil.Popen(words, text=True, start_new_session=True, **pipes) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                process.kill()


def busy_solver(process, megabytes=60):
    """The child, once it is well into an endless grounding."""
    while True:
        for child in process.children():
            if child.memory_info().rss > megabytes * 2**20:
                return child
        assert process.poll() is None
        time.sleep(0.02)


def has_ended(child):
    return not child.is_running() or child.status() == psutil.STATUS_ZOMBIE


@pytest.mark.parametrize(
    "limit, stop", [("--time-limit 1", "time"), ("--memory-limit 100", "memory")]
)
def test_limits_stop_an_endless_grounding(limit, stop, lp):
    run = command(f"{BOTTLE_WORDS} {limit} --json --with", lp(ENDLESS))
    (result,) = lines_of(run)
    assert (run.returncode, result["status"], result["stopped"]) == (4, "unknown", stop)


def test_ctrl_c_says_how_far_the_search_got(lp):
    with running(f"{BOTTLE_WORDS} --engine plain --with", lp(ENDLESS_AT_STEP_3)) as process:
        child = busy_solver(process)
        os.killpg(process.pid, signal.SIGINT)
        output, errors = process.communicate()
    assert (process.returncode, errors) == (130, "") and has_ended(child)
    assert "no plan of 2 moves or fewer" in output


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_in_a_batch_keeps_what_was_found(jobs, lp):
    puzzles = lp("3,2 --goal 1\n" + "8,5,3 --goal 4\n" * 50, "jugs.txt")
    line = f"pour {puzzles} --engine plain --json --jobs {jobs} --with"
    with running(line, lp(ENDLESS_AT_STEP_3)) as process:
        busy_solver(process)
        children = process.children()
        process.send_signal(signal.SIGINT)
        output, _ = process.communicate()
    assert process.returncode == 130 and all(map(has_ended, children))
    assert [json.loads(line)["status"] for line in output.splitlines()] == ["solved", "unknown"]


def test_a_killed_solver_costs_one_puzzle(lp):
    puzzles = lp("3,2 --goal 1\n8,5,3 --goal 4\n3,2 --goal 2\n", "jugs.txt")
    with running(f"pour {puzzles} --engine plain --json --with", lp(ENDLESS_AT_STEP_3)) as process:
        busy_solver(process).kill()
        output, errors = process.communicate()
    statuses = [json.loads(line)["status"] for line in output.splitlines()]
    assert (process.returncode, statuses) == (1, ["solved", "error", "solved"])
    assert "killed" in errors and "Traceback" not in errors


def test_the_solver_dies_with_its_parent(lp):
    with running(f"{BOTTLE_WORDS} --with", lp(ENDLESS)) as process:
        child = busy_solver(process)
        process.kill()
        process.communicate()  # This ends when the child's standard error closes too.
    while not has_ended(child):
        time.sleep(0.01)
    assert process.returncode == -signal.SIGKILL


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_suspended(process):
    return process.status() == psutil.STATUS_STOPPED


def test_the_solver_is_suspended_with_its_parent_and_the_clock_too(lp):
    nap = lp("#script (python)\nimport time\nfor _ in range(150): time.sleep(0.01)\n#end.")
    with running(f"{BOTTLE_WORDS} --allow-scripts --time-limit 4 --with", nap) as process:
        wait_until(process.children)
        time.sleep(0.5)
        (child,) = process.children()
        process.suspend()
        wait_until(lambda: is_suspended(child))
        time.sleep(4)
        process.resume()
        assert "in 7 moves" in process.communicate()[0]


@pytest.mark.parametrize("suspends", [False, True])
def test_the_users_own_solver_follows_the_parent_too(suspends):
    with running("compare pour 3,2 --goal 1 --time-limit 0 --solver 'sleep 100'") as process:

        def programs():
            with suppress(psutil.Error):
                return [each for each in process.children(True) if each.name() == "sleep"]

        wait_until(programs)
        (program,) = programs()
        if suspends:
            process.suspend()
            wait_until(lambda: is_suspended(program))
        process.kill()
        wait_until(lambda: has_ended(program))


def test_a_closed_pipe_ends_quietly(lp):
    with running("pour --json", lp("8,5,3 --goal 4\n" * 2000, "jugs.txt")) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 141)


def test_a_full_disk_is_reported():
    with open("/dev/full", "w") as full:
        words = [*COMMAND, *BOTTLE_WORDS.split()]
        run = subprocess.run(words, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (
        run.returncode == 2
        and run.stderr == "pysolve: cannot write the output: No space left on device\n"
    )


def test_a_file_is_replaced_only_by_a_complete_one(tmp_path):
    import resource

    def tiny_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))

    file = tmp_path / "graph.dot"
    file.write_text("precious")
    run = command(
        f"explore {BOTTLE_WORDS} -o",
        file,
        preexec_fn=tiny_disk,
        # Python would cut its own bytecode short too, and later runs would trip over that.
        env=os.environ | {"PYTHONPYCACHEPREFIX": os.devnull},
    )
    assert run.returncode == 2 and "cannot write" in run.stderr and "21 states" in run.stdout
    assert [each.read_text() for each in tmp_path.iterdir()] == ["precious"]


def test_watching_survives_a_broken_edit(lp):
    def read_until(stream, words):
        while words not in (line := stream.readline()):
            assert line

    with running(f"{BOTTLE_WORDS} --watch --with", lp("")) as process:
        read_until(process.stdout, "Watching")
        lp("oops(")
        read_until(process.stderr, "edit.lp:1")
        lp(ENDLESS)
        busy_solver(process)
        lp(STEP + ":- occurs(pour(1,3),t).")
        read_until(process.stdout, "7 -> 9 moves")
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130


def test_watching_follows_links_replaced_files_and_new_folders(lp, tmp_path):
    def read_until(stream, words):
        assert any(words in line for line in stream)

    def replace(name, text):
        os.replace(lp(text, "draft"), tmp_path / name)

    (tmp_path / "kept").mkdir()
    (link := tmp_path / "link.lp").symlink_to(lp("", "kept/target.lp"))
    with running(f"{BOTTLE_WORDS} --watch --with", link) as process:
        read_until(process.stdout, "Watching")
        replace("kept/target.lp", f'#include "{tmp_path}/new/more.lp".')
        read_until(process.stderr, "more.lp")
        (tmp_path / "new").mkdir()
        replace("new/more.lp", STEP + ":- occurs(pour(1,3),t).")
        read_until(process.stdout, "7 -> 9 moves")
        replace("link.lp", "")
        read_until(process.stdout, "9 -> 7 moves")


def test_a_limit_while_counting_keeps_the_plan(lp):
    lamps = "init(1..13,off). goal(1..13,on). action(light(1..13))." + STEP
    lamps += "becomes(L,on,t) :- occurs(light(L),t)."
    run = command("rules --with core --all --json --memory-limit 200", lp(lamps))
    (result,) = lines_of(run)
    assert (run.returncode, result["length"], result["plan_count"]) == (4, 13, None)
