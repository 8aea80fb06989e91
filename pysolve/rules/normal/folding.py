"""Rewrites the rules that read the clock or the past into memoryless ones over a larger state."""

from collections.abc import Callable, Collection
from functools import partial
from math import lcm
from typing import NamedTuple

from pysolve.rules.asp.solver import ClingoError, Solver
from pysolve.rules.asp.syntax import Statement
from pysolve.rules.asp.terms import Signature, Term
from pysolve.rules.asp.tree import Rule, atoms_in, terms_in
from pysolve.rules.normal.clock import Clock, ClockReading
from pysolve.rules.normal.counters import Counters
from pysolve.rules.normal.dependencies import heads_of, reached
from pysolve.rules.normal.memory import Judge
from pysolve.rules.normal.past import Past
from pysolve.rules.normal.rewriting import (
    BASE,
    CHECK,
    NOW,
    STEP,
    Names,
    heading_of,
    in_order,
    rules_of,
    without_equations,
)
from pysolve.rules.normal.times import NUMBER, Declined, Time, retimed, time_in
from pysolve.rules.program import Program

IsNatural = Callable[[Statement, Term], bool]
"""Whether a term of a rule is certainly a number, 0 or more."""

_MOST_RULES = 200
"""For one statement. Each `!=` between two times doubles them."""


class Folded(NamedTuple):
    program: Program
    statements: list[Statement]
    """Those of the user's for which the state is larger."""
    reasons: dict[Statement, str]
    """Why the others could not be rewritten."""
    clock: Clock | None


def fold(program: Program, judge: Judge, is_natural: IsNatural) -> Folded:
    """What cannot be rewritten stays as it is."""
    folder, edits, reasons = _Folder(program, judge, is_natural), {}, {}
    for statement in (s for s in program.active if s.parameters and s.kind == "rule"):
        if next(judge.objections(statement), None):
            try:
                edits[statement] = folder.rewritten(statement)
            except Declined as reason:
                reasons[statement] = str(reason)
    folded, clock = program.rewritten(edits), folder.clock
    if clock.is_read:
        folded = folded.extended(clock.rules())
    return Folded(folded, list(edits), reasons, clock if clock.is_read else None)


class _Folder:
    def __init__(self, program: Program, judge: Judge, is_natural: IsNatural) -> None:
        self._is_natural = is_natural
        self._program, self._judge, self._names = program, judge, Names(program)
        self.clock = Clock(self._names)
        self._users: dict[Signature, set[Signature]] = {}
        """From each predicate to those that may follow from it within one step."""
        for statement in (s for s in program.active if s.parameters):
            for use in statement.reads:
                if judge.time_of(use) != f"({statement.parameters[0]}-1)":
                    self._users.setdefault(use.signature, set()).update(
                        h.signature for h in statement.heads
                    )

    def rewritten(self, statement: Statement) -> str:
        judge = self._judge
        past = Past(dict(judge.clock), judge.from_check, self._names)
        rules = rules_of(self._program, statement)
        for rule in rules:
            if any(time_in(use, judge.clock) != (NOW, 0) for use in heads_of(rule)):
                raise Declined(f"derives {heads_of(rule)[0].name} for a time other than {NOW}")
            if any(term.kind in ("call", "unknown") for term in terms_in(rule)):
                raise Declined("calls a script")
        own = self._without_past(rules, past, statement)
        helpers: list[Rule] = []
        while past.helpers:  # They may read the past in their turn.
            waiting, past.helpers = past.helpers, []
            helpers += self._without_past(waiting, past, statement)

        readings = [ClockReading(self.clock, past, rule) for rule in (*own, *helpers)]
        done = [reading.rewritten() for reading in readings]
        texts = [f"{heading_of(statement)} {rule}" for rule in done[: len(own)]]
        # A helper applies at every time. `check` does, but it is better left to the goal.
        needs_check = any(use.signature in judge.from_check for use in atoms_in(*helpers))
        for rule in done[len(own) :]:
            at_start = retimed(rule, {NOW: Time(NUMBER)})
            texts.append(f"{CHECK} {rule}" if needs_check else f"{BASE} {at_start} {STEP} {rule}")
        texts += (f"{BASE} {rule}" for reading in readings for rule in reading.in_base)
        _require_safe(" ".join(texts))
        self.clock.period = lcm(self.clock.period, *(reading.period for reading in readings))
        self.clock.is_read |= any(reading.in_base for reading in readings)
        return " ".join(texts)

    def _without_past(
        self, rules: Collection[Rule], past: Past, statement: Statement
    ) -> list[Rule]:
        waiting, done = list(rules), list[Rule]()
        while waiting:
            if len(waiting) + len(done) + len(past.helpers) > _MOST_RULES:
                raise Declined("relates too many earlier steps")
            rule = waiting.pop(0)
            rule = past.without_single_looks(
                without_equations(rule, [NOW, *past.times_in(*rule.body)])
            )
            cases = in_order(rule, [NOW, *past.times_in(*rule.body)])
            simpler = cases if len(cases) > 1 else past.without_earlier_step(rule)
            if simpler is not None:
                waiting += simpler
                continue
            recursive = reached(self._users, (use.signature for use in heads_of(rule)))
            rule = Counters(
                past,
                rule,
                recursive,
                partial(self._is_natural, statement),
            ).rewritten()
            done.append(past.without_single_looks(rule))
        return done


def _require_safe(text: str) -> None:
    """A value that the rule gets at the present step may be missing at an earlier one."""
    try:
        Solver(text).ground()
    except ClingoError:
        raise Declined(
            "asks about an earlier step for a value that only the present one gives"
        ) from None
