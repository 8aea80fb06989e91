"""What solving needs of a puzzle: its facts, and a view of its states. It knows no rules.

A family also reads, words and draws its puzzles. Each of those parts has a module beside this.
"""

from abc import abstractmethod
from collections.abc import Collection
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, ClassVar, NamedTuple, Self

from pysolve.model.drawing import Drawing
from pysolve.model.notation import Notation
from pysolve.model.reading import Reading
from pysolve.model.state import StateView, Values
from pysolve.model.wording import Wording

__all__ = ["Alternative", "Puzzle", "StateView", "Values"]


class Alternative(NamedTuple):
    """A puzzle to try when one is unsolvable, with what to say of each outcome."""

    puzzle: "Puzzle"
    if_solved: str
    if_unsolvable: str | None = None
    if_open: str | None = None
    is_worth_a_search: bool = False
    """If not, it gets only a glance."""


@dataclass(frozen=True)
class Puzzle(Reading, Wording, Notation, Drawing):
    """One instance of a family. Subclasses validate themselves and raise `InputError`."""

    family: ClassVar[str]
    """The name on the command line, and of the family's encoding."""
    ignores_order: ClassVar[bool] = False
    """Whether `explore` counts all orders of any like objects once, as it does for pieces."""
    start_predicate: ClassVar[str] = "init"
    """That of the facts which state the start of a `restarted` puzzle."""

    name: str | None = field(default=None, kw_only=True, compare=False)
    """What a file of many puzzles calls this one."""

    place: str | None = field(default=None, kw_only=True, repr=False, compare=False)
    """Its `file:line`, where the reader notes it."""

    notes: tuple[str, ...] = field(default=(), kw_only=True, repr=False, compare=False)
    """What the reader chose where the text could also mean something else."""

    @classmethod
    def of_checked(cls, **values: object) -> Self:
        """A puzzle from the finished values of its fields, without its constructor's checks."""
        puzzle = cls.__new__(cls)
        for name, value in values.items():
            object.__setattr__(puzzle, name, value)  # as the constructor of any frozen class does
        return puzzle

    def replaced(self, **changes: object) -> Self:
        """A copy in which some fields have other finished values."""
        return self.of_checked(
            **{name: getattr(self, name) for name in _field_names(type(self))} | changes
        )

    @abstractmethod
    def facts(self) -> str:
        """The instance in ASP."""

    @abstractmethod
    def decode(self, values: Values) -> StateView:
        """The user's view of a state. Edited rules may drop, add or invent values."""

    @abstractmethod
    def owns(self, variable: str) -> bool:
        """Whether `decode` shows this variable. Those that a variant adds are listed beside it."""

    @abstractmethod
    def restarted(self, state: StateView) -> "Puzzle":
        """The same equipment and goal, from another start."""

    def aimed_at(self, state: StateView) -> "Puzzle | None":
        """The same start, with a state as its goal; None in a family that takes no goal."""
        return None

    def leaves_start_to_rules(self) -> bool:
        """Whether no start was given, so that the loaded variants decide it."""
        return False

    def overrides_start(self) -> bool:
        """Whether its facts give a start in place of the one that its rules state."""
        return False

    def measures(self, state: StateView) -> tuple[Any, ...]:
        """The amounts that count as measured in a state, in a family that measures."""
        return ()

    def rule_files(self) -> tuple[str, ...]:
        """The puzzle's own rules, in a family that ships none."""
        return ()

    def implied_variants(self) -> tuple[str, ...]:
        """Variants that the form of the input asks for."""
        return ()

    def under(self, variants: Collection[str]) -> "Puzzle":
        """This puzzle as it is meant under the named variants, which may bring a usual goal."""
        return self

    def alternative(self) -> Alternative | None:
        """A similar puzzle that the user may have meant, or may settle for."""
        return None


@cache
def _field_names(kind: type) -> tuple[str, ...]:
    return tuple(each.name for each in fields(kind))
