"""Runs a program in a vocabulary of its own, as the clingo executable's incremental mode does."""

from collections.abc import Sequence

from pysolve.horizon.loop import Unrolling, horizon_loop
from pysolve.horizon.plans import dead_end
from pysolve.model.errors import InputError
from pysolve.model.evidence import HORIZON_LOOP, Bound, Found, OutOfSteps, Search
from pysolve.model.plan import Plan, PlanSet
from pysolve.rules.asp.solver import Solver, Symbol, parts_of, text_of
from pysolve.rules.lint.clock import Clock
from pysolve.rules.problem import Problem


def incmode(problem: Problem) -> Search:
    """`imin` and `imax` count the horizons tried, and `istop` says which outcome ends the loop."""
    program = problem.program
    scripts = (statement for statement in program.statements if statement.kind == "script")
    text = program.edited(dict.fromkeys(scripts, "")) + problem.facts
    solver = program.solver(text, (), problem.reporter.warn)
    least, most = _number(solver, "imin") or 0, _number(solver, "imax")
    stop_at = (solver.constant("istop") or "SAT").strip('"')
    if stop_at not in ("SAT", "UNSAT", "UNKNOWN"):
        raise InputError(f'istop is {stop_at}, but must be "SAT", "UNSAT" or "UNKNOWN"')
    if most is not None and most < 1:
        return

    has_had_plan = False
    for horizon, has_plan, _ in horizon_loop(Unrolling(solver), problem.reporter):
        problem.reporter.work["horizon"] = horizon
        has_had_plan = has_had_plan or bool(has_plan)
        if not has_had_plan:
            yield Bound(horizon + 1, HORIZON_LOOP)
            if solver.is_conflicting and stop_at == "SAT":
                yield dead_end(horizon)
        is_due = horizon + 1 >= least and stop_at == ("SAT" if has_plan else "UNSAT")
        asker = "istop" if is_due else "imax" if horizon + 1 == most else None
        if asker or not problem.settings.allows(horizon + 1):
            break
    if has_plan:
        yield _found(problem, solver, horizon)
    elif asker:
        outcome = (
            ", which has no plan" if has_had_plan else f": no plan of {horizon} moves or fewer"
        )
        yield OutOfSteps(f"As {asker} asks, the loop stopped at horizon {horizon}{outcome}.")


def _number(solver: Solver, name: str) -> int | None:
    value = solver.constant(name)
    if value is not None and not value.removeprefix("-").isdecimal():
        raise InputError(f"{name} is {value}, but must be a number")
    return None if value is None else int(value)


def _found(problem: Problem, solver: Solver, horizon: int) -> Found:
    clock = Clock(problem.program)

    def answer_sets() -> PlanSet:
        solver.configure(models=0, opt_mode=",".join(map(str, ["enum", *solver.cost])))
        found = sorted({_in_time_order(model, clock) for model in solver.models()})
        return PlanSet(len(found), tuple(found) if problem.settings.all_plans else None)

    plan = Plan(_in_time_order(solver.model, clock), (), tuple(solver.cost[:1]), horizon)
    return Found(plan, HORIZON_LOOP, answer_sets)


def _in_time_order(model: Sequence[Symbol], clock: Clock) -> tuple[str, ...]:
    """Those with no known time come first, by their last number, which may yet be one."""

    def moment(symbol: Symbol) -> tuple[bool, int, str]:
        text = text_of(symbol)
        if (time := clock.time_of(text)) is not None:
            return True, time, text
        numbers = [int(term) for term in parts_of(symbol)[1] if term.isdecimal()]
        return False, numbers[-1] if numbers else -1, text

    return tuple(map(text_of, sorted(set(model), key=moment)))
