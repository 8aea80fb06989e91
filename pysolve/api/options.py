"""The options that all verbs take, checked once."""

import math
import os
from collections.abc import Iterable, Mapping
from typing import TypedDict

from pysolve.model.errors import InputError
from pysolve.model.settings import ENGINES, TIME_LIMIT, Settings
from pysolve.process.machine import core_count, default_memory_mb
from pysolve.verbs.jobs import Explore

FileName = str | os.PathLike[str]
COMPARE_TIME_LIMIT = 10.0
LESSON_MEMORY_LIMIT = 500.0
"""The queue without duplicate detection is meant to run out of memory, and harmlessly."""


class Options(TypedDict, total=False):
    """Keyword arguments named after the command's flags."""

    variants: Iterable[FileName] | FileName
    rules: FileName | Iterable[FileName] | None
    """Only `compare` takes several."""
    constants: Mapping[str, object]
    horizon: str | None
    engine: str
    max_steps: int | None
    time_limit: float | None
    memory_limit: float | None
    all: bool
    count: bool
    cheapest: bool
    any: bool
    allow_scripts: bool
    trace: bool


def read_options(
    options: Options, time_limit: float = TIME_LIMIT, jobs: int | None = None
) -> Settings:
    """`time_limit` is the verb's default."""
    if unknown := options.keys() - Options.__optional_keys__:
        raise InputError(
            f"unknown option {min(unknown)!r}; there are {', '.join(Options.__annotations__)}"
        )
    try:
        variants = file_names(options.get("variants"))
        rules, *others = file_names(options.get("rules")) or (None,)
        constants = dict(options.get("constants") or {})
    except (TypeError, ValueError):
        raise InputError("variants and rules are names or paths; constants is a dict") from None
    if others:
        raise InputError(f"--rules takes one file; to add {others[0]} to it, use --with")
    memory = checked_number("the memory limit", options.get("memory_limit"))
    settings = Settings(
        variants=variants,
        rules=rules,
        constants=tuple((name, str(value)) for name, value in constants.items()),
        allow_scripts=bool(options.get("allow_scripts")),
        horizon=None if options.get("horizon") is None else str(options["horizon"]),
        all_plans=bool(options.get("all")),
        count_plans=bool(options.get("count")),
        cheapest=bool(options.get("cheapest")),
        any_plan=bool(options.get("any")),
        trace=bool(options.get("trace")),
        max_steps=checked_count("the step limit", options.get("max_steps")),
        time_limit=checked_number("the time limit", options.get("time_limit", time_limit)) or 0,
        memory_mb=default_memory_mb() if memory is None else memory or math.inf,
        has_default_memory=memory is None,
        cores=_cores(jobs),
        engine=options.get("engine", "auto"),
    )
    if settings.engine not in ENGINES:
        raise InputError(f"unknown engine {settings.engine!r}; use {', '.join(ENGINES)}")
    if settings.any_plan and (settings.enumerates or settings.cheapest):
        raise InputError("--any gives up optimality, which --all, --count and --cheapest need")
    return settings


def for_batch(settings: Settings, jobs: int | None) -> Settings:
    """Several worker processes take one core each. Without `jobs`, one takes them all."""
    cores = _cores(None) if jobs is None else min(_cores(jobs), 1)
    return settings.for_many_puzzles()._replace(cores=cores)


def read_exploration(depth: int | None, draw: int | None, seed: int, with_graph: bool) -> Explore:
    depth, draw = checked_count("the depth", depth), checked_count("the number to draw", draw)
    return Explore(depth, draw, seed, with_graph)


def file_names(given: FileName | Iterable[FileName] | None) -> tuple[str, ...]:
    """One name or several. Raises `TypeError` for anything else."""
    if isinstance(given, str | os.PathLike):
        return (os.fspath(given),)
    return tuple(os.fspath(name) for name in given or ())


def read_constants(settings: Iterable[str]) -> dict[str, str]:
    """Each is written `NAME=VALUE`."""
    constants: dict[str, str] = {}
    for setting in settings:
        name, _, value = map(str.strip, setting.partition("="))
        if not value:
            raise InputError(f"-c {setting}: expected NAME=VALUE")
        if constants.setdefault(name, value) != value:
            raise InputError(f"-c {name} is given twice, as {constants[name]} and as {value}")
    return constants


def checked_number(name: str, value: float | None) -> float | None:
    if value is not None and not (isinstance(value, int | float) and value >= 0):
        raise InputError(f"{name} must be a number, 0 or more, not {value!r}")
    return value


def checked_count(name: str, value: int | None) -> int | None:
    if value is not None and not (isinstance(value, int) and value >= 0):
        raise InputError(f"{name} must be a whole number, 0 or more, not {value!r}")
    return value


def _cores(jobs: int | None) -> int:
    if checked_count("jobs", jobs) == 0:
        raise InputError("jobs must be at least 1")
    return jobs or core_count()
