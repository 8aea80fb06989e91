"""What a search needs to know about a puzzle, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

Report = Callable[[int], None]
"""Is told the number of states expanded so far, once in `REPORT_EVERY`."""
REPORT_EVERY = 4096

Parents = Mapping[int, int | None]
"""The state from which each state was first reached; None for the root."""


class Problem(Protocol):
    """A puzzle whose states are integers, and whose moves all cost one."""

    start: int

    def is_goal(self, state: int) -> bool: ...

    def successors(self, state: int) -> list[int]: ...

    def actions(self, path: Sequence[int]) -> list[str]:
        """The action terms that lead from the start along these states."""


class Reversible(Problem, Protocol):
    """Every move can be undone, so a state's successors are also its predecessors."""

    def goal_states(self) -> list[int] | None:
        """None if there are too many to list."""


class Informed(Problem, Protocol):
    """A problem with an estimate that never exceeds the number of moves still needed."""

    def is_hopeless(self) -> bool:
        """True if an argument shows, without search, that there is no plan."""

    def estimate(self, state: int) -> int: ...

    def estimated_successors(self, state: int, estimate: int) -> list[tuple[int, int]]:
        """Each successor with its estimate, which is updated from that of `state`."""


class Run(NamedTuple):
    status: Literal["solved", "unsolvable", "unknown"]
    """`unknown` means that no plan is within the step limit."""
    moves: tuple[str, ...] | None
    states: int
    """The work done: how often a state had its successors generated."""


def solved(problem: Problem, path: Sequence[int], states: int) -> Run:
    return Run("solved", tuple(problem.actions(path)), states)


def path_to(state: int, parents: Parents) -> list[int]:
    """The states from the root to `state`."""
    path = [state]
    while (parent := parents[path[-1]]) is not None:
        path.append(parent)
    return path[::-1]
