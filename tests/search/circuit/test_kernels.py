"""Compiled code is kept on disk, and may be missing or damaged there."""

import os
import subprocess
import sys

import pytest
from support import command, lines_of

SCRIPT = """
import sys
import numpy as np
from pysolve.search.circuit.visited import hash_keys
hashes = np.zeros(1, np.uint32)
hash_keys(np.ones((1, 1), np.int64), 1, hashes)
print(hashes[0], "numba" in sys.modules)
"""


def test_a_kernel_is_built_once_and_again_if_it_is_damaged(tmp_path):
    def run():
        env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path / "x")}
        return subprocess.check_output([sys.executable, "-c", SCRIPT], env=env, text=True).split()

    value, used_numba = run()
    assert (used_numba, run()) == ("True", [value, "False"])
    (file,) = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:-100])
    assert run() == [value, "True"]


@pytest.mark.parametrize(
    "puzzle", ["slide '0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1'", "rules hanoi -c discs=12"]
)
def test_without_the_kernel_the_verdict_is_unknown_with_its_bound(puzzle, tmp_path):
    (tmp_path / "llvmlite.py").write_text("raise OSError('no room for the library')")
    path = os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")])
    run = command(f"{puzzle} --json", env=os.environ | {"PYTHONPATH": path})
    (result,) = lines_of(run)
    assert (run.returncode, result["status"], result["stopped"]) == (4, "unknown", "kernel")
    assert result["lower_bound"] > 10 and "no room for the library" in run.stderr


def test_the_memory_limit_stops_the_kernel_with_a_bound(lp):
    lamps = "init(on(1..40),no). goal(on(1..40),yes). action(light(1..40)). #program step(t)."
    rules = lp(lamps + "becomes(on(L),yes,t) :- occurs(light(L),t), L > 0.")
    (result,) = lines_of(command("rules --with core --json --memory-limit 400", rules))
    assert (result["status"], result["stopped"]) == ("unknown", "memory")
    assert result["lower_bound"] >= 5 and result["stats"]["states"] > 10**6


def test_a_time_limit_that_cuts_a_compilation_short_says_so(tmp_path):
    (tmp_path / "numba.py").write_text("import time; time.sleep(100)")
    path = os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")])
    folders = {"NUMBA_CACHE_DIR": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    env = os.environ | folders | {"PYTHONPATH": path}
    run = command("rules hanoi -c discs=12 --time-limit 5 --json", env=env)
    (result,) = lines_of(run)
    assert result["stopped"] == "time" and "compiling a search kernel" in run.stderr
