"""One puzzle under one program: what every search starts from."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from pysolve.model.errors import InputError, NoShortcut
from pysolve.model.puzzle import Puzzle
from pysolve.model.reporter import Reporter
from pysolve.model.settings import Settings
from pysolve.model.terms import TOGETHER
from pysolve.rules.asp.solver import Solver
from pysolve.rules.asp.syntax import Statement
from pysolve.rules.asp.terms import Signature
from pysolve.rules.normal.form import NormalForm, plainly_timed, with_memory, without_memory
from pysolve.rules.normal.memory import find_positions, find_timetables
from pysolve.rules.premises.steps import costs_are_final
from pysolve.rules.program import Program
from pysolve.rules.vocabulary import COST, ESTIMATE, HOLDS, OCCURS

if TYPE_CHECKING:
    from pysolve.rules.normal.translation import Translation


class Problem:
    def __init__(
        self,
        program: Program,
        puzzle: Puzzle,
        settings: Settings,
        reporter: Reporter,
        prefix: Sequence[str] = (),
        translation: "Translation | None" = None,
    ) -> None:
        """With a `prefix` of steps already made, plans and bounds count from its end.

        A program in a vocabulary of its own comes with its `translation`, which takes its place.
        """
        self.program = program = translation.program if translation else program
        self.puzzle, self.settings, self.reporter = puzzle, settings, reporter
        self.prefix, self.translation = tuple(prefix), translation
        self.weighs_costs = settings.cheapest and program.defines(COST)
        self.has_estimate = program.defines(ESTIMATE) and not translation
        self.facts = f"\n#program base.\n{puzzle.facts()}\n"
        self.extra_steps = translation.extra_steps if translation and not prefix else 0
        """The searches count steps, and a translation may have more than its horizon says."""

    def continued(self, prefix: Sequence[str], max_steps: int | None) -> "Problem":
        settings = self.settings._replace(max_steps=max_steps)
        return Problem(self.program, self.puzzle, settings, self.reporter, prefix, self.translation)

    def in_moves(self, steps: int) -> int:
        """A length as the user counts it."""
        return max(steps - self.extra_steps, 0)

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

    def base_of(self, form: NormalForm) -> Solver:
        """A form with a memory has more facts in `base`."""
        if not form.folded:
            return self.base
        solver = self.solver(form.program.without(), "", (), real=False)
        solver.ground(("base",))
        return solver

    def form(self) -> NormalForm:
        """The normal form. Raises `NoShortcut` if the moves cannot be brought into it."""
        return self._form

    @cached_property
    def _form(self) -> NormalForm:
        return with_memory(plainly_timed(self.program), self._timetables, self.base)

    def relaxation(self, for_tiles: bool = False) -> NormalForm:
        """That of the rules which need no memory. It has fewer states, and perhaps more plans."""
        return without_memory(plainly_timed(self.program), self._timetables, for_tiles)

    @cached_property
    def _timetables(self) -> frozenset[Signature]:
        if self.translation and self.translation.obstacle:
            raise NoShortcut(self.translation.obstacle)
        return find_timetables(plainly_timed(self.program), self.base)

    def replays_whole(self, length: int) -> bool:
        """Whether a plan is put to one answer set. If not, clingo derives each step alone.

        That also tests the normal form, which for the shipped rules the test suite has done.
        """
        if self.translation or self.form().folded:
            return True
        return self.program.is_edited and self.settings.replays_whole(length)

    def what_is_set_aside(self) -> str | None:
        """Why the normal form is not exact, if it is not."""
        try:
            objections = self.form().objections
        except NoShortcut as obstacle:
            return str(obstacle)
        return objections[0].in_words(self.program) if objections else None

    @cached_property
    def may_rely_on_luck(self) -> bool:
        """Whether a step may guess something besides its action, as the throw of a die."""
        edits = [rule for rule in self.program.steps if not self.program.is_shipped(rule)]
        if not edits or self.what_is_set_aside():
            return False
        from pysolve.rules.normal.dependencies import guessed

        program = self.form().program
        rules = (rule for statement in program.steps for rule in statement.trees or ())
        named = {
            a.signature
            for s in program.steps
            if s.derives(OCCURS) and s.has_plain_head
            for a in s.reads
        }
        return bool(guessed(rules, find_positions(program)) - named - {OCCURS})

    def variable_and_value(self, name: str, arguments: Sequence[str]) -> tuple[str, str] | None:
        """How an atom of a state is shown. In a translation, each is a variable of its own."""
        if not self.translation:
            return (arguments[0], arguments[1]) if (name, len(arguments)) == HOLDS else None
        if (time := self.translation.state.get((name, len(arguments)))) is None:
            return None
        rest = ",".join([*arguments[:time], *arguments[time + 1 :]])
        return name.removesuffix("'") + (f"({rest})" if rest else ""), "true"

    def state_as_holds(self, part: str) -> str:
        """Shows the atoms of a translation's states as `holds/3`, in the same way."""
        text = ""
        for (name, arity), time in (self.translation.state if self.translation else {}).items():
            arguments = ["t" if index == time else f"X{index}" for index in range(arity)]
            variable, value = self.variable_and_value(name, arguments) or ("", "")
            atom = f"{name}({','.join(arguments)})"
            text += f"#program {part}(t). #show holds({variable},{value},t) : {atom}."
        return f"{text} #program base."

    def after_prefix(self, costs: Sequence[int]) -> tuple[int, ...]:
        """The costs of the steps after the prefix, given those of all steps."""
        made, rest = costs[: len(self.prefix)], list(costs[len(self.prefix) :])
        if made and rest and self.weighs_costs and not costs_are_final(self.program):
            rest[0] += sum(made)  # What those cost then depends on the plan, so the plan bears it.
        return tuple(rest)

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
