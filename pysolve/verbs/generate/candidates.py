"""The puzzles found so far, and the one sure test of a start: to solve it anew."""

from collections.abc import Callable
from functools import cached_property

from pysolve.model.errors import InputError
from pysolve.model.evidence import Found
from pysolve.model.order import Order
from pysolve.model.puzzle import Puzzle, StateView
from pysolve.model.reporter import muted_reporter
from pysolve.report.generation import Generation
from pysolve.rules.problem import Problem
from pysolve.rules.program import Program
from pysolve.search.scheduler import run_searches
from pysolve.search.searches import Caches


def solved_anew(
    problem: Problem,
    program: Program,
    puzzle: Puzzle,
    caches: Caches,
    max_steps: int | None,
    count_plans: bool = False,
) -> Found | None:
    """A shortest plan for another puzzle, with the problem's engine and without its messages."""
    settings = problem.settings.for_many_puzzles()._replace(
        max_steps=max_steps, count_plans=count_plans, cheapest=False
    )
    return run_searches(Problem(program, puzzle, settings, muted_reporter()), caches).found


class Candidates:
    def __init__(
        self, problem: Problem, caches: Caches, order: Order, on_news: Callable[[Generation], None]
    ) -> None:
        self.problem, self.caches, self.order, self._on_news = problem, caches, order, on_news
        self.kept: dict[StateView, tuple[Puzzle, int]] = {}
        """For `hardest`, only those of the greatest length so far."""
        self.merges_objects = False

    @property
    def is_full(self) -> bool:
        """Never so for `hardest`, since the next one may be harder."""
        return len(self.kept) >= self.order.number and not self.order.hardest

    @property
    def greatest_length(self) -> int:
        return max((length for _, length in self.kept.values()), default=0)

    def restarted(self, board: StateView) -> Puzzle | None:
        """None if edited rules have made a board that the family does not take."""
        try:
            return self.problem.puzzle.restarted(board)
        except InputError:
            return None

    def try_out(self, board: StateView, max_steps: int | None) -> int | None:
        """Solves the puzzle that starts there, and keeps it if it fits. Returns its length."""
        if (puzzle := self.restarted(board)) is None:
            return None
        self.problem.reporter.count(starts_tried=1)
        self.problem.reporter.work["puzzles_found"] = len(self.kept)
        self.problem.reporter.doing("solving starts")
        found = solved_anew(
            self.problem, self._program, puzzle, self.caches, max_steps, self.order.unique
        )
        if found is None or puzzle.decode(found.plan.states[0]) != board:
            return None
        length = found.plan.length
        to_beat = self.greatest_length if self.order.hardest else 0
        fits = not self.order.misses_by(length) and length >= to_beat
        if fits and (not self.order.unique or found.all_plans().total == 1):
            if self.order.hardest and length > to_beat:
                self.kept.clear()
            self.kept[board] = puzzle, length
            self.announce()
        return length

    @cached_property
    def _program(self) -> Program:
        program, puzzle = self.problem.program, self.problem.puzzle
        if puzzle.start_predicate == "init" or puzzle.overrides_start():
            return program
        return Program(program.rules._replace(has_given_start=True))

    def announce(self) -> None:
        self._on_news(self.result())

    def result(self, proved: bool = False, available: int | None = None) -> Generation:
        chosen = sorted(list(self.kept.values())[: self.order.number], key=lambda pair: pair[1])
        return Generation(
            puzzle=self.problem.puzzle,
            puzzles=tuple(puzzle for puzzle, _ in chosen),
            lengths=tuple(length for _, length in chosen),
            proved=proved,
            available=available,
            _order=self.order,
            _merges_objects=self.merges_objects,
        )
