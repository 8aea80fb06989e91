"""Counts the ground rules that each statement gives, without changing any of them.

Each body gets a test `0 = @tallied(N)`, which always holds. The grounder works on one statement
at a time, so the ground rules that follow such a call belong to statement N.

Two kinds of rule come out of turn, and both are about atoms that have no name. A projection, which
stands for an atom with `_`, comes before the statement that reads it. Aggregates and bounded
choices come late, after all the statements. Both go to the statement that mentions their atom.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

import clingo
from clingo import ast
from clingo.script import Script, register_script

from pysolve.rules.asp.solver import Solver
from pysolve.rules.asp.syntax import Statement, parse
from pysolve.rules.asp.terms import Signature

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


class _Turn:
    """What the grounder gave between turning to one statement and to the next."""

    def __init__(self, owner: int) -> None:
        self.owner = owner
        self.read: set[int] = set()
        """The atoms in the bodies."""
        self.heads = array("l")
        """The head of each rule that has just one, and that may be a projection."""
        self.other_heads: set[int] = set()


class Tally(clingo.Observer):
    """It serves one solver, whose program must show all atoms. Only the latest tally counts."""

    def __init__(self, solver: Solver) -> None:
        self.counts: Counter[int] = Counter()
        self.current = NOBODY
        """The statement that is being grounded."""
        self._solver, self._turns = solver, [_Turn(NOBODY)]
        self._named: set[int] = set()
        self._with_new_facts: set[Signature] = set()
        self._late: list[list[int]] = []
        """The atoms of each rule that came after the closing rules."""
        _script().tally = self
        solver.observe(self)

    def turn_to(self, number: int) -> None:
        if number != self.current:
            self._turns.append(_Turn(number))
            self.current = number

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        turn = self._turns[-1]
        self.counts[turn.owner] += 1
        if turn.owner == NOBODY:
            self._late.append([*head, *map(abs, body)])
            return
        turn.read.update(map(abs, body))
        if len(head) == 1 and len(body) <= 1 and not choice:
            turn.heads.append(head[0])
        else:
            turn.other_heads.update(head)

    def weight_rule(
        self, choice: bool, head: Sequence[int], lower_bound: int, body: Sequence[tuple[int, int]]
    ) -> None:
        self.rule(choice, head, [literal for literal, _ in body])

    def output_atom(self, symbol: clingo.Symbol, atom: int) -> None:
        if atom:
            self._named.add(atom)
        else:  # A fact comes without its number.
            sign = "" if symbol.positive else "-"
            self._with_new_facts.add((sign + symbol.name, len(symbol.arguments)))

    def settle(self) -> None:
        """After a call of the grounder, gives the rules for unnamed atoms to their statements."""
        for signature in self._with_new_facts:
            self._named.update(atom.literal for atom in self._solver.atoms(*signature))
        owners: dict[int, int] = {}
        for turn in reversed(self._turns):
            owners |= dict.fromkeys(turn.read - self._named, turn.owner)
        needed_late = {atom for atoms in self._late for atom in atoms}
        for turn in self._turns:
            for atom in turn.other_heads - self._named:
                owners.setdefault(atom, turn.owner)
            for atom in (head for head in turn.heads if head not in self._named):
                owner = owners.setdefault(atom, turn.owner if atom in needed_late else NOBODY)
                self._move(turn.owner, owner)
        self._settle_late_rules(owners)
        self._turns, self._late, self._with_new_facts = [_Turn(NOBODY)], [], set()
        self.current = NOBODY

    def _settle_late_rules(self, owners: dict[int, int]) -> None:
        rules_with: dict[int, set[int]] = defaultdict(set)
        for index, atoms in enumerate(self._late):
            for atom in set(atoms) - self._named:
                rules_with[atom].add(index)
        settled: set[int] = set()
        for first in sorted(rules_with.keys() & owners.keys(), reverse=True):
            waiting = [first]
            for atom in waiting:
                for index in rules_with.pop(atom, set()) - settled:
                    settled.add(index)
                    self._move(NOBODY, owners[first])
                    waiting += (other for other in self._late[index] if other not in owners)

    def _move(self, source: int, target: int) -> None:
        self.counts[source] -= 1
        self.counts[target] += 1


class _Calls(Script):
    """Answers the tests. As a language of its own, it leaves Python scripts their functions."""

    tally: Tally

    def execute(self, location: ast.Location, code: str) -> None:
        pass

    def callable(self, name: str) -> bool:
        return name == _FUNCTION

    def call(
        self, location: ast.Location, name: str, arguments: Iterable[clingo.Symbol]
    ) -> clingo.Symbol:
        self.tally.turn_to(next(iter(arguments)).number)
        return _ZERO


@cache
def _script() -> _Calls:
    register_script("tally", calls := _Calls())
    clingo.Control().add("#script (tally) #end.")  # A language is asked only once it has run.
    return calls
