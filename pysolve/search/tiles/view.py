"""A problem seen as values on cells, where its rules allow that view."""

from collections.abc import Generator
from typing import TYPE_CHECKING, NamedTuple

from pysolve.model.errors import NoShortcut
from pysolve.model.evidence import MOVE_TABLE, PARITY, Bound, LengthParity, NoPlan, Search, Work
from pysolve.model.puzzle import Puzzle
from pysolve.model.settings import Settings
from pysolve.rules.normal.form import NormalForm
from pysolve.rules.problem import Problem
from pysolve.search.states.by_clingo import ClingoSpace
from pysolve.search.tiles.bounds import Bounds, bounds_of
from pysolve.search.tiles.derivation import NO_REARRANGEMENT, derive_table
from pysolve.search.tiles.free_step import FreeStep
from pysolve.search.tiles.move_table import Arrangement, MoveTable
from pysolve.search.tiles.timing import timed_table

if TYPE_CHECKING:
    from pysolve.search.tiles.kernel.databases import Databases

_MOST_TABLES = 8


class TileCache:
    def __init__(self) -> None:
        self.tables: dict[object, MoveTable | NoShortcut] = {}
        self.databases: Databases | None = None

    def databases_of(self, table: MoveTable, settings: Settings) -> "Databases":
        from pysolve.search.tiles.kernel.databases import Databases

        if self.databases is None or self.databases.table != table:
            self.databases = Databases(table, settings)
        return self.databases


class TileView(NamedTuple):
    step: FreeStep
    relaxation: NormalForm
    table: MoveTable
    start: Arrangement
    bounds: Bounds
    is_exact: bool
    """Whether `step` is the real rules, so that it can accept a plan move by move."""


def tile_view(
    problem: Problem, space: ClingoSpace, cache: TileCache
) -> Generator[Work, None, TileView]:
    if problem.translation:
        raise NoShortcut("it needs the variables of holds/3")
    starts = {tuple(sorted(space.pairs(move.state))) for move in space.starts}
    pairs = starts.pop() if len(starts) == 1 else ()
    if not pairs or len(dict(pairs)) != len(pairs):
        raise NoShortcut("the start is not one arrangement of values")
    relaxation = problem.relaxation(for_tiles=True)
    step = FreeStep(problem, relaxation.text, dict(pairs))

    key = space.identity(), *step.cells, *step.values, step.copies
    for move in () if key in cache.tables else space.peek(space.starts[0].state):
        if sorted(space.values(move.state).values()) != sorted(dict(pairs).values()):
            raise NoShortcut(NO_REARRANGEMENT)  # This has saved a large grounding.
    # Charged ahead, since reading the table cannot pause. Repeated values make it slower.
    yield Work(len(step.cells) ** 3 // 4 * min(step.copies))
    if key not in cache.tables:
        problem.reporter.doing("reading the move table off the rules")
        if len(cache.tables) == _MOST_TABLES:
            del cache.tables[next(iter(cache.tables))]
        try:
            cache.tables[key] = derive_table(problem, step, space, relaxation)
        except NoShortcut as obstacle:
            cache.tables[key] = obstacle.with_traceback(None)
    if isinstance(table := cache.tables[key], NoShortcut):
        raise NoShortcut(str(table))

    start = step.arrangement(dict(pairs))
    table = timed_table(table.reachable_from(start), start, step, space)
    is_exact = space.is_bare and not relaxation.objections
    return TileView(step, relaxation, table, start, bounds_of(table, start), is_exact)


def table_evidence(puzzle: Puzzle, tiles: TileView) -> Search:
    """It speaks only of moves, so the start must be known not to meet the goal."""
    bounds, values, noun = tiles.bounds, tiles.step.values, puzzle.state_noun
    if tiles.table.goal is None:
        yield NoPlan(f"No legal move can end in a {noun} that meets the goal.", MOVE_TABLE)
    elif bounds.stranded is not None:
        name = puzzle.value_in_words(values[bounds.stranded])
        yield NoPlan(f"No moves can take {name} to its place in the goal.", MOVE_TABLE)
    elif bounds.wrong_swaps is not None:
        needed, made = ("an odd", "an even") if bounds.wrong_swaps else ("an even", "an odd")
        hole = puzzle.value_in_words(values[tiles.table.hole])
        reason = (
            f"Rearranging this {noun} into the goal takes {needed} number of swaps, "
            f"but any moves that leave {hole} in its goal place make {made} number."
        )
        yield NoPlan(reason, PARITY)
    else:
        if bounds.length_parity is not None:
            yield LengthParity(bounds.length_parity)
        yield Bound(bounds.lower, MOVE_TABLE)
