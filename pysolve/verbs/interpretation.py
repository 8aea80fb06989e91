"""Plays a written plan under the real rules, in each way that it can be read.

A written move may stand for several actions: `R` does, on a board with two tiles of that name.
An interpretation picks one of them for each move.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pysolve.horizon.replay import Replay
from pysolve.model.errors import InputError
from pysolve.model.notation import Leg
from pysolve.model.plan import Plan
from pysolve.model.puzzle import StateView
from pysolve.model.terms import split_step
from pysolve.model.words import listed
from pysolve.puzzles.reading.plans import Written
from pysolve.report.verdict import plain_walk_of
from pysolve.rules.asp.solver import evaluate
from pysolve.rules.problem import Problem
from pysolve.verbs.refusals import offered_actions

_MOST_MOVES_REPLAYED = 3000
"""In all interpretations together."""


class Fork(NamedTuple):
    """A move that can be read as several legal actions."""

    number: int
    actions: list[str]


class Interpretation(NamedTuple):
    played: Plan
    """As far as it is legal."""
    is_finished: bool = False
    refused: list[str] | None = None
    """What the next move may mean, if the rules allow none of that."""
    closed_leg: Leg | None = None
    """If the next move is refused only for its route: the first leg that the rules do not allow."""
    fork: Fork | None = None
    """The first, if there is any."""


def best_interpretation(problem: Problem, moves: Sequence[Written]) -> Interpretation:
    """One that reaches the goal, or else the one that stays legal for longest."""
    tried = []
    for interpretation in _interpretations(problem, moves):
        if interpretation.is_finished:
            return interpretation
        tried.append(interpretation)
    return max(tried, key=lambda interpretation: interpretation.played.length)


def written_routes(problem: Problem, moves: Sequence[Written], played: Plan) -> list[list[Leg]]:
    """For each move that was played, the legs that it spells out, if any."""
    puzzle = problem.puzzle
    return [
        puzzle.written_legs(move.text, puzzle.decode(values)) if move.form == "notation" else []
        for move, values in zip(moves[: played.length], played.states, strict=False)
    ]


def _interpretations(problem: Problem, moves: Sequence[Written]) -> Iterator[Interpretation]:
    untried: list[tuple[str, ...]] = [()]
    first_fork, replayed = None, 0
    while untried:
        if first_fork and replayed > _MOST_MOVES_REPLAYED:
            raise InputError(
                f"the plan can be read in too many ways to try them all: move {first_fork.number} "
                f"alone may be {' or '.join(first_fork.actions)}; write such moves as action terms"
            )
        opening = untried.pop()
        found, forks = _play(problem, moves, opening)
        for number, (_, *others) in forks:
            untried += ((*found.played.actions[: number - 1], other) for other in others)
        first_fork = first_fork or next(iter(forks), None)
        replayed += found.played.length
        yield _held_to_its_routes(problem, moves, found)._replace(fork=first_fork)


def _play(
    problem: Problem, moves: Sequence[Written], opening: Sequence[str]
) -> tuple[Interpretation, list[Fork]]:
    """After the actions of the `opening`, each move is taken in its first legal meaning."""
    replay, offered = Replay(problem, is_open=True), offered_actions(problem)
    forks: list[Fork] = []
    replay.follow(opening)
    replay.is_possible()
    for move in moves[len(opening) :]:
        problem.reporter.doing("replaying the plan")
        so_far = replay.plan_for_later()
        state = problem.puzzle.decode(replay.state())
        replay.grow()
        meanings = _meanings(problem, replay, move, state, offered)
        legal = list(filter(replay.allows, meanings))
        if not legal:
            return Interpretation(so_far(), refused=meanings), forks
        if len(legal) > 1:
            forks.append(Fork(replay.time, legal))
        if len(meanings) > 1:
            replay.allows(legal[0])  # The latest answer set must be that of the move taken.
        replay.take(legal[0])
    played = replay.plan()
    if problem.weighs_costs:  # The same moves may cost more in one answer set than in another.
        replay.price()
    finished = replay.finished(played.actions)
    return Interpretation(finished or played, is_finished=finished is not None), forks


def _meanings(
    problem: Problem, replay: Replay, move: Written, state: StateView, offered: set[str]
) -> list[str]:
    """The actions that a written move may stand for, at the step that was just added."""
    if move.form == "words":
        actions = sorted({*offered, problem.program.idle_step})
        plans = (replay.plan() for action in actions if replay.allows(action))
        worded = [
            plan.actions[-1]
            for plan in plans
            if plain_walk_of(problem, plan).words[-1] == move.text
        ]
        if worded or replay.time > 1:
            return worded
        raise InputError(f"cannot read the move {move.text!r}; write it as an action term")
    if move.form == "notation":
        meanings = problem.puzzle.read_move(move.text, state)
        return [action for action in meanings if action in offered] or [
            _as_step(problem, meaning) for meaning in meanings[:1]
        ]
    return [_as_step(problem, move.text)]


def _as_step(problem: Problem, text: str) -> str:
    terms = [evaluate(term) for term in split_step(text)]
    if None in terms:
        examples = listed(sorted(offered_actions(problem))[:2]) or "move(left)"
        raise InputError(f"the plan's move {text} is not an action term, such as {examples}")
    return problem.name_step(set(filter(None, terms)))


def _held_to_its_routes(
    problem: Problem, moves: Sequence[Written], found: Interpretation
) -> Interpretation:
    """An action says only where a piece ends. A move that spells out its way must go that way."""
    played = found.played
    routes = written_routes(problem, moves, played)
    if not any(routes):
        return found
    from pysolve.horizon.legs import legs_of

    for index, (route, allowed) in enumerate(zip(routes, legs_of(problem, played), strict=True)):
        action = played.actions[index]
        if not allowed and len(route) > 1:
            raise InputError(
                f"move {index + 1}, {moves[index].text}, gives a route, but these rules do not "
                f"tell which routes they allow; write it as {action}, which says only where it ends"
            )
        if allowed and (closed := next((leg for leg in route if leg not in allowed), None)):
            before = Plan(played.actions[:index], played.states[: index + 1], played.costs[:index])
            return Interpretation(before, refused=[action], closed_leg=closed)
    return found
