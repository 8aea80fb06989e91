"""The short forms in which people write moves, such as `1>3` or `LURD`."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from pysolve.model.gesture import Gesture
from pysolve.model.state import StateView


class Leg(NamedTuple):
    """One stretch of a move that may have several, in the terms of the rules."""

    source: str
    direction: str
    target: str


class PieceRoute(NamedTuple):
    """The way that a move went."""

    words: str
    short: str | None
    """In the notation that `read_move` takes."""
    gesture: Gesture


class Notation:
    """Without any of its own, a family's moves are written as action terms."""

    between_moves: ClassVar[str] = " "
    legs_query: ClassVar[str] = ""
    """A `#show` of the tuples (source, direction, target, t) that `route` wants."""
    leg_predicates: ClassVar[tuple[tuple[str, int], ...]] = ()
    """The names and arities of the atoms that it reads."""
    leg_rules: ClassVar[tuple[str, ...]] = ()
    """The rules, as clingo prints them, under which `route` knows how legs join."""

    @property
    def notation(self) -> str:
        """How to read a `short_move`, for a person."""
        return ""

    def split_moves(self, text: str) -> list[str]:
        """Cut a plan in the family's own notations into one piece of text a move."""
        return text.replace(",", " ").split()

    def read_move(self, move: str, state: StateView) -> list[str]:
        """The action terms that one move from `split_moves` may mean in this state.

        `check` tries each that the rules allow. Empty if it can mean none here.
        """
        return [move]

    def why_meaningless(self, move: str, state: StateView) -> str | None:
        """What is wrong with a move that means no action of the rules: `there is no piece Z`."""
        return None

    def written_legs(self, move: str, state: StateView) -> list[Leg]:
        """The way that a move spells out, in a notation that says more than its action does."""
        return []

    def short_move(self, action: str, before: StateView, after: StateView) -> str | None:
        """An action in the notation that `read_move` takes, if it has one."""
        return None

    def count_pushes(self, states: Sequence[StateView]) -> int | None:
        """How many of the moves between these states are pushes, where the rules mark those."""
        return None

    def needs_route(self, action: str, before: StateView) -> bool:
        """Whether this move has a way, which only the rules can tell."""
        return False

    def route(self, action: str, before: StateView, legs: Sequence[Leg]) -> PieceRoute | None:
        """The way of a move that `needs_route`, among the legs that the rules allowed it."""
        return None
