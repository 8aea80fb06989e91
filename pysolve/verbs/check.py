"""The `check` job: replays a plan under the real rules, one move at a time."""

from collections.abc import Sequence

from pysolve.horizon.replay import accept
from pysolve.model.errors import SolverError
from pysolve.model.job import Task
from pysolve.model.plan import Plan
from pysolve.model.reporter import Send
from pysolve.model.walk import Refusal
from pysolve.model.words import counted, listed
from pysolve.puzzles.reading.plans import Written, read_plan
from pysolve.puzzles.reading.steps import read_exact_steps
from pysolve.report.review import Review
from pysolve.report.verdict import walk_of
from pysolve.rules.problem import Problem
from pysolve.search.scheduler import run_searches
from pysolve.search.searches import Caches
from pysolve.verbs.interpretation import Interpretation, best_interpretation, written_routes
from pysolve.verbs.refusals import offered_actions, refusal_of, refusal_of_route
from pysolve.verbs.session import open_problem, opening, require_goal


def check(task: Task, send: Send, plan: str, advise: bool) -> Review:
    with open_problem(task, send) as (problem, caches):
        require_goal(problem)
        start = opening(problem)
        if isinstance(start, str):
            return Review(puzzle=problem.puzzle, status="illegal", step=0, reason=start)
        others: list[str] = []
        if problem.translation:
            from pysolve.verbs.shown_plans import read_shown_plan

            problem, moves, others, too_early = read_shown_plan(problem, plan)
            if too_early:
                reason = f"The rules offer no move as early as {too_early[0]}."
                return Review(
                    puzzle=problem.puzzle, status="illegal", step=1, reason=reason, _walk=start
                )
        else:
            actions = {*offered_actions(problem), problem.program.idle_step}
            moves = read_exact_steps(plan, actions) or read_plan(
                plan, actions, problem.puzzle.split_moves
            )
        found = best_interpretation(problem, moves)
        if (
            problem.translation
            and found.is_finished
            and (fault := _fault_as_written(problem, found.played, others))
        ):
            return Review(puzzle=problem.puzzle, status="illegal", reason=fault, _walk=start)
        review = _judge(problem, moves, found)
        if advise and found.refused is None:
            send("partial", review)
            (_compare if found.is_finished else _continue)(problem, caches, found.played, review)
        return review


def _fault_as_written(problem: Problem, played: Plan, others: Sequence[str]) -> str | None:
    """The written program has the last word, also on the atoms of the plan that are no actions."""
    from pysolve.horizon.written import accept_as_written

    if accept_as_written(problem, played.actions, others):
        return None
    if not (others and accept_as_written(problem, played.actions)):
        raise SolverError("pysolve found a fault in itself: the written rules refuse this plan")
    return f"The moves reach the goal, but {listed(others, 5)} cannot all hold along with them."


def _judge(problem: Problem, moves: Sequence[Written], found: Interpretation) -> Review:
    played = found.played
    walk = walk_of(problem, played).along(written_routes(problem, moves, played))
    if found.refused is None:
        progress = "reaches" if found.is_finished else "has not reached"
        length = problem.in_moves(played.length) if found.is_finished else played.length
        after = counted(length, "move")
        if found.is_finished and problem.extra_steps < 0:  # The horizon counts the start too.
            after = f"{counted(played.length, 'move')}, at horizon {length}"
        if (pushes := walk.count_pushes()) is not None:
            after += f" ({counted(pushes, 'push')})"
        return Review(
            puzzle=problem.puzzle,
            status="valid" if found.is_finished else "incomplete",
            reason=f"The plan is legal, and {progress} the goal after {after}."
            + _remark_on_fork(found),
            length=length,
            _walk=walk,
        )
    refusal = _refusal(problem, found, moves[played.length])
    return Review(
        puzzle=problem.puzzle,
        status="illegal",
        step=played.length + 1,
        reason=refusal.reason + _remark_on_fork(found),
        rule=refusal.place,
        _walk=walk,
        _refusal=refusal,
    )


def _refusal(problem: Problem, found: Interpretation, move: Written) -> Refusal:
    before, written = found.played, move.text or problem.program.idle_step
    if found.closed_leg:
        return refusal_of_route(problem, before, found.closed_leg, written)
    state = problem.puzzle.decode(before.states[-1])
    cause = problem.puzzle.why_meaningless(written, state) if move.form == "notation" else None
    return refusal_of(problem, before, next(iter(found.refused or ()), None), written, cause)


def _remark_on_fork(found: Interpretation) -> str:
    if not found.fork:
        return ""
    number, actions = found.fork
    outcome = "reaches the goal" if found.is_finished else "gets furthest; none reaches the goal"
    return f" Move {number} may mean {' or '.join(actions)}, and the reading shown {outcome}."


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
    review.optimal = not shorter
    review.shortest = problem.in_moves((shorter.plan if shorter else played).length)
    review.reason += (
        f" A shorter plan exists, of {counted(review.shortest, 'move')}."
        if shorter
        else " No shorter plan exists."
    )


def _continue(problem: Problem, caches: Caches, played: Plan, review: Review) -> None:
    # A last step that the rules allow after the horizon is no move.
    spare, most = max(problem.extra_steps, 0), problem.settings.max_steps
    problem = problem.continued(played.actions, None if most is None else most + spare)
    ledger = run_searches(problem, caches)
    if ledger.found:
        rest = ledger.found.plan
        if not rest.states:  # A written program gives only its shown atoms.
            rest = accept(problem, rest.actions) or rest
        review.next_move, review.remaining = rest.actions[0], max(rest.length - spare, 1)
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
