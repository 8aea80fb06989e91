"""What this machine has to offer."""

import os
from functools import cache


def core_count() -> int:
    is_known = hasattr(os, "sched_getaffinity")
    return len(os.sched_getaffinity(0)) if is_known else os.cpu_count() or 1


@cache
def default_memory_mb() -> float:
    """Half of the machine's, so that a runaway grounding does not take the machine down."""
    try:
        return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**21
    except (AttributeError, ValueError, OSError):
        import psutil

        return psutil.virtual_memory().total / 2**21
