"""A program in a vocabulary of its own, just as it was written. Its plans are its shown atoms."""

from collections import defaultdict
from collections.abc import Sequence

from pysolve.horizon.loop import Unrolling
from pysolve.model.plan import Plan, PlanSet
from pysolve.model.terms import split_step
from pysolve.rules.asp.solver import Solver, Symbol, parts_of, text_of
from pysolve.rules.asp.terms import AtomUse, constant, ground_term
from pysolve.rules.lint.clock import Clock
from pysolve.rules.normal.naming import SHOWN
from pysolve.rules.normal.times import Time
from pysolve.rules.normal.translation import Translation
from pysolve.rules.problem import Problem
from pysolve.rules.program import Program
from pysolve.rules.vocabulary import COST

_TAKEN, _PLANNED = "_taken'", "_planned'"


class AsWritten(Unrolling):
    """As the clingo executable's incremental mode would run it."""

    def __init__(self, problem: Problem, extra: str = "") -> None:
        assert problem.translation
        self.translation, self._extra = problem.translation, extra
        super().__init__(problem, self._solver(problem, self.translation.written))

    def _solver(self, problem: Problem, program: Program) -> Solver:
        scripts = (statement for statement in program.statements if statement.kind == "script")
        text = program.edited(dict.fromkeys(scripts, "")) + problem.facts
        if self.translation.labels or self._extra:
            text += _naming(self.translation, *self._steps()) + self._extra
        if problem.weighs_costs and COST in self.translation.times and not program.minimizes:
            text += _pricing(self.translation, *self._steps())
        return program.solver(text, (), problem.reporter.warn)

    def _steps(self) -> tuple[str, str]:
        """Where rules about each step `S` stand, and the condition that says which there are."""
        return "#program step(_t).", "S = _t"

    def solve(self, more: Sequence[int] = ()) -> bool | None:
        self.problem.reporter.work["horizon"] = self.length - self.problem.extra_steps
        return super().solve(more)

    def plan(self) -> Plan:
        actions = defaultdict(set)
        for name, arguments in map(parts_of, self.solver.model):
            if name == _TAKEN:
                actions[int(arguments[1])].add(arguments[0])
        steps = tuple(self.problem.name_step(actions[step + 1]) for step in range(self.length))
        costs = tuple(self.solver.cost[:1]) if self.problem.weighs_costs else ()
        return Plan(steps, (), costs, self._shown(self.solver.model))

    def all_plans(self) -> PlanSet:
        """The answer sets that are as good as the last one, told apart by what they show."""
        bounds = ",".join(map(str, ["enum", *self.solver.cost]))
        self.solver.configure(models=0, opt_mode=bounds, solve_limit="umax")
        found = sorted({self._shown(model) for model in self.solver.models()})
        return PlanSet(len(found), tuple(found) if self.problem.settings.all_plans else None)

    def _shown(self, model: Sequence[Symbol]) -> tuple[str, ...]:
        texts = (
            text for text in map(text_of, model) if not text.startswith((_TAKEN, _PLANNED, SHOWN))
        )
        return clock_of(self.translation).in_order(texts)


class Regrounded(AsWritten):
    """A program with a fixed horizon. It has no steps to add, so it is grounded afresh."""

    def __init__(self, problem: Problem, extra: str = "") -> None:
        assert problem.translation and problem.translation.horizon
        self.problem, self.translation, self._extra = problem, problem.translation, extra
        self.time = problem.translation.horizon.pinned or 0
        self.assumptions, self.work, self.solver = [], 0, Solver("")
        self._grounded: int | None = None

    @property
    def length(self) -> int:
        return self.time + self.problem.extra_steps

    def _steps(self) -> tuple[str, str]:
        return "#program base.", f"S = 1..{self.length}"

    @property
    def is_dead_end(self) -> bool:
        return False

    def grow(self) -> None:
        self.time += 1

    def skip(self) -> None:
        self._replace_solver(Solver(""))
        self.solver.simplify()

    def solve(self, more: Sequence[int] = ()) -> bool | None:
        if self.time < self.translation.least_horizon:  # Any answer set would ignore the goal.
            self.skip()
            return False
        if self._grounded != self.time:
            self.problem.reporter.doing(f"grounding horizon {self.time}")
            self._replace_solver(self._solver(self.problem, self.translation.at(self.time)))
            self.solver.ground(("base",))
            self._grounded = self.time
            self.problem.reporter.doing(f"horizon {self.time}")
        return super().solve(more)

    def _replace_solver(self, solver: Solver) -> None:
        solver.pauses, self.solver = self.solver.pauses, solver


def as_written(problem: Problem, length: int | None = None, extra: str = "") -> AsWritten:
    """Grounded for the least horizon, or for plans of this length."""
    assert problem.translation
    rules = (Regrounded if problem.translation.horizon else AsWritten)(problem, extra)
    while length is not None and rules.length < length:
        rules.grow()
    return rules


def accept_as_written(
    problem: Problem, steps: Sequence[str], atoms: Sequence[str] = ()
) -> Plan | None:
    """The plan, if one answer set of the written program has these steps, and these atoms."""
    assert problem.translation
    extra = "#program base. "
    for number, step in enumerate(steps, 1):
        actions = () if step == problem.program.idle_step else split_step(step)
        extra += "".join(f"{_PLANNED}({action},{number})." for action in actions)
    part, now = ("base", "S") if problem.translation.horizon else ("step(_t)", "_t")
    extra += f"#program {part}. :- {_TAKEN}(A,{now}), not {_PLANNED}(A,{now})."
    extra += f":- {_PLANNED}(A,{now}), not {_TAKEN}(A,{now})."
    rules = as_written(problem, len(steps), extra)
    if rules.length != len(steps) or not rules.solve():
        return None
    if atoms:
        literals = [rules.solver.literal(atom) for atom in atoms]
        if None in literals or not rules.solve([*filter(None, literals)]):
            return None
    return rules.plan()


def shown_plans(problem: Problem, plans: PlanSet) -> PlanSet:
    """Steps as shown atoms, for a program that shows nothing but its actions."""
    assert problem.translation
    labels = {label.action.signature: label for label in problem.translation.labels}
    clock = clock_of(problem.translation)

    def shown(action: str, step: int) -> str:
        term = ground_term(action)
        name, arguments = term.name or term.text, list(term.arguments)
        label = labels[name, len(arguments)]
        arguments.insert(label.position, constant(step - label.shift))
        return str(AtomUse(name, tuple(arguments)))

    def atoms(steps: Sequence[str]) -> tuple[str, ...]:
        busy = ((n, step) for n, step in enumerate(steps, 1) if step != problem.program.idle_step)
        return clock.in_order(shown(action, n) for n, step in busy for action in split_step(step))

    return plans._replace(listed=plans.listed and tuple(sorted(map(atoms, plans.listed))))


def clock_of(translation: Translation) -> Clock:
    return Clock.of(
        translation.written, translation.horizon and tuple(translation.horizon.positions.items())
    )


def _naming(translation: Translation, part: str, steps: str) -> str:
    """Rules that say which actions are taken at each step. They only add atoms of their own."""
    text = f"{part} #show {_TAKEN}(A,S) : {_TAKEN}(A,S), {steps}."
    for label in translation.labels:
        atom = label.atom(Time("S", -label.shift).term)
        text += f"{_TAKEN}({label.action},S) :- {steps}, {atom}."
    return text


def _pricing(translation: Translation, part: str, steps: str) -> str:
    """For a program that has cost/3 in place of a `#minimize`. A step without any costs 1."""
    time = Time("S", -translation.times[COST].shift).term
    return (
        f"{part} #minimize {{ Amount,(Reason,),S : {steps}, cost(Amount,Reason,{time}); "
        f"1,(),S : {steps}, not cost(_,_,{time}) }}."
    )
