"""Whether a plan relies on luck: on one outcome of a move that has several, as with a die."""

from collections.abc import Sequence

from pysolve.search.states.protocol import Space


def step_with_several_outcomes(space: Space, steps: Sequence[str]) -> int | None:
    """The first of a plan, counted from 1, that leads from its state to more than one."""
    states = {move.state for move in space.starts}
    for number, step in enumerate(steps, 1):
        options = space.moves_from(sorted(states))
        outcomes = [{move.state for move in moves if move.step == step} for moves in options]
        boards = ({tuple(space.values(state).items()) for state in each} for each in outcomes)
        if any(len(each) > 1 for each in boards):
            return number
        states = set().union(*outcomes)
    return None
