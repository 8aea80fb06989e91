"""Maps every state that can be reached, layer by layer."""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from pysolve.model.evidence import Work
from pysolve.model.reporter import Reporter
from pysolve.search.states.protocol import Space, State


class Links(NamedTuple):
    """The moves of a map, as arrays of state numbers."""

    sources: Any
    targets: Any
    last_sources: Any
    """The source of each move that ends a plan."""
    goals: Any


class StateCount(ABC):
    """The states are numbered in breadth-first order."""

    def __init__(self) -> None:
        self.layers = [0]
        """The number of the first state at each depth, and of the first beyond."""
        self.move_count = 0
        self.goal_depth: int | None = None
        self.is_complete = True

    @abstractmethod
    def grow(self, depth: int | None, most_states: float) -> Iterator[Work]:
        """Pauses now and then. The moves from the last layer are counted, but not followed."""

    @abstractmethod
    def states_in(self, numbers: range) -> list[State]: ...

    @abstractmethod
    def atoms_seen(self) -> set[int]: ...

    @abstractmethod
    def links(self) -> Links | None:
        """None if there were too many moves to keep."""

    def state(self, number: int) -> State:
        return self.states_in(range(number, number + 1))[0]

    def layer(self, depth: int) -> range:
        return (
            range(*self.layers[depth : depth + 2])
            if 0 <= depth < len(self.layers) - 1
            else range(0)
        )


class StateMap(StateCount):
    """A reached that keeps the edges too."""

    def __init__(self, space: Space, reporter: Reporter) -> None:
        super().__init__()
        self.space, self._reporter = space, reporter
        self.states: list[State] = []
        self.arrivals: list[tuple[int, str]] = []
        """For each state, the state and the action that first led to it in play."""
        self.sources, self.targets = array("l"), array("l")
        self.actions: list[str] = []
        self.goals: dict[int, tuple[int, str]] = {}
        """In the order found, each with the state and the action that end a plan there."""
        self._last_sources = array("l")
        self._numbers: dict[Hashable, int] = {}
        self._playable: set[int] = set()
        self._waiting: list[int] = []
        for start in space.starts:
            self._reach(-1, "", start.ends_plan, start.state)

    def _reach(self, source: int, action: str, ends_plan: bool, state: State) -> int:
        number = self._numbers.setdefault(self.space.key(state), len(self.states))
        if number == len(self.states):
            self.states.append(state)
            self.arrivals.append((source, action))
        if ends_plan:
            self.goals.setdefault(number, (source, action))
            if self.goal_depth is None:
                self.goal_depth = len(self.layers) - 1
        elif number not in self._playable:
            # It may be known already, as the end of a move that is legal only as the last.
            self._playable.add(number)
            self._waiting.append(number)
            self.arrivals[number] = source, action
        return number

    def grow(self, depth: int | None, most_states: float) -> Iterator[Work]:
        while self._waiting or self.layers[-1] < len(self.states):
            self.layers.append(len(self.states))
            is_last = len(self.layers) - 2 == depth or len(self.states) > most_states
            layer, self._waiting = self._waiting, []
            moves_made = self.move_count
            successors = self.space.moves_from([self.states[number] for number in layer])
            for source, moves in zip(layer, successors, strict=True):
                # A move that may end the plan comes twice, as a last move and as any other.
                moves_made += len({(action, state) for action, _, _, state in moves})
                self._last_sources.extend(source for _ in {m.step for m in moves if m.ends_plan})
                edges: dict[tuple[int, str], None] = {}
                for action, _, ends_plan, state in moves:
                    if is_last and self.space.key(state) not in self._numbers:
                        self.is_complete = False
                    else:
                        edges[self._reach(source, action, ends_plan, state), action] = None
                for target, action in edges:
                    self.sources.append(source)
                    self.targets.append(target)
                    self.actions.append(action)
                self._reporter.work["states"] = len(self.states)
                self._reporter.doing("mapping the states")
                if work := self.space.take_work():
                    yield Work(work)
            self.move_count = moves_made
            if is_last:
                self.is_complete &= not self._waiting
                break
        while self.layers[-2:] == [len(self.states)] * 2:
            self.layers.pop()

    def states_in(self, numbers: range) -> list[State]:
        return self.states[numbers.start : numbers.stop]

    def atoms_seen(self) -> set[int]:
        return set[int]().union(*self.states)

    def links(self) -> Links:
        return Links(self.sources, self.targets, self._last_sources, list(self.goals))

    def way_to(self, number: int, arrival: tuple[int, str] | None = None) -> list[tuple[int, str]]:
        """The states from the start to this one, each with the action that leads to it."""
        way = []
        while number >= 0:
            source, action = arrival or self.arrivals[number]
            way.append((number, action))
            number, arrival = source, None
        return way[::-1]
