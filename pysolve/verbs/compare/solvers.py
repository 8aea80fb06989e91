"""Runs each solver in a fresh process under the same limits, and replays every plan."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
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
from pysolve.report.encoding_comparison import EncodingComparison
from pysolve.report.rule_comparison import LOADED, RuleComparison
from pysolve.report.solution import Result
from pysolve.verbs.compare.judging import own_row
from pysolve.verbs.compare.own_solvers import Command, OwnSolver, read_solvers
from pysolve.verbs.jobs import Baseline, Job, SearchBreadthFirst, Solve
from pysolve.verbs.runner import Runner, stamped_result

_RULES_BFS = "rules-bfs"
_ESTIMATE_TRIALS = ("with-estimate", "without-estimate")
_ROWS_OF_ANY_RULES = (*ENGINES, *_ESTIMATE_TRIALS, _RULES_BFS)


def comparer(
    lesson: bool,
    solvers: OwnSolver | Iterable[OwnSolver] | None,
    against: Sequence[str],
    encodings: Sequence[str] = (),
    only: Sequence[str] = (),
) -> Callable[[Runner, Puzzle], Comparison]:
    """The kind of comparison that these options ask for. `encodings` are those of `--rules`."""
    if len(encodings) > 1:
        if solvers or lesson or against:
            raise InputError("several --rules do not go with --solver, --lesson or --against")
        return partial(_compare_encodings, files=_encoding_rows(encodings, only), others=encodings)
    if not against:
        return partial(_with_own_solvers, lesson=lesson, commands=read_solvers(solvers), only=only)
    if solvers or lesson or only:
        raise InputError(
            "--against compares rules, so it does not go with --solver or --lesson, nor with --only"
        )
    return partial(_compare_rules, variants=list(dict.fromkeys(against)))


def _chosen(names: Sequence[str], only: Sequence[str]) -> list[str]:
    for name in only:
        if name not in names:
            raise InputError(f"--only {name}: there is no such row; use {', '.join(names)}")
    return [name for name in names if name in only or not only]


def _encoding_rows(files: Sequence[str], only: Sequence[str]) -> dict[str, str]:
    """Each file by the name of its row, which has the folder only if that is needed."""
    files = list(dict.fromkeys(files))
    names = list(map(os.path.basename, files))
    rows = dict(zip(names if len(set(names)) == len(names) else files, files, strict=True))
    spellings = {
        word: name for name, file in rows.items() for word in (file, name.removesuffix(".lp"))
    }
    return {name: rows[name] for name in _chosen([*rows], [spellings.get(w, w) for w in only])}


def _compare_encodings(
    runner: Runner, puzzle: Puzzle, files: Mapping[str, str], others: Sequence[str]
) -> EncodingComparison:
    comparison = EncodingComparison(puzzle=puzzle, solvers=())
    runners = {
        name: runner.under(runner.settings._replace(rules=file, engine="plain"))
        for name, file in files.items()
    }
    # The files of a `rules` puzzle may name one of the encodings, for want of an instance.
    instance = [file for file in puzzle.rule_files() if file not in others]
    puzzles = {
        name: puzzle.replaced(files=(file, *instance)) if puzzle.rule_files() else puzzle
        for name, file in files.items()
    }
    for name, each in runners.items():
        each.task(puzzles[name])  # A mistyped name should not have to wait for a search.
    for name, each in runners.items():
        try:
            result = _in_own_process(each, Solve(advise=False), puzzles[name], comparison)
            comparison.solvers += (_replayed(each, puzzles[name], _measured(name, result), result),)
        except SolverError as error:
            comparison.solvers += (SolverRun(name, "error", note=str(error)),)
        if runner.listener.should_stop():
            comparison.stopped = "interrupt"
            break
    return comparison


def _with_own_solvers(
    runner: Runner, puzzle: Puzzle, lesson: bool, commands: Sequence[Command], only: Sequence[str]
) -> Comparison:
    if commands:
        runner.check(puzzle, "", advise=False)  # Refuses rules under which no plan can be judged.
    comparison = compare_on(runner, puzzle, lesson, only)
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


def compare_on(
    runner: Runner, puzzle: Puzzle, lesson: bool = False, only: Sequence[str] = ()
) -> Comparison:
    """The runner's own worker only replays."""
    puzzle, rules, _ = runner.task(puzzle)
    variants = known_variants(puzzle.family, rules)
    comparison = Comparison(puzzle=puzzle, solvers=())
    has_estimate = False
    for name in _chosen([*_ROWS_OF_ANY_RULES, *registry.names(puzzle, lesson)], only):
        if name in _ESTIMATE_TRIALS and not (has_estimate or only):
            continue
        if obstacle := _obstacle(runner, name, puzzle, variants):
            comparison.solvers += (SolverRun(name, "not applicable", note=obstacle),)
            continue
        try:
            engine = name if name in ENGINES else "auto"
            under = runner.under(runner.settings._replace(engine=engine))
            result = _in_own_process(under, _job(name, variants), comparison.puzzle, comparison)
            has_estimate |= result._has_estimate
            row = _row(runner, puzzle, name, result)
        except SolverError as error:
            row = SolverRun(name, "error", note=str(error))
        comparison.solvers += (row,)
        if runner.listener.should_stop():
            comparison.stopped = "interrupt"
            break
    return comparison


def _obstacle(
    runner: Runner, name: str, puzzle: Puzzle, variants: frozenset[str] | str
) -> str | None:
    if name in _ROWS_OF_ANY_RULES:
        return None
    obstacle = variants if isinstance(variants, str) else registry.obstacle(name, puzzle, variants)
    return obstacle or ("counts moves, not costs" if runner.settings.cheapest else None)


def _job(name: str, variants: frozenset[str] | str) -> Job[Result]:
    if name in ENGINES:
        return Solve(advise=False)
    if name in _ESTIMATE_TRIALS:
        return Solve(advise=False, uses_estimate=name == _ESTIMATE_TRIALS[0])
    return SearchBreadthFirst() if name == _RULES_BFS else Baseline(name, frozenset(variants))


def _in_own_process(
    runner: Runner, job: Job[Result], puzzle: Puzzle, comparison: Comparison
) -> Result:
    with Worker(job.prepare) as worker:
        ending = runner._replace(worker=worker).run(job, puzzle)
    comparison.warnings = tuple(dict.fromkeys(comparison.warnings + ending.warnings))
    if ending.start and comparison._start is None:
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


def _row(runner: Runner, puzzle: Puzzle, name: str, result: Result) -> SolverRun:
    if name == _ESTIMATE_TRIALS[0] and not (result._has_estimate or result.stopped):
        return SolverRun(name, "not applicable", note="no rule derives estimate/3")
    has_searched = result.stats.get("expanded" if name in _ESTIMATE_TRIALS else "states")
    is_one_search = name in (*_ESTIMATE_TRIALS, _RULES_BFS)
    if is_one_search and result.stopped == "steps" and not has_searched:
        return SolverRun(name, "not applicable", note="these rules cannot be searched in that way")
    return _replayed(runner, puzzle, _measured(name, result), result)


def _replayed(runner: Runner, puzzle: Puzzle, row: SolverRun, result: Result) -> SolverRun:
    if row.status == "unknown" or result.moves is None:
        return row
    try:
        review = runner.check(puzzle, " ".join(result.moves), advise=False)
    except InputError:
        if not puzzle.rule_files() or result.states is not None:
            raise
        return row  # Not every program can be taken step by step. Clingo itself has shown the plan.
    if review.status in ("valid", "unknown"):
        return row._replace(replayed=review.status == "valid" or None)
    return row._replace(replayed=False, note=f"ITS PLAN FAILS. {review.reason}")
