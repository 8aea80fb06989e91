"""A puzzle written only in `.lp` files, as the rules see it."""

from dataclasses import dataclass, field
from typing import ClassVar

from pysolve.model.puzzle import Puzzle, StateView, Values
from pysolve.model.terms import natural_order, to_term
from pysolve.puzzles.cells import cell_term, numbered
from pysolve.puzzles.custom.listing import Listing
from pysolve.puzzles.custom.look import Look


@dataclass(frozen=True)
class RulesInstance(Puzzle):
    start_predicate: ClassVar[str] = "given_start"

    files: tuple[str, ...]
    grid: tuple[str, ...] | None
    start: tuple[tuple[str, str], ...] | None
    _view: Listing = field(default=Listing(Look()), repr=False, compare=False)
    _goal_rules: tuple[str, ...] | None = field(default=None, repr=False, compare=False)
    """None until the rules have been read."""

    def rule_files(self) -> tuple[str, ...]:
        return self.files

    def facts(self) -> str:
        marks = numbered(self.grid or ())
        lines = [f"grid({cell_term(cell)},{to_term(mark)}).\n" for cell, mark in marks]
        lines += (f"given_start({variable},{value}).\n" for variable, value in self.start or ())
        return "".join(lines)

    def overrides_start(self) -> bool:
        return self.start is not None

    def decode(self, values: Values) -> StateView:
        return tuple(sorted(values.items(), key=lambda pair: natural_order(pair[0])))

    def owns(self, variable: str) -> bool:
        return True
