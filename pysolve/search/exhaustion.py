"""Words the proof that a search of all the states gives."""

from collections.abc import Callable

from pysolve.model.words import counted
from pysolve.rules.normal.form import NormalForm
from pysolve.rules.problem import Problem


def exhaustion(
    problem: Problem,
    form: NormalForm,
    states: int | None,
    has_symmetry: bool,
    pairs: Callable[[], list[tuple[str, str]]],
) -> str:
    """Why there is no plan, after a search of so many states; None if that is no true count.

    `pairs` gives the variables and values that it saw.
    """
    noun = problem.puzzle.state_noun
    if states is None:
        reason = f"Every line of play ends in a {noun} from which the goal is out of reach."
    elif states <= 1 and not has_symmetry:
        reason = "No move leads away from the start, which does not meet the goal."
    else:
        swaps = ", up to swaps of like objects," if has_symmetry else ""
        reason = f"None of the {counted(states, noun)} that can be reached{swaps} meets the goal."
    if objections := form.objections:
        place = problem.program.place(objections[0].statement)
        return f"{reason} That holds even without the rule at {place}."
    if form.folded and states:
        places = form.program.places(form.folded)
        reason += f" Two that look alike differ in what is remembered for {places}."
    remark = states and problem.puzzle.summarise_values(pairs())
    return f"{reason} {remark}" if remark else reason
