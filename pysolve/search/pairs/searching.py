"""Looks for a shortest play that tells two sets of rules apart, or proves that there is none."""

from collections.abc import Callable, Iterator, Sequence
from math import inf
from typing import NamedTuple

from pysolve.model.errors import NoShortcut, UnknownValue
from pysolve.model.evidence import Work
from pysolve.model.plan import Plan
from pysolve.rules.problem import Problem
from pysolve.search.ledger import Contradiction
from pysolve.search.mapping import WORK_OF_COMPILING
from pysolve.search.pairs.space import Game, Pair, PairSpace, Split
from pysolve.search.searches import WORK_BEFORE_COMPILING
from pysolve.search.states.by_clingo import ClingoSpace
from pysolve.search.states.by_replay import ReplaySpace
from pysolve.search.states.compiling import CircuitCache, Compilation
from pysolve.search.states.protocol import Move
from pysolve.search.states.state_map import StateMap


class Agreement(NamedTuple):
    """No play of up to `depth` moves tells the two apart; or none at all, if it `is_complete`."""

    depth: int
    states: int
    is_complete: bool = False


class Parting(NamedTuple):
    split: Split
    steps: tuple[str, ...]
    """The last is that of the split. There are none if the two differ at the start."""
    plays: tuple[Plan, ...]
    """For each side. That of a side which refuses the last step, or the start, ends before it."""


def game_of(problem: Problem, with_goal: bool) -> Game:
    """Raises `NoShortcut` if its moves cannot be taken one at a time."""
    if problem.what_is_set_aside():
        return ReplaySpace(problem, with_goal)
    form = problem.form()
    if problem.translation:  # What a rule reads from further back is part of the board too.
        form = form._replace(remembered=problem.translation.state | form.remembered)
    space = ClingoSpace(problem, is_map=True, with_goal=with_goal, form=form)
    space.symmetry = None  # Objects that one side treats alike, the other may tell apart.
    return space


class PairSearch:
    def __init__(
        self,
        problems: Sequence[Problem],
        space: PairSpace,
        on_news: Callable[[Agreement], object],
    ) -> None:
        self._problems, self._space, self._on_news = problems, space, on_news
        self._settings, self._reporter = problems[0].settings, problems[0].reporter
        self._map = StateMap(space, self._reporter)
        self._pauses = self._map.grow(self._settings.max_steps, inf)
        self._depth = -1

    def run(self, head_start: float | None = None) -> Agreement | Parting:
        """Clingo's moves get the `head_start`, and take over again if a circuit fails."""
        if found := self._by_clingo(WORK_BEFORE_COMPILING if head_start is None else head_start):
            return found
        try:
            if self._settings.engine == "auto":
                return self._by_circuits()
        except NoShortcut as obstacle:
            self._reporter.trace(f"the compiler does not apply: {obstacle}")
        except Contradiction as fault:
            self._reporter.warn(f"pysolve found a fault in itself: {fault}. Please report this")
        found = self._by_clingo(inf)
        assert found
        return found

    def _by_clingo(self, work: float) -> Agreement | Parting | None:
        """Goes on for about so much work."""
        chart, limit = self._map, self._settings.max_steps
        while not chart.goals and work > 0:
            pause = next(self._pauses, None)
            depth = max(len(chart.layers) - 2, 0)
            if pause is None and not chart.goals:
                reached = depth if chart.is_complete or limit is None else limit
                return Agreement(reached, len(chart.states), chart.is_complete)
            self._agree(depth, len(chart.states))
            work -= pause.amount if pause else 0
        if not chart.goals:
            return None
        way = chart.way_to(*next(iter(chart.goals.items())))
        return self._parting([Move(step, 0, False, chart.states[number]) for number, step in way])

    def _agree(self, depth: int, states: int) -> None:
        if depth > self._depth:
            self._depth = depth
            self._on_news(Agreement(depth, states))

    def _by_circuits(self) -> Agreement | Parting:
        compilations = []
        for problem, game in zip(self._problems, self._space.games, strict=True):
            if not isinstance(game, ClingoSpace):
                raise NoShortcut("the rules have no fixed graph of states")
            compilations.append(Compilation(problem, game, CircuitCache()))
        waiting = compilations
        while True:
            for compilation in waiting:
                if found := self._in_turns(compilation.run()):
                    return found
            from pysolve.search.pairs.packed import PackedPairs

            self._reporter.trace("the compiled search takes over")
            circuits = [each.result for each in compilations if each.result]
            pairs = PackedPairs(circuits, self._space.is_compared)
            try:
                way = pairs.search(self._settings.max_steps, self._reporter, self._agree)
            except UnknownValue:
                waiting = [compilations[pairs.latest_side]]
                continue
            if way:
                return self._confirmed(way)
            return Agreement(pairs.depth, pairs.visited.count, pairs.is_complete)

    def _in_turns(self, compiler: Iterator[Work]) -> Agreement | Parting | None:
        credit = WORK_OF_COMPILING
        for turn in compiler:
            credit -= turn.amount
            if found := self._by_clingo(-credit):
                return found
            credit = max(credit, 0)
        return None

    def _confirmed(self, pairs: Sequence[Pair]) -> Parting:
        """The way that the circuits have found, in clingo's moves."""
        states = list(map(self._space.state_of, pairs))
        way = [Move("", 0, False, states[0])]
        for moves, after in zip(self._space.moves_from(states), [*states[1:], None], strict=True):
            fitting = [m for m in moves if (m.state == after if after else m.ends_plan)]
            if not fitting:
                raise Contradiction("the compiled moves differ from clingo's")
            way.append(fitting[0])
        return self._parting(way)

    def _parting(self, way: Sequence[Move]) -> Parting:
        """The way begins with a start, and ends in a split."""
        *agreed, last = way
        split = self._space.nodes[last.state[0]]
        assert isinstance(split, Split)
        steps, plays = tuple(move.step for move in way[1:]), []
        for side, (game, after) in enumerate(zip(self._space.games, split.states, strict=True)):
            states = [self._space.values_on(side, move.state) for move in agreed]
            states += [] if after is None else [game.values(after)]
            plays.append(Plan(steps[: len(states) - 1], tuple(states), ()))
        return Parting(split, steps, tuple(plays))
