"""One step of the rules, from any arrangement of the start's values among its variables."""

from collections import Counter
from collections.abc import Iterable, Sequence

from pysolve.model.puzzle import Values
from pysolve.rules.asp.solver import Solver, Symbol, parts_of
from pysolve.rules.problem import Problem
from pysolve.search.tiles.move_table import Arrangement

_FREE_STATE = """
#program free.
1 { holds(V,X,1) : _may(C,N), _value(N,X) } 1 :- _cell(C,V).
#program watch(t).
_was(C,N) :- holds(V,X,1), _cell(C,V), _value(N,X).
_is(C,N)  :- holds(V,X,2), _cell(C,V), _value(N,X).
_changed(C) :- _was(C,N), not _is(C,N).
_changed(C) :- _is(C,N), not _was(C,N).
"""
ANY_VALUE = "_may(C,N) :- _cell(C,_), _value(N,_)."


class FreeStep:
    """Cells and values go by their numbers here: `_was(Cell,Value)` becomes `_is(Cell,Value)`."""

    def __init__(self, problem: Problem, rules: str, start: Values) -> None:
        self._problem, self._rules = problem, rules
        copies = Counter(sorted(start.values(), key=_natural))
        self.cells, self.values = sorted(start, key=_natural), list(copies)
        self.copies = tuple(copies.values())
        self._facts = facts("_cell", enumerate(self.cells)) + facts("_value", enumerate(copies))

    def arrangement(self, state: Values) -> Arrangement:
        return tuple(self.values.index(state[cell]) for cell in self.cells)

    def state(self, cells: Arrangement) -> Values:
        return {cell: self.values[value] for cell, value in zip(self.cells, cells, strict=True)}

    def solver(
        self, watch: str, *options: str, given: str = ANY_VALUE, rules: str | None = None
    ) -> Solver:
        """`watch` is grounded with the step. `given` says which cell `_may` hold which value."""
        extra = f"{self._facts}{given}{_FREE_STATE}{watch}"
        solver = self._problem.solver(
            rules or self._rules, extra, ["--opt-mode=ignore", *options], real=False
        )
        solver.ground(("base",))
        solver.ground(("free",))
        solver.ground(("step", 2), ("check", 2), ("watch", 2))
        solver.set_external("query", 2, None)
        return solver


def facts(name: str, rows: Iterable[Sequence[object]]) -> str:
    return "".join(f"{name}({','.join(map(str, row))})." for row in rows)


def numbers_of(symbol: Symbol) -> list[int]:
    return [int(argument) for argument in parts_of(symbol)[1]]


def _natural(term: str) -> tuple[int, str]:
    return len(term), term
