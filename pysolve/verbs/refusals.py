"""Says why the rules do not allow a move."""

from collections.abc import Collection

from pysolve.horizon.blame import blame, source_of_actions
from pysolve.model.notation import Leg
from pysolve.model.plan import Plan
from pysolve.model.terms import split_step, split_term, term_in_words
from pysolve.model.walk import Refusal
from pysolve.model.words import listed
from pysolve.rules.asp.solver import parts_of
from pysolve.rules.asp.syntax import Statement
from pysolve.rules.problem import Problem
from pysolve.rules.vocabulary import ACTION
from pysolve.verbs.attempts import attempted_gestures


def offered_actions(problem: Problem) -> set[str]:
    """Those of `action/1`, legal or not."""
    return {parts_of(atom.symbol)[1][0] for atom in problem.base.atoms(*ACTION)}


def refusal_of(
    problem: Problem, before: Plan, action: str | None, written: str, cause: str | None = None
) -> Refusal:
    """`action` is what the `written` move stands for, after the legal moves `before` it.

    `cause` is what its notation has against it, such as `the blank is at the top edge`.
    """
    program, puzzle, offered = problem.program, problem.puzzle, offered_actions(problem)
    named = f"Move {before.length + 1}, {written},"
    if action is None:
        fault = f"cannot be made: {cause}" if cause else "names no move that could be made here"
        return Refusal(written, f"{named} {fault}.")
    state = puzzle.decode(before.states[-1])
    words = ", and ".join(
        program.wording(part) or puzzle.move_in_words(part, state, state)
        for part in split_step(action)
    )
    is_offered = offered.issuperset(set(split_step(action)) - {program.idle_step})
    if not is_offered and not problem.translation:
        rule, kinds = source_of_actions(program, action), _kinds(offered)
        the_rule = f"{program.place(rule)}: {program.caption(rule)}"
        if cause:
            reason = f"{named} cannot be made: {cause}. See the rule at {the_rule}"
            return Refusal(written, reason, program.place(rule), program.as_written(rule))
        reason = f"{named} is not an action of this puzzle. "
        if split_term(action)[0] in kinds:
            reason += f"To {words} is not offered by the rule at {the_rule}"
        else:
            reason += f"The loaded rules offer only {listed(kinds)}; is a --with missing?"
    elif culprit := blame(problem, [*before.actions, action]):
        rule = culprit
        reason = f"{named} breaks the rule at {program.place(rule)}: {program.caption(rule)}"
    elif problem.translation and (source := _guessing_rule(problem, action)):
        rule = source
        place, caption = program.place(rule), program.caption(rule)
        reason = f"{named} is not offered here by the rule at {place}: {caption}"
    else:
        reason = f"{named} leaves the rules with no answer set, though it breaks no constraint."
        return Refusal(words, reason)
    gesture = attempted_gestures(problem, before, [action])[action]
    arrow = gesture.arrow if gesture else ()
    return Refusal(words, reason, program.place(rule), program.as_written(rule), arrow)


def refusal_of_route(problem: Problem, before: Plan, leg: Leg, written: str) -> Refusal:
    """The rules allow where the move ends, but not this leg of the way that was written."""
    program = problem.program
    reason = f"Move {before.length + 1}, {written}, cannot go {leg.direction} "
    reason += f"from {term_in_words(leg.source)}, though another way leads to where it ends."
    for rule in program.active:
        if rule.is_constraint and any(map(rule.uses, problem.puzzle.leg_predicates)):
            reason += f" See the rule at {program.place(rule)}: {program.caption(rule)}"
            return Refusal(written, reason, program.place(rule), program.as_written(rule))
    return Refusal(written, reason)


def _guessing_rule(problem: Problem, step: str) -> Statement | None:
    """In a program's own vocabulary, an action is an atom of a predicate of that name."""
    names = {split_term(action)[0] for action in split_step(step)}
    rules = (rule for rule in problem.program.steps if not rule.is_added)
    return next(
        (
            r
            for r in rules
            if any(a.name.rstrip("'").removeprefix("_shown_") in names for a in r.heads)
        ),
        None,
    )


def _kinds(actions: Collection[str]) -> list[str]:
    return sorted({split_term(action)[0] for action in actions})
