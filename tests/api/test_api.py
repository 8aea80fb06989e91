"""The Python API, from the places that people call it."""

import multiprocessing
import pickle
import signal
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import count, islice
from pathlib import Path

import psutil
import pytest
from support import BOTTLES, STEP

import pysolve
from pysolve import InputError, Pour

PUZZLES = [BOTTLES, Pour((2, 4), goal=1), Pour((8, 5, 3)), Pour((3, 2), goal=1)]
STATUSES = ["solved", "unsolvable", "error", "solved"]


def test_the_public_names():
    assert all(getattr(pysolve, name).__name__ == name for name in pysolve.__all__)
    assert not hasattr(pysolve, "solver")


def test_a_call_leaves_the_host_as_it_was(lp):
    before = signal.getsignal(signal.SIGINT), psutil.Process().children()
    result = pysolve.solve(BOTTLES, variants=[lp("p(0). p(X+1) :- p(X).")], time_limit=0.5)
    assert (result.status, result.stopped) == ("unknown", "time")
    assert (signal.getsignal(signal.SIGINT), psutil.Process().children()) == before


def test_a_result_is_plain_data():
    result = pickle.loads(pickle.dumps(pysolve.solve(BOTTLES)))
    assert (result.length, result.states[-1]) == (7, (8, 0, 3))
    assert pysolve.check(BOTTLES, result.moves).status == "valid"


def test_a_crash_does_not_take_the_host_down(lp):
    script = lp("#script (python)\nimport os\nos.abort()\n#end.")
    with pytest.raises(pysolve.SolverError, match="SIGABRT"):
        pysolve.solve(BOTTLES, variants=[script], allow_scripts=True)


def test_a_slip_in_the_rules_is_a_python_warning(lp):
    with pytest.warns(UserWarning, match="did you mean occurs"):
        result = pysolve.solve(BOTTLES, variants=Path(lp(STEP + ":- ocurs(a,t).")))
    assert len(result.warnings) == 1


@pytest.mark.parametrize(
    "puzzle, options",
    [
        ("10,5,6", {}),
        (BOTTLES, {"engine": "fast"}),
        (BOTTLES, {"max_step": 3}),
        (BOTTLES, {"max_steps": 2.5}),
        (BOTTLES, {"time_limit": "1"}),
        (BOTTLES, {"variants": ["nothing"]}),
        (BOTTLES, {"variants": [3]}),
        (BOTTLES, {"constants": ["n=1"]}),
    ],
)
def test_bad_input(puzzle, options):
    with pytest.raises(InputError):
        pysolve.solve(puzzle, **options)


def test_threads():
    with ThreadPoolExecutor(3) as threads:
        assert [result.length for result in threads.map(pysolve.solve, [BOTTLES] * 3)] == [7] * 3


def test_daemonic_workers_of_the_spawn_start_method():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(pysolve.solve, [BOTTLES]).length == 7


@pytest.mark.parametrize("jobs", [1, 2])
def test_many_puzzles_are_taken_as_needed(jobs):
    before = psutil.Process().children()
    results = pysolve.solve_many((Pour((n, 1), goal=n - 1) for n in count(2)), jobs=jobs)
    assert [result.states[0][0] for result in islice(results, 4)] == [2, 3, 4, 5]
    results.close()
    assert psutil.Process().children() == before


def test_any_executor():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        results = pysolve.solve_many(PUZZLES, executor=pool, chunk_size=3)
        assert [result.status for result in results] == STATUSES


def test_the_rules_travel_to_a_dask_cluster(lp):
    distributed = pytest.importorskip("distributed")
    rules = Path(lp(STEP + ":- occurs(pour(1,3),t)."))
    settings = {"n_workers": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(**settings) as cluster, distributed.Client(cluster) as client:
        executor = client.get_executor()
        submit = executor.submit

        def submit_without_the_file(*arguments):
            rules.unlink(missing_ok=True)
            return submit(*arguments)

        executor.submit = submit_without_the_file
        results = list(pysolve.solve_many(PUZZLES, executor=executor, variants=[rules]))
    assert [result.status for result in results] == STATUSES and results[0].length == 9
