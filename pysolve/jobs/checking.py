"""The `check` job: replays a plan under the real rules, one move at a time."""

from collections.abc import Sequence

from pysolve.asp.solver import evaluate, parts_of
from pysolve.engines.blame import blame, source_of_actions
from pysolve.engines.horizons import Horizons, accept
from pysolve.engines.task import Send, Task
from pysolve.jobs.session import open_task, opening, require_core, require_goal, walk_of
from pysolve.jobs.solving import settle
from pysolve.model.errors import InputError
from pysolve.model.job import Job
from pysolve.model.puzzle import StateView
from pysolve.model.request import Plan
from pysolve.model.terms import TOGETHER, split_step, split_term
from pysolve.model.words import counted, listed
from pysolve.premises.steps import steps_are_final
from pysolve.reading.plans import Written, read_plan
from pysolve.reading.steps import read_exact_steps
from pysolve.results.review import Review


def run(job: Job, send: Send, plan: str, advise: bool = True) -> Review:
    with open_task(job, send) as task:
        require_core(task, "check")
        require_goal(task)
        start = opening(task)
        if isinstance(start, str):
            return Review(puzzle=task.puzzle, status="illegal", step=0, reason=start)
        horizons = Horizons(task, is_open=True)
        actions = {parts_of(atom.symbol)[1][0] for atom in task.base.atoms("action", 1)}
        actions.add(task.program.idle_step)
        moves = read_exact_steps(plan, actions) or read_plan(plan, actions, task.puzzle.split_moves)
        horizons.is_possible()
        for move in moves:
            task.doing("replaying the plan")
            model, time = horizons.solver.model, horizons.time
            state = task.puzzle.decode(horizons.state(model))
            horizons.grow()
            meanings = _meanings(horizons, move, state, actions)
            legal = next(filter(horizons.allows, meanings), None)
            if legal is None:
                horizons.time = time
                return _illegal(task, horizons.plan(model), move, meanings, actions)
            horizons.take(legal)

        played = horizons.plan()
        if steps_are_final(task.program):
            if task.weighs_costs:  # The same moves may cost more in one answer set than in another.
                horizons.price()
            finished = horizons.plan() if horizons.solve() else None
        else:
            finished = accept(task, played.actions)
        is_finished, played = finished is not None, finished or played
        progress = "reaches" if is_finished else "has not reached"
        review = Review(
            puzzle=task.puzzle,
            status="valid" if is_finished else "incomplete",
            reason=f"The plan is legal, "
            f"and {progress} the goal after {counted(played.length, 'move')}.",
            length=played.length,
            _walk=walk_of(task, played),
        )
        if advise:
            send("partial", review)
            (_compare if is_finished else _continue)(task, played, review)
        return review


def _meanings(horizons: Horizons, move: Written, state: StateView, actions: set[str]) -> list[str]:
    """The actions that a written move may stand for, at the step that was just added."""
    task = horizons.task
    if move.form == "words":
        plans = (horizons.plan() for action in sorted(actions) if horizons.allows(action))
        worded = [plan.actions[-1] for plan in plans if walk_of(task, plan).words[-1] == move.text]
        if worded or horizons.time > 1:
            return worded
        raise InputError(f"cannot read the move {move.text!r}; write it as an action term")
    if move.form == "notation":
        meanings = task.puzzle.read_move(move.text, state)
        return [action for action in meanings if action in actions] or meanings[:1]
    terms = [evaluate(term) for term in split_step(move.text)]
    if None in terms:
        raise InputError(f"the plan's move {move.text} is not an action term")
    return [TOGETHER.join(filter(None, terms))]


def _illegal(
    task: Task, before: Plan, move: Written, meanings: Sequence[str], actions: set[str]
) -> Review:
    program, step = task.program, before.length + 1
    named = f"Move {step}, {move.text},"
    rule = None
    if not meanings:
        reason = f"{named} names no move that could be made here."
    elif not actions.issuperset(split_step(meanings[0])):
        rule = source_of_actions(program, meanings[0])
        kinds = sorted({split_term(action)[0] for action in actions - {program.idle_step}})
        reason = f"{named} is not an action of this puzzle. "
        if (kind := split_term(meanings[0])[0]) in kinds:
            reason += f"{meanings[0]} is not among the {kind} actions that {program.place(rule)} "
            reason += f"derives: {program.caption(rule)}"
        else:
            reason += f"The loaded rules offer only {listed(kinds)}; is a --with missing?"
    elif rule := blame(task, [*before.actions, meanings[0]]):
        reason = f"{named} breaks the rule at {program.place(rule)}: {program.caption(rule)}"
    else:
        reason = f"{named} leaves the rules with no answer set, though it breaks no constraint."
    return Review(
        puzzle=task.puzzle,
        status="illegal",
        step=step,
        reason=reason,
        rule=program.place(rule) if rule else None,
        _walk=walk_of(task, before),
    )


def _another(task: Task, prefix: Sequence[str] = (), max_steps: int | None = None) -> Task:
    request = task.request._replace(max_steps=max_steps)
    return Task(
        task.program, task.puzzle, request, _without_partials(task.send), task.shared, prefix
    )


def _without_partials(send: Send) -> Send:
    return lambda kind, content: None if kind == "partial" else send(kind, content)


def _compare(task: Task, played: Plan, review: Review) -> None:
    if task.request.cheapest:
        best, cost = settle(_another(task)).plan or played, sum(played.costs)
        review.optimal = cost <= sum(best.costs)
        least = "the least possible" if review.optimal else f"but {sum(best.costs):,} is possible"
        review.reason += f" It costs {cost:,}, {least}."
        return
    shorter = settle(_another(task, max_steps=played.length - 1)).plan if played.length else None
    review.optimal, review.shortest = shorter is None, (shorter or played).length
    review.reason += (
        f" A shorter plan exists, of {counted(shorter.length, 'move')}."
        if shorter
        else " No shorter plan exists."
    )


def _continue(task: Task, played: Plan, review: Review) -> None:
    outcome = settle(_another(task, played.actions, task.request.max_steps))
    if outcome.plan:
        review.next_move, review.remaining = outcome.plan.actions[0], outcome.plan.length
        words = walk_of(task, outcome.plan).words[0]
        review.reason += (
            f" The best next move is {review.next_move} ({words}), "
            f"with {counted(review.remaining, 'move')} to go in all."
        )
    elif outcome.status == "unsolvable":
        review.reason += " The goal cannot be reached from here."
    else:
        review.stopped = outcome.stop
        review.reason += " No way to finish it lies within the step limit."
