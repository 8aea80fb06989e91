"""The result of `compare`."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple

from pysolve.model.errors import InputError
from pysolve.model.puzzle import StateView
from pysolve.model.words import counted
from pysolve.report.base import Report, heading, label_of

RIGHT = ("shortest", "unsolvable")
UNDECIDED = "unconfirmed"


class SolverRun(NamedTuple):
    name: str
    status: Literal[
        "solved", "unsolvable", "unknown", "not applicable", "error", "illegal", "incomplete"
    ]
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
    judgement: str | None = None
    """Only for the user's own solver: one of `RIGHT`, `UNDECIDED`, or what is wrong."""
    step: int | None = None
    """Its first illegal move, from 1."""


@dataclass(kw_only=True, repr=False, eq=False)
class Comparison(Report):
    """The ASP engines and the imperative solvers on one puzzle."""

    formats = ("csv", "svg", "png")
    _heading: ClassVar[str] = "solver"

    solvers: tuple[SolverRun, ...]
    _start: StateView | None = None

    @property
    def own_runs(self) -> list[SolverRun]:
        """Those of the user's solvers, which are judged and have no vote."""
        return [run for run in self.solvers if run.judgement]

    @property
    def _shipped_runs(self) -> list[SolverRun]:
        return [run for run in self.solvers if not run.judgement]

    @property
    def finished(self) -> list[SolverRun]:
        return [run for run in self._shipped_runs if run.status in ("solved", "unsolvable")]

    @property
    def answer(self) -> SolverRun | None:
        return self.finished[0] if self.finished and self.agree else None

    @property
    def agree(self) -> bool:
        answers = {
            (run.status, run.length if run.cost is None else run.cost) for run in self.finished
        }
        lengths = [run.length for run in self.solvers if run.length is not None]
        bounds = [run.lower_bound or 0 for run in self.solvers]
        replayed = all(run.replayed is not False for run in self._shipped_runs)
        # A plan that the rules accept refutes `unsolvable`, whoever found it.
        is_refuted = bool(lengths) and ("unsolvable", None) in answers
        is_within_bounds = all(max(bounds) <= length for length in lengths)
        return len(answers) <= 1 and replayed and is_within_bounds and not is_refuted

    @property
    def status(self) -> str:
        """What those that finished agree on; `error` if they do not, or if one crashed.

        It is `wrong` if the user's own solver is.
        """
        if not self.agree or any(run.status == "error" for run in self._shipped_runs):
            return "error"
        if faults := {run.judgement for run in self.own_runs}.difference(RIGHT):
            return "unknown" if faults <= {"stopped", UNDECIDED} else "wrong"
        return self.finished[0].status if self.finished else "unknown"

    def record(self) -> dict[str, Any]:
        """The puzzle for the user's solver, with the start written out even if it is a default."""
        with suppress(InputError):
            if self._start is not None:
                return self.puzzle.restarted(self._start).record()
        return self.puzzle.record()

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
        table = aligned(self._table(), "<<>>><")
        return "\n".join([*heading(self.puzzle, self._start), "", *table, "", self.verdict])

    def _table(self) -> list[tuple[str, ...]]:
        rows: list[tuple[str, ...]] = [
            (self._heading, "verdict", "moves", "seconds", "peak MB", "work")
        ]
        for run in self.solvers:
            seconds = "" if run.seconds is None else f"{run.seconds:.3f}"
            memory = "" if run.peak_mb is None else f"{run.peak_mb:.0f}"
            length = "" if run.length is None else str(run.length)
            cost = "" if run.cost is None else f"cost {run.cost:,}"
            remarks = "; ".join(filter(None, (cost, run.work, run.note)))
            rows.append((run.name, run.judgement or run.status, length, seconds, memory, remarks))
        return rows

    def _repr_svg_(self) -> None:
        return None  # The table says more than a plot of one puzzle.

    def _render(self, ending: str) -> bytes:
        return self.render_all({1: self}, ending)

    @classmethod
    def render_all(cls, reports: Mapping[int, Report], ending: str) -> bytes:
        """One table or plot for the puzzles of a file, each under its number."""
        from pysolve.report.pictures import comparison_export

        rows = [
            run._asdict()
            | {"puzzle": f"{number}: {label_of(each.puzzle, each._start)}", "solver": run.name}
            for number, each in reports.items()
            if isinstance(each, Comparison)
            for run in each.solvers
        ]
        return comparison_export(rows, ending)


def aligned(rows: Sequence[Sequence[str]], sides: str) -> list[str]:
    """The lines of a table. `sides` has `<` or `>` for each column."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            f"{cell:{side}{width}}" for cell, side, width in zip(row, sides, widths, strict=True)
        ).rstrip()
        for row in rows
    ]
