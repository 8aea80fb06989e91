"""The `explore` job."""

import random
import time
from itertools import islice, pairwise

from pysolve.engines import tuned
from pysolve.engines.mapping import StateMap
from pysolve.engines.successors import Successors
from pysolve.engines.task import Send, Task
from pysolve.jobs.session import has_goal, open_task, opening, require_core, walk_of
from pysolve.model.errors import InputError, NoShortcut
from pysolve.model.graph import StateGraph
from pysolve.model.job import Job
from pysolve.model.puzzle import StateView
from pysolve.model.request import Plan, Request
from pysolve.results.exploration import Exploration

_FARTHEST_IN_A_PARTIAL = 100
_TRIES_A_DRAW = 20


def run(
    job: Job,
    send: Send,
    depth: int | None = None,
    draw: int | None = None,
    seed: int = 0,
    with_graph: bool = True,
    most_states: float = float("inf"),
) -> Exploration:
    with open_task(job, send) as task:
        require_core(task, "a graph of states")
        if isinstance(start := opening(task), str):
            raise InputError(f"there is nothing to explore. {start}")
        chart = StateMap(_successors(task))
        limits = [limit for limit in (depth, job.request.max_steps) if limit is not None]
        reported = time.monotonic()
        for _ in chart.grow(min(limits, default=None), most_states):
            if time.monotonic() - reported > 0.05:
                send("partial", _summary(task, chart, _FARTHEST_IN_A_PARTIAL))
                reported = time.monotonic()

        result = _summary(task, chart, None)
        result.complete = chart.is_complete
        if not result.complete and limits and min(limits) != depth:
            result.stopped = "steps"
        if task.puzzle.measures(start.states[0]):
            states = (_decode(chart, number) for number in range(len(chart.states)))
            result.amounts = tuple(sorted({a for s in states for a in task.puzzle.measures(s)}))
        if draw and depth is not None:
            result.drawn_as = "start" if result.goal_depth == 0 else "goal"
            result.drawn = _draw(task, chart, depth, draw, seed)
        if with_graph:
            result._graph = _graph(chart)
        return result


def _successors(task: Task) -> Successors:
    try:
        relaxation = task.relaxation()
        if relaxation.objections:
            raise NoShortcut(relaxation.objections[0].in_words(task.program))
    except NoShortcut as obstacle:
        raise InputError(f"there is no fixed graph of states to explore: {obstacle}") from None
    return Successors(task, relaxation, has_goal(task), most_moves=None)


def _decode(chart: StateMap, number: int) -> StateView:
    return chart.space.task.puzzle.decode(chart.space.values(chart.states[number]))


def _way_to_goal(chart: StateMap) -> list[tuple[int, str]]:
    return next((chart.way_to(*goal) for goal in chart.goals.items()), [])


def _summary(task: Task, chart: StateMap, most_farthest: int | None) -> Exploration:
    way = _way_to_goal(chart)
    states = tuple(chart.space.values(chart.states[number]) for number, _ in way or [(0, "")])
    farthest = chart.layer(len(chart.layers) - 2)[:most_farthest]
    return Exploration(
        puzzle=task.puzzle,
        depths=tuple(end - first for first, end in pairwise(chart.layers)),
        move_count=chart.move_count,
        farthest=tuple(_decode(chart, number) for number in farthest),
        goal_depth=len(way) - 1 if way else None,
        _walk=walk_of(task, Plan(tuple(action for _, action in way[1:]), states, ())),
    )


def _graph(chart: StateMap) -> StateGraph:
    return StateGraph(
        states=[_decode(chart, number) for number in range(len(chart.states))],
        depths=[depth for depth in range(len(chart.layers) - 1) for _ in chart.layer(depth)],
        edges=list(zip(chart.sources, chart.targets, chart.actions, strict=True)),
        goals=frozenset(chart.goals),
        path=[number for number, _ in _way_to_goal(chart)],
        complete=chart.is_complete,
    )


def _draw(task: Task, chart: StateMap, depth: int, count: int, seed: int) -> tuple[StateView, ...]:
    """From a solved start, scrambles; from any other, goals."""
    layer = chart.layer(depth)
    # Rules that remember more than the board may have shown the same board earlier.
    earlier = set() if chart.space.is_bare else {_decode(chart, n) for n in range(layer.start)}
    boards = {_decode(chart, number): number for number in layer}
    candidates = sorted((board for board in boards if board not in earlier), key=repr)
    random.Random(seed).shuffle(candidates)
    if len(_way_to_goal(chart)) != 1:
        return tuple(candidates[:count])

    def needs_as_many_back(board: StateView) -> bool:
        prefix = [action for _, action in chart.way_to(boards[board])[1:]]
        request = Request(task.request.engine, depth, task.request.memory_mb)
        back = tuned.solve(Task(task.program, task.puzzle, request, task.send, task.shared, prefix))
        return back.plan is not None and back.plan.length == depth

    return tuple(islice(filter(needs_as_many_back, candidates[: _TRIES_A_DRAW * count]), count))
