"""The `asp` and `auto` engines: which search gets a turn, and when."""

from pysolve.engines import plain
from pysolve.engines.estimates import endgame_of, estimate_from
from pysolve.engines.horizons import accept
from pysolve.engines.layout import Layout, find_layout, is_known
from pysolve.engines.pruned import pruned_loop
from pysolve.engines.race import Race, after_seconds
from pysolve.engines.search import Search
from pysolve.engines.successors import Successors, TooManyMoves
from pysolve.engines.task import Contender, Task
from pysolve.model.errors import NoShortcut
from pysolve.model.request import Outcome, PlanSet

_LONGEST_WHOLE_PLAN = 200
_QUICK_STATES = 25
"""A search this small is done sooner than a 4x4 move table is read. Larger ones take longer."""
_SHORT_PLAN = 10
"""With no move table to prune it, the horizon loop seldom wins beyond this length."""
_LEAD = 12
"""How much more time the search that looks better gets, for the first seconds."""
_EASY_BOUND = 25
"""A lower bound under this makes a puzzle look easy."""
_PATIENCE = 0.8
"""Seconds for clingo alone on a puzzle that looks easy: about what loading the kernel costs."""


def solve(task: Task) -> Outcome:
    why = "the costs depend on time or history, or the states are too many"
    try:
        space = Successors(task, task.relaxation())
        if space.starts is None:
            why = "the rules leave too many ways to start"
        elif outcome := _race(task, space):
            if not (why := _fault_in(task, outcome)):
                return _with_objection(task, space, outcome)
            task.warn(
                f"a fault in pysolve, please report it: {why}; the plain loop answers instead"
            )
            task.lower_bound, task.length_parity, task.proof = 0, None, ""
    except NoShortcut as obstacle:
        why = str(obstacle)
    except TooManyMoves:
        why = "a state has too many successors"
    outcome = plain.solve(task)
    outcome.method += f" (no shortcuts, since {why})"
    return outcome


def _fault_in(task: Task, outcome: Outcome) -> str:
    """Evidence that contradicts itself, if there is any."""
    plan = outcome.plan
    if plan and plan.length < task.lower_bound:
        return f"a plan of {plan.length} moves beats the bound of {task.lower_bound}"
    if plan and plan.length <= _LONGEST_WHOLE_PLAN and not accept(task, plan.actions):
        return "the real rules refuse a plan that a shortcut found"
    return ""


def _with_objection(task: Task, space: Successors, outcome: Outcome) -> Outcome:
    if space.relaxation.objections:
        objection = space.relaxation.objections[0].in_words(task.program)
        outcome.method += f" (the shortcuts leave a rule out, since {objection})"
    return outcome


def glance(task: Task) -> Outcome | None:
    """A verdict if one comes at once; None if the move table at least has no objection."""
    try:
        space = Successors(task, task.relaxation())
    except NoShortcut:
        return Outcome("unknown", "")
    if any(final for final, _ in space.starts or ()) and (plan := accept(task, ())):
        return task.solved(plan, "checking the start")
    layout = find_layout(task, space)
    if not isinstance(layout, Layout):
        return layout or Outcome("unknown", "")
    race, search = Race(), Search(task, space, estimate_from(layout, space))
    race.enter("search", search.run())
    return race.run(lambda: search.states > _QUICK_STATES)


def _race(task: Task, space: Successors) -> Outcome | None:
    if any(final for final, _ in space.starts or ()) and (plan := accept(task, ())):
        plans = PlanSet(1, ((),) if task.request.all_plans else None)
        return task.with_plans(task.solved(plan, "checking the start"), lambda: plans)
    task.rule_out(1, "checking the start")

    race, search = Race(), Search(task, space)
    race.enter("search", search.run())
    variables = max((len(state) for _, state in space.starts or ()), default=0)
    quick = _QUICK_STATES * max(variables / 16, 1) ** 2
    if not is_known(task, space) and (outcome := race.run(lambda: search.states > quick)):
        return outcome
    layout = find_layout(task, space)
    if isinstance(layout, Outcome):
        return layout
    if layout:
        race.enter("search", _guided_search(task, space, layout))
    if task.weighs_costs:
        return race.run()

    is_exact = not space.relaxation.objections
    loop = pruned_loop(task, layout, states_never_repeat=is_exact and space.is_bare)
    if layout is None:
        race.enter("loop", loop, share=0.5)
        outcome = race.run(lambda: is_exact and task.lower_bound > _SHORT_PLAN)
        race.set_share("loop", 0.02)
        return outcome or race.run()

    race.enter("loop", loop)
    has_tables = "kernel" in task.shared and task.shared["kernel"].table == layout.table
    is_alone = task.request.engine == "asp"
    if is_alone or (not has_tables and layout.bounds.lower < _EASY_BOUND):
        # The loop lives on the summed distances; where the endgame says more, the search leads.
        if layout.is_exact:
            loop_leads = layout.bounds.lower >= endgame_of(layout.table).beyond
            race.set_share("loop", _LEAD if loop_leads else 1 / _LEAD)
        outcome = race.run(after_seconds(3 if is_alone else _PATIENCE))
        race.set_share("loop", 1)
        if outcome or is_alone:
            return outcome or race.run()
    return _with_kernel(task, space, layout, race)


def _guided_search(task: Task, space: Successors, layout: Layout) -> Contender:
    return (yield from Search(task, space, estimate_from(layout, space)).run())


def _with_kernel(task: Task, space: Successors, layout: Layout, race: Race) -> Outcome | None:
    task.doing("loading the search kernel")
    from pysolve.engines.compiled import compiled_search

    # It cannot prove that a small space holds no plan, so the others go on in the background.
    kernel, alone = compiled_search(task, space, layout), Race()
    alone.enter("kernel", kernel)
    if outcome := alone.run(after_seconds(4 if layout.is_exact else 1)):
        return outcome
    race.set_share("loop", 0.05 if layout.is_exact else 1)
    race.enter("kernel", kernel, share=3 if layout.is_exact else 1)
    return race.run()
