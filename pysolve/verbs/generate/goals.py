"""Goals that lie a given number of moves from the start."""

import random
from collections.abc import Iterator
from math import inf

from pysolve.model.errors import InputError
from pysolve.model.order import Order
from pysolve.model.puzzle import StateView
from pysolve.rules.problem import Problem
from pysolve.search.mapping import exact_space, map_states
from pysolve.search.searches import Caches
from pysolve.search.states.by_clingo import ClingoSpace
from pysolve.search.states.state_map import StateCount
from pysolve.verbs.generate.candidates import solved_anew


def goals_at_depth(
    problem: Problem, caches: Caches, space: ClingoSpace, reached: StateCount, order: Order
) -> Iterator[StateView]:
    """In a random order."""
    depth = order.shortest
    boards = _new_boards(problem, caches, space, reached, depth)
    random.Random(order.seed).shuffle(boards)
    for board in boards:
        try:
            puzzle = problem.puzzle.aimed_at(board)
        except InputError:  # Edited rules have made a board that the family does not take.
            continue
        if puzzle is None:
            yield board
            continue
        # Rules can read the goal, so the map that was made under another goal proves nothing.
        found = solved_anew(problem, problem.program, puzzle, caches, depth)
        if found and found.plan.length == depth:
            yield board


def _new_boards(
    problem: Problem, caches: Caches, space: ClingoSpace, reached: StateCount, depth: int
) -> list[StateView]:
    """Those at this depth and at no smaller one."""

    def boards(numbers: range) -> set[StateView]:
        return {problem.puzzle.decode(space.values(state)) for state in reached.states_in(numbers)}

    # Rules that remember more than the board may have shown the same board earlier,
    # which a map that merges like objects may hold under other names.
    variables = {variable for variable, _ in space.pairs(list(reached.atoms_seen()))}
    if space.symmetry and not (space.is_bare and all(map(problem.puzzle.owns, variables))):
        space = exact_space(problem, space.with_goal)
        space.symmetry = None
        *_, reached = map_states(problem, space, caches.circuit, depth, inf, needs_edges=False)
    layer = reached.layer(depth)
    return sorted(boards(layer) - boards(range(layer.start)), key=repr)
