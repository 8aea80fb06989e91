"""The result of `diff`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from pysolve.model.walk import Banner, Refusal, Walk
from pysolve.model.words import counted, listed
from pysolve.report.base import STOPS, Report, heading, label_of, labelled
from pysolve.report.walk_picture import picture
from pysolve.rules.catalogue import without_folder

SIDES = "the loaded rules", "the reference"
_COLUMNS = "name", "place", "puzzle", "status", "kind", "length", "moves", "rule", "depth", "reason"


@dataclass(kw_only=True, repr=False, eq=False)
class Difference(Report):
    """Whether two sets of rules play the same game, and if not, a shortest play that shows it."""

    formats = ("svg", "png", "html", "csv")

    status: Literal["same", "different", "unknown"] = "unknown"
    kind: Literal["allowed", "forbidden", "effect", "goal", "cost"] | None = None
    """`allowed` and `forbidden` say what the loaded rules do, and the reference does not."""
    moves: tuple[str, ...] | None = None
    length: int | None = None
    rule: str | None = None
    """The `file:line` of the constraint that is the cause."""
    depth: int | None = None
    """No play of up to so many moves tells the two apart."""
    state_count: int | None = None
    reference: tuple[str, ...] = ()
    """Its files."""
    notes: tuple[str, ...] = ()
    """Where the two use different names."""
    _cause: str = ""
    _blames_loaded: bool = False
    """Whether the `rule` is one of the loaded ones."""
    _obstacle: str | None = None
    """Why no proof is in reach."""
    _start: Walk | None = None
    _plays: tuple[Walk | None, ...] = (None, None)
    """The moves, as far as each side allows them."""
    _refusal: Refusal | None = None

    @property
    def reason(self) -> str:
        if self.status == "different":
            return self._cause
        if self.status == "same":
            states = counted(self.state_count or 0, self.puzzle.state_noun)
            return f"Moves, effects, costs and the goal agree in all that can be reached: {states}."
        parts = [f"{STOPS[self.stopped].capitalize()}."] if self.stopped else []
        if self.depth is not None:
            parts.append(f"No play of up to {counted(self.depth, 'move')} tells the two apart.")
        if self._obstacle:
            parts.append(f"No proof is in reach, since {self._obstacle}.")
        return " ".join(parts)

    @property
    def verdict(self) -> str:
        return f"{self.status.capitalize()}. {self.reason}"

    @property
    def label(self) -> str:
        return label_of(self.puzzle, self._start and self._start.states[0])

    @property
    def play(self) -> Walk | None:
        """The whole play, as the loaded rules have it if they allow it; or else just the start."""
        return self._plays[self.kind == "forbidden"] or self._start

    def to_dict(self) -> dict[str, Any]:
        keys = "status kind moves length rule reason depth state_count reference notes stopped"
        values = {key: getattr(self, key) for key in keys.split()}
        lists = {key: list(value) for key, value in values.items() if isinstance(value, tuple)}
        return {"name": self.puzzle.name} | values | lists

    def __str__(self) -> str:
        lines = heading(self.puzzle, self._start and self._start.states[0])
        if self.reference:
            lines.append(labelled("Versus", without_folder(listed(self.reference))))
        if (play := self.play) and play.moves:
            lines += ["", *play.lines(play.puzzle)]
        if self.kind == "effect":
            lines.append("")
            for side, each in zip(("Loaded   ", "Reference"), self._plays, strict=True):
                assert each
                lines.append(labelled(side, each.puzzle.state_text(each.states[-1])))
        return "\n".join([*lines, "", self.verdict, *self.notes])

    def _render(self, ending: str) -> bytes:
        if ending == "csv":
            return difference_table([self])
        banner = Banner(self.status, self.verdict, self.notes)
        if self._refusal and ending == "html":  # The page shows the move that one side refuses.
            return picture(self._plays[self.kind == "allowed"], banner, ending, None, self._refusal)
        return picture(self.play, banner, ending)


def difference_table(reports: Iterable[Report]) -> bytes:
    """One row a puzzle, also for one that could not be read."""
    from pysolve.report.pictures.tables import csv_table

    def row(report: Report) -> dict[str, Any]:
        cells = dict.fromkeys(_COLUMNS) | report.to_dict()
        cells["place"] = report.puzzle.place if report.puzzle else None
        if isinstance(report, Difference):
            cells.update(puzzle=report.label, moves=" ".join(report.moves or ()))
        return cells

    return csv_table(_COLUMNS, map(row, reports))
