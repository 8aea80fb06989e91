"""What this machine has to offer, or the part of it that a container or a batch system grants.

Linux keeps such limits in control groups: nested folders, each of which binds all within it.
"""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

_OWN_GROUPS = "/proc/self/cgroup"
_ALL_GROUPS = "/sys/fs/cgroup"


def core_count() -> int:
    is_known = hasattr(os, "sched_getaffinity")
    cores = len(os.sched_getaffinity(0)) if is_known else os.cpu_count() or 1
    for folder in _control_groups("cpu"):
        match _numbers(folder, "cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"):
            case [quota, period]:
                cores = min(cores, math.ceil(quota / period))
    return cores


@cache
def default_memory_mb() -> float:
    """Half of what there is, so that a runaway grounding does not take the machine down."""
    limits = [_installed_bytes()]
    for folder in _control_groups("memory"):
        limits += _numbers(folder, "memory.max", "memory.limit_in_bytes")
    return min(limits) / 2 / 2**20


def _installed_bytes() -> int:
    try:
        return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    except (AttributeError, ValueError, OSError):
        import psutil

        return psutil.virtual_memory().total


def _control_groups(resource: str) -> Iterator[str]:
    """The folders of the groups around this process. Version 1 has a tree for each resource."""
    with suppress(OSError), open(_OWN_GROUPS) as lines:
        for line in lines:
            _, resources, group = line.strip().split(":", 2)
            if not resources or resource in resources.split(","):
                names = group.split("/")
                for depth in range(len(names)):
                    yield os.path.join(_ALL_GROUPS, resources, *names[: depth + 1])


def _numbers(folder: str, *names: str) -> list[int]:
    """Those in whichever of the files exist. The words for no limit, `max` and -1, are left out."""
    words: list[str] = []
    for name in names:
        with suppress(OSError), open(os.path.join(folder, name)) as file:
            words += file.read().split()
    return [int(word) for word in words if word.isdigit()]
