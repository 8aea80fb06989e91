"""Two games, played in step. Together they are one state space, whose goal is a difference.

A player sees each move, what it costs, the board after it, and whether that meets the goal. The
rules may know more, such as an earlier move or the throw of a die. So each side of a pair is the
set of all the states that it may be in, after what has been seen.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Literal, NamedTuple, Protocol

from pysolve.model.puzzle import Values
from pysolve.model.terms import natural_order
from pysolve.search.states.protocol import Move, Space, State

Pair = tuple[frozenset[State], frozenset[State]]
Board = tuple[tuple[str, str], ...]
"""The variables that are compared, with their values."""
Kind = Literal["allowed", "forbidden", "effect", "cost", "goal"]
"""The first game allows or forbids what the second does not, or the two differ in an outcome."""

_PAIRS_AT_ONCE = 256


class Game(Space, Protocol):
    def pairs(self, state: State) -> list[tuple[str, str]]:
        """Each variable with its value. Faulty rules may give one several."""

    def variables_seen(self) -> set[str]:
        """Those of all the states so far."""


class Outcome(NamedTuple):
    """What is seen of a step."""

    board: Board
    cost: int
    meets_goal: bool


_Options = dict[str, dict[Outcome, list[Move]]]
"""Of one side: each legal step, with each of its outcomes."""


class Split(NamedTuple):
    """A step on which the two part ways. The start is the step with an empty name."""

    kind: Kind
    step: str
    outcomes: tuple[list[Outcome], list[Outcome]]
    """Those of each side. The first is one that the other side lacks, if there is one."""
    states: tuple[State | None, State | None]
    """For each side, a state that its first outcome leads to."""


class PairSpace:
    """A state is the number of a pair, or of a split."""

    def __init__(self, first: Game, second: Game, is_compared: Callable[[str], bool]) -> None:
        """`is_compared` says which variables are part of the board."""
        self.games, self.is_compared = (first, second), is_compared
        self.nodes: list[Pair | Split] = []
        self._numbers: dict[Pair, int] = {}
        self.starts = self._moves(first.starts, second.starts)

    def state_of(self, pair: Pair) -> State:
        number = self._numbers.setdefault(pair, len(self.nodes))
        if number == len(self.nodes):
            self.nodes.append(pair)
        return (number,)

    def moves_from(self, states: Sequence[State]) -> Iterator[list[Move]]:
        for at in range(0, len(states), _PAIRS_AT_ONCE):
            pairs = [self._pair(state) for state in states[at : at + _PAIRS_AT_ONCE]]
            yield from map(self._moves, self._side(0, pairs), self._side(1, pairs))

    def _pair(self, state: State) -> Pair:
        pair = self.nodes[state[0]]
        assert not isinstance(pair, Split)
        return pair

    def _side(self, side: int, pairs: Sequence[Pair]) -> Iterator[Iterable[Move]]:
        """For each pair, the moves of one game from all the states that it may be in."""
        states = sorted({state for pair in pairs for state in pair[side]})
        moves = dict(zip(states, self.games[side].moves_from(states), strict=True))
        return (chain.from_iterable(moves[state] for state in pair[side]) for pair in pairs)

    def _moves(self, first: Iterable[Move], second: Iterable[Move]) -> list[Move]:
        ours, theirs = self._options(self.games[0], first), self._options(self.games[1], second)
        if split := _split(ours, theirs):
            self.nodes.append(split)
            return [Move(split.step, 0, True, (len(self.nodes) - 1,))]
        moves = []
        for step in sorted(ours, key=natural_order):
            for outcome in sorted(ours[step]):
                pair = _going_on(ours[step][outcome]), _going_on(theirs[step][outcome])
                if any(pair):
                    moves.append(Move(step, outcome.cost, False, self.state_of(pair)))
        return moves

    def _options(self, game: Game, moves: Iterable[Move]) -> _Options:
        alike = defaultdict(list)
        for move in moves:
            board = sorted(pair for pair in game.pairs(move.state) if self.is_compared(pair[0]))
            alike[move.step, tuple(board), move.cost].append(move)
        options: _Options = defaultdict(dict)
        for (step, shown, cost), found in alike.items():
            options[step][Outcome(shown, cost, any(move.ends_plan for move in found))] = found
        return options

    def key(self, state: State) -> Hashable:
        return state

    def values(self, state: State) -> Values:
        return self.values_on(0, state)

    def values_on(self, side: int, state: State) -> Values:
        """As one game has them; or the other, if play has ended in that one."""
        pair = self._pair(state)
        side = side if pair[side] else 1 - side
        return self.games[side].values(min(pair[side]))

    def take_work(self) -> int:
        return sum(game.take_work() for game in self.games)


def _going_on(moves: Iterable[Move]) -> frozenset[State]:
    """None is left after a move that is legal only as the last."""
    return frozenset(move.state for move in moves if not move.ends_plan)


def _split(ours: _Options, theirs: _Options) -> Split | None:
    for step in sorted(ours.keys() | theirs.keys(), key=natural_order):
        first, second = ours.get(step, {}), theirs.get(step, {})
        if first.keys() != second.keys():
            kind, odd = _oddity(first, second)
            outcomes = _odd_first(first, odd), _odd_first(second, odd)
            after = (
                min(first[outcomes[0][0]]).state if first else None,
                min(second[outcomes[1][0]]).state if second else None,
            )
            return Split(kind, step, outcomes, after)
    return None


def _oddity(
    first: Collection[Outcome], second: Collection[Outcome]
) -> tuple[Kind, tuple[object, ...]]:
    """How the outcomes differ, with the first fields of one that only one side has."""
    if not (first and second):
        return "allowed" if first else "forbidden", ()
    if boards := {each[:1] for each in first} ^ {each[:1] for each in second}:
        return "effect", min(boards)
    if priced := {each[:2] for each in first} ^ {each[:2] for each in second}:
        return "cost", min(priced)
    return "goal", min(set(first) ^ set(second))


def _odd_first(outcomes: Iterable[Outcome], odd: tuple[object, ...]) -> list[Outcome]:
    return sorted(outcomes, key=lambda o: ([a != b for a, b in zip(o, odd, strict=False)], o))
