"""Compiled code is kept on disk, and may be missing or damaged there."""

import os
import subprocess
import sys
import time
import tomllib
from pathlib import Path

import numpy as np
import psutil
import pytest
from packaging.requirements import Requirement
from support import COMMAND, ROOT, command, lines_of

from pysolve.search.jit import linking, naming, store

KERNEL = """
import constants
from constants import DIRECT, helping
from pysolve.search.jit.kernels import kernel

@kernel
def total(numbers) -> int:
    def nested():
        return DIRECT
    return numbers[0] + nested() + constants.BY_MODULE + helping()
"""
CONSTANTS = """
import numpy as np
from pysolve.search.jit.kernels import helper
from values import *

@helper
def helping(extra=DEFAULT):
    return TABLE[1] + extra
"""
VALUES = (
    "import numpy as np; DIRECT, BY_MODULE, TABLE, DEFAULT = 10, 200, np.array([0, 3000]), 40000"
)
CALL = "import numpy, summing; print(summing.total(numpy.ones(1, int)))"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty kernel cache, for a small kernel that child processes can import."""
    for name, text in {"summing": KERNEL, "constants": CONSTANTS, "values": VALUES}.items():
        (tmp_path / f"{name}.py").write_text(text)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "kernels"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PYSOLVE_CACHE", str(tmp_path / "tables"))
    return tmp_path / "kernels"


def python(code):
    return subprocess.run([sys.executable, "-B", "-c", code], capture_output=True, text=True)


def without_numba(folder):
    (folder.parent / "numba.py").write_text("raise ImportError('no Numba here')")


def test_a_kernel_is_built_once_for_every_level_and_not_run_if_damaged(folder, monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    assert python(CALL).stdout == "43211\n"
    without_numba(folder)
    portable = "from pysolve.search.jit import linking; linking.best_level = lambda: {!r}; "
    assert python(portable.format(next(iter(linking.LEVELS))) + CALL).stdout == "43211\n"
    assert python(CALL).stdout == "43211\n"
    for file in folder.iterdir():
        file.write_bytes(file.read_bytes()[:-100])
    assert "no Numba here" in python(CALL).stderr


def test_the_name_changes_with_whatever_is_compiled_in(folder, monkeypatch):
    monkeypatch.syspath_prepend(folder.parent)
    import constants
    import summing

    def name(argument_type=int):
        return naming.name_of(summing.total.__wrapped__, (np.ones(1, argument_type),))

    names = [name(), name(np.int8)]
    for owner, attribute, value in [
        (summing, "DIRECT", 11),
        (constants, "BY_MODULE", 201),
        (constants, "TABLE", np.array([0, 3001])),
        (constants.helping, "__defaults__", (40001,)),
        (naming, "TRIPLE", "riscv64-unknown-linux-gnu"),
    ]:
        monkeypatch.setattr(owner, attribute, value)
        names.append(name())
    assert len(set(names)) == len(names) and name() == names[-1]


@pytest.mark.skipif("x86-64" not in linking.LEVELS, reason="has only one level")
@pytest.mark.parametrize("lacking", ["avx2", "bmi2", "movbe"])
def test_an_older_processor_gets_portable_code(lacking, monkeypatch):
    features = dict.fromkeys(linking.LEVELS["x86-64-v3"].split(), True)
    monkeypatch.setattr(linking.llvm, "get_host_cpu_features", lambda: features)
    assert linking.best_level.__wrapped__() == "x86-64-v3"
    features[lacking] = False
    assert linking.best_level.__wrapped__() == "x86-64"


@pytest.mark.skipif(sys.platform != "linux", reason="uses owners and modes")
@pytest.mark.parametrize("where", ["folder", "file"])
@pytest.mark.parametrize("fault", ["anyone may write", "the group may write", "a stranger's"])
def test_code_that_others_could_have_written_is_not_loaded(folder, where, fault):
    store.write("name", "level", b"code")
    (file,) = folder.iterdir()
    file.chmod(0o644)
    assert store.read("name", "level") == b"code"
    path = folder if where == "folder" else file
    if fault != "a stranger's":
        path.chmod(0o757 if fault == "anyone may write" else 0o775)
    elif os.geteuid() == 0:
        os.chown(path, 12345, -1)
    else:
        pytest.skip("only root can give a file away")
    assert store.read("name", "level") is None
    if where == "folder":
        assert Path(store.cache_folder()).is_relative_to(folder.parent / "home")


def test_clearing_the_cache_removes_the_kernels_and_nothing_else(folder):
    store.write("name", "level", b"code")
    (folder / "numba.nbi").write_text("another program's")
    assert lines_of(command("cache --json"))[0]["kernels"]["files"] == 1
    assert "Removed 1 kernel file" in command("cache --clear").stdout
    assert [file.name for file in folder.iterdir()] == ["numba.nbi"]


def test_an_untried_version_of_numba_is_not_installed():
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    (numba,) = (n for n in map(Requirement, needs) if n.name == "numba" and not n.marker)
    assert "0.99" not in numba.specifier


def solving_with_a_slow_compiler(folder, seconds):
    """The arguments of a command whose rules call the small kernel."""
    slow = f"import os, time\nif 'NUMBA_CPU_NAME' in os.environ: time.sleep({seconds})\n"
    (folder.parent / "values.py").write_text(slow + VALUES)
    (rules := folder.parent / "calling.lp").write_text(f"#script (python)\n{CALL}\n#end.")
    return f"pour 3,2 --goal 1 --allow-scripts --json --with {rules}"


def test_compiling_counts_toward_neither_limit(folder):
    line = solving_with_a_slow_compiler(folder, 3)
    (result,) = lines_of(command(f"{line} --time-limit 3 --memory-limit 150"))
    assert (result["status"], result["length"]) == ("solved", 1)
    assert result["stats"]["seconds"] < 3


def test_a_kernel_is_finished_and_kept_though_its_solver_is_killed(folder):
    words = [*COMMAND, *solving_with_a_slow_compiler(folder, 1).split()]
    with psutil.Popen(words, stderr=subprocess.DEVNULL) as process:
        while not (
            compilers := [each for child in process.children() for each in child.children()]
        ):
            assert process.poll() is None
            time.sleep(0.01)
        time.sleep(0.1)
        process.kill()
    while compilers[0].is_running() and compilers[0].status() != psutil.STATUS_ZOMBIE:
        time.sleep(0.05)
    assert len(store.contents()) == len(linking.LEVELS)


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
