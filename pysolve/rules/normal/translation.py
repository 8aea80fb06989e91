"""Makes a program in a vocabulary of its own into one with `step(t)`, `occurs/2` and `cost/3`.

The searches work on the translation. The written program keeps the last word: the horizon loop runs
on it, and it confirms every plan.
"""

from collections.abc import Collection
from dataclasses import dataclass, field

from pysolve.model.errors import NoShortcut
from pysolve.rules.asp.terms import Signature
from pysolve.rules.normal import naming
from pysolve.rules.normal.goals import Goals
from pysolve.rules.normal.horizon import Horizon, find_horizon
from pysolve.rules.normal.memory import Positions
from pysolve.rules.normal.naming import Label
from pysolve.rules.normal.rewriting import CHECK, NOW
from pysolve.rules.normal.shifting import find_times, with_shifts
from pysolve.rules.normal.splitting import Stepwise, split
from pysolve.rules.normal.timed import TimedRules
from pysolve.rules.program import Program
from pysolve.rules.vocabulary import ACTION, COST, ESTIMATE, HOLDS, OCCURS, QUERY


@dataclass
class Translation:
    source: Program
    written: Program
    """With a rule beside each `#show term : body.`, so that a plan can be required of it."""
    program: Program
    """The translation; or, if there is an `obstacle`, the written program."""
    horizon: Horizon | None = None
    least_horizon: int = 0
    """The goal is not in force below it."""
    lacks_goal: bool = False
    """If so, the least horizon that has an answer set would say nothing."""
    obstacle: str | None = None
    extra_steps: int = 0
    """The number of steps, less the horizon."""
    labels: list[Label] = field(default_factory=list)
    state: Positions = field(default_factory=dict)
    """The predicates that show a state."""
    times: dict[Signature, Label] = field(default_factory=dict)
    """All the predicates of the written program that have a time."""
    acts_only_in_steps: bool = False
    """Whether no atom of the labels can hold at the start."""
    shows_only_actions: bool = False
    """If so, two plans show the same atoms just if they have the same steps."""

    def at(self, horizon: int) -> Program:
        """The written program, with this for its fixed horizon."""
        assert self.horizon
        return self.written.with_constant(self.horizon.constant, horizon)


def translate(
    program: Program,
    wanted_horizon: str | None,
    weighs_costs: bool,
    is_stepwise: bool = True,
    named: Collection[Signature] = (),
) -> Translation:
    """The `named` predicates, if any, are the actions. Raises `InputError` if it has no time."""
    source, horizon, kept = program, None, []
    if not program.has_steps:
        horizon = find_horizon(program, wanted_horizon)
        program, positions, kept = horizon.program, horizon.positions, [horizon.constant]
    else:
        positions = find_times(program)[0]
    written, shown_terms = naming.with_shown_terms(program, positions, kept)
    result = Translation(source, written, written, horizon)
    if horizon:
        goals = Goals(TimedRules(program, horizon.constant, positions))
        result.least_horizon = goals.least_horizon()
        result.program = result.at(result.least_horizon)
        # A goal may hide in the steps: `:- time(T), not moved(T), not won(T).`
        if horizon.pinned is None and not goals.are_stated():
            result.lacks_goal = _has_answer_set(result.at(result.least_horizon))
    else:  # Only an external, or a setting of the loop, can then take it beyond horizon 0.
        externals = [s for s in program.active if s.kind == "external" and not s.derives(QUERY)]
        result.lacks_goal = not (QUERY in program.used or program.steers_loop or externals)
    shown = {*shown_terms, *filter(None, (s.shown_predicate for s in program.statements))}
    try:
        if not is_stepwise:
            raise NoShortcut("--engine plain translates nothing")
        _make_stepwise(result, positions | shown_terms, weighs_costs, shown, named)
    except NoShortcut as obstacle:
        result.obstacle = str(obstacle)
    return result


def _make_stepwise(
    result: Translation,
    positions: Positions,
    weighs_costs: bool,
    shown: set[Signature],
    named: Collection[Signature],
) -> None:
    program, horizon = result.written, result.horizon
    _require_free_horizon(program, horizon)
    if weighs_costs and not program.minimizes and positions.get(COST) != 2:
        raise NoShortcut("the program states none, by #minimize or by cost/3")

    # The program's own occurs/2 or holds/3 gets another name. `written` leads back from that.
    reserved = {OCCURS, HOLDS, ACTION, ESTIMATE}
    reserved |= {QUERY} if horizon else set()
    reserved |= {COST} if program.minimizes or not weighs_costs else set()
    written = {naming.own_name(signature, reserved): signature for signature in positions}
    positions = {name: positions[signature] for name, signature in written.items()}
    program, more = naming.with_own_names(program, reserved), ""
    if weighs_costs and program.minimizes:
        kept = [horizon.constant] if horizon else []
        program, positions[COST] = naming.with_costs(program, positions, kept), 2
        more = f"cost(0,no_cost,{NOW})."  # Or a step without any cost would cost 1.
    wanted = {name for name in written if written[name] in {*shown, *named}} | {COST, QUERY}
    if not result.lacks_goal:  # Without a goal, nothing might be left to explore.
        program = naming.without_idle_rules(program, wanted)

    if horizon:
        # Without any #show, clingo shows all atoms.
        stepwise = split(
            TimedRules(program, horizon.constant, positions), wanted if shown else positions
        )
        more += _without_short_plans(result, stepwise)
        program = stepwise.program.with_constant(horizon.constant, None)
    else:
        positions, shifts = find_times(program)
        program = with_shifts(program, positions, shifts)
        stepwise = Stepwise(program, positions, shifts)
    if weighs_costs:
        naming.require_costs_in_steps(program)

    positions = stepwise.positions
    times = {
        name: Label(written[name], positions[name], stepwise.shifts.get(name, 0))
        for name in written.keys() & positions.keys()
    }
    actions = {name for name in times if written[name] in named} or naming.action_predicates(
        program, positions, [name for name in written if written[name] in shown]
    )
    labels = {name: times[name] for name in sorted(actions & times.keys())}
    state = naming.state_predicates(program, positions)
    result.program = naming.with_actions(program, labels, more)
    result.extra_steps, result.labels = stepwise.extra_steps, list(labels.values())
    result.state = {name: position for name, position in state.items() if name in written}
    result.times = {label.signature: label for label in times.values()}
    outside = (statement for statement in program.active if statement.part != "step")
    result.acts_only_in_steps = not any(s.derives(name) for s in outside for name in labels)
    result.shows_only_actions = result.acts_only_in_steps and _shows_only(
        result.written, result.labels, weighs_costs
    )


def _require_free_horizon(program: Program, horizon: Horizon | None) -> None:
    if program.steers_loop and not horizon:
        raise NoShortcut("imin, imax or istop is set, which only the loop heeds")
    if horizon and horizon.pinned is not None:
        raise NoShortcut(f"-c {horizon.constant} fixes the horizon")
    if "t" in program.constants and not (horizon and horizon.constant == "t"):
        raise NoShortcut(f"{program.constants['t']} sets t, the driver's name for the step number")


def _shows_only(written: Program, labels: list[Label], weighs_costs: bool) -> bool:
    predicates = {s.shown_predicate for s in written.statements if s.shown_predicate}
    terms = [s for s in written.statements if s.kind == "show" and not s.shown_predicate]
    shown = predicates | {(naming.SHOWN + a.name, len(a.arguments)) for s in terms for a in s.shown}
    marked = {statement.origin for statement in written.active}
    return (
        bool(predicates)  # Without any, clingo shows all atoms.
        and all(statement.origin in marked and len(statement.shown) == 1 for statement in terms)
        and shown - {("", 0)} == {label.signature for label in labels}
        and len({label.action.signature for label in labels if label.action.name}) == len(labels)
        and (weighs_costs or not written.minimizes)
    )


def _without_short_plans(result: Translation, stepwise: Stepwise) -> str:
    """A rule that keeps the searches off the horizons at which the steps are not exact.

    The written program must have no plan there, which is quickly seen.
    """
    for horizon in range(result.least_horizon, stepwise.exact_from):
        if _has_answer_set(result.at(horizon)):
            raise NoShortcut(
                f"there is a plan at horizon {horizon}, before all the rules are in force"
            )
    steps = max(result.least_horizon, stepwise.exact_from) + stepwise.extra_steps
    return f" {CHECK} :- query({NOW}), {NOW} < {steps}." if steps > 0 else ""


def _has_answer_set(program: Program) -> bool:
    solver = program.solver(program.without())
    solver.ground(("base",))
    return bool(solver.solve())
