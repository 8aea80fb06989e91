"""What differs on Windows, under Jupyter and on Dask, as far as Linux can simulate it."""

import errno
import os
import subprocess
import sys
from unittest import mock

import networkx
import pytest
from support import BOTTLES, COMMAND, command, lines_of

import pysolve
from pysolve.process.worker import cause_of_death
from pysolve.puzzles.reading.text import read_text


def test_redirected_output_is_utf_8(tmp_path):
    (path := tmp_path / "jugs.txt").write_text("кувшин: 3,2 --goal 2", encoding="utf-8")
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    run = subprocess.run([*COMMAND, "pour", path], capture_output=True, env=environment)
    assert "кувшин" in run.stdout.decode("utf-8")


def test_a_closed_pipe_as_windows_reports_it():
    script = (
        "import sys, pysolve.cli.main, pysolve.cli.terminal\n"
        f"def say(*_): raise OSError({errno.EINVAL}, 'Invalid argument')\n"
        "pysolve.cli.terminal.Terminal.say = say\n"
        "sys.exit(pysolve.cli.main.main(['pour', '3,2', '--goal', '2']))"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (run.returncode, run.stderr) == (141, b"")


def test_a_folder_is_named_even_where_opening_it_is_denied(tmp_path):
    denied = mock.patch("builtins.open", side_effect=PermissionError(errno.EACCES, "Denied"))
    with pytest.raises(pysolve.InputError, match="is a folder"), denied:
        read_text(str(tmp_path))


@pytest.mark.parametrize("pattern", ["*.txt", "?.txt", "*"])
def test_wildcards_that_no_shell_expanded(tmp_path, pattern):
    (folder := tmp_path / "set [1]").mkdir()
    (folder / "a.txt").write_text("3,2 --goal 2")
    (folder / "b.txt").write_text("3,2 --goal 3")
    assert [r["length"] for r in lines_of(command("pour --json", folder / pattern))] == [1, 0]


def test_a_wildcard_that_matches_nothing(tmp_path):
    run = command("pour", tmp_path / "*.txt")
    assert run.returncode == 2 and "no file matches" in run.stderr


@pytest.mark.parametrize(
    ("status", "words"),
    [
        (0xC0000005, "crashed (0xC0000005)"),
        (0xC0000095, "arithmetic overflow"),
        (0xC0000409, "ended by 0xC0000409"),
        (3, "exited with status 3"),
    ],
)
def test_the_crash_codes_of_windows(status, words):
    assert words in cause_of_death(status)


@pytest.mark.parametrize("backend", ["inline", "module://matplotlib_inline.backend_inline"])
def test_pictures_need_no_back_end(tmp_path, backend):
    picture = tmp_path / "plan.png"
    run = command("pour 3,2 --goal 2 -o", picture, env=os.environ | {"MPLBACKEND": backend})
    assert run.returncode == 0 and picture.read_bytes().startswith(b"\x89PNG")


def test_the_host_keeps_its_back_end():
    script = (
        "from pysolve.report.pictures.sheet import new_sheet\n"
        "with new_sheet(): import matplotlib\n"
        "print(matplotlib.get_backend())"
    )
    environment = os.environ | {"MPLBACKEND": "pdf"}
    assert (
        subprocess.check_output([sys.executable, "-c", script], env=environment).strip() == b"pdf"
    )


def test_networkx_can_write_a_plain_graph(tmp_path):
    networkx.write_graphml(pysolve.explore(BOTTLES).to_networkx(plain=True), tmp_path / "g")
    graph = networkx.read_graphml(tmp_path / "g")
    assert (len(graph), graph.number_of_edges(), graph.nodes["0"]["label"]) == (21, 78, "10,1,0")


def test_dask_runs_a_batch_again_after_it_was_left():
    distributed = pytest.importorskip("distributed")
    puzzles = [pysolve.Pour((3, size), goal=size) for size in range(4, 10)]
    settings = {"n_workers": 1, "threads_per_worker": 1, "processes": False}
    with distributed.Client(**settings, protocol="inproc://", dashboard_address=None) as client:
        executor = client.get_executor()
        for _ in range(3):
            left = pysolve.solve_many(puzzles, executor=executor, chunk_size=1)
            next(left)
            left.close()
            again = pysolve.solve_many(puzzles, executor=executor, chunk_size=1)
            assert [result.length for result in again] == [0] * 6
