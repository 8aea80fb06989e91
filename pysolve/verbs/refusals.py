"""Says why the rules do not allow a move."""

from collections.abc import Collection

from pysolve.horizon.blame import blame, source_of_actions
from pysolve.model.plan import Plan
from pysolve.model.terms import split_step, split_term
from pysolve.model.walk import Refusal
from pysolve.model.words import listed
from pysolve.rules.asp.solver import parts_of
from pysolve.rules.problem import Problem
from pysolve.rules.vocabulary import ACTION


def offered_actions(problem: Problem) -> set[str]:
    """Those of `action/1`, legal or not."""
    return {parts_of(atom.symbol)[1][0] for atom in problem.base.atoms(*ACTION)}


def refusal_of(problem: Problem, before: Plan, action: str | None, written: str) -> Refusal:
    """`action` is what the `written` move stands for, after the legal moves `before` it."""
    program, offered = problem.program, offered_actions(problem)
    named = f"Move {before.length + 1}, {written},"
    if action is None:
        return Refusal(written, f"{named} names no move that could be made here.")
    if not offered.issuperset(set(split_step(action)) - {program.idle_step}):
        rule = source_of_actions(program, action)
        reason = f"{named} is not an action of this puzzle. "
        kinds = _kinds(offered)
        if (kind := split_term(action)[0]) in kinds:
            reason += f"{action} is not among the {kind} actions that {program.place(rule)} "
            reason += f"derives: {program.caption(rule)}"
        else:
            reason += f"The loaded rules offer only {listed(kinds)}; is a --with missing?"
    elif culprit := blame(problem, [*before.actions, action]):
        rule = culprit
        reason = f"{named} breaks the rule at {program.place(rule)}: {program.caption(rule)}"
    else:
        reason = f"{named} leaves the rules with no answer set, though it breaks no constraint."
        return Refusal(written, reason)
    state = problem.puzzle.decode(before.states[-1])
    gesture = problem.puzzle.gesture(action, state, None)
    arrow = gesture.arrow if gesture else ()
    return Refusal(written, reason, program.place(rule), program.as_written(rule), arrow)


def _kinds(actions: Collection[str]) -> list[str]:
    return sorted({split_term(action)[0] for action in actions})
