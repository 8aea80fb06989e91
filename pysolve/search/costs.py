"""Makes sure that no step can cost less than 0, on which every proof of a least cost rests."""

from weakref import WeakKeyDictionary

from pysolve.model.errors import InputError, NoShortcut
from pysolve.rules.bounds.signs import may_derive_negative
from pysolve.rules.problem import Problem
from pysolve.rules.program import Program
from pysolve.rules.vocabulary import COST
from pysolve.search.states.by_clingo import ClingoSpace

_MOST_WORK = 2_000_000
_last_cleared: WeakKeyDictionary[Program, str] = WeakKeyDictionary()
"""The facts of a puzzle. The workbench asks about the same one at every move."""


def refuse_negative_costs(problem: Problem) -> None:
    """Bounds from the facts clear most rules. For the others, every state is visited."""
    program = problem.program
    if _last_cleared.get(program) == problem.facts:
        return
    suspects = [
        rule
        for rule in program.active
        if rule.derives(COST) and may_derive_negative(program, problem.base, rule, COST)
    ]
    try:
        if suspects:
            _price_every_move(problem)
    except NoShortcut as obstacle:
        raise InputError(
            f"{program.places(suspects)}: this cost may be below 0, and then no plan can be proved "
            f"the cheapest. The moves cannot all be tried, since {obstacle}. If the amount is "
            "never below 0, say so in the rule's body, as in `Amount >= 0`"
        ) from None
    _last_cleared[program] = problem.facts


def _price_every_move(problem: Problem) -> None:
    """The space itself refuses a move whose cost is negative."""
    problem.reporter.doing("looking for a negative cost")
    if not problem.form().keeps_costs:
        raise NoShortcut("the costs depend on the time or on earlier moves")
    space, work = ClingoSpace(problem), 0
    layer = {space.key(start.state): start.state for start in space.starts}
    seen = set(layer)
    while layer:
        states, layer = list(layer.values()), {}
        for moves in space.moves_from(states):
            reached = {space.key(move.state): move.state for move in moves if not move.ends_plan}
            layer |= {key: state for key, state in reached.items() if key not in seen}
            seen.update(reached)
            work += space.take_work()
            if work > _MOST_WORK:
                raise NoShortcut("there are too many states")
