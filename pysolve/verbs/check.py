"""The `check` job: replays a plan under the real rules, one move at a time."""

from collections.abc import Sequence

from pysolve.horizon.decoding import decode_plan, decode_state, last_plan
from pysolve.horizon.replay import Replay
from pysolve.model.errors import InputError
from pysolve.model.job import Task
from pysolve.model.plan import Plan
from pysolve.model.puzzle import StateView
from pysolve.model.reporter import Send
from pysolve.model.terms import split_step
from pysolve.model.words import counted
from pysolve.puzzles.reading.plans import Written, read_plan
from pysolve.puzzles.reading.steps import read_exact_steps
from pysolve.report.review import Review
from pysolve.report.verdict import walk_of
from pysolve.rules.asp.solver import evaluate
from pysolve.rules.problem import Problem
from pysolve.search.scheduler import run_searches
from pysolve.search.searches import Caches
from pysolve.verbs.refusals import offered_actions, refusal_of
from pysolve.verbs.session import open_problem, opening, require_core, require_goal


def check(task: Task, send: Send, plan: str, advise: bool) -> Review:
    with open_problem(task, send) as (problem, caches):
        require_core(problem, "check")
        require_goal(problem)
        start = opening(problem)
        if isinstance(start, str):
            return Review(puzzle=problem.puzzle, status="illegal", step=0, reason=start)
        replay = Replay(problem, is_open=True)
        actions = {*offered_actions(problem), problem.program.idle_step}
        moves = read_exact_steps(plan, actions) or read_plan(
            plan, actions, problem.puzzle.split_moves
        )
        replay.is_possible()
        for move in moves:
            problem.reporter.doing("replaying the plan")
            model, time = replay.solver.model, replay.time
            state = problem.puzzle.decode(decode_state(model, time))
            replay.grow()
            meanings = _meanings(problem, replay, move, state, actions)
            legal = next(filter(replay.allows, meanings), None)
            if legal is None:
                return _illegal(problem, decode_plan(problem, model, time), move, meanings)
            replay.take(legal)

        played = last_plan(problem, replay)
        if problem.weighs_costs:  # The same moves may cost more in one answer set than in another.
            replay.price()
        finished = replay.finished(played.actions)
        is_finished, played = finished is not None, finished or played
        progress = "reaches" if is_finished else "has not reached"
        review = Review(
            puzzle=problem.puzzle,
            status="valid" if is_finished else "incomplete",
            reason=f"The plan is legal, "
            f"and {progress} the goal after {counted(played.length, 'move')}.",
            length=played.length,
            _walk=walk_of(problem, played),
        )
        if advise:
            send("partial", review)
            (_compare if is_finished else _continue)(problem, caches, played, review)
        return review


def _meanings(
    problem: Problem, replay: Replay, move: Written, state: StateView, actions: set[str]
) -> list[str]:
    """The actions that a written move may stand for, at the step that was just added."""
    if move.form == "words":
        plans = (last_plan(problem, replay) for action in sorted(actions) if replay.allows(action))
        worded = [
            plan.actions[-1] for plan in plans if walk_of(problem, plan).words[-1] == move.text
        ]
        if worded or replay.time > 1:
            return worded
        raise InputError(f"cannot read the move {move.text!r}; write it as an action term")
    if move.form == "notation":
        meanings = problem.puzzle.read_move(move.text, state)
        return [action for action in meanings if action in actions] or meanings[:1]
    terms = [evaluate(term) for term in split_step(move.text)]
    if None in terms:
        raise InputError(f"the plan's move {move.text} is not an action term")
    return [problem.name_step(set(filter(None, terms)))]


def _illegal(problem: Problem, before: Plan, move: Written, meanings: Sequence[str]) -> Review:
    written = move.text or problem.program.idle_step
    refusal = refusal_of(problem, before, meanings[0] if meanings else None, written)
    return Review(
        puzzle=problem.puzzle,
        status="illegal",
        step=before.length + 1,
        reason=refusal.reason,
        rule=refusal.place,
        _walk=walk_of(problem, before),
        _refusal=refusal,
    )


def _compare(problem: Problem, caches: Caches, played: Plan, review: Review) -> None:
    if problem.settings.cheapest:
        best = run_searches(problem.continued((), None), caches).found
        least = min(played.cost, best.plan.cost) if best else played.cost
        review.optimal = played.cost == least
        remark = "the least possible" if review.optimal else f"but {least:,} is possible"
        review.reason += f" It costs {played.cost:,}, {remark}."
        if note := problem.puzzle.scale_note():
            review.reason += f" {note}"
        return
    shorter = played.length and run_searches(problem.continued((), played.length - 1), caches).found
    review.optimal, review.shortest = not shorter, (shorter.plan if shorter else played).length
    review.reason += (
        f" A shorter plan exists, of {counted(review.shortest, 'move')}."
        if shorter
        else " No shorter plan exists."
    )


def _continue(problem: Problem, caches: Caches, played: Plan, review: Review) -> None:
    problem = problem.continued(played.actions, problem.settings.max_steps)
    ledger = run_searches(problem, caches)
    if ledger.found:
        rest = ledger.found.plan
        review.next_move, review.remaining = rest.actions[0], rest.length
        limit = "" if ledger.is_optimal else " within the step limit"
        review.reason += (
            f" The best next move{limit} is {review.next_move} "
            f"({walk_of(problem, rest).words[0]}), "
            f"with {counted(review.remaining, 'move')} to go in all."
        )
    elif ledger.no_plan:
        review.reason += " The goal cannot be reached from here."
    else:
        review.stopped = "steps"
        review.reason += " No way to finish it lies within the step limit."
