"""The capacities, start and goal of a pouring puzzle, checked and brought to one unit."""

import re
from math import lcm
from typing import NamedTuple, TypeAlias

from pysolve.model.errors import InputError
from pysolve.model.words import counted
from pysolve.puzzles.pour.amounts import (
    Amount,
    Quantity,
    common_unit,
    convert,
    read_quantities,
    read_quantity,
    refuse_thousands_points,
    show_amount,
)
from pysolve.puzzles.reading.limits import MAX_AMOUNT
from pysolve.puzzles.reading.sources import plain

JugGoal: TypeAlias = "tuple[Amount | None, ...] | Amount | None"


class Jugs(NamedTuple):
    capacities: tuple[Amount, ...]
    start: tuple[Amount, ...] | None
    goal: JugGoal
    """By jug, or one amount for any jug."""
    total: "Amount | None"
    in_some_jugs: tuple[Amount, ...]
    """Amounts that are wanted each in a jug of its own, whichever that is."""
    scale: int
    unit: str
    as_fractions: bool


def read_jugs(capacities: object, start: object, goal: object) -> Jugs:
    """Each part may be text or numbers."""
    sizes = _definite(capacities, "capacities")
    if not sizes:
        raise InputError("there are no jugs: give their capacities, such as 10,5,6")
    levels = [] if start is None else _definite(start, "start")
    form, wanted = _read_goal(goal)
    if start is not None:
        _check_count("start", len(levels), len(sizes), "")
    if form == "by jug":
        advice = ": write _ for any amount, 2.5 for a decimal, any=4,4 for whichever jugs"
        _check_count("goal", len(wanted), len(sizes), advice)
    if form == "some jugs" and not 0 < len(wanted) <= len(sizes):
        _check_count("goal", len(wanted), len(sizes), ": each needs a jug of its own")

    others = levels + [quantity for quantity in wanted if quantity]
    refuse_thousands_points(sizes + others)
    unit = common_unit(sizes, others)
    amounts = [convert(quantity, unit) for quantity in sizes + others]
    scale = lcm(*(amount.denominator for amount in amounts))
    if max(*amounts, 1) * scale > MAX_AMOUNT:
        fine = ", counted in the finest fraction that the amounts need" if scale > 1 else ""
        raise InputError(f"an amount is beyond the limit of {MAX_AMOUNT:,}{fine}")

    targets = tuple(quantity and convert(quantity, unit) for quantity in wanted)
    jugs = Jugs(
        capacities=tuple(amounts[: len(sizes)]),
        start=None if start is None else tuple(amounts[len(sizes) : 2 * len(sizes)]),
        goal=targets if form == "by jug" else targets[0] if form == "any jug" else None,
        total=targets[0] if form == "total" else None,
        in_some_jugs=tuple(amounts[-len(wanted) :]) if form == "some jugs" else (),
        scale=scale,
        unit=unit.text if unit else "",
        as_fractions=any("/" in quantity.typed for quantity in sizes + others),
    )
    _check_levels(jugs)
    return jugs


def _definite(values: object, role: str) -> list[Quantity]:
    quantities = read_quantities(values, role)
    if None in quantities:
        raise InputError(f"the {role} must give an amount for every jug")
    return [quantity for quantity in quantities if quantity]


def _read_goal(goal: object) -> tuple[str | None, list[Quantity | None]]:
    if goal is None:
        return None, []
    if isinstance(goal, str):
        if total := re.match(r"\s*(?:total|sum)\s*[=:]?", plain(goal), re.IGNORECASE):
            return "total", [read_quantity(total.string[total.end() :])]
        if some := re.match(r"\s*any\s*[=:]", plain(goal), re.IGNORECASE):
            return "some jugs", [*_definite(some.string[some.end() :], "goal")]
        if re.fullmatch(r"[0-9]+ [0-9]+/[0-9]+ ?[A-Za-z]*", plain(goal)):
            return "any jug", [read_quantity(goal)]
    elif not hasattr(goal, "__iter__"):
        return "any jug", [read_quantity(goal)]
    wanted = read_quantities(goal, "goal")
    single = isinstance(goal, str) and len(wanted) == 1 and wanted[0]
    return "any jug" if single else "by jug", wanted


def _check_count(role: str, count: int, jugs: int, advice: str) -> None:
    if count != jugs:
        raise InputError(
            f"the {role} has {counted(count, 'amount')} for {counted(jugs, 'jug')}{advice}"
        )


def _check_levels(jugs: Jugs) -> None:
    for index, capacity in enumerate(jugs.capacities):
        if capacity == 0:
            raise InputError(f"jug {index + 1} has a capacity of 0")
        if jugs.start and jugs.start[index] > capacity:
            level, most = (show_amount(a, jugs.as_fractions) for a in (jugs.start[index], capacity))
            raise InputError(f"jug {index + 1} starts with {level}, above its capacity of {most}")
