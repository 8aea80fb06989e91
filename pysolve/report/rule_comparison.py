"""The result of `compare --against`."""

from collections.abc import Mapping
from dataclasses import dataclass

from pysolve.report.base import Report, heading, label_of
from pysolve.report.comparison import Comparison, SolverRun, aligned

LOADED = "loaded"
"""The name of the row without any further variant."""


@dataclass(kw_only=True, repr=False, eq=False)
class RuleComparison(Comparison):
    """One puzzle under several sets of rules. Each row is named after the variant that it adds."""

    @property
    def status(self) -> str:
        """Other rules may well give other answers, so that is no fault."""
        statuses = {run.status for run in self.solvers}
        return next((status for status in ("error", "unknown") if status in statuses), "compared")

    @property
    def verdict(self) -> str:
        loaded, *others = self.solvers
        return " ".join(f"With {run.name}: {change(loaded, run)}." for run in others)

    def __str__(self) -> str:
        rows = [("rules", "verdict", "moves", "")]
        for run in self.solvers:
            cost = "" if run.cost is None else f"cost {run.cost:,}"
            length = "" if run.length is None else str(run.length)
            rows.append((run.name, run.status, length, cost or run.note))
        lines = [*heading(self.puzzle, self._start), "", *aligned(rows, "<<><"), "", self.verdict]
        return "\n".join(lines)

    @classmethod
    def render_all(cls, reports: Mapping[int, Report], ending: str) -> bytes:
        from pysolve.report.pictures.rule_sets import rule_sets_export

        rows = [
            run._asdict()
            | {"number": n, "puzzle": label_of(each.puzzle, each._start), "rules": run.name}
            for n, each in reports.items()
            if isinstance(each, RuleComparison)
            for run in each.solvers
        ]
        return rule_sets_export(rows, ending)


def change(loaded: SolverRun, other: SolverRun) -> str:
    """What a variant does to a puzzle."""
    if not {loaded.status, other.status} <= {"solved", "unsolvable"}:
        return "not known"
    if loaded.status != other.status:
        return "now solvable" if other.status == "solved" else "now unsolvable"
    if loaded.cost is not None and other.cost is not None and loaded.cost != other.cost:
        return "cheaper" if other.cost < loaded.cost else "dearer"
    if loaded.length is None or other.length is None or loaded.length == other.length:
        return "the same"
    return "shorter" if other.length < loaded.length else "longer"
