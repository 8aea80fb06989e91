"""Runs a program in a vocabulary of its own, as the clingo executable's incremental mode does."""

from pysolve.asp.solver import Solver, parts_of, text_of
from pysolve.engines.plain import LOOP, dead_end
from pysolve.engines.task import Task
from pysolve.model.errors import InputError
from pysolve.model.request import Outcome, Plan, PlanSet


def solve(task: Task) -> Outcome:
    program = task.program
    scripts = (statement for statement in program.statements if statement.kind == "script")
    text = program.edited(dict.fromkeys(scripts, "")) + task.facts
    solver = program.solver(text, ["--stats"], task.warn)
    least, most = _number(solver, "imin", 0), _number(solver, "imax", None)
    stop_at = (solver.constant("istop") or "SAT").strip('"')
    if stop_at not in ("SAT", "UNSAT", "UNKNOWN"):
        raise InputError(f'istop is {stop_at}, but must be "SAT", "UNSAT" or "UNKNOWN"')

    horizon, none_yet = 0, True
    while most is None or horizon < most:
        if horizon:
            solver.release_query(horizon - 1)
        solver.ground("step" if horizon else "base", "check", at=horizon)
        solver.set_query(horizon, True)
        found = solver.solve()
        task.doing(f"horizon {horizon}", horizon=horizon, **solver.work())
        none_yet &= not found
        if none_yet:
            task.rule_out(horizon + 1, LOOP)
        if none_yet and solver.is_conflicting and stop_at == "SAT":
            return dead_end(task, horizon)
        is_due = horizon + 1 >= (least or 0) and stop_at == ("SAT" if found else "UNSAT")
        if is_due or horizon + 1 == most or not task.allows(horizon + 1):
            if found:
                return _solved(task, solver, horizon)
            if is_due or horizon + 1 == most:
                asker = "istop" if is_due else "imax"
                reason = f"As {asker} asks, the loop stopped at horizon {horizon}"
                reason += (
                    f": no plan of {horizon} moves or fewer."
                    if none_yet
                    else ", which has no plan."
                )
                return Outcome("unknown", LOOP, reason=reason, stop="steps")
            break
        horizon += 1
    return task.out_of_steps()


def _number(solver: Solver, name: str, default: int | None) -> int | None:
    value = solver.constant(name)
    if value is not None and not value.removeprefix("-").isdecimal():
        raise InputError(f"{name} is {value}, but must be a number")
    return default if value is None else int(value)


def _solved(task: Task, solver: Solver, horizon: int) -> Outcome:
    def answer_sets() -> PlanSet:
        solver.configure(models=0, opt_mode=",".join(map(str, ["enum", *solver.cost])))
        found = sorted({_in_time_order(model) for model in solver.models()})
        return PlanSet(len(found), tuple(found) if task.request.all_plans else None)

    plan = Plan(_in_time_order(solver.model), (), tuple(solver.cost[:1]), horizon)
    return task.with_plans(task.solved(plan, LOOP), answer_sets)


def _in_time_order(model: list[int]) -> tuple[str, ...]:
    """By their last number, which is the time in most encodings."""

    def moment(symbol: int) -> tuple[int, str]:
        numbers = [int(term) for term in parts_of(symbol)[1] if term.isdecimal()]
        return numbers[-1] if numbers else -1, text_of(symbol)

    return tuple(map(text_of, sorted(set(model), key=moment)))
