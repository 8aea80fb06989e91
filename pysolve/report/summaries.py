"""What `compare` and `diff` say at the end of a file of puzzles."""

from collections import Counter
from collections.abc import Sequence
from math import inf

from pysolve.model.words import counted
from pysolve.report.base import Report, label_of
from pysolve.report.comparison import RIGHT, UNDECIDED, Comparison, SolverRun, aligned
from pysolve.report.difference import Difference
from pysolve.report.rule_comparison import RuleComparison, change


def summary(reports: Sequence[Report]) -> str:
    if any(isinstance(report, Difference) for report in reports):
        return _marks(reports)
    by_rules = {n: r for n, r in enumerate(reports, 1) if isinstance(r, RuleComparison)}
    if by_rules:
        return "\n".join(_side_by_side(by_rules))
    runs: dict[str, list[tuple[Comparison, SolverRun]]] = {}
    for report in reports:
        if isinstance(report, Comparison):
            for run in report.own_runs:
                runs.setdefault(run.name, []).append((report, run))
    return "\n".join(line for name, each in runs.items() for line in _score(name, each))


def _marks(reports: Sequence[Report]) -> str:
    counts = Counter(report.status for report in reports)
    same = f"The same game on {counts.pop('same', 0):,} of {counted(len(reports), 'puzzle')}"
    text = ", ".join([same, *(f"{n:,} {status}" for status, n in counts.items())]) + "."
    different = [r for r in reports if isinstance(r, Difference) and r.length is not None]
    if first := min(different, key=lambda each: each.length or 0, default=None):
        place = f"{first.puzzle.place}: " if first.puzzle.place else ""
        text += f"\nThe shortest difference is on {place}{first.label}\n  {first.reason}"
    return text


def _score(name: str, runs: Sequence[tuple[Comparison, SolverRun]]) -> list[str]:
    others = Counter(run.judgement for _, run in runs if run.judgement not in RIGHT)
    right = f"{len(runs) - others.total():,} of {counted(len(runs), 'puzzle')} right"
    lines = [
        ", ".join([f"{name}: {right}", *(f"{n:,} {kind}" for kind, n in others.items())]) + "."
    ]
    wrong = [pair for pair in runs if pair[1].judgement not in (*RIGHT, UNDECIDED)]
    if wrong:
        comparison, run = min(wrong, key=lambda pair: _size(pair[0]))
        place = f"{comparison.puzzle.place}: " if comparison.puzzle.place else ""
        label = label_of(comparison.puzzle, comparison._start)
        lines += [
            f"The smallest that it got wrong is {place}{label}",
            f"  {run.judgement}: {run.note}",
        ]
    return lines


def _size(comparison: Comparison) -> tuple[float, int]:
    """The fewest moves first, and among those the least to read."""
    length = comparison.answer.length if comparison.answer else None
    return inf if length is None else length, len(comparison.puzzle.facts())


def _side_by_side(comparisons: dict[int, RuleComparison]) -> list[str]:
    names = [run.name for run in next(iter(comparisons.values())).solvers]
    whole = {n: each.solvers for n, each in comparisons.items() if len(each.solvers) == len(names)}
    rows = [("puzzle", *names), *((str(n), *map(_cell, runs)) for n, runs in whole.items())]
    lines = [*aligned(rows, ">" * len(rows[0])), ""]
    for column, name in enumerate(names[1:], 1):
        changes = Counter(change(runs[0], runs[column]) for runs in whole.values())
        lines.append(f"With {name}: {', '.join(f'{n:,} {kind}' for kind, n in changes.items())}.")
    return lines


def _cell(run: SolverRun) -> str:
    if run.length is None:
        return run.status
    return str(run.length) if run.cost is None else f"{run.length} (cost {run.cost:,})"
