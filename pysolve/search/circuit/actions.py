"""The actions of a step: the combinations of its guesses that are possible in some state."""

from pysolve.model.errors import NoShortcut
from pysolve.rules.asp import aspif
from pysolve.search.circuit.grounding import GroundStep
from pysolve.search.circuit.ordering import Ordered
from pysolve.search.circuit.packing import Packing

_MOST_ACTIONS = 5_000
_MOST_CONFLICTS = 100_000


def list_actions(
    step: GroundStep, ordered: Ordered, packing: Packing, picks_one: bool
) -> list[list[int]]:
    """The guesses that hold in each. If the rules are known to `pick_one` action, those are all."""
    guesses = ordered.guesses.tolist()
    if picks_one and len(guesses) == len(step.actions) and not ordered.picks_query:
        return [[], *([atom] for atom in step.actions.values())]
    statements = step.from_any_state(packing.each_field())  # The circuit has no other states.
    guesses += [step.query] if ordered.picks_query else []
    actions = aspif.projected_models(statements, guesses, _MOST_ACTIONS, _MOST_CONFLICTS)
    if actions is None:
        raise NoShortcut(f"the guesses of one step have over {_MOST_ACTIONS:,} combinations")
    return actions or [[]]
