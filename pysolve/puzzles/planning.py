"""A planning program in a vocabulary of its own. Its states are sets of atoms."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from textwrap import fill
from typing import Any, NoReturn

from pysolve.model.errors import InputError
from pysolve.model.puzzle import Puzzle, StateView, Values
from pysolve.model.scene import Label, Scene, box
from pysolve.model.terms import natural_order

_TEXT_WIDTH = 88
_LINE, _MOST_LINES = 0.55, 14


@dataclass(frozen=True)
class Planning(Puzzle):
    """It stands in for the puzzle that was given, once the rules have been read."""

    given: Puzzle
    goal: str | None

    @classmethod
    def read(cls, arguments: Sequence[str], options: Mapping[str, str]) -> NoReturn:
        raise InputError("a planning program is given as `rules FILE`")

    def restarted(self, state: StateView) -> NoReturn:
        raise InputError("a program in a vocabulary of its own has only the start that it states")

    def record(self) -> dict[str, Any]:
        return self.given.record()

    def rule_files(self) -> tuple[str, ...]:
        return self.given.rule_files()

    def facts(self) -> str:
        return self.given.facts()

    def decode(self, values: Values) -> StateView:
        return tuple(sorted(values, key=natural_order))

    def owns(self, variable: str) -> bool:
        return True

    def title(self) -> str:
        return self.given.title()

    def goal_text(self) -> str | None:
        return self.goal

    def goal_advice(self) -> str:
        return (
            "add one such as `:- query(t), not won(t).` to `check(t)`. Under a fixed horizon n, "
            "write `:- not won(n).`, or fix the horizon with -c"
        )

    def state_line(self, state: StateView) -> str:
        return " ".join(state) or "nothing holds"

    def state_text(self, state: StateView) -> str:
        return fill(
            self.state_line(state), _TEXT_WIDTH, break_long_words=False, break_on_hyphens=False
        )

    def step_text(self, before: StateView, after: StateView) -> str:
        """What has become true; or, if nothing has, what has become false."""
        gained = [atom for atom in after if atom not in before]
        lost = [f"not {atom}" for atom in before if atom not in after]
        return " ".join(gained or lost) or "no change"

    def scene(self, state: StateView, previous: StateView | None = None) -> Scene:
        width = 0.4 + 0.2 * max(map(len, state), default=3)
        places = [
            (index // _MOST_LINES * width, index % _MOST_LINES * _LINE)
            for index in range(len(state))
        ]
        shapes, labels = [], []
        for atom, (x, y) in zip(state, places, strict=True):
            is_new = previous is not None and atom not in previous
            shapes.append(box(x, y, width, _LINE, "moved" if is_new else "piece"))
            labels.append(Label(atom, (x + width / 2, y + _LINE / 2), 0.32, width - 0.2))
        right, bottom = (max((place[axis] for place in places), default=0) for axis in (0, 1))
        return Scene(right + width, bottom + _LINE, tuple(shapes), tuple(labels))
