"""How a puzzle, its states and its moves are put into words."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from pysolve.model.state import StateView
from pysolve.model.terms import term_in_words


class Wording(ABC):
    state_noun: ClassVar[str] = "state"

    @abstractmethod
    def title(self) -> str:
        """One line on the equipment, such as `3 jugs of 10, 5 and 6`."""

    @abstractmethod
    def goal_text(self) -> str | None:
        """The goal for a person, on several lines if it is a board; None if there is none."""

    @abstractmethod
    def state_text(self, state: StateView) -> str:
        """A state for a person, on several lines if it is a board."""

    @abstractmethod
    def state_line(self, state: StateView) -> str:
        """A state on one line, as the command line takes it."""

    def goal_line(self) -> str:
        """The goal on one line; empty if there is none."""
        return " / ".join(" ".join(row.split()) for row in (self.goal_text() or "").splitlines())

    def goal_advice(self) -> str:
        """What to tell someone who asks to solve this puzzle, if it has no goal."""
        return "give one with --goal"

    def state_json(self, state: StateView) -> object:
        """A state in types that JSON can hold."""
        return state

    def step_text(self, before: StateView, after: StateView) -> str:
        """What a plan shows after a move: the new state, or only what changed."""
        return self.state_text(after)

    def move_in_words(self, action: str, before: StateView, after: StateView) -> str:
        return term_in_words(action)

    def value_in_words(self, value: str) -> str:
        """A value term as a proof names it, such as `tile 5` or `the blank`."""
        return term_in_words(value)

    def summarise_values(self, values: Sequence[tuple[str, str]]) -> str | None:
        """A remark on the (variable, value) terms of all reachable states, if one is of use."""
        return None

    def scale_note(self) -> str | None:
        """A warning for the authors of rules, if these see other numbers than the user typed."""
        return None
