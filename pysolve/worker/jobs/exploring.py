"""The `explore` job."""

import random
import time
from itertools import islice, pairwise

from pysolve.model.errors import InputError, NoShortcut
from pysolve.model.graph import StateGraph
from pysolve.model.job import Job
from pysolve.model.puzzle import StateView
from pysolve.model.reporter import Send
from pysolve.model.request import Plan
from pysolve.problem import Problem
from pysolve.results.exploration import Exploration
from pysolve.search.explore import StateMap
from pysolve.search.searches import Caches
from pysolve.search.settling import settle
from pysolve.space.by_clingo import ClingoSpace
from pysolve.verdict.wording import walk_of
from pysolve.worker.jobs.session import has_goal, open_problem, opening, require_core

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
    with open_problem(job, send) as (problem, caches):
        require_core(problem, "a graph of states")
        if isinstance(start := opening(problem), str):
            raise InputError(f"there is nothing to explore. {start}")
        space = _space(problem)
        chart = StateMap(space, problem.reporter)
        limits = [limit for limit in (depth, job.request.max_steps) if limit is not None]
        reported = time.monotonic()
        for _ in chart.grow(min(limits, default=None), most_states):
            if time.monotonic() - reported > 0.05:
                send("partial", _summary(problem, chart, _FARTHEST_IN_A_PARTIAL))
                reported = time.monotonic()

        result = _summary(problem, chart, None)
        result.complete = chart.is_complete
        if not result.complete and limits and min(limits) != depth:
            result.stopped = "steps"
        if problem.puzzle.measures(start.states[0]):
            states = (_decode(problem, chart, number) for number in range(len(chart.states)))
            result.amounts = tuple(sorted({a for s in states for a in problem.puzzle.measures(s)}))
        if draw and depth is not None:
            result.drawn_as = "start" if result.goal_depth == 0 else "goal"
            result.drawn = _draw(problem, caches, chart, depth, draw, seed)
        if with_graph:
            result._graph = _graph(problem, chart)
        return result


def _space(problem: Problem) -> ClingoSpace:
    try:
        relaxation = problem.relaxation()
        if relaxation.objections:
            raise NoShortcut(relaxation.objections[0].in_words(problem.program))
    except NoShortcut as obstacle:
        raise InputError(f"there is no fixed graph of states to explore: {obstacle}") from None
    return ClingoSpace(problem, is_map=True, with_goal=has_goal(problem))


def _decode(problem: Problem, chart: StateMap, number: int) -> StateView:
    return problem.puzzle.decode(chart.space.values(chart.states[number]))


def _way_to_goal(chart: StateMap) -> list[tuple[int, str]]:
    return next((chart.way_to(*goal) for goal in chart.goals.items()), [])


def _summary(problem: Problem, chart: StateMap, most_farthest: int | None) -> Exploration:
    way = _way_to_goal(chart)
    states = tuple(chart.space.values(chart.states[number]) for number, _ in way or [(0, "")])
    farthest = chart.layer(len(chart.layers) - 2)[:most_farthest]
    return Exploration(
        puzzle=problem.puzzle,
        depths=tuple(end - first for first, end in pairwise(chart.layers)),
        move_count=chart.move_count,
        farthest=tuple(_decode(problem, chart, number) for number in farthest),
        goal_depth=len(way) - 1 if way else None,
        _walk=walk_of(problem, Plan(tuple(action for _, action in way[1:]), states, ())),
    )


def _graph(problem: Problem, chart: StateMap) -> StateGraph:
    return StateGraph(
        states=[_decode(problem, chart, number) for number in range(len(chart.states))],
        depths=[depth for depth in range(len(chart.layers) - 1) for _ in chart.layer(depth)],
        edges=list(zip(chart.sources, chart.targets, chart.actions, strict=True)),
        goals=frozenset(chart.goals),
        path=[number for number, _ in _way_to_goal(chart)],
        complete=chart.is_complete,
    )


def _draw(
    problem: Problem, caches: Caches, chart: StateMap, depth: int, count: int, seed: int
) -> tuple[StateView, ...]:
    """From a solved start, scrambles; from any other, goals."""
    layer = chart.layer(depth)
    # Rules that remember more than the board may have shown the same board earlier.
    earlier = {_decode(problem, chart, n) for n in range(layer.start)}
    boards = {_decode(problem, chart, number): number for number in layer}
    candidates = sorted((board for board in boards if board not in earlier), key=repr)
    random.Random(seed).shuffle(candidates)
    if len(_way_to_goal(chart)) != 1:
        return tuple(candidates[:count])

    def needs_as_many_back(board: StateView) -> bool:
        prefix = [action for _, action in chart.way_to(boards[board])[1:]]
        back = settle(problem.continued(prefix, depth), caches).found
        return back is not None and back.plan.length == depth

    return tuple(islice(filter(needs_as_many_back, candidates[: _TRIES_A_DRAW * count]), count))
