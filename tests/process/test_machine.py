"""The default limits follow the machine that does the work."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from support import BOTTLES

import pysolve
from pysolve.api import batches
from pysolve.process import machine
from pysolve.verbs.runner import Runner

MB = 2**20


@pytest.mark.parametrize(
    "own, files",
    [
        ("0::/", {"memory.max": 600 * MB, "cpu.max": "150000 100000"}),
        (
            "0::/job/step",
            {
                "job/memory.max": 600 * MB,
                "job/step/memory.max": "max",
                "job/cpu.max": "max 100000",
                "job/step/cpu.max": "200000 100000",
            },
        ),
        (
            "5:memory:/docker/1\n4:cpu,cpuacct:/docker/1\n1:name=systemd:/",
            {
                "memory/memory.limit_in_bytes": 600 * MB,
                "cpu,cpuacct/cpu.cfs_quota_us": 200000,
                "cpu,cpuacct/cpu.cfs_period_us": 100000,
            },
        ),
    ],
    ids=["container", "batch system", "version 1"],
)
def test_the_limits_of_a_control_group(own, files, tmp_path, monkeypatch):
    for name, content in (files | {"own": own}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{content}\n")
    monkeypatch.setattr(machine, "_OWN_GROUPS", tmp_path / "own")
    monkeypatch.setattr(machine, "_ALL_GROUPS", tmp_path)
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(64), raising=False)
    assert (machine.default_memory_mb.__wrapped__(), machine.core_count()) == (300, 2)


@pytest.fixture
def limits_of(monkeypatch):
    """The memory and cores that each puzzle gets, where the work is done with 1,000 MB."""
    monkeypatch.setattr(batches, "default_memory_mb", lambda: 1000)
    monkeypatch.setattr(batches, "core_count", lambda: 2)
    monkeypatch.setattr(Runner, "solve", lambda runner, _: runner.settings)
    return lambda **options: {
        (each.memory_mb, each.cores) for each in pysolve.solve_many([BOTTLES] * 2, **options)
    }


@pytest.mark.parametrize("jobs, share", [(1, 1000), (2, 500), (64, 250)])
def test_jobs_divide_the_default_memory(limits_of, jobs, share):
    assert limits_of(jobs=jobs) == {(share, 1)}


def test_an_executor_goes_by_its_own_machine(limits_of):
    with ThreadPoolExecutor() as executor:
        assert limits_of(executor=executor) == {(500, 1)}
        assert limits_of(executor=executor, memory_limit=700) == {(700, 1)}


def test_a_given_memory_limit_is_for_each_puzzle(limits_of):
    assert limits_of(jobs=2, memory_limit=700) == {(700, 1)}
