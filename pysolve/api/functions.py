"""The public functions. Each runs its solver in a child process that ends with the call."""

import os
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Unpack, cast

from pysolve.api import batches
from pysolve.api.options import (
    COMPARE_TIME_LIMIT,
    LESSON_MEMORY_LIMIT,
    FileName,
    Options,
    checked_count,
    file_names,
    for_batch,
    read_exploration,
    read_options,
)
from pysolve.model.errors import InputError
from pysolve.model.puzzle import Puzzle
from pysolve.model.settings import TIME_LIMIT, Settings
from pysolve.process.worker import Listener, Worker
from pysolve.report.solution import Result
from pysolve.rules import catalogue
from pysolve.rules.loading import RuleLoader
from pysolve.verbs.jobs import Explore, Solve
from pysolve.verbs.runner import Runner

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from pysolve.api.generating import Length
    from pysolve.report.comparison import Comparison
    from pysolve.report.difference import Difference
    from pysolve.report.exploration import Exploration
    from pysolve.report.generation import Generation
    from pysolve.report.profile import Profile
    from pysolve.report.review import Review
    from pysolve.verbs.compare.own_solvers import OwnSolver


class _Warner(Listener):
    def warning(self, message: str) -> None:
        warnings.warn(message, stacklevel=1)


@contextmanager
def _runner(settings: Settings) -> Iterator[Runner]:
    with Worker(Solve.prepare) as worker:
        yield Runner(settings, worker, _Warner(), RuleLoader())


def _for_best_plans(
    options: Options, time_limit: float = TIME_LIMIT, jobs: int | None = None
) -> Settings:
    """Only `solve` heeds `any`. The other verbs judge by the best plan."""
    return read_options(options | {"any": False}, time_limit, jobs)


def solve(puzzle: Puzzle, *, jobs: int | None = None, **options: Unpack[Options]) -> Result:
    """A shortest plan, a proof that there is none, or how far the search got.

    >>> solve(Pour((10, 5, 6), start=(10, 1, 0), goal=(8, None, None))).length
    7
    """
    with _runner(read_options(options, jobs=jobs)) as runner:
        return runner.solve(puzzle)


def solve_many(
    puzzles: Iterable[Puzzle],
    *,
    jobs: int | None = None,
    executor: "Executor | None" = None,
    chunk_size: int = 8,
    **options: Unpack[Options],
) -> Iterator[Result]:
    """The results in order, as they come. A puzzle that fails has the status `error`.

    The work goes to `jobs` local processes, or to any `executor` in chunks of `chunk_size`.
    """
    if not checked_count("chunk_size", chunk_size):
        raise InputError("chunk_size must be at least 1")
    if not isinstance(puzzles, Iterable):
        raise InputError("solve_many takes several puzzles; use solve for one")
    settings = for_batch(read_options(options), jobs)

    def locally() -> Iterator[object]:
        with _runner(settings) as runner:
            yield from batches.run_locally(Runner.solve, puzzles, runner, jobs or 1)

    results = batches.run_on(executor, puzzles, settings, chunk_size) if executor else locally()
    return cast(Iterator[Result], results)


def check(puzzle: Puzzle, plan: str | Iterable[object], **options: Unpack[Options]) -> "Review":
    """Whether a plan is legal and reaches the goal. It is text, or a list of moves."""
    if not isinstance(plan, Iterable):
        raise InputError(f"a plan is text or a list of moves, not {plan!r}")
    text = plan if isinstance(plan, str) else " ".join(map(str, plan))
    with _runner(_for_best_plans(options)) as runner:
        return runner.check(puzzle, text)


def explore(
    puzzle: Puzzle,
    *,
    depth: int | None = None,
    draw: int | None = None,
    seed: int = 0,
    jobs: int | None = None,
    **options: Unpack[Options],
) -> "Exploration":
    """The states that can be reached, up to `depth`; `draw` picks puzzles of just that length."""
    job = read_exploration(depth, draw, seed, with_graph=False)
    with _runner(_for_best_plans(options, jobs=jobs)) as runner:
        found = runner.explore(puzzle, job)
    found._explore_again = partial(
        _explore_with_graph, puzzle, runner.settings, runner.loader, depth
    )
    return found


def _explore_with_graph(
    puzzle: Puzzle, settings: Settings, loader: RuleLoader, depth: int | None
) -> "Exploration":
    with Worker(Explore.prepare) as worker:
        return Runner(settings, worker, Listener(), loader).explore(puzzle, Explore(depth))


def generate(
    puzzle: Puzzle,
    *,
    length: "Length" = None,
    hardest: bool = False,
    unique: bool = False,
    number: int = 1,
    seed: int = 0,
    jobs: int | None = None,
    **options: Unpack[Options],
) -> "Generation":
    """Puzzles with this one's rules and goal, and starts that can be reached from its start.

    >>> generate(Slide.parse("1 2 3/4 5 0"), length="12..14", number=3).puzzles
    """
    from pysolve.api.generating import read_order

    order = read_order(length, hardest, unique, number, seed)
    with _runner(read_options(options, jobs=jobs)) as runner:
        return runner.generate(puzzle, order)


def compare(
    puzzle: Puzzle,
    *,
    lesson: bool = False,
    solver: "OwnSolver | Iterable[OwnSolver] | None" = None,
    against: FileName | Iterable[FileName] | None = None,
    only: str | Iterable[str] | None = None,
    **options: Unpack[Options],
) -> "Comparison":
    """Every engine and baseline on one puzzle. `lesson` adds the queue that keeps duplicates.

    `solver` adds your own commands or functions. `against` compares rules instead of solvers,
    and so does a list of `rules`. `only` names the rows to keep.
    """
    from pysolve.verbs.compare.solvers import comparer

    try:
        variants = file_names(against)
    except TypeError:
        raise InputError(f"against takes names or paths of variants, not {against!r}") from None
    try:
        encodings, rows = file_names(options.get("rules")), file_names(only)
    except TypeError:
        raise InputError("rules and only each take a name, or a list of names") from None
    verb, options["rules"] = comparer(lesson, solver, variants, encodings, rows), encodings[:1]
    if lesson:
        options.setdefault("memory_limit", LESSON_MEMORY_LIMIT)
    with _runner(_for_best_plans(options, COMPARE_TIME_LIMIT)) as runner:
        return verb(runner, puzzle)


def diff(
    puzzle: Puzzle,
    *,
    reference: FileName | Iterable[FileName] | None = None,
    jobs: int | None = None,
    **options: Unpack[Options],
) -> "Difference":
    """Whether the loaded rules play the same game as the puzzle's own, or as a `reference`.

    >>> diff(Slide.parse("1 2 3/4 0 5/7 8 6"), variants=["wrap"]).length
    2
    """
    from pysolve.verbs import reference as against

    try:
        files = file_names(reference)
    except TypeError:
        raise InputError(f"reference takes names or paths of files, not {reference!r}") from None
    with _runner(_for_best_plans(options, jobs=jobs)) as runner:
        return against.diff(runner, puzzle, files)


def profile(puzzle: Puzzle, **options: Unpack[Options]) -> "Profile":
    """The rules by their ground size, up to the horizon of the plan, or to `max_steps`."""
    with _runner(_for_best_plans(options)) as runner:
        return runner.profile(puzzle)


def encodings(copy: FileName | None = None) -> list[catalogue.Encoding]:
    """The shipped rule files. `copy` writes them to a folder, keeping any that are there."""
    if copy is not None:
        catalogue.copy_to(os.fspath(copy))
    return catalogue.everything()
