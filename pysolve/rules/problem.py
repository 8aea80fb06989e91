"""One puzzle under one program: what every search starts from."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from pysolve.model.errors import InputError
from pysolve.model.puzzle import Puzzle
from pysolve.model.reporter import Reporter
from pysolve.model.settings import Settings
from pysolve.model.terms import TOGETHER
from pysolve.rules.asp.solver import Solver
from pysolve.rules.asp.syntax import Statement
from pysolve.rules.asp.terms import Signature
from pysolve.rules.premises.memory import Relaxation, find_timetables, relax
from pysolve.rules.program import Program
from pysolve.rules.vocabulary import COST, ESTIMATE


class Problem:
    def __init__(
        self,
        program: Program,
        puzzle: Puzzle,
        settings: Settings,
        reporter: Reporter,
        prefix: Sequence[str] = (),
    ) -> None:
        """With a `prefix` of steps already made, plans and bounds count from its end."""
        self.program, self.puzzle, self.settings, self.reporter = (
            program,
            puzzle,
            settings,
            reporter,
        )
        self.prefix = tuple(prefix)
        self.weighs_costs = settings.cheapest and program.defines(COST)
        self.has_estimate = program.defines(ESTIMATE)
        self.facts = f"\n#program base.\n{puzzle.facts()}\n"

    def continued(self, prefix: Sequence[str], max_steps: int | None) -> "Problem":
        settings = self.settings._replace(max_steps=max_steps)
        return Problem(self.program, self.puzzle, settings, self.reporter, prefix)

    def solver(self, rules: str, extra: str, options: Sequence[str], real: bool = True) -> Solver:
        """A solver for some of the loaded `rules`, the puzzle's facts, and the driver's `extra`.

        `real` is false where the states on offer may be unreachable, so warnings mean little.
        """
        self.program.keep_clear_of(extra)
        text = f"{rules}{self.facts}#show.\n{extra}"
        return self.program.solver(text, options, self.reporter.warn if real else None)

    @cached_property
    def base(self) -> Solver:
        """The part `base`, grounded."""
        solver = self.solver(self.program.without(), "", (), real=False)
        solver.ground(("base",))
        return solver

    def relaxation(self, for_tiles: bool = False) -> Relaxation:
        """The memoryless part of the rules. Raises `NoShortcut` if the moves are not in it."""
        return relax(self.program, self._timetables, for_tiles)

    @cached_property
    def _timetables(self) -> frozenset[Signature]:
        return find_timetables(self.program, self.base)

    @cached_property
    def constants(self) -> tuple[tuple[str, str | None], ...]:
        """Each `#const` with the value that clingo has worked out for it."""
        return tuple((name, self.base.constant(name)) for name in self.program.constants)

    def name_step(self, actions: Iterable[str]) -> str:
        return TOGETHER.join(sorted(actions)) or self.program.idle_step

    def step_cost(self, amounts: Sequence[str], step: str) -> int:
        if not self.settings.cheapest:
            return 1
        for amount in amounts:
            if not amount.isdecimal():
                suspects = filter(_may_cost_anything, self.program.active)
                raise InputError(
                    f"{self.program.places(suspects)}: {step} costs {amount}, "
                    "but a cost must be a whole number, 0 or more"
                )
        return sum(map(int, amounts)) if amounts else 1


def _may_cost_anything(rule: Statement) -> bool:
    """Whether it derives a cost that is not written out as a whole number."""
    amounts = (head.arguments[0].text for head in rule.heads if head.signature == COST)
    return not all(map(str.isdecimal, amounts))
