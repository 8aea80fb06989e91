"""The horizon loop, given what the rules imply: horizons to skip and constraints to add."""

from collections.abc import Iterator

from pysolve.engines.free_step import facts
from pysolve.engines.horizons import Horizons
from pysolve.engines.layout import Layout
from pysolve.engines.plain import LOOP, dead_end
from pysolve.engines.task import Contender, Task
from pysolve.model.moves import FAR
from pysolve.premises.steps import steps_are_final
from pysolve.reading.text import read_text
from pysolve.rules.catalogue import shipped_path

_FIRST_CONFLICTS = 3000
_MOST_CONFLICTS = 20_000
_DEAD_END = 10_000
"""The detour of a move with no way back: more than any horizon, yet safe to add up."""


def pruned_loop(task: Task, layout: Layout | None, states_never_repeat: bool) -> Contender:
    given, files = f"_first({len(task.prefix)}).", ["time-order"]
    if states_never_repeat:
        files.append("no-undo")
    if layout:
        given += "".join(_table_facts(layout))
        files.append("distances")
    if not steps_are_final(task.program):
        files = []
    pruning = "\n".join(read_text(shipped_path(f"pruning/{name}")) for name in files)
    horizons = Horizons(task, f"{given}\n{pruning}", ["--heuristic=domain"])
    solver, conflicts, finished = horizons.solver, _FIRST_CONFLICTS, -1
    while task.allows(task.lower_bound):
        if horizons.horizon < task.lower_bound:
            horizons.grow("prune")
            yield
            continue
        if finished < horizons.time:
            solver.ground(("finish", (finished := horizons.time)))
        solver.configure(solve_limit=conflicts)
        found = horizons.solve()
        horizons.record_work(is_last=bool(found))
        if found:
            return task.with_plans(task.solved(horizons.plan(), LOOP), horizons.all_plans)
        if found is None:
            conflicts = min(2 * conflicts, _MOST_CONFLICTS)
        elif solver.is_conflicting:
            return dead_end(task, horizons.horizon)
        else:
            task.rule_out(horizons.horizon + 1, LOOP)
        yield
    return task.out_of_steps()


def _table_facts(layout: Layout) -> Iterator[str]:
    table, bounds, cells, values = (
        layout.table,
        layout.bounds,
        layout.step.cells,
        layout.step.values,
    )
    yield facts("_hole", [[values[table.hole]]])
    yield facts("_colour", ((cells[cell], colour) for cell, colour in bounds.colours.items()))
    if table.only_swaps:
        yield facts("_lone_hole", [[values[table.hole]]])
    if bounds.most_tiles > 1:
        for name, far in zip(values, bounds.distances, strict=True):
            yield facts("_distance", ((name, *pair) for pair in zip(cells, far, strict=True)))
        return
    yield facts("_total", [[bounds.total]])
    for source, target, allowed in (t for move in table.moves for t in table.tiles_of(move)):
        for value, far in enumerate(bounds.distances):
            if allowed >> value & 1 and far[source] <= far[target] and far[source] < FAR:
                extra = min(1 + far[target] - far[source], _DEAD_END)
                yield facts("_detour", [(values[value], cells[source], cells[target], extra)])
