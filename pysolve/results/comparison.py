"""The result of `compare`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from pysolve.model.puzzle import StateView
from pysolve.model.words import counted
from pysolve.results.base import Report, heading, label_of


class SolverRun(NamedTuple):
    name: str
    status: Literal["solved", "unsolvable", "unknown", "not applicable", "error"]
    length: int | None = None
    seconds: float | None = None
    peak_mb: float | None = None
    work: str = ""
    note: str = ""
    """Why it did not finish, or does not apply."""
    lower_bound: int | None = None
    cost: int | None = None
    replayed: bool | None = None
    """Whether the loaded rules accept its plan."""


@dataclass(kw_only=True, repr=False, eq=False)
class Comparison(Report):
    """The ASP engines and the imperative solvers on one puzzle."""

    formats = ("csv", "svg", "png")

    solvers: tuple[SolverRun, ...]
    _start: StateView | None = None

    @property
    def finished(self) -> list[SolverRun]:
        return [run for run in self.solvers if run.status in ("solved", "unsolvable")]

    @property
    def agree(self) -> bool:
        answers = {
            (run.status, run.length if run.cost is None else run.cost) for run in self.finished
        }
        lengths = [run.length for run in self.solvers if run.length is not None]
        bounds = [run.lower_bound or 0 for run in self.solvers]
        replayed = all(run.replayed is not False for run in self.solvers)
        return len(answers) <= 1 and replayed and all(max(bounds) <= n for n in lengths)

    @property
    def status(self) -> str:
        """What those that finished agree on; `error` if they do not, or if one crashed."""
        if not self.agree or any(run.status == "error" for run in self.solvers):
            return "error"
        return self.finished[0].status if self.finished else "unknown"

    @property
    def verdict(self) -> str:
        if not self.agree:
            return "THE SOLVERS DISAGREE. At least one of them is wrong; please report this puzzle."
        if not self.finished:
            return "No solver finished within the limits."
        first = self.finished[0]
        answer = "unsolvable" if first.length is None else counted(first.length, "move")
        if first.cost is not None:
            answer = f"a cost of {first.cost:,}"
        if len(self.finished) == 1:
            return f"Only {first.name} finished: {answer}."
        return f"All {len(self.finished)} that finished agree: {answer}."

    def to_dict(self) -> dict[str, Any]:
        solvers = [run._asdict() for run in self.solvers]
        return {"name": self.puzzle.name, "agree": self.agree, "solvers": solvers}

    def __str__(self) -> str:
        rows = [("solver", "verdict", "moves", "seconds", "peak MB", "work")]
        for run in self.solvers:
            seconds = "" if run.seconds is None else f"{run.seconds:.3f}"
            memory = "" if run.peak_mb is None else f"{run.peak_mb:.0f}"
            length = "" if run.length is None else str(run.length)
            cost = "" if run.cost is None else f"cost {run.cost:,}"
            remarks = "; ".join(filter(None, (cost, run.work, run.note)))
            rows.append((run.name, run.status, length, seconds, memory, remarks))
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        table = [
            "  ".join(
                f"{cell:{side}{width}}"
                for cell, side, width in zip(row, "<<>>><", widths, strict=True)
            ).rstrip()
            for row in rows
        ]
        return "\n".join([*heading(self.puzzle, self._start), "", *table, "", self.verdict])

    def _repr_svg_(self) -> None:
        return None  # The table says more than a plot of one puzzle.

    def _render(self, ending: str) -> bytes:
        return render_comparisons({1: self}, ending)


def render_comparisons(comparisons: Mapping[int, Comparison], ending: str) -> bytes:
    from pysolve.pictures import comparison_export

    rows = []
    for number, comparison in comparisons.items():
        label = f"{number}: {label_of(comparison.puzzle, comparison._start)}"
        rows += [
            run._asdict() | {"puzzle": label, "solver": run.name} for run in comparison.solvers
        ]
    return comparison_export(rows, ending)
