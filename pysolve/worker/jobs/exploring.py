"""The `explore` job."""

import time
from itertools import islice, pairwise
from math import inf

from pysolve.model.errors import InputError, NoShortcut
from pysolve.model.graph import StateGraph
from pysolve.model.job import Job
from pysolve.model.order import Order
from pysolve.model.puzzle import StateView
from pysolve.model.reporter import Send
from pysolve.model.request import Plan
from pysolve.model.walk import Walk
from pysolve.premises.restarting import checks_only_the_state
from pysolve.problem import Problem
from pysolve.results.exploration import Exploration
from pysolve.results.generation import Generation
from pysolve.search.exploring import exact_space, map_states
from pysolve.search.schedule import WORK_BEFORE_COMPILING
from pysolve.search.searches import Caches
from pysolve.search.state_map import Census, StateMap
from pysolve.space.by_clingo import ClingoSpace
from pysolve.verdict.wording import walk_of
from pysolve.worker.jobs.session import has_goal, open_problem, opening, require_core

_FARTHEST_IN_A_PARTIAL = 20
_MOST_HARDEST = 1000


def run(
    job: Job,
    send: Send,
    depth: int | None = None,
    draw: int | None = None,
    seed: int = 0,
    with_graph: bool = True,
    head_start: float = WORK_BEFORE_COMPILING,
) -> Exploration:
    with open_problem(job, send) as (problem, caches):
        require_core(problem, "a graph of states")
        if isinstance(start := opening(problem), str):
            raise InputError(f"there is nothing to explore. {start}")
        space, puzzle = space_to_map(problem), problem.puzzle
        limit = min((n for n in (depth, job.request.max_steps) if n is not None), default=None)
        reported, layers_reported = time.monotonic(), 0
        for census in map_states(
            problem, space, caches.circuit, limit, inf, with_graph, head_start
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
        if result.complete and space.with_goal:
            send("partial", result)
            _add_distances(result, problem, space, census)
        if draw and depth is not None:
            result._drawn_length = depth
            order = Order(draw, depth, depth, seed=seed)
            if result.goal_depth == 0:
                _draw_starts(result, problem, caches, order)
            else:
                _draw_goals(result, problem, caches, space, census, order)
        if with_graph and isinstance(census, StateMap):
            result._graph = graph_of(problem, census)
            if way := _way_to_goal(census):
                states = tuple(space.values(census.states[number]) for number, _ in way)
                steps = tuple(step for _, step in way[1:])
                result._walk = walk_of(problem, Plan(steps, states, ()))
        return result


def space_to_map(problem: Problem) -> ClingoSpace:
    try:
        return exact_space(problem, has_goal(problem))
    except NoShortcut as obstacle:
        raise InputError(f"there is no fixed graph of states to explore: {obstacle}") from None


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


def graph_of(problem: Problem, chart: StateMap) -> StateGraph:
    """The finished layers of a map, which may still be growing."""
    size = chart.layers[-1]
    edges = zip(chart.sources, chart.targets, chart.actions, strict=True)
    return StateGraph(
        states=[_decode(problem, chart, number) for number in range(size)],
        depths=[depth for depth in range(len(chart.layers) - 1) for _ in chart.layer(depth)],
        edges=[(source, target, action) for source, target, action in edges if target < size],
        goals=frozenset(goal for goal in chart.goals if goal < size),
        path=[number for number, _ in _way_to_goal(chart)],
        complete=chart.is_complete,
    )


def _add_distances(
    result: Exploration, problem: Problem, space: ClingoSpace, census: Census
) -> None:
    if census.goal_depth is None:
        result.solvable_count, result.hardest_count, result.hardest = 0, 0, ()
    # If the goal depends on how a state is reached, the state has no one distance from it.
    elif checks_only_the_state(problem.program, space.relaxation) and (links := census.links()):
        from pysolve.search.distances import NO_WAY, distances_to_goal

        lengths = distances_to_goal(links, result.state_count).lengths
        result.solvable_count = int((lengths != NO_WAY).sum())
        result.hardest_length = int(lengths.max())
        numbers = (lengths == result.hardest_length).nonzero()[0]
        result.hardest_count = len(numbers)
        states = (census.state(number) for number in numbers[:_MOST_HARDEST].tolist())
        result.hardest = tuple(result.puzzle.decode(space.values(state)) for state in states)


def _draw_starts(result: Exploration, problem: Problem, caches: Caches, order: Order) -> None:
    """With one-way moves these may lie at any depth, so the map so far is not enough."""
    from pysolve.generating.generator import generate
    from pysolve.generating.shelf import Shelf

    def note(_: Generation | None = None) -> None:
        result.drawn_as, result.drawn = "start", tuple(shelf.kept)
        problem.reporter.send("partial", result)

    shelf = Shelf(problem, caches, order, note)
    note()
    result._drawing_remark = generate(shelf).verdict
    note()


def _draw_goals(
    result: Exploration,
    problem: Problem,
    caches: Caches,
    space: ClingoSpace,
    census: Census,
    order: Order,
) -> None:
    from pysolve.generating.goals import goals_at_depth

    result.drawn_as, result.drawn = "goal", ()
    problem.reporter.send("partial", result)
    problem.reporter.doing("solving for each drawn goal")
    for goal in islice(goals_at_depth(problem, caches, space, census, order), order.number):
        result.drawn += (goal,)
        problem.reporter.send("partial", result)
