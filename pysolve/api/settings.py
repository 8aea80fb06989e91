"""The options that all verbs take, checked once."""

import math
import os
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from functools import cache
from typing import Any, TypedDict

from pysolve.model.errors import InputError
from pysolve.model.job import Job, RuleSet
from pysolve.model.puzzle import Puzzle
from pysolve.model.request import ENGINES, Request
from pysolve.reading.text import read_text
from pysolve.rules.sources import load_rules

FileName = str | os.PathLike[str]
TIME_LIMIT = 120.0
COMPARE_TIME_LIMIT = 10.0
LESSON_MEMORY_LIMIT = 500.0
"""The queue without duplicate detection is meant to run out of memory, and harmlessly."""


class Options(TypedDict, total=False):
    """Keyword arguments named after the command's flags."""

    variants: Iterable[FileName] | FileName
    rules: FileName | None
    constants: Mapping[str, object]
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


class Settings:
    def __init__(
        self, options: Options, time_limit: float = TIME_LIMIT, jobs: int | None = None
    ) -> None:
        if unknown := options.keys() - Options.__optional_keys__:
            raise InputError(
                f"unknown option {min(unknown)!r}; there are {', '.join(Options.__annotations__)}"
            )
        variants = options.get("variants") or ()
        variants = [variants] if isinstance(variants, str | os.PathLike) else variants
        replacement = options.get("rules")
        try:
            self.variants = [os.fspath(variant) for variant in variants]
            self.replacement = [] if replacement is None else [os.fspath(replacement)]
            self.constants = dict(options.get("constants") or {})
        except (TypeError, ValueError):
            raise InputError("variants and rules are names or paths; constants is a dict") from None
        self._scripts = bool(options.get("allow_scripts"))
        self._rule_sets: dict[tuple[object, ...], RuleSet] = {}
        self._extended: dict[str, Settings] = {}
        self.on_read: Callable[[str], None] | None = None
        self.read: Callable[[str], str] = read_text
        self.time_limit = (
            checked_number("the time limit", options.get("time_limit", time_limit)) or 0
        )
        memory = checked_number("the memory limit", options.get("memory_limit"))
        self.request = Request(
            options.get("engine", "auto"),
            checked_count("the step limit", options.get("max_steps")),
            _default_memory_mb() if memory is None else memory or math.inf,
            all_plans=bool(options.get("all")),
            count_plans=bool(options.get("count")),
            cheapest=bool(options.get("cheapest")),
            any_plan=bool(options.get("any")),
            trace=bool(options.get("trace")),
            cores=_cores(jobs),
        )
        if self.request.engine not in ENGINES:
            raise InputError(f"unknown engine {self.request.engine!r}; use {', '.join(ENGINES)}")
        if self.request.any_plan and (self.request.enumerates or self.request.cheapest):
            raise InputError("--any gives up optimality, which --all, --count and --cheapest need")

    def for_batch(self, jobs: int | None) -> "Settings":
        """Several worker processes take one core each. Without `jobs`, one takes them all."""
        cores = _cores(None) if jobs is None else min(_cores(jobs), 1)
        self.request = self.request._replace(in_batch=True, cores=cores)
        return self

    def rules_for(self, puzzle: Puzzle) -> RuleSet:
        """Read once, so that every puzzle of a batch gets the same rules."""
        if not isinstance(puzzle, Puzzle):
            raise InputError(f"expected a puzzle such as pysolve.Pour(...), not {puzzle!r}")
        key = (
            puzzle.family,
            puzzle.rule_files(),
            puzzle.implied_variants(),
            puzzle.overrides_start(),
        )
        if key not in self._rule_sets:
            rules = load_rules(
                puzzle.family,
                [*puzzle.rule_files(), *self.replacement],
                [*puzzle.implied_variants(), *self.variants],
                self.constants,
                self._scripts,
                self.on_read,
                self.read,
            )
            self._rule_sets[key] = rules._replace(has_given_start=puzzle.overrides_start())
        return self._rule_sets[key]

    def plus(self, variant: str) -> "Settings":
        """The same settings with one more variant."""
        if variant not in self._extended:
            other = self._extended[variant] = copy(self)
            other.variants, other._rule_sets, other._extended = [*self.variants, variant], {}, {}
        return self._extended[variant]

    def job(self, verb: str, puzzle: Puzzle, **details: Any) -> Job:
        rules = self.rules_for(puzzle)
        return Job(verb, self.as_meant(puzzle), rules, self.request, details)

    def as_meant(self, puzzle: Puzzle) -> Puzzle:
        """The puzzle under the variants, be they shipped ones or copies of the same name."""
        return puzzle.under([os.path.basename(v).removesuffix(".lp") for v in self.variants])


def read_constants(settings: Iterable[str]) -> dict[str, str]:
    """Each is written `NAME=VALUE`."""
    constants = {}
    for setting in settings:
        name, _, value = map(str.strip, setting.partition("="))
        if not value:
            raise InputError(f"-c {setting}: expected NAME=VALUE")
        constants[name] = value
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
    is_known = hasattr(os, "sched_getaffinity")
    return jobs or (len(os.sched_getaffinity(0)) if is_known else os.cpu_count() or 1)


@cache
def _default_memory_mb() -> float:
    """Half of the machine's, so that a runaway grounding does not take the machine down."""
    try:
        return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**21
    except (AttributeError, ValueError, OSError):
        import psutil

        return psutil.virtual_memory().total / 2**21
