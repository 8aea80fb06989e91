"""Runs each solver in a fresh process under the same limits, and replays every plan."""

from copy import copy

from pysolve.api.runner import Runner, stamped_result
from pysolve.baselines import registry
from pysolve.baselines.known import known_variants
from pysolve.model.errors import SolverError
from pysolve.model.puzzle import Puzzle
from pysolve.model.request import ENGINES
from pysolve.results.base import STOPS
from pysolve.results.comparison import Comparison, SolverRun
from pysolve.results.solution import Result
from pysolve.worker.worker import Worker


def compare_on(runner: Runner, puzzle: Puzzle, lesson: bool = False) -> Comparison:
    """The runner's own worker only replays."""
    variants = known_variants(puzzle.family, runner.settings.rules_for(puzzle))
    puzzle = runner.settings.as_meant(puzzle)
    comparison = Comparison(puzzle=puzzle, solvers=())
    for name in (*ENGINES, *registry.names(puzzle, lesson)):
        obstacle = None
        if name not in ENGINES:
            obstacle = (
                variants if isinstance(variants, str) else registry.obstacle(name, puzzle, variants)
            )
            obstacle = obstacle or (
                "counts moves, not costs" if runner.settings.request.cheapest else None
            )
        try:
            row = (
                SolverRun(name, "not applicable", note=obstacle)
                if obstacle
                else _row(runner, name, _run(runner, name, comparison, variants))
            )
        except SolverError as error:
            row = SolverRun(name, "error", note=str(error))
        comparison.solvers += (row,)
        if runner.listener.should_stop():
            comparison.stopped = "interrupt"
            break
    return comparison


def _run(runner: Runner, name: str, comparison: Comparison, variants: object) -> Result:
    settings, puzzle = copy(runner.settings), comparison.puzzle
    verb, details = "baseline", {"name": name, "variants": variants}
    if name in ENGINES:
        settings.request = settings.request._replace(engine=name)
        verb, details = "solving", {"advise": False}
    with Worker(verb) as worker:
        ending = Runner(settings, worker, runner.listener).run(verb, puzzle, **details)
    comparison.warnings = tuple(dict.fromkeys(comparison.warnings + ending.warnings))
    if ending.start:
        comparison.puzzle, comparison._start = ending.start.puzzle, ending.start.states[0]
    return stamped_result(puzzle, ending)


def _row(runner: Runner, name: str, result: Result) -> SolverRun:
    stats = dict(result.stats)
    seconds, peak_mb = stats.pop("seconds"), stats.pop("peak_mb")
    work = ", ".join(f"{amount:,} {kind.replace('_', ' ')}" for kind, amount in stats.items())
    row = SolverRun(name, result.status, result.length, seconds, peak_mb, work)
    row = row._replace(lower_bound=result.lower_bound, cost=result.cost)
    if result.stopped and result.status != "unsolvable":
        note = STOPS[result.stopped].removeprefix("stopped at the ")
        return row._replace(status="unknown", length=None, cost=None, note=note)
    is_replayable = result.states is not None or name not in ENGINES
    if result.moves is None or not is_replayable:
        return row
    review = runner.check(result.puzzle, " ".join(result.moves), advise=False)
    if review.status in ("valid", "unknown"):
        return row._replace(replayed=review.status == "valid" or None)
    return row._replace(replayed=False, note=f"ITS PLAN FAILS. {review.reason}")
