"""Runs a schedule: gives the searches their turns, and enters what they find in the ledger."""

from collections import defaultdict
from collections.abc import Callable
from math import inf

from pysolve.model.errors import NoShortcut
from pysolve.model.evidence import HORIZON_LOOP, Bound, Found, OutOfSteps, Proposal, Search, Work
from pysolve.model.words import counted
from pysolve.rules.lint.estimates import doubt_estimates
from pysolve.rules.problem import Problem
from pysolve.search.confirming import confirmed
from pysolve.search.ledger import Contradiction, Ledger
from pysolve.search.schedule import PLAIN, WITH_SHORTCUTS, Schedule, Turn, share
from pysolve.search.searches import Caches, Searches

_LEAST_TURN = 4_000
"""A search saves its shares up until they are worth setting it up."""
_PROVING_NO_BOUND = Searches.move_table, Searches.compiler, Searches.greedy_search
"""These cannot be judged by one, and get their whole budget."""
_QUICK_WAYS = Searches.start_check, Searches.compiler, Searches.greedy_search


def run_searches(
    problem: Problem,
    caches: Caches,
    schedule: Schedule | None = None,
    on_news: Callable[[Ledger], object] = lambda ledger: None,
) -> Ledger:
    is_plain = problem.settings.engine == "plain"
    schedule = schedule or (PLAIN if is_plain else WITH_SHORTCUTS)
    remark = problem.what_is_set_aside() if schedule.turns and schedule.last_resort else None
    try:
        return _Run(problem, caches, on_news, remark).of(schedule)
    except Contradiction as fault:
        remark = f"pysolve found a fault in itself: {fault}"
        problem.reporter.warn(f"{remark}. The plain loop answers instead; please report this")
        return _Run(problem, caches, on_news, remark).of(PLAIN)


class _Run:
    def __init__(
        self,
        problem: Problem,
        caches: Caches,
        on_news: Callable[[Ledger], object],
        remark: str | None,
    ) -> None:
        self._problem, self._reporter, self._on_news = problem, problem.reporter, on_news
        self._ledger = Ledger(problem.weighs_costs, problem.settings.any_plan, remark)
        self._ledger.add(Bound(problem.extra_steps, HORIZON_LOOP))  # Those of the horizon 0.
        self._searches = Searches(problem, self._ledger, caches)
        self._started: dict[object, Search] = {}
        self._ended: set[object] = set()
        self._credit: dict[object, float] = defaultdict(float)
        """The work that each search may still do. One that overspends sits out later turns."""
        self._bounds: dict[object, int] = defaultdict(int)
        """The best that each has proved itself."""
        self._latest: object = None
        if remark:
            self._reporter.trace(f"shortcuts are limited, since {remark}")
        on_news(self._ledger)

    def of(self, schedule: Schedule) -> Ledger:
        rounds, ledger = 0, self._ledger
        while rounds < schedule.most_rounds and not ledger.is_settled:
            turns = [turn for turn in schedule.turns if turn.later or not rounds]
            had_turn = [self._offer(turn) for turn in turns if not ledger.is_settled]
            if rounds and not any(had_turn):
                break
            rounds += 1
        if (
            schedule.last_resort
            and not ledger.is_settled
            and schedule.last_resort not in self._ended
        ):
            self._credit[schedule.last_resort] = inf
            self._take(Turn(schedule.last_resort, inf))
        if not ledger.is_settled:
            ledger.add(OutOfSteps())  # Nothing else ends the horizon loop.
        if ledger.found and self._problem.may_rely_on_luck and schedule.turns:
            ledger.lucky_step = self._searches.step_with_several_outcomes(ledger.found.plan.actions)
        return ledger

    def _offer(self, turn: Turn) -> bool:
        """Returns whether the search is still in the running."""
        try:
            if turn.search in self._ended or not turn.applies(self._searches):
                return False
        except NoShortcut:
            return False
        is_new = turn.search not in self._credit
        behind = self._ledger.lower_bound - self._ledger.round_up(self._bounds[turn.search])
        earned = 1 if turn.search in _PROVING_NO_BOUND else share(behind)
        self._credit[turn.search] += turn.first if is_new else turn.later * earned
        if self._credit[turn.search] >= (1 if is_new else _LEAST_TURN):
            self._take(turn)
        return True

    def _take(self, turn: Turn) -> None:
        name, ledger = f"the {turn.search.__name__.replace('_', ' ')}", self._ledger
        if self._latest not in (None, turn.search):
            self._reporter.trace(f"{name} takes over")
        self._latest, known = turn.search, self._summary()
        search = self._started.setdefault(turn.search, turn.search(self._searches))
        try:
            while self._credit[turn.search] > 0 and not ledger.is_settled:
                report = next(search)
                if isinstance(report, Work):
                    self._credit[turn.search] -= report.amount
                    continue
                if isinstance(report, Bound):
                    self._bounds[turn.search] = max(self._bounds[turn.search], report.moves)
                evidence = (
                    confirmed(self._problem, report) if isinstance(report, Proposal) else report
                )
                if evidence is not None and ledger.add(evidence):
                    if isinstance(evidence, Found) and self._problem.has_estimate:
                        doubt_estimates(self._problem, evidence.plan, ends_at_goal=True)
                    self._reporter.lower_bound = self._problem.in_moves(ledger.lower_bound)
                    if not ledger.is_settled:
                        self._on_news(ledger)
        except StopIteration:
            self._ended.add(turn.search)
        except NoShortcut as obstacle:
            if turn.search is Searches.horizon_loop:
                raise
            self._ended.add(turn.search)
            self._reporter.trace(f"{name} does not apply: {obstacle}")
            is_first = ledger.no_quick_way is None and Searches.tile_search not in self._started
            if turn.search in _QUICK_WAYS and is_first:
                ledger.no_quick_way = str(obstacle)
                self._on_news(ledger)
        if self._summary() != known:
            self._reporter.trace(f"{name} reports: {self._summary()}")

    def _summary(self) -> str:
        """What is known so far, for `--trace`."""
        ledger, in_moves = self._ledger, self._problem.in_moves
        if ledger.no_plan:
            return "there is no plan"
        if ledger.found:
            return f"a plan of {counted(in_moves(ledger.found.plan.length), 'move')}"
        return f"a plan needs at least {counted(in_moves(ledger.lower_bound), 'move')}"
