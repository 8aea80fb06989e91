"""The loop on a written program, which may steer it by `imin`, `imax` and `istop`, or `-c n=8`."""

from collections.abc import Callable

from pysolve.horizon.loop import attempt, dead_end, horizon_loop
from pysolve.horizon.written import AsWritten, as_written
from pysolve.model.errors import InputError
from pysolve.model.evidence import HORIZON_LOOP, Bound, Found, OutOfSteps, Search
from pysolve.rules.asp.solver import Solver
from pysolve.rules.problem import Problem


def loop_as_written(problem: Problem, lower_bound: Callable[[], int], pauses: bool) -> Search:
    assert problem.translation
    rules, horizon = as_written(problem), problem.translation.horizon
    if horizon and horizon.pinned is not None:
        return _one_horizon(rules, horizon.constant)
    if not horizon and problem.program.steers_loop:
        return _steered_loop(rules)
    rules.solver.pauses = pauses
    return horizon_loop(rules, lower_bound)


def _steered_loop(rules: AsWritten) -> Search:
    """`imin` and `imax` count the horizons tried, and `istop` says which outcome ends the loop."""
    solver = rules.solver
    least, most = _number(solver, "imin") or 0, _number(solver, "imax")
    stop_at = (solver.constant("istop") or "SAT").strip('"')
    if stop_at not in ("SAT", "UNSAT", "UNKNOWN"):
        raise InputError(f'istop is {stop_at}, but must be "SAT", "UNSAT" or "UNKNOWN"')
    if most is not None and most < 1:
        return

    has_had_plan = False
    while True:
        horizon, has_plan = rules.time, (yield from attempt(rules))
        has_had_plan = has_had_plan or bool(has_plan)
        if not has_had_plan:
            yield Bound(horizon + 1, HORIZON_LOOP)
            if rules.is_dead_end and stop_at == "SAT":
                yield dead_end(horizon)
        is_due = horizon + 1 >= least and stop_at == ("SAT" if has_plan else "UNSAT")
        asker = "istop" if is_due else "imax" if horizon + 1 == most else None
        if asker or not rules.problem.settings.allows(horizon + 1):
            break
        rules.grow()
    if has_plan:
        yield Found(rules.plan(), HORIZON_LOOP, rules.all_plans)
    elif asker:
        outcome = (
            ", which has no plan" if has_had_plan else f": no plan of {horizon} moves or fewer"
        )
        yield OutOfSteps(f"As {asker} asks, the loop stopped at horizon {horizon}{outcome}.")


def _one_horizon(rules: AsWritten, constant: str) -> Search:
    """What it finds says nothing of any other horizon."""
    setting = f"-c {constant}={rules.time}"
    if not rules.problem.settings.allows(rules.length):
        raise InputError(f"{setting} sets a horizon beyond --max-steps")
    if (yield from attempt(rules)):
        yield Found(rules.plan(), HORIZON_LOOP, rules.all_plans)
    yield OutOfSteps(
        f"There is no plan at horizon {rules.time}. As {setting} asks, no other was tried."
    )


def _number(solver: Solver, name: str) -> int | None:
    value = solver.constant(name)
    if value is not None and not value.removeprefix("-").isdecimal():
        raise InputError(f"{name} is {value}, but must be a number")
    return None if value is None else int(value)
