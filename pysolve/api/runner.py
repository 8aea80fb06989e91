"""Runs the verbs on one worker, and makes a true result of whatever a stopped job leaves."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from pysolve.api.settings import Settings, checked_count
from pysolve.model.errors import InputError
from pysolve.model.graph import StateGraph
from pysolve.model.puzzle import Puzzle
from pysolve.model.request import COMPILING_A_KERNEL
from pysolve.results.base import STOPS, Report
from pysolve.results.solution import Result, how_far
from pysolve.worker.worker import Ending, Listener, Worker

if TYPE_CHECKING:
    from pysolve.results.exploration import Exploration
    from pysolve.results.review import Review

R = TypeVar("R", bound=Report)
_SECONDS_FOR_A_GRAPH = 3


class Runner(NamedTuple):
    settings: Settings
    worker: Worker
    listener: Listener

    def run(self, verb: str, puzzle: Puzzle, **details: Any) -> Ending:
        job = self.settings.job(verb, puzzle, **details)
        ending = self.worker.run(job, self.settings.time_limit, self.listener)
        activity = ending.progress.activity if ending.progress else None
        if ending.stopped == "time" and activity == COMPILING_A_KERNEL:
            # That work is lost, so the same command might never get any further.
            warning = f"time ran out while {activity}; give one run a longer --time-limit"
            ending.warnings += (warning,)
            self.listener.warning(warning)
        return ending

    def solve(self, puzzle: Puzzle, after: Sequence[str] = ()) -> Result:
        """The plan and its bounds count from the end of the legal moves `after`."""
        result = stamped_result(puzzle, self.run("solving", puzzle, after=after))
        result._rules = self.settings.rules_for(puzzle)
        is_stuck = result.status == "unknown" and result.stopped in ("time", "memory")
        if is_stuck and not self.settings.request.any_plan:
            result.add_hint("--any looks for a plan without proving that it is the best.")
        return result

    def check(self, puzzle: Puzzle, plan: str, advise: bool = True) -> "Review":
        from pysolve.results.review import Review

        ending = self.run("checking", puzzle, plan=plan, advise=advise)
        review: Review = ending.result or ending.partial
        if ending.stopped and review:
            review.reason += f" The search for advice was {STOPS[ending.stopped]}."
        elif ending.stopped:
            reason = f"{STOPS[ending.stopped].capitalize()}, before the plan had been replayed."
            review = Review(puzzle=puzzle, status="unknown", reason=reason, _walk=ending.start)
        return stamped(review, ending)

    def explore(self, puzzle: Puzzle, **details: Any) -> "Exploration":
        from pysolve.results.exploration import Exploration

        depth = checked_count("the depth", details.get("depth"))
        if checked_count("the number to draw", details.get("draw")) and depth is None:
            raise InputError("--draw needs --depth, the number of moves that the puzzles take")
        ending = self.run("exploring", puzzle, **details)
        found = ending.result or ending.partial or Exploration(puzzle=puzzle, _walk=ending.start)
        return stamped(found, ending)

    def graph(self, puzzle: Puzzle, moves: Sequence[str]) -> tuple[Puzzle, StateGraph | str]:
        """As much of the graph as a few seconds give, with these moves marked; or why none.

        The puzzle comes back with the look that its rules give it.
        """
        job = self.settings.job("graphing", puzzle, moves=moves)
        try:
            ending = self.worker.run(job, _SECONDS_FOR_A_GRAPH, self.listener)
        except InputError as error:
            return puzzle, f"No graph is shown, since {error}"
        too_slow = f"No graph could be made in {_SECONDS_FOR_A_GRAPH} seconds; try `explore`."
        dressed = ending.start.puzzle if ending.start else puzzle
        return dressed, ending.result or ending.partial or too_slow


def stamped_result(puzzle: Puzzle, ending: Ending) -> Result:
    """A solver that was stopped leaves the last result that it sent ahead."""
    nothing = Result(puzzle=puzzle, status="unknown", lower_bound=0, _walk=ending.start)
    result: Result = ending.result or ending.partial or nothing
    if ending.stopped:
        work = ending.progress.work if ending.progress else ()
        result.stats = {"seconds": round(ending.seconds, 4), **dict(work)}
        if result.status == "unknown":
            result.reason = how_far(ending.stopped, result.lower_bound or 0)
    result.stats["peak_mb"] = round(ending.peak_mb, 1)
    return stamped(result, ending)


def stamped(report: R, ending: Ending) -> R:
    report.warnings, report.stopped = ending.warnings, ending.stopped or report.stopped
    if ending.start:
        report.puzzle = ending.start.puzzle
    return report
