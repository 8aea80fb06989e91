"""Compiles every kernel into the kernel cache, by solving puzzles that need them.

    python tools/build_kernels.py

A kernel is compiled for the types of its arguments, and only a real call shows those. So a new
kernel needs a command below that reaches it. Until it has one, this script names it, and fails.
"""

import os
import pkgutil
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
_VERDICTS = (0, 3, 4)
_BOARD = "'0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1'"

_ON_TILES = [
    f"slide {_BOARD} --max-steps 62",
    f"slide {_BOARD} --any",
    "slide '8 6 7/2 5 4/3 0 1' --with line",
    "slide '6 3 4 12/8 5 7 0/2 11 10 14/1 9 13 15' --with tools/clock.lp",
]
_ON_CIRCUITS = [
    "blocks BAAC/BAAC/DEEF/DGHF/I..J --goal A:4,2",
    "pour 100,71,43,29 --goal 50,50,_,_ --with volume --cheapest",
    "rules benchmarks/puzzles/tour.lp",
    "generate slide '1 2 3/4 5 6/7 8 0' --hardest",
]


def main() -> int:
    # The two groups share few kernels, so they can be compiled at the same time.
    with tempfile.TemporaryDirectory() as tables, ThreadPoolExecutor() as threads:
        list(threads.map(partial(_run, tables=tables), [_ON_TILES, _ON_CIRCUITS]))
    missing = _all_kernels() - _cached_kernels()
    for name in sorted(missing):
        print(f"no command in {__file__} compiled the kernel {name}", file=sys.stderr)
    return 1 if missing else 0


def _run(commands: list[str], tables: str) -> None:
    for command in commands:
        words = [sys.executable, "-m", "pysolve", *shlex.split(command)]
        environment = os.environ | {"PYSOLVE_CACHE": tables}
        run = subprocess.run(words, cwd=ROOT, env=environment, capture_output=True)
        if run.returncode not in _VERDICTS:
            print(f"pysolve {command} failed: {run.stderr.decode()}", file=sys.stderr)


def _all_kernels() -> set[str]:
    import pysolve.search
    from pysolve.search.jit.kernels import KERNELS

    for module in pkgutil.walk_packages(pysolve.search.__path__, "pysolve.search."):
        import_module(module.name)
    return {f"{function.__module__}.{function.__name__}" for function in KERNELS}


def _cached_kernels() -> set[str]:
    from pysolve.search.jit import store

    # A file's name goes on with a digest, a processor level and an ending.
    return {Path(path).name.rsplit(".", 3)[0] for path in store.contents()}


if __name__ == "__main__":
    sys.path.insert(0, str(ROOT))  # While a wheel is built, pysolve is not installed.
    sys.exit(main())
