"""Runs a schedule: gives the searches their turns, and enters what they find in the ledger."""

from collections import defaultdict
from collections.abc import Callable

from pysolve.horizon.replay import accept
from pysolve.model.errors import NoShortcut
from pysolve.model.evidence import Found, OutOfSteps, Proposal, Search, Work
from pysolve.model.words import counted
from pysolve.rules.lint.estimates import doubt_estimates
from pysolve.rules.problem import Problem
from pysolve.search.ledger import Contradiction, Ledger
from pysolve.search.schedule import PLAIN, WITH_SHORTCUTS, Schedule, Turn
from pysolve.search.searches import Caches, Searches


def run_searches(
    problem: Problem,
    caches: Caches,
    schedule: Schedule | None = None,
    on_news: Callable[[Ledger], object] = lambda ledger: None,
) -> Ledger:
    schedule = schedule or (PLAIN if problem.settings.engine == "plain" else WITH_SHORTCUTS)
    remark = _remark(problem) if schedule.rounds else None
    try:
        return _Run(problem, caches, on_news, remark).of(schedule)
    except Contradiction as fault:
        remark = f"pysolve found a fault in itself: {fault}"
        problem.reporter.warn(f"{remark}. The plain loop answers instead; please report this")
        return _Run(problem, caches, on_news, remark).of(PLAIN)


def _remark(problem: Problem) -> str | None:
    try:
        objections = problem.relaxation().objections
    except NoShortcut as obstacle:
        return str(obstacle)
    return objections[0].in_words(problem.program) if objections else None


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
        self._searches = Searches(problem, self._ledger, caches)
        self._started: dict[object, Search] = {}
        self._ended: set[object] = set()
        self._credit: dict[object, float] = defaultdict(float)
        """The work that each search may still do. One that overspends sits out later turns."""
        self._latest: object = None
        on_news(self._ledger)

    def of(self, schedule: Schedule) -> Ledger:
        for turn in schedule.turns(self._is_running):
            if self._is_running(turn):
                self._credit[turn.search] += turn.work
                if self._credit[turn.search] > 0:
                    self._take(turn)
            if self._ledger.is_settled:
                return self._ledger
        self._ledger.add(OutOfSteps())  # Nothing else ends the horizon loop.
        return self._ledger

    def _is_running(self, turn: Turn) -> bool:
        try:
            return turn.search not in self._ended and turn.condition(self._searches)
        except NoShortcut:
            return False

    def _take(self, turn: Turn) -> None:
        name, ledger = f"the {turn.search.__name__.replace('_', ' ')}", self._ledger
        if self._latest not in (None, turn.search):
            self._reporter.trace(f"{name} takes over")
        self._latest, known = turn.search, _summary(ledger)
        search = self._started.setdefault(turn.search, turn.search(self._searches))
        try:
            while self._credit[turn.search] > 0 and not ledger.is_settled:
                report = next(search)
                if isinstance(report, Work):
                    self._credit[turn.search] -= report.amount
                    continue
                evidence = self._confirm(report) if isinstance(report, Proposal) else report
                if evidence is not None and ledger.add(evidence):
                    if isinstance(evidence, Found) and self._problem.has_estimate:
                        doubt_estimates(self._problem, evidence.plan, ends_at_goal=True)
                    self._reporter.lower_bound = ledger.lower_bound
                    if not ledger.is_settled:
                        self._on_news(ledger)
        except StopIteration:
            self._ended.add(turn.search)
        except NoShortcut as obstacle:
            if turn.search in (Searches.horizon_loop, Searches.incmode):
                raise
            self._reporter.trace(f"{name} does not apply: {obstacle}")
            is_quick_way = turn.search in (
                Searches.start_check,
                Searches.compiler,
                Searches.greedy_search,
            )
            if (
                is_quick_way
                and ledger.no_quick_way is None
                and Searches.tile_search not in self._started
            ):
                ledger.no_quick_way = str(obstacle)
                self._on_news(ledger)
            self._ended.add(turn.search)
        if _summary(ledger) != known:
            self._reporter.trace(f"{name} reports: {_summary(ledger)}")

    def _confirm(self, route: Proposal) -> Found | None:
        """A route becomes a plan only when clingo accepts it under the real rules."""
        problem, proposed = self._problem, route.found.plan
        if route.is_exact and not problem.settings.replays_whole(proposed.length):
            return route.found
        if problem.settings.enumerates and not route.is_exact:
            return None  # The other routes might not be plans, so the loop has to count them.
        self._reporter.doing("replaying the route in clingo")
        plan = accept(problem, proposed.actions)
        if plan and plan.cost == proposed.cost:
            return route.found._replace(plan=plan)
        if route.is_exact:
            raise Contradiction(f"the real rules refuse a route from {route.found.by.phrase}")
        self._reporter.trace("the real rules refuse the route")
        return None


def _summary(ledger: Ledger) -> str:
    """What is known so far, for `--trace`."""
    if ledger.no_plan:
        return "there is no plan"
    if ledger.found:
        return f"a plan of {counted(ledger.found.plan.length, 'move')}"
    return f"a plan needs at least {counted(ledger.lower_bound, 'move')}"
