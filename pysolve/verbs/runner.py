"""Runs the verbs on one worker, and makes a true result of whatever a stopped job leaves."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from pysolve.model.errors import InputError
from pysolve.model.graph import StateGraph
from pysolve.model.job import Task
from pysolve.model.puzzle import Puzzle
from pysolve.model.settings import Settings
from pysolve.process.worker import Ending, Listener, Worker
from pysolve.report.base import STOPS, Report
from pysolve.report.solution import Result, how_far
from pysolve.rules.loading import RuleLoader
from pysolve.verbs.jobs import Check, CountGroundRules, Diff, Explore, Generate, Graph, Job, Solve

if TYPE_CHECKING:
    from pysolve.model.order import Order
    from pysolve.report.exploration import Exploration
    from pysolve.report.generation import Generation
    from pysolve.report.profile import Profile
    from pysolve.report.review import Review

R = TypeVar("R", bound=Report)
T = TypeVar("T")
_SECONDS_FOR_A_GRAPH = 3
_TRY_PROFILE = "It stopped while grounding; `pysolve profile` shows which rules are the large ones."


class Runner(NamedTuple):
    settings: Settings
    worker: Worker
    listener: Listener
    loader: RuleLoader

    def task(self, puzzle: Puzzle) -> Task:
        """Reads the rule files, unless that has been done."""
        return self.loader.task(puzzle, self.settings)

    def under(self, settings: Settings) -> "Runner":
        return self._replace(settings=settings)

    def run(self, job: Job[T], puzzle: Puzzle) -> Ending[T]:
        ending = self.worker.run(partial(job.run, self.task(puzzle)), self.settings, self.listener)
        if isinstance(job, Check | Diff | Explore | Generate) and _stopped_grounding(ending):
            ending.hear("warning", _TRY_PROFILE, self.listener)
        return ending

    def solve(self, puzzle: Puzzle, after: Sequence[str] = ()) -> Result:
        """The plan and its bounds count from the end of the legal moves `after`."""
        ending = self.run(Solve(after), puzzle)
        result = stamped_result(puzzle, ending)
        result._rules = self.task(puzzle).rules
        if result.status == "unknown" and result.stopped in ("time", "memory"):
            more = f"--{result.stopped}-limit allows more."
            result.add_hint(more if result._remedy is None else result._remedy)
            if _stopped_grounding(ending):
                result.add_hint(_TRY_PROFILE)
        return result

    def check(self, puzzle: Puzzle, plan: str, advise: bool = True) -> "Review":
        from pysolve.report.review import Review

        ending = self.run(Check(plan, advise), puzzle)
        review = ending.result or ending.partial
        stop = STOPS[ending.stopped] if ending.stopped else ""
        if review is None:
            reason = f"{stop.capitalize()}, before the plan had been replayed."
            review = Review(puzzle=puzzle, status="unknown", reason=reason, _walk=ending.start)
        elif stop:
            review.reason += f" The search for advice was {stop}."
        return stamped(review, ending)

    def explore(self, puzzle: Puzzle, job: Explore) -> "Exploration":
        from pysolve.report.exploration import Exploration

        if job.draw and job.depth is None:
            raise InputError("--draw needs --depth, the number of moves that the puzzles take")
        ending = self.run(job, puzzle)
        found = ending.result or ending.partial or Exploration(puzzle=puzzle, _walk=ending.start)
        return stamped(found, ending)

    def generate(self, puzzle: Puzzle, order: "Order") -> "Generation":
        from pysolve.report.generation import Generation

        if self.settings.cheapest or self.settings.any_plan:
            raise InputError(
                "generate goes by shortest plans, so it takes neither cheapest nor any"
            )
        if (limit := self.settings.max_steps) is not None:
            if limit < order.shortest:
                raise InputError(f"the step limit of {limit} is below the length, {order.shortest}")
            longest = limit if order.longest is None else min(limit, order.longest)
            order = order._replace(longest=longest)
        ending = self.run(Generate(order), puzzle)
        found = ending.result or ending.partial or Generation(puzzle=puzzle, _order=order)
        found._solve_all = partial(_solve_all, self.settings.for_many_puzzles(), self.loader)
        return stamped(found, ending)

    def profile(self, puzzle: Puzzle) -> "Profile":
        from pysolve.report.profile import Profile

        ending = self.run(CountGroundRules(), puzzle)
        return stamped(ending.result or ending.partial or Profile(puzzle=puzzle), ending)

    def graph(self, puzzle: Puzzle, moves: Sequence[str]) -> tuple[Puzzle, StateGraph | str]:
        """As much of the graph as a few seconds give, with these moves marked; or why none.

        The puzzle comes back with the look that its rules give it.
        """
        hurried = self.under(self.settings._replace(time_limit=_SECONDS_FOR_A_GRAPH))
        self.task(puzzle)  # A fault in the files is an error, and no reason for a missing graph.
        try:
            ending = hurried.run(Graph(moves), puzzle)
        except InputError as error:
            return puzzle, f"No graph is shown, since {error}"
        too_slow = f"No graph could be made in {_SECONDS_FOR_A_GRAPH} seconds; try `explore`."
        shown = ending.start.puzzle if ending.start else puzzle
        return shown, ending.result or ending.partial or too_slow


def _stopped_grounding(ending: Ending[Any]) -> bool:
    activity = ending.progress.activity if ending.progress else ""
    return ending.stopped in ("time", "memory") and activity.startswith("grounding")


def _solve_all(settings: Settings, loader: RuleLoader, puzzles: Iterable[Puzzle]) -> list[Result]:
    with Worker(Solve.prepare) as worker:
        return list(map(Runner(settings, worker, Listener(), loader).solve, puzzles))


def stamped_result(puzzle: Puzzle, ending: Ending[Result]) -> Result:
    """A solver that was stopped leaves the last result that it sent ahead."""
    nothing = Result(puzzle=puzzle, status="unknown", lower_bound=0, _walk=ending.start)
    result: Result = ending.result or ending.partial or nothing
    if ending.stopped:
        work = ending.progress.work if ending.progress else ()
        result.stats = {"seconds": round(ending.seconds, 4), **dict(work)}
        if result.status == "unknown":
            result.reason = how_far(ending.stopped, result.lower_bound or 0)
    elif ending.paused_seconds:
        result.stats["seconds"] = round(ending.seconds, 4)
    result.stats["peak_mb"] = round(ending.peak_mb, 1)
    return stamped(result, ending)


def stamped(report: R, ending: Ending[Any]) -> R:
    report.warnings, report.stopped = ending.warnings, ending.stopped or report.stopped
    if ending.start:
        report.puzzle = ending.start.puzzle
    return report
