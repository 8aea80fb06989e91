"""The rules together with files of `encodings/pruning/`, which only speed the loop up."""

from collections.abc import Iterable

from pysolve.horizon.replay import Replay
from pysolve.puzzles.reading.text import read_text
from pysolve.rules.catalogue import shipped_path
from pysolve.rules.problem import Problem


def with_pruning(problem: Problem, files: Iterable[str], facts: str = "") -> Replay:
    """The caller has checked each file's premise, and gives the `facts` that it expects."""
    pruning = "\n".join(read_text(shipped_path(f"pruning/{name}")) for name in files)
    rules = Replay(problem, f"{facts}\n{pruning}", ["--heuristic=domain"])
    rules.parts.append("prune")
    return rules
