"""What a program really means: a bare clingo loop, which shares no code with the product."""

from functools import cache
from itertools import islice

import clingo
from clingo import Function, Number

MOST_PLANS = 300
PRICE = """
#program true_price(t).
#external true_priced(t).
:~ cost(A,R,T), T = 1..t, true_priced(t). [A@9000000,R,T,t,paid]
:~ not cost(_,_,T), T = 1..t, true_priced(t). [1@9000000,T,t]
"""


class Refused(Exception):
    """clingo itself reports an error in the program, or a cost may be negative."""


def horizons(program, last, *options):
    control = clingo.Control(["--warn=none", *options], logger=lambda *_: None)
    try:
        control.add("base", [], program + PRICE + "#program check(t). #external query(t).")
        for time in range(last + 1):
            first = ("step", [Number(time)]) if time else ("base", [])
            control.release_external(Function("query", [Number(time - 1)]))
            control.ground([first, ("check", [Number(time)])])
            control.assign_external(Function("query", [Number(time)]), True)
            yield time, control
    except RuntimeError as error:
        raise Refused from error


def solve(control, assumptions=()):
    try:
        return control.solve(list(assumptions)).satisfiable
    except RuntimeError as error:
        raise Refused from error


def refuse_negative_costs(control):
    amounts = (atom.symbol.arguments[0] for atom in control.symbolic_atoms.by_signature("cost", 3))
    if any(amount < Number(0) for amount in amounts):
        raise Refused


def least_cost(control, time, assumptions=()):
    control.release_external(Function("true_priced", [Number(time - 1)]))
    control.ground([("true_price", [Number(time)])])
    refuse_negative_costs(control)
    control.assign_external(Function("true_priced", [Number(time)]), True)
    control.configuration.solve.opt_mode = "opt"
    costs = []
    control.solve(list(assumptions), on_model=lambda model: costs.append(model.cost))
    return costs[-1][0] if time else 0


def different(control, atoms, assumptions=()):
    """The subsets of some atoms that answer sets hold; None if there are too many."""
    found = []
    with control.solve(list(assumptions), yield_=True) as models:
        for model in islice(models, MOST_PLANS):
            found.append([atom.symbol for atom in atoms if model.is_true(atom.literal)])
            model.context.add_clause(
                [-a.literal if model.is_true(a.literal) else a.literal for a in atoms]
            )
    return found if len(found) < MOST_PLANS else None


class Ground:
    def __init__(self, atom):
        self.symbol, self.literal = atom.symbol, atom.literal


def timed(control, name, arity, times):
    wanted = [Number(time) for time in times]
    atoms = control.symbolic_atoms.by_signature(name, arity)
    return [Ground(atom) for atom in atoms if atom.symbol.arguments[-1] in wanted and atom.literal]


class Truth:
    def __init__(self, program, last, weighs_costs, *options):
        self.program, self.last, self.weighs_costs = program, last, weighs_costs
        self.cost_of, self.plans = cache(self._cost_of), cache(self._plans)
        self.costs = {}
        """For each length at which there is a plan, the least cost."""
        for time, control in horizons(program, last, "--opt-mode=ignore", *options):
            if weighs_costs:
                refuse_negative_costs(control)
            if solve(control):
                self.costs[time] = least_cost(control, time) if weighs_costs else time
                if not weighs_costs:
                    break
        self.shortest = min(self.costs, default=None)

    def at(self, length):
        for time, control in horizons(self.program, length, "--opt-mode=ignore"):
            if time == length:
                return control
            solve(control)
        raise AssertionError

    def _plans(self, length):
        """The best plans of a length, as lists of sets of actions. None if there are too many."""
        control = self.at(length)
        if self.weighs_costs and length:
            control.configuration.solve.opt_mode = f"enum,{least_cost(control, length)}"
        control.configuration.solve.models = "0"
        times = range(1, length + 1)
        found = different(control, timed(control, "occurs", 2, times))
        return found and [
            [{str(a.arguments[0]) for a in atoms if a.arguments[1].number == t} for t in times]
            for atoms in found
        ]

    def _cost_of(self, steps):
        """None if these steps are no plan."""
        control = self.at(len(steps))
        wanted = {f"occurs({a},{time})" for time, step in enumerate(steps, 1) for a in step}
        atoms = {
            str(a.symbol): a.literal for a in timed(control, "occurs", 2, range(1, len(steps) + 1))
        }
        assumptions = [literal if atom in wanted else -literal for atom, literal in atoms.items()]
        if not (wanted <= atoms.keys() and solve(control, assumptions)):
            return None
        return least_cost(control, len(steps), assumptions) if self.weighs_costs else len(steps)

    def layers(self, depth):
        """The states at each time, as dictionaries. None if there are too many."""
        layers = []
        for time, control in horizons(self.program, depth, "--opt-mode=ignore", "--models=0"):
            control.assign_external(Function("query", [Number(time)]), None)
            states = different(control, timed(control, "holds", 3, [time]))
            if states is None:
                return None
            layers.append([[tuple(map(str, a.arguments[:2])) for a in state] for state in states])
        return layers
