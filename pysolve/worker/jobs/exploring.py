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
from pysolve.results.walk import Walk
from pysolve.search.exploring import map_states
from pysolve.search.schedule import WORK_BEFORE_COMPILING
from pysolve.search.searches import Caches
from pysolve.search.settling import settle
from pysolve.search.state_map import Census, StateMap
from pysolve.space.by_clingo import ClingoSpace
from pysolve.verdict.wording import walk_of
from pysolve.worker.jobs.session import has_goal, open_problem, opening, require_core

_FARTHEST_IN_A_PARTIAL = 20
_TRIES_A_DRAW = 20


def run(
    job: Job,
    send: Send,
    depth: int | None = None,
    draw: int | None = None,
    seed: int = 0,
    with_graph: bool = True,
    most_states: float = float("inf"),
    head_start: float = WORK_BEFORE_COMPILING,
) -> Exploration:
    with open_problem(job, send) as (problem, caches):
        require_core(problem, "a graph of states")
        if isinstance(start := opening(problem), str):
            raise InputError(f"there is nothing to explore. {start}")
        space, puzzle = _space(problem), problem.puzzle
        limit = min((n for n in (depth, job.request.max_steps) if n is not None), default=None)
        reported, layers_reported = time.monotonic(), 0
        needs_edges = with_graph or bool(draw)
        for census in map_states(
            problem, space, caches.circuit, limit, most_states, needs_edges, head_start
        ):
            if time.monotonic() - reported > 0.05 and len(census.layers) > layers_reported:
                send("partial", _summary(problem, space, census, start, _FARTHEST_IN_A_PARTIAL))
                reported, layers_reported = time.monotonic(), len(census.layers)

        result = _summary(problem, space, census, start, None)
        result.complete = census.is_complete
        if not result.complete and limit not in (None, depth):
            result.stopped = "steps"
        if puzzle.measures(start.states[0]):
            views = (puzzle.decode(dict([pair])) for pair in space.pairs(list(census.atoms_seen())))
            result.amounts = tuple(sorted({a for view in views for a in puzzle.measures(view)}))
        if draw and depth is not None and isinstance(census, StateMap):
            result.drawn_as = "start" if result.goal_depth == 0 else "goal"
            result.drawn = _draw(problem, caches, census, depth, draw, seed)
        if with_graph and isinstance(census, StateMap):
            result._graph = _graph(problem, census)
            if way := _way_to_goal(census):
                states = tuple(space.values(census.states[number]) for number, _ in way)
                result._walk = walk_of(
                    problem, Plan(tuple(step for _, step in way[1:]), states, ())
                )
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


def _summary(
    problem: Problem, space: ClingoSpace, census: Census, start: Walk, most_farthest: int | None
) -> Exploration:
    farthest = census.states_in(census.layer(len(census.layers) - 2)[:most_farthest])
    return Exploration(
        puzzle=problem.puzzle,
        depths=tuple(end - first for first, end in pairwise(census.layers)),
        move_count=census.move_count,
        farthest=tuple(problem.puzzle.decode(space.values(state)) for state in farthest),
        goal_depth=census.goal_depth,
        _walk=start,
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
