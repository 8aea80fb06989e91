"""Times whole commands, and follows the memory of their process trees."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

PYSOLVE = (sys.executable, "-m", "pysolve")


class Measurement(NamedTuple):
    seconds: float
    peak_mb: float
    """Resident memory, summed over the process and its children."""
    status: int
    output: str
    errors: str


def measure(
    command: Sequence[str], given: str = "", env: Mapping[str, str] | None = None
) -> Measurement:
    """`given` is standard input. Memory is sampled every 50 ms, so brief runs read low."""
    with (
        tempfile.TemporaryFile("w+") as source,
        tempfile.TemporaryFile("w+") as output,
        tempfile.TemporaryFile("w+") as errors,
    ):
        source.write(given)
        source.seek(0)
        began, peak, sampled = time.perf_counter(), 0, 0.0
        process = psutil.Popen(
            command, stdin=source, stdout=output, stderr=errors, env={**os.environ, **(env or {})}
        )
        while process.poll() is None:
            if time.perf_counter() - sampled > 0.05:
                sampled = time.perf_counter()
                with suppress(psutil.Error):
                    tree = [process, *process.children(recursive=True)]
                    peak = max(peak, sum(member.memory_info().rss for member in tree))
            time.sleep(0.001)
        seconds = time.perf_counter() - began
        output.seek(0)
        errors.seek(0)
        return Measurement(seconds, peak / 2**20, process.returncode, output.read(), errors.read())


def warm_kernel() -> None:
    """Compile the search kernels, as an installed wheel has them."""
    script = Path(__file__).parent.parent / "tools" / "build_kernels.py"
    subprocess.run([sys.executable, script], capture_output=True)
