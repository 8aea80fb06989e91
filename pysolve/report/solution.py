"""The result of `solve`."""

from dataclasses import dataclass, field
from typing import Any, Literal

from pysolve.model.errors import InputError
from pysolve.model.graph import StateGraph
from pysolve.model.job import RuleSet
from pysolve.model.puzzle import StateView
from pysolve.model.walk import Banner, Walk
from pysolve.model.words import counted
from pysolve.report.base import STOPS, Report, heading
from pysolve.report.walk_picture import picture


@dataclass(kw_only=True, repr=False, eq=False)
class Result(Report):
    """A plan, a proof that there is none, or how far the search got."""

    formats = ("svg", "png", "html", "dot", "graphml")

    status: Literal["solved", "unsolvable", "unknown", "error"]
    length: int | None = None
    optimal: bool | None = None
    moves: tuple[str, ...] | None = None
    states: tuple[StateView, ...] | None = None
    lower_bound: int | None = None
    reason: str | None = None
    method: str | None = None
    found_by: str | None = None
    proved_by: str | None = None
    cost: int | None = None
    plan_count: int | None = None
    plans: tuple[tuple[str, ...], ...] | None = None
    stats: dict[str, float] = field(default_factory=dict)
    hint: str | None = None
    horizon: str | None = None
    """The name of a fixed horizon, whose least value is the `length`."""
    error: Exception | None = None
    """What went wrong with one puzzle of many, if the status is `error`."""
    _remedy: str | None = None
    """What helps if a limit ends the search, besides a higher limit. Empty if the hint says it."""
    _has_estimate: bool = False
    _rules: RuleSet | None = None
    """Those that it was solved under."""
    _walk: Walk | None = None
    """The plan, or just the start."""
    _graph: StateGraph | str = "There is no graph here; `explore` makes one."
    """Or why there is none."""
    _horizon_counts_moves: bool = True
    """It does not if, say, play starts at the time 1."""
    _counted_noun: str | None = None
    """What `plan_count` counts, if not plans."""
    _timeless: tuple[str, ...] = ()
    """Those of the `moves` that a program shows without a time."""

    def add_hint(self, hint: str | None) -> None:
        self.hint = "\n".join(filter(None, (self.hint, hint))) or None

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.puzzle.name if self.puzzle else None,
            "status": self.status,
            "length": self.length,
            "pushes": self.pushes,
            "optimal": self.optimal,
            "moves": None if self.moves is None else list(self.moves),
            "states": self._json_states(self.states),
            "lower_bound": self.lower_bound,
            "reason": self.reason,
            "method": self.method,
            "found_by": self.found_by,
            "proved_by": self.proved_by,
            "cost": self.cost,
            "plan_count": self.plan_count,
            "plans": None if self.plans is None else [list(plan) for plan in self.plans],
            "stats": self.stats,
            "stopped": self.stopped,
            "hint": self.hint,
            "horizon": self.horizon,
        }

    @property
    def pushes(self) -> int | None:
        """How many of the moves are pushes, under rules that mark those."""
        return self._walk.count_pushes() if self._walk and self.moves is not None else None

    @property
    def short_plan(self) -> str:
        """What `--moves` prints: the plan in the family's notation, or else the status."""
        if self.moves is None:
            return self.status
        return self._walk.short_line() if self._walk else " ".join(self.moves)

    @property
    def verdict(self) -> str:
        """The outcome in a sentence or two."""
        if self.length is None:
            return f"{self.status.capitalize()}. {self.reason}"
        solved = f"Solved in {counted(self.length, 'move')}"
        if not self._horizon_counts_moves:
            solved = f"Solved at horizon {self.length}"
        if self.cost is not None:
            claim = "the least possible" if self.optimal else "not proved the least"
            return f"{solved} at a cost of {self.cost:,}, {claim}."
        if self.optimal:
            return f"{solved}, the {'fewest' if self._horizon_counts_moves else 'least'} possible."
        if not self.lower_bound:
            return f"{solved}, not proved shortest."
        return f"{solved}, not proved shortest: at least {self.lower_bound:,} are needed."

    def __str__(self) -> str:
        if self.status == "error":
            return self.verdict
        lines = heading(self.puzzle, self._walk.states[0] if self._walk else None, bool(self._walk))
        if self.horizon:
            lines.append(
                f"Horizon: {self.horizon}" + ("" if self.length is None else f" = {self.length}")
            )
        if self.plan_count is None or self.plans is not None:
            lines += self._plan_lines()
        if self.plans:
            lines += ["", *(f"Plan {n}: {' '.join(plan)}" for n, plan in enumerate(self.plans, 1))]
        return "\n".join([*lines, "", self.verdict, *self._banner().details])

    def _banner(self) -> Banner:
        lines = [] if self.pushes is None else [f"This plan has {counted(self.pushes, 'push')}."]
        if self.plan_count:
            verb = "is" if self.plan_count == 1 else "are"
            lines.append(f"There {verb} {self._what_was_counted(self.plan_count)}.")
        if self.stopped and self.status == "solved":
            lines.append(f"The rest of the search was {STOPS[self.stopped]}.")
        if self.stopped and self.status == "unsolvable":
            lines.append(f"The search for advice was {STOPS[self.stopped]}.")
        if self.method:
            lines.append(f"{self.method[0].upper()}{self.method[1:]}.")
        return Banner(self.status, self.verdict, (*lines, self.hint) if self.hint else (*lines,))

    def _what_was_counted(self, number: int) -> str:
        if self._counted_noun:
            return f"{counted(number, self._counted_noun)} at that horizon"
        if self.cost is not None:
            return f"{counted(number, 'plan')} of that cost and length"
        if self.optimal:
            return counted(number, "shortest plan")
        return f"{counted(number, 'plan')} of that length"

    def _plan_lines(self) -> list[str]:
        apart = set(self._timeless)
        timed = [move for move in self.moves or () if move not in apart]
        steps = self._walk.lines(self.puzzle) if self._walk else timed
        lines = ["", *steps] if steps else []
        if self._timeless:
            lines += ["", "Also shown:" if steps else "Shown:", *self._timeless]
        return lines

    def _render(self, ending: str) -> bytes:
        if ending not in ("dot", "graphml"):
            return picture(self._walk, self._banner(), ending, self._graph)
        if isinstance(self._graph, str):
            raise InputError(f".{ending} needs a graph of states. {self._graph}")
        from pysolve.report.pictures import graph_export

        return graph_export(self.puzzle, self._graph, ending)


def how_far(stopped: str, lower_bound: int) -> str:
    """The reason for an unknown verdict."""
    cause = STOPS[stopped].capitalize()
    if not lower_bound:
        return f"{cause}, before any plan could be ruled out."
    return f"{cause}: no plan of {lower_bound - 1} moves or fewer."
