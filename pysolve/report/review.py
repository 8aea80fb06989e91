"""The result of `check`."""

from dataclasses import dataclass
from typing import Any, Literal

from pysolve.model.walk import Banner, Refusal, Walk
from pysolve.report.base import Report, heading
from pysolve.report.walk_picture import picture


@dataclass(kw_only=True, repr=False, eq=False)
class Review(Report):
    """Whether a plan is legal and reaches the goal, and if not, why."""

    formats = ("svg", "png", "html")

    status: Literal["valid", "illegal", "incomplete", "unknown"]
    reason: str
    step: int | None = None
    """The first illegal move, from 1."""
    rule: str | None = None
    """The `file:line` of the rule that forbids it."""
    length: int | None = None
    optimal: bool | None = None
    """For a valid plan; None if a limit came before the answer."""
    shortest: int | None = None
    next_move: str | None = None
    remaining: int | None = None
    """For an incomplete plan: the fewest moves that finish it."""
    _walk: Walk | None = None
    _refusal: Refusal | None = None

    def to_dict(self) -> dict[str, Any]:
        keys = "status step reason rule length optimal shortest next_move remaining stopped"
        return {"name": self.puzzle.name} | {key: getattr(self, key) for key in keys.split()}

    @property
    def verdict(self) -> str:
        return f"{self.status.capitalize()}. {self.reason}"

    def __str__(self) -> str:
        lines = heading(self.puzzle, self._walk.states[0] if self._walk else None)
        if self._walk and self._walk.moves:
            lines += ["", *self._walk.lines(self.puzzle)]
        return "\n".join([*lines, "", self.verdict])

    def _render(self, ending: str) -> bytes:
        return picture(self._walk, Banner(self.status, self.verdict), ending, None, self._refusal)
