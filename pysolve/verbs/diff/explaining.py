"""Says what each side does where the two part ways, and which rule is the cause."""

from collections.abc import Sequence

from pysolve.horizon.blame import Waivers, blame
from pysolve.model.terms import natural_order
from pysolve.model.walk import Refusal
from pysolve.model.words import listed
from pysolve.report.difference import SIDES, Difference
from pysolve.report.verdict import walk_of
from pysolve.rules.asp.syntax import Statement
from pysolve.rules.problem import Problem
from pysolve.search.pairs.searching import Parting
from pysolve.search.pairs.space import Board, Split

_MOST_VARIABLES = 6


def explain(result: Difference, problems: Sequence[Problem], parting: Parting) -> Difference:
    split, steps, plays = parting
    result.kind, result.moves, result.length = split.kind, steps, len(steps)
    result.depth = len(steps) - 1 if steps else None
    result._plays = tuple(
        walk_of(problem, play) if play.states else None
        for problem, play in zip(problems, plays, strict=True)
    )
    subject = f"move {len(steps)}, {split.step}" if steps else "the start"
    if split.kind == "effect":
        result._cause = _effects(
            problems[0], split, f"After {subject}," if steps else "At the start,"
        )
    elif split.kind == "cost":
        ours, theirs = (
            " or ".join(dict.fromkeys(f"{o.cost:,}" for o in each if o.board == each[0].board))
            for each in split.outcomes
        )
        result._cause = f"Under {SIDES[0]}, {subject}, costs {ours}; under {SIDES[1]}, {theirs}."
    else:
        _explain_refusal(result, problems, parting, subject)
    return result


def _explain_refusal(
    result: Difference, problems: Sequence[Problem], parting: Parting, subject: str
) -> None:
    """One side refuses a move, a start, or to call it the goal."""
    split, steps = parting.split, parting.steps
    is_goal = split.kind == "goal"
    strict = int(split.outcomes[0][0].meets_goal if is_goal else split.kind == "allowed")
    problem, program = problems[strict], problems[strict].program
    claim = "meets the goal" if is_goal else "is legal"
    subject = f"{subject[0].upper()}{subject[1:]}{',' if steps else ''}"
    result._cause = f"{subject} {claim} under {SIDES[1 - strict]}, but not under {SIDES[strict]}"
    rule = _unmet_goal(problem, steps) if is_goal else blame(problem, steps)
    if rule and not rule.is_added:
        result.rule, result._blames_loaded = program.place(rule), strict == 0
        result._cause += f", where it breaks the rule at {result.rule}: {program.caption(rule)}"
    else:
        result._cause += "." if is_goal or not steps else ", where no rule offers it."
    if not is_goal and steps and (play := result._plays[1 - strict]):
        text = program.as_written(rule) if rule and result.rule else ""
        arrow = gesture.arrow if (gesture := play.gesture(len(steps) - 1)) else ()
        result._refusal = Refusal(play.words[-1], result._cause, result.rule, text, arrow)


def _unmet_goal(problem: Problem, steps: Sequence[str]) -> Statement | None:
    waivers = Waivers(problem, len(steps))
    return waivers.culprit() if waivers.replay.follow(steps) and waivers.replay.solve() else None


def _effects(problem: Problem, split: Split, when: str) -> str:
    boards = [[outcome.board for outcome in each] for each in split.outcomes]
    pairs = set(boards[0][0]) ^ set(boards[1][0])
    variables = sorted({variable for variable, _ in pairs}, key=natural_order)
    ours, theirs = (_values(problem, each[0], variables) for each in boards)
    reason = f"{when} {SIDES[0]} have {ours}, but {SIDES[1]} has {theirs}."
    if (counts := [len(set(each)) for each in boards]) != [1, 1]:
        reason += f" That is one of {counts[0]:,} possible outcomes, against {counts[1]:,}."
    return reason


def _values(problem: Problem, board: Board, variables: Sequence[str]) -> str:
    def in_words(variable: str) -> str:
        values = [value for name, value in board if name == variable]
        if problem.translation:
            return variable if values else f"not {variable}"
        return f"{variable} = {' and '.join(values)}" if values else f"no value for {variable}"

    return listed(list(map(in_words, variables)), _MOST_VARIABLES)
