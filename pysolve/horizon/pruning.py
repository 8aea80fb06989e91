"""The rules together with files of `encodings/pruning/`, which only speed the loop up."""

from collections.abc import Iterable, Sequence

from pysolve.horizon.replay import Replay
from pysolve.puzzles.reading.text import read_text
from pysolve.rules.catalogue import shipped_path
from pysolve.rules.problem import Problem


class Pruned(Replay):
    def __init__(self, problem: Problem, files: Iterable[str], facts: str = "") -> None:
        """The caller has checked each file's premise, and gives the `facts` that it expects."""
        texts = [read_text(shipped_path(f"pruning/{name}")) for name in files]
        # Even a part without rules makes clingo ground its helpers for `_` once more.
        self._has_finish = any("#program finish" in text for text in texts)
        self._finished_at: int | None = None
        super().__init__(problem, "\n".join([facts, *texts]), ["--heuristic=domain"])
        self.parts.append("prune")

    def solve(self, more: Sequence[int] = ()) -> bool | None:
        if self._has_finish and self._finished_at != self.time:  # A skipped horizon needs none.
            self.solver.ground(("finish", self.time))
            self._finished_at = self.time
        return super().solve(more)
