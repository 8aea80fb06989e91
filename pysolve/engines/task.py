"""One puzzle under one program, and what has been established about it so far."""

import time
from collections.abc import Callable, Generator, Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any

from pysolve.asp.solver import Solver
from pysolve.lint.states import check_state
from pysolve.model.errors import InputError
from pysolve.model.puzzle import Puzzle
from pysolve.model.request import Outcome, Plan, PlanSet, Progress, Request
from pysolve.model.terms import TOGETHER
from pysolve.premises.memory import Relaxation, find_timetables, relax
from pysolve.rules.program import COST, Program

Contender = Generator[None, None, Outcome | None]
"""A search that pauses often, so that others get a turn. It returns None if it gives up."""

Send = Callable[[str, Any], None]

_REPORT_SECONDS = 0.1


class Task:
    def __init__(
        self,
        program: Program,
        puzzle: Puzzle,
        request: Request,
        send: Send,
        shared: dict[Hashable, Any] | None = None,
        prefix: Sequence[str] = (),
    ) -> None:
        """`shared` outlives the task, for the next puzzle under the same program.

        With a `prefix` of moves already made, plans and bounds count from its end.
        """
        self.program, self.puzzle, self.request, self.send = program, puzzle, request, send
        self.shared = {} if shared is None else shared
        self.prefix = tuple(prefix)
        self.facts = f"\n#program base.\n{puzzle.facts()}\n"
        self.weighs_costs = request.cheapest and program.defines(COST)
        self.lower_bound = 0
        self.length_parity: int | None = None
        self.proof = ""
        self.work: dict[str, int] = {}
        self._activity = ""
        self._reported = 0.0

    @property
    def is_native(self) -> bool:
        """Whether to run the program just as the clingo executable would."""
        program = self.program
        return bool(self.puzzle.rule_files()) and (program.steers_loop or not program.speaks_core)

    @cached_property
    def base(self) -> Solver:
        """The part `base`, grounded with the puzzle's facts."""
        solver = self.solver(self.program.without(), "", (), real=False)
        solver.ground(("base",))
        return solver

    def relaxation(self, for_tiles: bool = False) -> Relaxation:
        """Raises `NoShortcut` if there is none."""
        if (key := (find_timetables(self.program, self.base), for_tiles)) not in self.shared:
            self.shared[key] = relax(self.program, *key)
        found: Relaxation = self.shared[key]
        return found

    def solver(self, rules: str, extra: str, options: Sequence[str], real: bool = True) -> Solver:
        """`real` is false where the states on offer may be unreachable, so warnings mean little."""
        self.program.keep_clear_of(extra)
        text = f"{rules}{self.facts}#show.\n{extra}"
        return self.program.solver(text, options, self.warn if real else None)

    def warn(self, message: str, topic: str | None = None) -> None:
        """One fault shows in many ground rules and states, so each topic is raised only once."""
        raised: set[str] = self.shared.setdefault("warnings", set())
        if (topic := topic or message) not in raised:
            raised.add(topic)
            self.send("warning", message)

    def inspect(self, pairs: Iterable[Sequence[str]], variables: Iterable[str], cause: str) -> None:
        """Warn if the action `cause` (none, at the start) left a variable without one value."""
        if message := check_state(self.program, pairs, variables, cause):
            self.warn(message, topic=message.partition(": ")[0])

    def round_up(self, length: int) -> int:
        """The first length from here on that parity allows."""
        return length if self.length_parity is None else length + (length - self.length_parity) % 2

    def rule_out(self, below: int, proof: str) -> None:
        """Record that no plan has fewer than `below` moves."""
        below = self.round_up(below)
        if below > self.lower_bound:
            self.lower_bound, self.proof = below, proof
            self._report()

    def doing(self, activity: str, **work: int) -> None:
        self.work.update(work)
        is_new, self._activity = activity != self._activity, activity
        if is_new or time.monotonic() - self._reported > _REPORT_SECONDS:
            self._report()

    def _report(self) -> None:
        self._reported = time.monotonic()
        work = tuple(self.work.items())
        self.send("progress", Progress(self.lower_bound, self.proof, self._activity, work))

    def allows(self, length: int) -> bool:
        return self.request.max_steps is None or length <= self.request.max_steps

    def solved(self, plan: Plan, finder: str) -> Outcome:
        """A plan is optimal only if everything shorter has been ruled out."""
        optimal = plan.length <= self.lower_bound
        if optimal and plan.length:
            same = finder.startswith(self.proof)
            finder += (
                "; the same search ruled out shorter plans" if same else f"; {self._ruled_out}"
            )
        return Outcome("solved", f"found by {finder}", plan, optimal)

    def with_plans(self, outcome: Outcome, collect: Callable[[], PlanSet]) -> Outcome:
        """Add all the equally good plans, if asked. A limit on the way still leaves the first."""
        if self.request.enumerates:
            self.send("partial", outcome)
            self.doing("collecting the other plans")
            outcome.plans = collect()
        return outcome

    def unsolvable(self, reason: str, proof: str) -> Outcome:
        return Outcome("unsolvable", f"proved by {proof}", reason=reason)

    def out_of_steps(self) -> Outcome:
        return Outcome("unknown", self._ruled_out if self.proof else "", stop="steps")

    @property
    def _ruled_out(self) -> str:
        return f"shorter plans ruled out by {self.proof}"

    def step_cost(self, amounts: Sequence[str], action: str) -> int:
        if not self.request.cheapest:
            return 1
        for amount in amounts:
            if not amount.isdecimal():
                rules = [s for s in self.program.active if s.derives(COST)]
                raise InputError(
                    f"{self.program.place(rules[-1])}: {action} costs {amount}, "
                    "but a cost must be a whole number, 0 or more"
                )
        return sum(map(int, amounts)) if amounts else 1

    def name_step(self, actions: Iterable[str]) -> str:
        return TOGETHER.join(sorted(actions)) or self.program.idle_step
