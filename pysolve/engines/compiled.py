"""The stage that `auto` adds: compiled search proposes routes, and clingo judges them."""

from collections.abc import Generator, Sequence
from functools import partial
from itertools import accumulate, product

from pysolve.engines.judges import Rejection, RouteJudge
from pysolve.engines.layout import Layout
from pysolve.engines.plan_sets import collect_plans
from pysolve.engines.successors import State, Successors
from pysolve.engines.task import Contender, Task
from pysolve.kernel.beam import Beam
from pysolve.kernel.deepening import Deepening
from pysolve.kernel.library import Library
from pysolve.model.moves import Board, after
from pysolve.model.request import Plan

_TABLES = "pattern databases derived from the rules"
_SEARCH = f"compiled search over {_TABLES}"
_FINDER = f"{_SEARCH}, and accepted by clingo"
_BEAM_WIDTHS = (1000, 5000, 25_000, 125_000)
_MOST_CELLS_AT_ONCE = 36


def compiled_search(task: Task, space: Successors, layout: Layout) -> Contender:
    library: Library | None = task.shared.get("kernel")
    if library is None or library.table != layout.table:
        library = task.shared["kernel"] = Library(layout.table, task.request.memory_mb)
    stage = _Stage(task, space, layout, library)
    while True:
        for activity in library.prepare():
            task.doing(activity)
            yield
        estimate = library.tables.estimate(layout.start)
        if estimate is None:
            reason = "No moves can bring even a part of the goal about."
            return task.unsolvable(reason, _TABLES)
        stage.least_route = max(stage.least_route, estimate)
        task.rule_out(estimate, _TABLES)
        if not task.allows(task.lower_bound):
            return task.out_of_steps()
        plan = yield from stage.any_plan() if task.request.any_plan else stage.iteration()
        if plan is None:
            continue
        if task.request.enumerates and not layout.is_exact:
            return None  # The bound is now exact, and the horizon loop enumerates from there.
        collect = partial(collect_plans, space, stage.useful, plan.length)
        return task.with_plans(task.solved(plan, _FINDER), collect)


class _Stage:
    def __init__(self, task: Task, space: Successors, layout: Layout, library: Library) -> None:
        self.task, self.space, self.layout, self.library = task, space, layout, library
        self.judge = RouteJudge(task, space, layout)
        self.useful: list[set[State]] = []
        self.least_route = 1
        self._nodes = 0
        kinds = (False, True) if layout.table.size <= _MOST_CELLS_AT_ONCE else (True,)
        self._beams = list(product(_BEAM_WIDTHS, kinds))

    def _boards(self, route: Sequence[int]) -> list[Board]:
        moves = (self.layout.table.moves[move] for move in route)
        return list(accumulate(moves, after, initial=self.layout.start))

    def _count(self, nodes: int, activity: str) -> None:
        self._nodes += nodes
        self.task.doing(activity, nodes=self._nodes)

    def iteration(self) -> Generator[None, None, Plan | None]:
        """Try every route as long as the lower bound, and raise the bound if none is a plan."""
        task, judge = self.task, self.judge
        # A shortest route never undoes a move. Under rules with a memory a plan may have to, so
        # undoing is skipped only while this search itself has found no route of any length.
        is_first = not (self.layout.is_exact or judge.saw_history)
        length = task.round_up(self.least_route) if is_first else task.lower_bound
        skips_undo = self.layout.is_exact or is_first
        search = Deepening(self.library.tables, self.layout.start, length, skips_undo)
        self.useful = [set() for _ in range(length + 1)]
        found: Plan | None = None
        while not search.is_done:
            route, nodes = search.advance(judge.bans)
            self.library.spend(nodes)
            self._count(nodes, f"compiled search at {length} moves")
            if route is not None:
                boards = self._boards(route)
                verdict = judge.judge(route, boards)
                if isinstance(verdict, Rejection):
                    search.retreat(verdict.step)
                elif task.request.enumerates and self.layout.is_exact:
                    found = verdict
                    for states, board in zip(self.useful, boards, strict=True):
                        states.add(self.space.state_of(self.layout.step.state(board)))
                else:
                    return verdict
            if not found and (
                self.library.wants_more or (task.lower_bound > length and not is_first)
            ):
                return None
            yield
        if not found:
            self.least_route = length + 1
            task.rule_out(length + 1, _SEARCH)
        return found

    def any_plan(self) -> Generator[None, None, Plan | None]:
        """One beam search. The next is of the other kind, or wider."""
        width, in_stages = self._beams[0] if self._beams else (0, False)
        if not width:
            return (yield from self.iteration())
        beam = Beam(self.library.tables, width, self.judge.bans)
        search = (beam.in_stages if in_stages else beam.all_at_once)(self.layout.start)
        try:
            while True:
                self._count(next(search), f"beam search, {width:,} wide")
                yield
        except StopIteration as end:
            route: list[int] | None = end.value
        bans = len(self.judge.bans)
        if route and self.task.allows(len(route)):
            verdict = self.judge.judge(route, self._boards(route))
            if isinstance(verdict, Plan):
                return verdict
        if bans == len(self.judge.bans):
            del self._beams[0]
        return None
