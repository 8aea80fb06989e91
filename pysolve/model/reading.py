"""How the puzzles of a family are read, and written so that they read back."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Self

from pysolve.model.errors import InputError

NO_GOAL_NEEDED = "no goal needed"
"""Among the options of `Puzzle.read` when the verb can do without a goal."""

FLAG = ""
"""The `metavar` of an option that takes no value. It is among the options only if it is given."""


class Option(NamedTuple):
    """A command-line option of one family, such as `--goal`."""

    name: str
    metavar: str
    help: str


class Reading(ABC):
    argument: ClassVar[str]
    """Help for the positional argument."""
    options: ClassVar[tuple[Option, ...]] = ()
    example: ClassVar[str]
    """The arguments of a command that solves one."""

    @classmethod
    @abstractmethod
    def read(
        cls, arguments: Sequence[str], options: Mapping[str, str]
    ) -> Iterator[Self | InputError]:
        """The puzzles that a command line names, lazily and in order.

        A bad line among many is yielded as its error. Any other bad input raises.
        """

    @abstractmethod
    def record(self) -> dict[str, Any]:
        """The puzzle as a JSON object that `read` takes."""

    def line(self) -> str | None:
        """The puzzle as a line of a file, in a family that has such lines."""
        return None
