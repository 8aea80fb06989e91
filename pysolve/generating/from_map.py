"""Takes puzzles from a finished map of all states, which proves that there are no others."""

import time

import numpy as np

from pysolve.generating.shelf import Shelf
from pysolve.model.puzzle import Puzzle, Values
from pysolve.premises.restarting import checks_only_the_state, ignores_start
from pysolve.problem import Problem
from pysolve.results.generation import Generation
from pysolve.search.distances import NO_WAY, Distances
from pysolve.search.state_map import Census, StateMap
from pysolve.space.by_clingo import ClingoSpace

_MOST_COUNTED = 1000
"""A state counts as a puzzle only once its family has been seen to write it."""
_SECONDS_BETWEEN_NEWS = 0.5


def restarts_alike(problem: Problem, space: ClingoSpace) -> bool:
    """Whether play goes on from a state just as it would if that board were the start."""
    starts = {move.state for move in space.starts}
    changes_init = problem.puzzle.start_predicate == "init"
    return (
        len(starts) == 1
        and space.is_bare
        and all(map(problem.puzzle.owns, space.values(*starts)))
        and ignores_start(problem.program, space.relaxation, changes_init)
        and checks_only_the_state(problem.program, space.relaxation)
    )


def distances_hold_afresh(shelf: Shelf, space: ClingoSpace, census: Census) -> bool:
    """Whether a state's distance in the map is the length of the puzzle that starts there."""
    if not restarts_alike(shelf.problem, space):
        return False
    variables = space.values(space.starts[0].state).keys()
    if isinstance(census, StateMap):  # The compiler has tested these two for its own census.
        if any(
            len(state) != len(variables) or space.values(state).keys() != variables
            for state in census.states
        ):
            return False
        # Plans are told apart by their actions, so two paths may be one plan.
        choices = set(zip(census.sources, census.actions, strict=True))
        if shelf.order.unique and len(choices) < len(census.actions):
            return False
    return shelf.problem.puzzle.scale_note() is None  # Another start may have another unit.


def read_off(shelf: Shelf, space: ClingoSpace, census: Census, distances: Distances) -> Generation:
    """No puzzle has to be solved: its length is its distance."""
    order, lengths = shelf.order, distances.lengths
    fits = lengths >= order.shortest
    if order.longest is not None:
        fits &= lengths <= order.longest
    if order.unique:
        fits &= distances.is_unique
    numbers = np.random.default_rng(abs(order.seed)).permutation(np.flatnonzero(fits))
    groups = [numbers]
    if order.hardest:
        numbers = numbers[np.argsort(-lengths[numbers], kind="stable")]
        groups = np.split(numbers, np.flatnonzero(np.diff(lengths[numbers])) + 1)

    shelf.kept.clear()
    announced = time.monotonic()
    for group in groups:
        available = 0
        for number in map(int, group):
            if len(shelf.kept) == order.number and len(group) > _MOST_COUNTED:
                return shelf.result(True, None)
            values = space.values(census.state(number))
            board = shelf.problem.puzzle.decode(values)
            puzzle = shelf.restarted(board)
            if puzzle and _starts_with(puzzle, values):
                available += 1
                if len(shelf.kept) < order.number:
                    shelf.kept[board] = puzzle, int(lengths[number])
            if time.monotonic() - announced > _SECONDS_BETWEEN_NEWS:
                shelf.announce()
                announced = time.monotonic()
        if shelf.kept:
            break
    return shelf.result(True, available)


def solve_each(
    shelf: Shelf, space: ClingoSpace, census: Census, distances: Distances
) -> Generation:
    """The distances only say which boards to try first."""
    order, lengths = shelf.order, distances.lengths.tolist()

    def promise(number: int) -> tuple[int, ...]:
        length = lengths[number]
        return length == NO_WAY, order.misses_by(length), -length if order.hardest else 0

    numbers = np.random.default_rng(abs(order.seed)).permutation(len(lengths)).tolist()
    tried = set(shelf.kept)
    for number in sorted(numbers, key=promise):
        if shelf.is_full:
            return shelf.result()
        board = shelf.problem.puzzle.decode(space.values(census.state(number)))
        if board not in tried:
            tried.add(board)
            shelf.try_out(board, order.longest)
    return shelf.result(True, len(shelf.kept))


def _starts_with(puzzle: Puzzle, values: Values) -> bool:
    """Edited rules may invent a value that the family cannot write."""
    facts = puzzle.facts()
    return all(f"{puzzle.start_predicate}({v},{x})." in facts for v, x in values.items())
