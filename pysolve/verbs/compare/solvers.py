"""Runs each solver in a fresh process under the same limits, and replays every plan."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from pysolve.baselines import registry
from pysolve.baselines.known import known_variants
from pysolve.model.errors import InputError, SolverError
from pysolve.model.puzzle import Puzzle
from pysolve.model.settings import ENGINES
from pysolve.model.words import amount_of_work, counted
from pysolve.process.worker import Worker
from pysolve.report.base import STOPS
from pysolve.report.comparison import Comparison, SolverRun
from pysolve.report.rule_comparison import LOADED, RuleComparison
from pysolve.report.solution import Result
from pysolve.verbs.compare.judging import own_row
from pysolve.verbs.compare.own_solvers import Command, OwnSolver, read_solvers
from pysolve.verbs.jobs import Baseline, Job, Solve
from pysolve.verbs.runner import Runner, stamped_result

_ESTIMATE_TRIALS = ("with-estimate", "without-estimate")
_OWN_ROWS = (*ENGINES, *_ESTIMATE_TRIALS)


def comparer(
    lesson: bool,
    solvers: OwnSolver | Iterable[OwnSolver] | None,
    against: Sequence[str],
) -> Callable[[Runner, Puzzle], Comparison]:
    """The kind of comparison that these options ask for."""
    if not against:
        return partial(_with_own_solvers, lesson=lesson, commands=read_solvers(solvers))
    if solvers or lesson:
        raise InputError("--against compares rules, so it does not go with --solver or --lesson")
    return partial(_compare_rules, variants=list(dict.fromkeys(against)))


def _with_own_solvers(
    runner: Runner, puzzle: Puzzle, lesson: bool, commands: Sequence[Command]
) -> Comparison:
    if commands:
        runner.check(puzzle, "", advise=False)  # Refuses rules under which no plan can be judged.
    comparison = compare_on(runner, puzzle, lesson)
    for number, command in enumerate(commands, 1):
        if not comparison.stopped:
            name = "yours" if number == 1 else f"yours-{number}"
            comparison.solvers += (own_row(runner, name, command, comparison),)
        if runner.listener.should_stop():
            comparison.stopped = "interrupt"
    return comparison


def _compare_rules(runner: Runner, puzzle: Puzzle, variants: Sequence[str]) -> RuleComparison:
    runners = [(LOADED, runner)]
    runners += ((name, runner.under(runner.settings.with_variant(name))) for name in variants)
    for _, each in runners:
        each.task(puzzle)  # A mistyped name should not have to wait for a search.
    comparison = RuleComparison(puzzle=puzzle, solvers=())
    for name, each in runners:
        result = each.solve(puzzle)
        if name == LOADED and result._walk:
            comparison.puzzle, comparison._start = result.puzzle, result._walk.states[0]
            if puzzle.leaves_start_to_rules():  # A variant such as `tap` would choose another.
                puzzle = puzzle.restarted(comparison._start)
        comparison.warnings = tuple(dict.fromkeys(comparison.warnings + result.warnings))
        comparison.solvers += (_measured(name, result),)
        if result.stopped == "interrupt":
            comparison.stopped = "interrupt"
            break
    return comparison


def compare_on(runner: Runner, puzzle: Puzzle, lesson: bool = False) -> Comparison:
    """The runner's own worker only replays."""
    puzzle, rules, _ = runner.task(puzzle)
    variants = known_variants(puzzle.family, rules)
    comparison = Comparison(puzzle=puzzle, solvers=())
    names = [*ENGINES, *registry.names(puzzle, lesson)]
    for name in names:
        obstacle = None
        if name not in _OWN_ROWS:
            obstacle = (
                variants if isinstance(variants, str) else registry.obstacle(name, puzzle, variants)
            )
            obstacle = obstacle or ("counts moves, not costs" if runner.settings.cheapest else None)
        try:
            result = None if obstacle else _run(runner, name, comparison, variants)
            row = (
                _row(runner, name, result)
                if result
                else SolverRun(name, "not applicable", note=obstacle or "")
            )
            if result and result._has_estimate and name == ENGINES[-1]:
                names[len(ENGINES) : len(ENGINES)] = _ESTIMATE_TRIALS
        except SolverError as error:
            row = SolverRun(name, "error", note=str(error))
        comparison.solvers += (row,)
        if runner.listener.should_stop():
            comparison.stopped = "interrupt"
            break
    return comparison


def _run(
    runner: Runner, name: str, comparison: Comparison, variants: frozenset[str] | str
) -> Result:
    settings, puzzle = runner.settings, comparison.puzzle
    job: Job[Result]
    if name in ENGINES:
        settings, job = settings._replace(engine=name), Solve(advise=False)
    elif name in _ESTIMATE_TRIALS:
        settings = settings._replace(engine="auto")
        job = Solve(advise=False, uses_estimate=name == _ESTIMATE_TRIALS[0])
    else:
        job = Baseline(name, frozenset(variants))
    with Worker(job.prepare) as worker:
        ending = runner._replace(settings=settings, worker=worker).run(job, puzzle)
    comparison.warnings = tuple(dict.fromkeys(comparison.warnings + ending.warnings))
    if ending.start:
        comparison.puzzle, comparison._start = ending.start.puzzle, ending.start.states[0]
    return stamped_result(puzzle, ending)


def _measured(name: str, result: Result) -> SolverRun:
    stats = dict(result.stats)
    seconds, peak_mb = stats.pop("seconds"), stats.pop("peak_mb")
    work = ", ".join(amount_of_work(kind, amount) for kind, amount in stats.items())
    row = SolverRun(name, result.status, result.length, seconds, peak_mb, work)
    row = row._replace(lower_bound=result.lower_bound, cost=result.cost)
    if result.stopped and result.status != "unsolvable":
        note = STOPS[result.stopped].removeprefix("stopped at the ")
        return row._replace(status="unknown", length=None, cost=None, note=note)
    if result.optimal is False:
        note = f"a plan of {counted(result.length or 0, 'move')}, not proved the best"
        return row._replace(status="unknown", length=None, cost=None, note=note)
    return row


def _row(runner: Runner, name: str, result: Result) -> SolverRun:
    row = _measured(name, result)
    if name in _ESTIMATE_TRIALS and result.stopped == "steps" and not result.stats.get("expanded"):
        return SolverRun(name, "not applicable", note="these rules cannot be searched in that way")
    is_replayable = (
        result.states is not None or name not in ENGINES
    )  # Or clingo itself has shown it.
    if row.status == "unknown" or result.moves is None or not is_replayable:
        return row
    review = runner.check(result.puzzle, " ".join(result.moves), advise=False)
    if review.status in ("valid", "unknown"):
        return row._replace(replayed=review.status == "valid" or None)
    return row._replace(replayed=False, note=f"ITS PLAN FAILS. {review.reason}")
