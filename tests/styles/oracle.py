"""What a program means: plain clingo on its text, horizon by horizon, and nothing of pysolve."""

from functools import cached_property

import clingo

NOWHERE = 99
MOST_MODELS = 300


class Oracle:
    def __init__(self, writing, limit):
        self.writing, self.limit = writing, limit

    def _control(self, horizon, extra="", **changes):
        control = clingo.Control(["--warn=none"])
        text = self.writing.text(horizon, **changes)
        control.add(f"{text} #program check(t). #external query(t). #program base. {extra}")
        control.ground([("base", [])])
        for time in map(clingo.Number, () if self.writing.is_fixed else range(horizon + 1)):
            control.ground([("check", [time]), *[("step", [time])] * (time.number > 0)])
            control.assign_external(clingo.Function("query", [time]), time.number == horizon)
        return control

    def _counts(self, horizon):
        """A horizon at which an impossible goal is met does not have the goal in force."""
        if not self.writing.is_fixed or horizon > 1:
            return True
        if horizon + self.writing.end < self.writing.start:
            return False  # Play would begin after its end, and `T != n` would stop nothing.
        control = self._control(horizon, target=NOWHERE)
        return not control.solve().satisfiable

    @cached_property
    def costs(self):
        """The least cost at each horizon that has a plan."""
        return dict(self._each_cost())

    @cached_property
    def shortest(self):
        return next((horizon for horizon, _ in self._each_cost()), None)

    def _each_cost(self):
        for horizon in filter(self._counts, range(self.limit + 1)):
            control = self._control(horizon)
            with control.solve(yield_=True) as models:
                if costs := [sum(model.cost) for model in models]:
                    yield horizon, costs[-1]

    def plans(self, horizon):
        """What the cheapest answer sets show. None if they are too many to list."""
        control = self._control(horizon)
        control.configuration.solve.opt_mode = "optN"
        control.configuration.solve.models = MOST_MODELS
        with control.solve(yield_=True) as models:
            found = [_shown(model) for model in models if model.optimality_proven or not model.cost]
        return set(found) if len(found) < MOST_MODELS else None

    def accepts(self, horizon, moves):
        """Whether an answer set has just these atoms of go/2 and flip/2."""
        if not self._counts(horizon):
            return False
        control = self._control(horizon)
        atoms = [a for name in ("go", "flip") for a in control.symbolic_atoms.by_signature(name, 2)]
        if set(moves) - {str(atom.symbol) for atom in atoms}:
            return False
        assumptions = [(atom.symbol, str(atom.symbol) in moves) for atom in atoms]
        return control.solve(assumptions=assumptions).satisfiable

    def places(self, horizon):
        """Where the walker can be at the end, if there is no goal."""
        control = self._control(horizon, "#show at/2.", has_goal=False)
        control.configuration.solve.enum_mode = "brave"
        control.configuration.solve.models = 0
        with control.solve(yield_=True) as models:
            *_, atoms = [[], *(model.symbols(shown=True) for model in models)]
        pairs = ([each.number for each in atom.arguments] for atom in atoms if atom.match("at", 2))
        return {pair[self.writing.is_time_first] for pair in pairs}


def _shown(model):
    return frozenset(text for text in map(str, model.symbols(shown=True)) if "query" not in text)
