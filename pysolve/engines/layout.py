"""A task seen as values on cells, where its rules allow that view."""

from typing import NamedTuple

from pysolve.engines.bounds import Bounds, bounds_of
from pysolve.engines.free_step import FreeStep
from pysolve.engines.move_table import NoTable, read_table
from pysolve.engines.successors import Successors
from pysolve.engines.task import Task
from pysolve.model.errors import NoShortcut
from pysolve.model.moves import Board, MoveTable
from pysolve.model.request import Outcome
from pysolve.premises.memory import Relaxation

DISTANCES = "the distances home in the move table"
_MOST_TABLES = 8

_Reading = tuple[FreeStep, Relaxation, MoveTable]


class Layout(NamedTuple):
    step: FreeStep
    relaxation: Relaxation
    table: MoveTable
    start: Board
    bounds: Bounds
    is_exact: bool
    """Whether `step` is the real rules, so that it can accept a plan move by move."""


def _key(space: Successors) -> object:
    """Puzzles share a table if the steps read the same facts, whatever else `base` derives."""
    facts = frozenset(atom.symbol for atoms in space.static.values() for atom in atoms)
    pairs = space.pairs(space.starts[0][1]) if space.starts else []
    stock = tuple(sorted(v for v, _ in pairs)), tuple(sorted(x for _, x in pairs))
    return object() if space.has_base_choices else (facts, stock)


def is_known(task: Task, space: Successors) -> bool:
    return _key(space) in task.shared.get("tables", ())


def _read_table(task: Task, space: Successors) -> _Reading | None:
    starts = {tuple(sorted(space.pairs(state))) for _, state in space.starts or ()}
    if len(starts) != 1:
        return None
    (pairs,) = starts
    if not pairs or len(dict(pairs)) != len(pairs):
        return None
    key = _key(space)
    tables: dict[object, _Reading | None] = task.shared.setdefault("tables", {})
    if key not in tables:
        task.doing("reading the move table off the rules")
        if len(tables) == _MOST_TABLES:
            del tables[next(iter(tables))]
        try:
            relaxation = task.relaxation(for_tiles=True)
            step = FreeStep(task, relaxation.text, dict(pairs))
            tables[key] = step, relaxation, read_table(step, space, relaxation)
        except (NoShortcut, NoTable):
            tables[key] = None
    return tables[key]


def find_layout(task: Task, space: Successors) -> Layout | Outcome | None:
    """Records the bounds in the task, or gives the verdict if they prove one.

    The start must be known not to meet the goal, since the table speaks only of moves.
    """
    found = _read_table(task, space)
    if found is None or not space.starts:
        return None
    step, relaxation, table = found
    start = step.board(space.values(space.starts[0][1]))
    table = table.reachable_from(start)
    puzzle = task.puzzle
    if table.goal is None:
        reason = f"No legal move can end in a {puzzle.state_noun} that meets the goal."
        return task.unsolvable(reason, "the move table")
    bounds = bounds_of(table, start)
    if bounds.stranded is not None:
        name = puzzle.value_in_words(step.values[bounds.stranded])
        return task.unsolvable(f"No moves can take {name} to its place in the goal.", DISTANCES)
    if bounds.wrong_swaps is not None:
        needed, made = ("an odd", "an even") if bounds.wrong_swaps else ("an even", "an odd")
        hole = puzzle.value_in_words(step.values[table.hole])
        reason = (
            f"Rearranging this {puzzle.state_noun} into the goal takes {needed} number of swaps, "
            f"but any moves that leave {hole} in its goal place make {made} number."
        )
        return task.unsolvable(reason, "parity in the move table")
    task.length_parity = bounds.length_parity
    task.rule_out(max(bounds.lower, task.lower_bound), DISTANCES)
    is_exact = space.is_bare and not relaxation.objections
    return Layout(step, relaxation, table, start, bounds, is_exact)
