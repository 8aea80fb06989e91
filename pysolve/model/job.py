"""A unit of work for a solver process. It carries all that it needs, rules included."""

from typing import Any, NamedTuple

from pysolve.model.puzzle import Puzzle
from pysolve.model.request import Request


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


class Job(NamedTuple):
    verb: str
    """The module of `pysolve.worker.jobs` whose `run` does it."""
    puzzle: Puzzle
    rules: RuleSet
    request: Request
    details: dict[str, Any]
    """Further arguments of that `run`."""
