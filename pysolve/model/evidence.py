"""What a search can report. A search is a generator of these, and never states a verdict."""

from collections.abc import Callable, Generator
from typing import NamedTuple

from pysolve.model.plan import Plan, PlanSet


class Method(NamedTuple):
    """Where a piece of evidence comes from."""

    word: str
    """For `found_by` and `proved_by`."""
    phrase: str


HORIZON_LOOP = Method("horizon-loop", "the horizon loop")
START = Method("start", "checking the start")
STATE_SEARCH = Method("state-search", "a search of the reachable states")
COMPILED_SEARCH = Method("state-search", "a compiled search of the reachable states")
BOTH_ENDS = Method("state-search", "a compiled search from both ends")
ESTIMATED_SEARCH = Method("estimated-search", "A* search with the estimate of the rules")
GOAL_COUNT = Method("estimated-search", "A* search that counts the unmet goals")
DATABASE_SEARCH = Method("estimated-search", "A* search with pattern databases of the move table")
GREEDY_SEARCH = Method("greedy-search", "greedy search of the reachable states")
MOVE_TABLE = Method("move-table", "the distances home in the move table")
PARITY = Method("parity", "parity in the move table")
TILE_SEARCH = Method("tile-search", "compiled search over pattern databases of the move table")


class Bound(NamedTuple):
    """No plan has fewer than this many moves."""

    moves: int
    by: Method


class CostBound(NamedTuple):
    """No plan costs less than this."""

    cost: int
    by: Method


class LengthParity(NamedTuple):
    """Every plan's length leaves this remainder when divided by 2."""

    remainder: int


class Found(NamedTuple):
    """A plan that clingo has accepted under the real rules."""

    plan: Plan
    by: Method
    all_plans: Callable[[], PlanSet]
    """Collects the plans that are just as good."""


class Proposal(NamedTuple):
    """A way to the goal that was found step by step. It is not yet known to be one answer set."""

    found: Found
    is_exact: bool
    """Whether no rule was set aside to find it. If so, clingo must accept it."""


class NoPlan(NamedTuple):
    reason: str
    by: Method


class OutOfSteps(NamedTuple):
    """Nothing more can be learnt within the step limit."""

    reason: str | None = None


class Work(NamedTuple):
    """A pause, so that other searches get their turn. It says what was spent since the last."""

    amount: int


Evidence = Bound | CostBound | LengthParity | Found | NoPlan | OutOfSteps
Search = Generator[Evidence | Proposal | Work, None, None]
