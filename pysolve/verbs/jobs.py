"""The jobs that a solver process can do, each with its arguments and the type of its result.

A job imports its code only when it runs, so the process that sends it never has to import clingo.
Every command defines them all, so they do without the methods that would take time to generate.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar

R = TypeVar("R")

if TYPE_CHECKING:
    from pysolve.model.graph import StateGraph
    from pysolve.model.job import Task
    from pysolve.model.order import Order
    from pysolve.model.position import Position
    from pysolve.model.reporter import Send
    from pysolve.report.difference import Difference
    from pysolve.report.exploration import Exploration
    from pysolve.report.generation import Generation
    from pysolve.report.profile import Profile
    from pysolve.report.review import Review
    from pysolve.report.solution import Result
    from pysolve.search.schedule import Schedule


class Job(ABC, Generic[R]):
    @staticmethod
    def prepare() -> None:
        """Import the code ahead of time, in a process that is still waiting for its first job."""

    @abstractmethod
    def run(self, task: "Task", send: "Send") -> R:
        """`send` is the way to the parent process."""


@dataclass(eq=False, repr=False)
class Solve(Job["Result"]):
    """A best plan, a proof that there is none, or how far the search got."""

    after: Sequence[str] = ()
    """Legal moves already made. The plan and its bounds count from their end."""
    advise: bool = True
    """Whether to look for the cause, if there is no plan."""
    uses_estimate: bool | None = None
    """If given, only the compiled search runs, with the rules' estimate or without."""
    schedule: "Schedule | None" = None
    """In place of the one that the engine chooses."""

    @staticmethod
    def prepare() -> None:
        import pysolve.verbs.solve  # noqa: F401

    def run(self, task: "Task", send: "Send") -> "Result":
        from pysolve.verbs.solve import solve

        return solve(task, send, self.after, self.advise, self.uses_estimate, self.schedule)


@dataclass(eq=False, repr=False)
class Check(Job["Review"]):
    """Whether a plan is legal and reaches the goal."""

    plan: str
    advise: bool = True
    """Whether to look for a better plan, or for a way to finish this one."""

    def run(self, task: "Task", send: "Send") -> "Review":
        from pysolve.verbs.check import check

        return check(task, send, self.plan, self.advise)


@dataclass(eq=False, repr=False)
class Explore(Job["Exploration"]):
    """The states that can be reached."""

    depth: int | None = None
    draw: int | None = None
    seed: int = 0
    with_graph: bool = True
    head_start: float | None = None
    """The work that clingo's moves get before the compiler starts, if not the usual."""

    def run(self, task: "Task", send: "Send") -> "Exploration":
        from pysolve.verbs.explore import explore

        return explore(
            task, send, self.depth, self.draw, self.seed, self.with_graph, self.head_start
        )


@dataclass(eq=False, repr=False)
class Generate(Job["Generation"]):
    """New puzzles."""

    order: "Order"

    def run(self, task: "Task", send: "Send") -> "Generation":
        from pysolve.verbs.generate.job import generate

        return generate(task, send, self.order)


@dataclass(eq=False, repr=False)
class Diff(Job["Difference"]):
    """Whether the rules play the same game as those of the reference."""

    reference: "Task"
    head_start: float | None = None
    """The work that clingo's moves get before the compiler starts, if not the usual."""

    def run(self, task: "Task", send: "Send") -> "Difference":
        from pysolve.verbs.diff.job import diff

        return diff(task, send, self.reference, self.head_start)


@dataclass(eq=False, repr=False)
class CountGroundRules(Job["Profile"]):
    """Which rules make the ground program large."""

    def run(self, task: "Task", send: "Send") -> "Profile":
        from pysolve.verbs.profile import profile

        return profile(task, send)


@dataclass(eq=False, repr=False)
class Graph(Job["StateGraph"]):
    """The states near the start, with some moves marked."""

    moves: Sequence[str]

    def run(self, task: "Task", send: "Send") -> "StateGraph":
        from pysolve.verbs.graph import graph

        return graph(task, send, self.moves)


@dataclass(eq=False, repr=False)
class Play(Job["Position"]):
    """Makes some moves, and lists those that could follow."""

    moves: Sequence[str]

    @staticmethod
    def prepare() -> None:
        import pysolve.verbs.play  # noqa: F401

    def run(self, task: "Task", send: "Send") -> "Position":
        from pysolve.verbs.play import play

        return play(task, send, self.moves)


@dataclass(eq=False, repr=False)
class PrintProgram(Job["str"]):
    """The whole program, for the clingo executable."""

    def run(self, task: "Task", send: "Send") -> str:
        from pysolve.verbs.print_program import print_program

        return print_program(task, send)


@dataclass(eq=False, repr=False)
class SearchBreadthFirst(Job["Result"]):
    """Solves by breadth-first search over the moves of the rules, with no other search."""

    @staticmethod
    def prepare() -> None:
        import pysolve.verbs.solve  # noqa: F401

    def run(self, task: "Task", send: "Send") -> "Result":
        from pysolve.search.breadth_first_alone import BREADTH_FIRST

        return Solve(advise=False, schedule=BREADTH_FIRST).run(task, send)


@dataclass(eq=False, repr=False)
class Baseline(Job["Result"]):
    """Runs one imperative solver."""

    name: str
    variants: frozenset[str]

    def run(self, task: "Task", send: "Send") -> "Result":
        from pysolve.verbs.baseline import run_baseline

        return run_baseline(task, send, self.name, self.variants)
