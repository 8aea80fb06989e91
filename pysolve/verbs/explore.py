"""The `explore` job."""

import time
from itertools import islice, pairwise
from math import inf

from pysolve.model.errors import InputError, NoShortcut
from pysolve.model.graph import StateGraph
from pysolve.model.job import Task
from pysolve.model.order import Order
from pysolve.model.plan import Plan
from pysolve.model.puzzle import StateView
from pysolve.model.reporter import Send
from pysolve.model.walk import Walk
from pysolve.report.exploration import Exploration
from pysolve.report.generation import Generation
from pysolve.report.verdict import walk_of
from pysolve.rules.normal.form import NormalForm
from pysolve.rules.premises.restarting import checks_only_the_state
from pysolve.rules.problem import Problem
from pysolve.rules.vocabulary import HOLDS
from pysolve.search.mapping import exact_space, map_states
from pysolve.search.searches import Caches
from pysolve.search.states.by_clingo import ClingoSpace
from pysolve.search.states.state_map import StateCount, StateMap
from pysolve.verbs.session import has_goal, open_problem, opening, require_core

_FARTHEST_IN_A_PARTIAL = 20
_MOST_HARDEST = 1000


def explore(
    task: Task,
    send: Send,
    depth: int | None,
    draw: int | None,
    seed: int,
    with_graph: bool,
    head_start: float | None,
) -> Exploration:
    with open_problem(task, send) as (problem, caches):
        if isinstance(start := opening(problem), str):
            raise InputError(f"there is nothing to explore. {start}")
        space, puzzle = space_to_map(problem), problem.puzzle
        limit = min((n for n in (depth, task.settings.max_steps) if n is not None), default=None)
        reported, layers_reported = time.monotonic(), 0
        for reached in map_states(
            problem, space, caches.circuit, limit, inf, with_graph, head_start
        ):
            if time.monotonic() - reported > 0.05 and len(reached.layers) > layers_reported:
                send("partial", _summary(problem, space, reached, start, _FARTHEST_IN_A_PARTIAL))
                reported, layers_reported = time.monotonic(), len(reached.layers)

        result = _summary(problem, space, reached, start, None)
        result.complete = reached.is_complete
        if not result.complete and limit not in (None, depth):
            result.stopped = "steps"
        if puzzle.measures(start.states[0]):
            views = (
                puzzle.decode(dict([pair])) for pair in space.pairs(list(reached.atoms_seen()))
            )
            result.amounts = tuple(sorted({a for view in views for a in puzzle.measures(view)}))
        if result.complete and space.with_goal:
            send("partial", result)
            _add_distances(result, problem, space, reached)
        if draw and depth is not None:
            result._drawn_length = depth
            order = Order(draw, depth, depth, seed=seed)
            require_core(problem, "--draw")
            if result.goal_depth == 0:
                _draw_starts(result, problem, caches, order)
            else:
                _draw_goals(result, problem, caches, space, reached, order)
        if with_graph and isinstance(reached, StateMap):
            result._graph = graph_of(problem, reached)
            if way := _way_to_goal(reached):
                states = tuple(space.values(reached.states[number]) for number, _ in way)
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
    problem: Problem,
    space: ClingoSpace,
    reached: StateCount,
    start: Walk,
    most_farthest: int | None,
) -> Exploration:
    farthest = reached.states_in(reached.layer(len(reached.layers) - 2)[:most_farthest])
    return Exploration(
        puzzle=problem.puzzle,
        depths=tuple(end - first for first, end in pairwise(reached.layers)),
        move_count=reached.move_count,
        farthest=tuple(problem.puzzle.decode(space.values(state)) for state in farthest),
        goal_depth=None if reached.goal_depth is None else problem.in_moves(reached.goal_depth),
        remembers=_rules_with_memory(problem, space.form) or None,
        _walk=start,
    )


def _rules_with_memory(problem: Problem, form: NormalForm) -> str:
    """The places of those for which a state holds more than it shows."""
    shown = {HOLDS, *(problem.translation.state if problem.translation else ())}
    hidden = form.remembered.keys() - shown
    readers = (
        rule
        for rule in form.kept
        for atom in rule.reads
        if atom.signature in hidden and not rule.is_added
        if atom.arguments[form.remembered[atom.signature]].text == f"({rule.parameters[0]}-1)"
    )
    return problem.program.places([*form.folded, *readers])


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
    result: Exploration, problem: Problem, space: ClingoSpace, reached: StateCount
) -> None:
    if reached.goal_depth is None:
        result.solvable_count, result.hardest_count, result.hardest = 0, 0, ()
    # If the goal depends on how a state is reached, the state has no one distance from it.
    elif checks_only_the_state(space.form) and (links := reached.links()):
        from pysolve.search.distances import NO_WAY, distances_to_goal

        lengths = distances_to_goal(links, result.state_count).lengths
        result.solvable_count = int((lengths != NO_WAY).sum())
        result.hardest_length = int(lengths.max())
        numbers = (lengths == result.hardest_length).nonzero()[0]
        result.hardest_count = len(numbers)
        states = (reached.state(number) for number in numbers[:_MOST_HARDEST].tolist())
        result.hardest = tuple(result.puzzle.decode(space.values(state)) for state in states)


def _draw_starts(result: Exploration, problem: Problem, caches: Caches, order: Order) -> None:
    """With one-way moves these may lie at any depth, so the map so far is not enough."""
    from pysolve.verbs.generate.candidates import Candidates
    from pysolve.verbs.generate.generator import fill_order

    def note(_: Generation | None = None) -> None:
        result.drawn_as, result.drawn = "start", tuple(candidates.kept)
        problem.reporter.send("partial", result)

    candidates = Candidates(problem, caches, order, note)
    note()
    result._drawing_remark = fill_order(candidates).verdict
    note()


def _draw_goals(
    result: Exploration,
    problem: Problem,
    caches: Caches,
    space: ClingoSpace,
    reached: StateCount,
    order: Order,
) -> None:
    from pysolve.verbs.generate.goals import goals_at_depth

    result.drawn_as, result.drawn = "goal", ()
    problem.reporter.send("partial", result)
    problem.reporter.doing("solving for each drawn goal")
    for goal in islice(goals_at_depth(problem, caches, space, reached, order), order.number):
        result.drawn += (goal,)
        problem.reporter.send("partial", result)
