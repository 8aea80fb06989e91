"""Counts the ground rules that each statement gives, without changing any of them.

Each body gets a test `0 = @tallied(N)`, which always holds. The grounder finishes with one statement
before it turns to the next, so the ground rules that follow such a call belong to statement N.

Aggregates and bounded choices are translated only after all the statements, into rules over unnamed
atoms. Those rules go to the statement that first mentioned one of their unnamed atoms.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache

import clingo
from clingo import ast
from clingo.script import Script, register_script

from pysolve.rules.asp.solver import Solver
from pysolve.rules.asp.syntax import Statement, parse

NOBODY = -1
"""Owns what no statement does, such as the constraints between `p` and `-p`."""
_FUNCTION = "__tallied"
_ZERO = clingo.Number(0)

CLOSING_RULES = " ".join(
    f"#program {part}. :- 1 = @{_FUNCTION}({NOBODY})." for part in ("base", "step(t)", "check(t)")
)
"""They must come first in the text, and are then grounded last."""


def marked(statement: Statement, number: int) -> str | None:
    """Its text with the test; None for a kind of statement that has no body."""
    if "body" not in statement.node.child_keys:
        return None
    return str(statement.node.update(body=[*statement.node.body, _test(number)]))


def _test(number: int) -> ast.AST:
    literal: ast.AST = parse(f":- 0 = @{_FUNCTION}({number}).")[0].node.body[0]
    return literal


class Tally(clingo.Observer):
    """It serves one solver, whose program must show all atoms. Only the latest tally counts."""

    def __init__(self, solver: Solver, on_statement: Callable[[int], None]) -> None:
        """`on_statement` hears of each statement as the grounder turns to it."""
        self.counts: Counter[int] = Counter()
        self._on_statement, self._current = on_statement, NOBODY
        self._named: set[int] = set()
        self._highest = 0
        """Atoms are numbered as they are first mentioned."""
        self._turns: list[tuple[int, int]] = []
        """Each statement that had a turn, after the highest atom at the end of that turn."""
        self._late: list[list[int]] = []
        """The atoms of each rule that came after the closing rules."""
        _script().tally = self
        solver.observe(self)

    def turn_to(self, number: int) -> None:
        if number != self._current:
            self._turns.append((self._highest, self._current))
            self._current = number
            self._on_statement(number)

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        atoms = [*head, *map(abs, body)]
        self.counts[self._current] += 1
        self._highest = max([self._highest, *atoms])
        if self._current == NOBODY:
            self._late.append(atoms)

    def weight_rule(
        self, choice: bool, head: Sequence[int], lower_bound: int, body: Sequence[tuple[int, int]]
    ) -> None:
        self.rule(choice, head, [literal for literal, _ in body])

    def output_atom(self, symbol: clingo.Symbol, atom: int) -> None:
        self._named.add(atom)

    def settle(self) -> None:
        """After a call of the grounder, gives the late rules to their statements."""
        self._turns.append((self._highest, self._current))
        rules_with: dict[int, list[int]] = defaultdict(list)
        for index, atoms in enumerate(self._late):
            for atom in set(atoms) - self._named:
                rules_with[atom].append(index)
        settled: set[int] = set()
        for first in sorted(rules_with):
            owner = self._turns[bisect_left(self._turns, (first, NOBODY))][1]
            waiting = [] if owner == NOBODY else [first]
            for atom in waiting:
                for index in set(rules_with.pop(atom, ())) - settled:
                    settled.add(index)
                    self.counts[owner] += 1
                    self.counts[NOBODY] -= 1
                    waiting += self._late[index]
        self._late = []


class _Calls(Script):
    """Answers the tests. As a language of its own, it leaves Python scripts their functions."""

    tally: Tally

    def execute(self, location: ast.Location, code: str) -> None:
        pass

    def callable(self, name: str) -> bool:
        return name == _FUNCTION

    def call(
        self, location: ast.Location, name: str, arguments: Sequence[clingo.Symbol]
    ) -> clingo.Symbol:
        self.tally.turn_to(arguments[0].number)
        return _ZERO


@cache
def _script() -> _Calls:
    register_script("tally", calls := _Calls())
    clingo.Control().add("#script (tally) #end.")  # A language is asked only once it has run.
    return calls
