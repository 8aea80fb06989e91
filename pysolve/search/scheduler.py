"""Runs a schedule: gives the searches their turns, and enters what they find in the ledger."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from math import inf

from pysolve.model.errors import NoShortcut, UnknownValue
from pysolve.model.evidence import (
    HORIZON_LOOP,
    Bound,
    Evidence,
    Found,
    OutOfSteps,
    Proposal,
    Search,
    Work,
)
from pysolve.model.words import counted
from pysolve.rules.lint.estimates import doubt_estimates
from pysolve.rules.problem import Problem
from pysolve.search.confirming import confirmed
from pysolve.search.ledger import Contradiction, Ledger
from pysolve.search.luck import step_with_several_outcomes
from pysolve.search.schedule import (
    PLAIN,
    WITH_SHORTCUTS,
    Schedule,
    Turn,
    least_share_of_the_loop,
    share,
)
from pysolve.search.searches import Caches, Searches

_LEAST_TURN = 4_000
"""A search saves its shares up until they are worth setting it up."""
_WITH_A_QUICK_TWIN = Searches.tile_search, Searches.compiled_search
"""Where these run, `--any` has a search of its own."""
_NEEDED_FOR_A_QUICK_WAY = Searches.start_check, Searches.compiler, Searches.greedy_search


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


@dataclass
class _Account:
    """How one search stands."""

    search: Search | None = None
    credit: float | None = None
    """The work that it may still do. One that overspends sits out later turns."""
    bound: int = 0
    """The best that it has proved itself."""
    has_ended: bool = False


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
        self._accounts: dict[tuple[object, bool], _Account] = {}
        self._latest: _Account | None = None
        self._is_relaxation_spent = False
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
        if schedule.last_resort and not ledger.is_settled:
            self._offer(Turn(schedule.last_resort, inf, inf))
        if not ledger.is_settled:
            ledger.add(OutOfSteps())  # Nothing else ends the horizon loop.
        if ledger.found and self._problem.may_rely_on_luck and schedule.turns:
            with suppress(NoShortcut, UnknownValue):
                space = self._searches.compiled or self._searches.space
                ledger.lucky_step = step_with_several_outcomes(space, ledger.found.plan.actions)
        return ledger

    def _offer(self, turn: Turn) -> bool:
        """Returns whether the search is still in the running."""
        account = self._accounts.setdefault((turn.search, turn.is_relaxed), _Account())
        if account.has_ended or (turn.is_relaxed and self._is_relaxation_spent):
            return False
        try:
            searches = self._searches.relaxed if turn.is_relaxed else self._searches
            if searches is None or not turn.applies(searches):
                return False
        except NoShortcut:
            return False
        if account.credit is None:
            account.credit, least = turn.first, 1
        else:
            account.credit, least = (
                account.credit + turn.later * self._share(turn, account),
                _LEAST_TURN,
            )
        if account.credit >= least:
            account.search = account.search or turn.search(searches)
            if turn.search in _WITH_A_QUICK_TWIN and not self._ledger.has_quick_way:
                self._ledger.has_quick_way = True
                self._on_news(self._ledger)
            self._take(turn, account)
        return True

    def _share(self, turn: Turn, account: _Account) -> float:
        """A search that proves no bounds, or has yet to begin, cannot be judged by them."""
        best = self._ledger.lower_bound
        behind = best - self._ledger.round_up(account.bound)
        if turn.search is Searches.pruned_loop:
            return share(behind, least_share_of_the_loop(best))
        return share(behind) if account.bound else 1

    def _take(self, turn: Turn, account: _Account) -> None:
        if self._latest and self._latest is not account:
            self._reporter.trace(f"{turn.name} takes over")
        self._latest, known = account, self._summary()
        try:
            self._listen(turn, account)
        except StopIteration:
            account.has_ended = True
        except NoShortcut as obstacle:
            if turn.search is Searches.horizon_loop:
                raise
            account.has_ended = True
            self._reporter.trace(f"{turn.name} does not apply: {obstacle}")
            self._note_obstacle(turn, obstacle)
        if self._summary() != known:
            self._reporter.trace(f"{turn.name} reports: {self._summary()}")

    def _listen(self, turn: Turn, account: _Account) -> None:
        """Take the reports of a search until its credit is spent."""
        assert account.search and account.credit is not None
        while account.credit > 0 and not self._ledger.is_settled:
            report = next(account.search)
            if isinstance(report, Work):
                account.credit -= report.amount
            elif isinstance(report, Proposal):
                found = confirmed(self._problem, report)
                # The other searches of the relaxed rules would only propose a plan like it.
                self._is_relaxation_spent |= turn.is_relaxed
                if found:
                    self._enter(found)
            else:
                if isinstance(report, Bound):
                    account.bound = max(account.bound, report.moves)
                self._enter(report)

    def _enter(self, evidence: Evidence) -> None:
        problem, ledger = self._problem, self._ledger
        if not ledger.add(evidence):
            return
        if isinstance(evidence, Found) and problem.has_estimate:
            doubt_estimates(problem, evidence.plan, ends_at_goal=True)
        self._reporter.lower_bound = problem.in_moves(ledger.lower_bound)
        if not ledger.is_settled:
            self._on_news(ledger)

    def _note_obstacle(self, turn: Turn, obstacle: NoShortcut) -> None:
        is_first = self._ledger.no_quick_way is None and not self._ledger.has_quick_way
        if turn.search in _NEEDED_FOR_A_QUICK_WAY and not turn.is_relaxed and is_first:
            self._ledger.no_quick_way = str(obstacle)
            self._on_news(self._ledger)

    def _summary(self) -> str:
        """What is known so far, for `--trace`."""
        ledger, in_moves = self._ledger, self._problem.in_moves
        if ledger.no_plan:
            return "there is no plan"
        if ledger.found:
            return f"a plan of {counted(in_moves(ledger.found.plan.length), 'move')}"
        return f"a plan needs at least {counted(in_moves(ledger.lower_bound), 'move')}"
