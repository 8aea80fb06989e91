"""What a solver process is given. It carries all that it needs, the text of the rules included."""

from typing import NamedTuple

from pysolve.model.puzzle import Puzzle
from pysolve.model.settings import Settings


class RuleFile(NamedTuple):
    name: str
    text: str
    part: str
    """The program part in force at its first line, which an included file inherits."""
    shipped: bool


class RuleSet(NamedTuple):
    sources: tuple[RuleFile, ...]
    constants: tuple[tuple[str, str], ...]
    scripts: bool
    """Whether `#script (python)` may run."""
    warnings: tuple[str, ...]
    core: RuleFile | None
    """To be added if the sources choose no action themselves."""
    variants: tuple[str, ...]
    """The names of those that were asked for, without their folders."""
    has_given_start: bool = False
    """Whether the puzzle's `given_start/2` facts replace the start that the rules state."""


class Task(NamedTuple):
    """What a job is done on."""

    puzzle: Puzzle
    rules: RuleSet
    settings: Settings
