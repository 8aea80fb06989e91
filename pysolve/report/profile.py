"""The result of `profile`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from pysolve.model.words import counted
from pysolve.report.base import STOPS, Report, heading, label_of
from pysolve.report.comparison import aligned
from pysolve.rules.catalogue import without_folder

_MOST_RULES, _MOST_HORIZONS, _TEXT_WIDTH = 12, 16, 64
_COLUMNS = "puzzle", "horizon", "rule", "text", "ground_rules", "conflicts"
_OUTCOMES = {True: "a plan", False: "no plan", None: "unfinished"}


class RuleSize(NamedTuple):
    rule: str
    """Its `file:line`."""
    text: str
    ground_rules: tuple[int, ...]
    """For each horizon: all that it has given up to there."""


class HorizonSize(NamedTuple):
    horizon: int
    ground_rules: int
    """clingo's own total; or the count so far, if the horizon is unfinished."""
    conflicts: int | None
    has_plan: bool | None


@dataclass(kw_only=True, repr=False, eq=False)
class Profile(Report):
    """Which rules make the ground program large, and how it grows with the horizon."""

    formats = ("csv", "svg", "png")

    rules: tuple[RuleSize, ...] = ()
    """Largest first."""
    horizons: tuple[HorizonSize, ...] = ()
    horizon: str | None = None
    """The name of a fixed horizon."""
    grounding: str | None = None
    """The `file:line` of the rule that was being grounded when a limit came."""
    _ending: str | None = None

    @property
    def status(self) -> str:
        return "unknown" if self.stopped else "profiled"

    @property
    def rest(self) -> tuple[int, ...]:
        """For each horizon: the total, less the sum over the rules."""
        return tuple(
            size.ground_rules - sum(rule.ground_rules[index] for rule in self.rules)
            for index, size in enumerate(self.horizons)
        )

    @property
    def verdict(self) -> str:
        stop = STOPS[self.stopped].capitalize() if self.stopped else None
        if not self.horizons:
            return f"{stop}, before any rule was grounded."
        last = self.horizons[-1]
        size = f"Horizon {last.horizon} has {counted(last.ground_rules, 'ground rule')}"
        if not stop:
            return f"{size}. {self._ending}"
        busy = f", while grounding the rule at {self.grounding}" if self.grounding else ""
        return f"{stop}{busy}. {size} so far."

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.puzzle.name,
            "status": self.status,
            "rules": [r._asdict() | {"ground_rules": list(r.ground_rules)} for r in self.rules],
            "horizons": [size._asdict() for size in self.horizons],
            "rest": list(self.rest),
            "horizon": self.horizon,
            "grounding": self.grounding,
            "stopped": self.stopped,
        }

    def __str__(self) -> str:
        lines = heading(self.puzzle, None, with_goal=False)
        if self.horizons:
            lines += ["", *self._rule_table(), "", *self._horizon_table()]
        return "\n".join([*lines, "", self.verdict])

    def _rule_table(self) -> list[str]:
        total, rest = self.horizons[-1].ground_rules, self.rest[-1]
        sizes = [
            (rule.ground_rules[-1], without_folder(rule.rule), _shortened(rule.text))
            for rule in self.rules[:_MOST_RULES]
        ]
        if others := self.rules[_MOST_RULES:]:
            size = sum(rule.ground_rules[-1] for rule in others)
            sizes.append((size, "", counted(len(others), "smaller rule")))
        if rest > 0:
            sizes.append((rest, "", "the rest: clingo's own helper rules, as for atoms with `_`"))
        elif rest < 0:
            sizes.append((rest, "", "the rest: rules that the solver drops at once"))
        rows = [(f"{size:,}", f"{size / max(total, 1):.0%}", *label) for size, *label in sizes]
        return aligned([("ground rules", "share", "rule", ""), *rows], ">><<")

    def _horizon_table(self) -> list[str]:
        every = -(-len(self.horizons) // _MOST_HORIZONS)
        rows = [
            (
                str(size.horizon),
                f"{size.ground_rules:,}",
                "" if size.conflicts is None else f"{size.conflicts:,}",
                _OUTCOMES[size.has_plan],
            )
            for size in self.horizons[::-every][::-1]
        ]
        return aligned(
            [(self.horizon or "horizon", "ground rules", "conflicts", ""), *rows], ">>><"
        )

    def _render(self, ending: str) -> bytes:
        if ending == "csv":
            return profile_table([self])
        from pysolve.report.pictures.growth import growth_plot

        sizes = {
            f"{without_folder(r.rule)}  {_shortened(r.text)}": r.ground_rules for r in self.rules
        }
        horizons, totals, conflicts, _ = (
            zip(*self.horizons, strict=True) if self.horizons else [()] * 4
        )
        return growth_plot(horizons, totals, conflicts, sizes, without_folder(self.verdict), ending)


def _shortened(text: str) -> str:
    return text if len(text) <= _TEXT_WIDTH else f"{text[: _TEXT_WIDTH - 3]}..."


def profile_table(reports: Iterable[Report]) -> bytes:
    """For each horizon, a row for the total and one for each rule."""
    from pysolve.report.pictures.tables import csv_table

    rows = []
    for report in (each for each in reports if isinstance(each, Profile)):
        for index, size in enumerate(report.horizons):
            cells = [
                ("total", None, size.ground_rules, size.conflicts),
                *((rule, text, sizes[index], None) for rule, text, sizes in report.rules),
                ("rest", None, report.rest[index], None),
            ]
            where = label_of(report.puzzle, None), size.horizon
            rows += [dict(zip(_COLUMNS, (*where, *each), strict=True)) for each in cells]
    return csv_table(_COLUMNS, rows)
