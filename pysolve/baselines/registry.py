"""Which baselines there are, what each can solve, and how to run one."""

from collections.abc import Callable
from importlib import import_module
from math import inf
from typing import Any, NamedTuple

from pysolve.baselines.games.blocks import BlocksRules
from pysolve.baselines.games.pour import PourRules
from pysolve.baselines.games.slide import SlideRules
from pysolve.baselines.games.slide_estimate import InformedSlideRules
from pysolve.baselines.games.tubes import TubesRules
from pysolve.baselines.problem import Report, Run
from pysolve.baselines.searches import (
    a_star,
    bidirectional,
    breadth_first,
    dijkstra,
    ida_star,
    naive_queue,
)
from pysolve.model.errors import InputError
from pysolve.model.puzzle import Puzzle

__all__ = ["Run", "names", "obstacle", "prepare", "run"]

_Rules = Callable[[Any, frozenset[str]], Any]


class _Baseline(NamedTuple):
    search: Callable[[Any, float, Report], Run]
    rules: dict[str, _Rules]
    """For each family that it solves."""
    libraries: tuple[str, ...] = ()
    is_lesson: bool = False


_BLIND: dict[str, _Rules] = {
    "pour": PourRules,
    "slide": SlideRules,
    "blocks": BlocksRules,
    "tubes": TubesRules,
}
_INFORMED: dict[str, _Rules] = {"slide": InformedSlideRules}
_BASELINES = {
    "networkx": _Baseline(dijkstra.search, _BLIND, libraries=("networkx",)),
    "bfs": _Baseline(breadth_first.search, _BLIND),
    "bidirectional": _Baseline(bidirectional.search, _BLIND),
    "a-star": _Baseline(a_star.search, _INFORMED),
    "ida-star": _Baseline(ida_star.search, _INFORMED),
    "naive-queue": _Baseline(naive_queue.search, _BLIND, is_lesson=True),
}
_VARIANTS = {
    "pour": {"tap"},
    "slide": {"wrap", "diagonal"},
    "blocks": {"any-path", "rush-hour"},
    "tubes": {"balls", "whole-run"},
}


def names(puzzle: Puzzle, lesson: bool = False) -> list[str]:
    """The baselines for the puzzle's family; with `lesson`, also the one that is meant to fail."""
    return [
        name
        for name, baseline in _BASELINES.items()
        if puzzle.family in baseline.rules and (lesson or not baseline.is_lesson)
    ]


def obstacle(name: str, puzzle: Puzzle, variants: frozenset[str]) -> str | None:
    """Why this baseline cannot solve the puzzle under these shipped variants, if it cannot."""
    if name not in names(puzzle, lesson=True):
        return f"does not know the family {puzzle.family}"
    if unknown := sorted(variants - _VARIANTS[puzzle.family]):
        return f"does not know the variant {unknown[0]}"
    if len(variants) > 1:
        return f"does not know {' and '.join(sorted(variants))} together"
    if puzzle.goal_text() is None:
        return "needs a goal"
    if name == "bidirectional":
        rules = _BASELINES[name].rules[puzzle.family](puzzle, variants)
        if not hasattr(rules, "goal_states"):
            return "needs moves that can be undone"
        if rules.goal_states() is None:
            return "needs a goal that places every piece"
    return None


def prepare(name: str) -> None:
    """Import the libraries that a baseline needs, so that timing can leave that out."""
    for library in _BASELINES[name].libraries:
        import_module(library)


def run(
    name: str, puzzle: Puzzle, variants: frozenset[str], max_steps: int | None, report: Report
) -> Run:
    """Search with no limit on time or memory, telling `report` how many states are done."""
    if reason := obstacle(name, puzzle, variants):
        raise InputError(f"{name} {reason}")
    baseline = _BASELINES[name]
    problem = baseline.rules[puzzle.family](puzzle, variants)
    return baseline.search(problem, inf if max_steps is None else max_steps, report)
