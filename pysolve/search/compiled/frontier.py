"""The one loop of the compiled searches: take up some open states, make their moves, and repeat.

An open state has been reached, but its moves have not been made. A frontier holds them, and the
searches differ only in which of them their frontier hands out next.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import partial

from pysolve.model.errors import NoShortcut
from pysolve.model.evidence import (
    COMPILED_SEARCH,
    Bound,
    CostBound,
    Found,
    NoPlan,
    OutOfSteps,
    Proposal,
    Search,
    Work,
)
from pysolve.rules.problem import Problem
from pysolve.search.compiled.tree import SearchTree
from pysolve.search.jit.kernels import Array
from pysolve.search.states.best_first import Exhausted
from pysolve.search.states.by_circuit import PackedMoves

_WORK_BETWEEN_PAUSES = 3000


class Frontier(ABC):
    method = COMPILED_SEARCH

    def __init__(self, tree: SearchTree) -> None:
        self.tree = tree
        self.best_end: tuple[int, int] | None = None
        """The rank of the best plan so far, and the state before its last move."""
        self.least_moves = 0
        """No plan is shorter, by what this search has seen."""
        self.has_enough = False
        """Whether the other moves of the present states can be left out."""

    @abstractmethod
    def take(self) -> range | Array | None:
        """The numbers of the next states. None if no open state can lead to a better plan."""

    @abstractmethod
    def enter(self, moves: PackedMoves) -> int:
        """Open the new states that these moves lead to. Returns the work, the moves included."""

    @abstractmethod
    def rank_of(self, numbers: Array) -> Array:
        """That of the best way to each state."""

    @abstractmethod
    def bound_by(self, best_rank: int) -> Bound | CostBound | None:
        """What it proves that the search has ended with a plan of this rank."""

    def run(self, most_moves: int | None = None) -> Iterator[Work]:
        """It looks one move beyond `most_moves`, which may show that there is no plan at all."""
        tree, work = self.tree, 0
        while (group := self.take()) is not None:
            if most_moves is not None and self.least_moves > most_moves + 1 and not self.best_end:
                break
            tree.expanded.append(group)
            for moves in tree.moves_from(group):
                work += self.enter(moves)
                if self.has_enough:
                    break
                if work > _WORK_BETWEEN_PAUSES:
                    tree.spot_check()
                    yield Work(work)
                    work = 0
        tree.spot_check(is_last=True)


def find_plan(frontier: Frontier, problem: Problem, is_exact: bool, exhausted: Exhausted) -> Search:
    """The start must be known not to meet the goal."""
    tree, method, settings = frontier.tree, frontier.method, problem.settings
    for work in frontier.run(settings.max_steps):
        yield Bound(frontier.least_moves, method)
        yield work
    if frontier.best_end is None:
        if settings.allows(frontier.least_moves - 1):
            yield NoPlan(exhausted(tree.visited.count, tree.atoms_seen), method)
        else:
            yield Bound(frontier.least_moves, method)
            yield OutOfSteps()
        return

    plan = tree.plan_through(frontier.best_end[1], problem)
    bound = frontier.bound_by(frontier.best_end[0])
    if bound:
        yield bound
    if settings.allows(plan.length):
        all_plans = partial(tree.all_plans, plan, frontier.rank_of, settings.all_plans)
        yield Proposal(Found(plan, method, all_plans), is_exact)
    elif isinstance(bound, Bound):
        yield OutOfSteps()
    else:
        raise NoShortcut("its plan is beyond the step limit")
