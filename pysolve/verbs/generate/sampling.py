"""Finds starts without a map: walks at random from the best ones so far, and solves each end."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from pysolve.horizon.replay import Replay
from pysolve.model.puzzle import StateView
from pysolve.rules.asp.solver import parts_of
from pysolve.rules.problem import Problem
from pysolve.search.scheduler import run_searches
from pysolve.verbs.generate.candidates import Candidates

_SLACK = 6
"""A start that is a little too hard is still a good place to walk from."""
_FAVOURITES = 3


class _Visit(NamedTuple):
    steps: tuple[str, ...]
    """The way there from the given start."""
    length: int


class Sampler:
    def __init__(self, candidates: Candidates) -> None:
        self._candidates, self._problem, self._order = (
            candidates,
            candidates.problem,
            candidates.order,
        )
        self._dice = random.Random(candidates.order.seed)
        self._tried: set[StateView] = set()
        self._visits: list[_Visit] = []
        self._ends = self._all_walks()

    def run(self, patience: int) -> None:
        """Until the candidates is full, or so many tries in a row have brought no progress."""
        candidates, failures = self._candidates, 0
        while failures < patience and not candidates.is_full:
            before = self._progress()
            steps, board = next(self._ends)
            if board not in self._tried:
                self._tried.add(board)
                # Without a bound, one hopeless start could take all the time.
                length = candidates.try_out(board, self._aim() + _SLACK)
                if length is not None:
                    self._visits.append(_Visit(steps, length))
            failures = failures + 1 if self._progress() == before else 0

    def _progress(self) -> tuple[int, ...]:
        found = min(len(self._candidates.kept), self._order.number)
        return (
            found,
            self._candidates.greatest_length,
            min(map(self._miss, self._visits), default=0),
        )

    def _aim(self) -> int:
        """The greatest length that is of interest now."""
        if self._order.longest is not None:
            return self._order.longest
        reached = max((visit.length for visit in self._visits), default=0)
        return 2 * max(reached, self._order.shortest) + _SLACK

    def _miss(self, visit: _Visit) -> int:
        if self._order.hardest and self._order.longest is None:
            return -visit.length
        if self._order.hardest:
            return abs(visit.length - self._aim())
        return self._order.misses_by(visit.length)

    def _all_walks(self) -> Iterator[tuple[tuple[str, ...], StateView]]:
        self._follow_a_plan()
        while True:
            self._dice.shuffle(self._visits)
            best = sorted(self._visits, key=self._miss)[: _FAVOURITES + len(self._candidates.kept)]
            # Now and then any visit will do, which leads out of a corner that is used up.
            choices = best if self._dice.random() < 0.8 else self._visits
            visit = self._dice.choice(choices or [_Visit((), 0)])
            most = max(_SLACK, abs(self._miss(visit)))
            # Branching off earlier on the way gives puzzles that do not all look alike.
            back = self._dice.choice([0, self._dice.randint(0, len(visit.steps))])
            prefix = visit.steps[: len(visit.steps) - back]
            yield self._walk(prefix, back + self._dice.randint(0, most))

    def _follow_a_plan(self) -> None:
        """Its states lie at all distances from the goal, which random moves might never near."""
        problem = self._problem
        settings = problem.settings._replace(any_plan=True, max_steps=None)
        quick = Problem(problem.program, problem.puzzle, settings, problem.reporter)
        if found := run_searches(quick, self._candidates.caches).found:
            plan = found.plan
            self._visits += (
                _Visit(plan.actions[:done], plan.length - done) for done in range(plan.length + 1)
            )
        problem.reporter.lower_bound = 0

    def _walk(self, prefix: tuple[str, ...], count: int) -> tuple[tuple[str, ...], StateView]:
        """Goes on by up to `count` moves of the real rules, to no board twice."""
        problem = self._problem
        replay = Replay(problem.continued(prefix, None))
        actions = sorted(parts_of(atom.symbol)[1][0] for atom in problem.base.atoms("action", 1))

        def board() -> StateView:
            return problem.puzzle.decode(replay.state())

        replay.is_possible()
        steps, boards = prefix, [board()]
        for _ in range(count):
            replay.grow()
            self._dice.shuffle(actions)
            step = next((a for a in actions if replay.allows(a) and board() not in boards), None)
            if step is None:
                break
            steps, boards = (*steps, step), [*boards, board()]
            replay.take(step)
        return steps, boards[-1]
