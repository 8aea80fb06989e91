"""Takes puzzles from a finished map of all states, which proves that there are no others."""

import time

import numpy as np

from pysolve.model.puzzle import Puzzle, Values
from pysolve.report.generation import Generation
from pysolve.rules.premises.restarting import checks_only_the_state, ignores_start
from pysolve.rules.problem import Problem
from pysolve.search.distances import NO_WAY, Distances
from pysolve.search.states.by_clingo import ClingoSpace
from pysolve.search.states.state_map import StateCount, StateMap
from pysolve.verbs.generate.candidates import Candidates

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
        and ignores_start(space.form, changes_init)
        and checks_only_the_state(space.form)
    )


def distances_hold_afresh(candidates: Candidates, space: ClingoSpace, reached: StateCount) -> bool:
    """Whether a state's distance in the map is the length of the puzzle that starts there."""
    if not restarts_alike(candidates.problem, space):
        return False
    variables = space.values(space.starts[0].state).keys()
    if isinstance(reached, StateMap):  # The compiler has tested these two for its own reached.
        if any(
            len(state) != len(variables) or space.values(state).keys() != variables
            for state in reached.states
        ):
            return False
        # Plans are told apart by their actions, so two paths may be one plan.
        choices = set(zip(reached.sources, reached.actions, strict=True))
        if candidates.order.unique and len(choices) < len(reached.actions):
            return False
    return candidates.problem.puzzle.scale_note() is None  # Another start may have another unit.


def read_off(
    candidates: Candidates, space: ClingoSpace, reached: StateCount, distances: Distances
) -> Generation:
    """No puzzle has to be solved: its length is its distance."""
    order, lengths = candidates.order, distances.lengths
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

    candidates.kept.clear()
    announced = time.monotonic()
    for group in groups:
        available = 0
        for number in map(int, group):
            if len(candidates.kept) == order.number and len(group) > _MOST_COUNTED:
                return candidates.result(True, None)
            values = space.values(reached.state(number))
            board = candidates.problem.puzzle.decode(values)
            puzzle = candidates.restarted(board)
            if puzzle and _starts_with(puzzle, values):
                available += 1
                if len(candidates.kept) < order.number:
                    candidates.kept[board] = puzzle, int(lengths[number])
            if time.monotonic() - announced > _SECONDS_BETWEEN_NEWS:
                candidates.announce()
                announced = time.monotonic()
        if candidates.kept:
            break
    return candidates.result(True, available)


def solve_each(
    candidates: Candidates, space: ClingoSpace, reached: StateCount, distances: Distances
) -> Generation:
    """The distances only say which boards to try first."""
    order, lengths = candidates.order, distances.lengths.tolist()

    def promise(number: int) -> tuple[int, ...]:
        length = lengths[number]
        return length == NO_WAY, order.misses_by(length), -length if order.hardest else 0

    numbers = np.random.default_rng(abs(order.seed)).permutation(len(lengths)).tolist()
    tried = set(candidates.kept)
    for number in sorted(numbers, key=promise):
        if candidates.is_full:
            return candidates.result()
        board = candidates.problem.puzzle.decode(space.values(reached.state(number)))
        if board not in tried:
            tried.add(board)
            candidates.try_out(board, order.longest)
    return candidates.result(True, len(candidates.kept))


def _starts_with(puzzle: Puzzle, values: Values) -> bool:
    """Edited rules may invent a value that the family cannot write."""
    facts = puzzle.facts()
    return all(f"{puzzle.start_predicate}({v},{x})." in facts for v, x in values.items())
