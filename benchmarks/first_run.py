"""Installs pysolve into a new environment, and times its first run beside warm ones.

    python benchmarks/first_run.py [SOURCE]

SOURCE is what pip takes, such as a wheel or a git URL. The default is this checkout.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path

from measure import measure

CARD = ["blocks", "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM", "--time-limit", "5"]
MOST_TIMES_A_WARM_RUN = 3
CACHES = ("NUMBA_CACHE_DIR", "PYSOLVE_CACHE", "XDG_CACHE_HOME")


def main(source: str = str(Path(__file__).resolve().parent.parent)) -> int:
    with tempfile.TemporaryDirectory() as folder:
        venv.create(f"{folder}/venv", with_pip=True)
        programs = Path(folder, "venv", "Scripts" if os.name == "nt" else "bin")
        began = time.perf_counter()
        subprocess.run([programs / "pip", "install", "--quiet", source], check=True)
        print(f"install: {time.perf_counter() - began:.0f} s")
        empty_caches = {name: f"{folder}/{name}" for name in CACHES}
        runs = [measure([str(programs / "pysolve"), *CARD], env=empty_caches) for _ in range(6)]
    for number, run in enumerate(runs, 1):
        if "in 60 moves" not in run.output:
            print(f"RUN {number} DID NOT SOLVE IT: {run.output}{run.errors}")
            return 1
    first, warm = runs[0].seconds, statistics.median(run.seconds for run in runs[1:])
    print(f"first run: {first:.2f} s; warm: {warm:.2f} s; it takes {first / warm:.2f} times that")
    return 0 if first <= MOST_TIMES_A_WARM_RUN * warm else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) <= 2 else __doc__)
