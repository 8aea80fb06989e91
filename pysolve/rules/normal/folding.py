"""Rewrites the rules that read the clock or the past into memoryless ones over a larger state."""

from collections import defaultdict
from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from pysolve.rules.asp.solver import ClingoError, Solver
from pysolve.rules.asp.syntax import Statement
from pysolve.rules.asp.terms import AtomUse, Signature, Term
from pysolve.rules.asp.tree import (
    Aggregate,
    AtomLiteral,
    Element,
    Rule,
    atoms_in,
    terms_in,
    variables_in,
)
from pysolve.rules.normal.ahead import derived_when_due
from pysolve.rules.normal.clock import Clock, ClockReading
from pysolve.rules.normal.counters import Counters
from pysolve.rules.normal.dependencies import heads_of, needed_by, reached
from pysolve.rules.normal.events import global_times
from pysolve.rules.normal.memory import Judge
from pysolve.rules.normal.past import Past
from pysolve.rules.normal.rewriting import (
    BASE,
    CHECK,
    NOW,
    STEP,
    Names,
    heading_of,
    rules_of,
)
from pysolve.rules.normal.since import without_since
from pysolve.rules.normal.times import NUMBER, Declined, Time, retimed
from pysolve.rules.normal.wordings import Wordings
from pysolve.rules.program import Program
from pysolve.rules.vocabulary import ACTION, OCCURS

SignTest = Callable[[Statement, Term], bool]
"""Whether a term of a rule is certainly no number below 0."""

_MOST_RULES = 200
"""For one statement. Each `!=` between two times doubles them."""


class Folded(NamedTuple):
    program: Program
    statements: list[Statement]
    """Those of the user's for which the state is larger."""
    reasons: dict[Statement, str]
    """Why the others could not be rewritten."""
    clock: Clock | None


def fold(program: Program, judge: Judge, is_never_negative: SignTest) -> Folded:
    """What cannot be rewritten stays as it is."""
    folder, edits, reasons = _Folder(program, judge, is_never_negative), {}, {}
    for statement in (s for s in program.active if s.parameters and s.kind == "rule"):
        if next(judge.objections(statement), None):
            try:
                edits[statement] = folder.rewritten(statement)
            except Declined as reason:
                reasons[statement] = str(reason)
    folded = program.rewritten(edits)
    if not folder.reads_clock:
        return Folded(folded, list(edits), reasons, None)
    return Folded(folded.extended(folder.clock.rules()), list(edits), reasons, folder.clock)


class _Folder:
    def __init__(self, program: Program, judge: Judge, is_never_negative: SignTest) -> None:
        self._program, self._judge, self._is_never_negative = program, judge, is_never_negative
        self._names = Names(program)
        self.clock, self.reads_clock = Clock(self._names), False
        self._offers_actions = ACTION not in judge.clock and _chooses_among_offers(program)
        self._users: dict[Signature, set[Signature]] = defaultdict(set)
        """From each predicate to those that may follow from it within one step."""
        for statement in (s for s in program.active if s.parameters):
            for use in statement.reads:
                if judge.time_of(use) != f"({statement.parameters[0]}-1)":
                    self._users[use.signature].update(head.signature for head in statement.heads)

    def rewritten(self, statement: Statement) -> str:
        """First the past goes into the state, and then the step number."""
        past = Past(dict(self._judge.clock), self._judge.from_check, self._names)
        rules = rules_of(self._program, statement)
        if any(term.kind in ("call", "unknown") for term in terms_in(*rules)):
            raise Declined("calls a script")
        rules = [each for rule in rules for each in derived_when_due(rule, past, self._program)]
        rules = list(map(_with_offers, rules)) if self._offers_actions else rules
        own, helpers = self._without_past(rules, past, statement), list[Rule]()
        while past.helpers:  # They may read the past in their turn.
            waiting, past.helpers = past.helpers, []
            helpers += self._without_past(waiting, past, statement)

        reading = ClockReading(self.clock, past.positions)
        texts = [f"{heading_of(statement)} {reading.rewritten(rule)}" for rule in own]
        texts += self._at_every_time([reading.rewritten(rule) for rule in helpers])
        texts += (f"{BASE} {rule}" for rule in reading.in_base)
        _require_safe(" ".join(texts))
        self.reads_clock |= bool(reading.in_base)
        return " ".join(texts)

    def _at_every_time(self, helpers: list[Rule]) -> list[str]:
        """`check` is grounded at every time, but where possible it is left to the goal."""
        if any(use.signature in self._judge.from_check for use in atoms_in(*helpers)):
            return [f"{CHECK} {rule}" for rule in helpers]
        return [f"{BASE} {retimed(rule, {NOW: Time(NUMBER)})} {STEP} {rule}" for rule in helpers]

    def _without_past(
        self, rules: Collection[Rule], past: Past, statement: Statement
    ) -> list[Rule]:
        wordings = Wordings(past.positions, self._names)
        waiting = [
            each
            for rule in rules
            for each in wordings.reworded(
                rule, reached(self._users, (head.signature for head in heads_of(rule)))
            )
        ]
        if len(waiting) > _MOST_RULES:
            raise Declined("relates too many earlier steps")
        done = []
        for rule in map(past.without_single_looks, waiting):
            while times := global_times(past.positions, rule):
                rule = without_since(past, rule, times) or past.without_event(rule, times)
            sign_test = partial(self._is_never_negative, statement)
            rule = Counters(past, rule, self._program, sign_test).rewritten()
            done.append(past.without_single_looks(rule))  # A latch may be read some steps back.
        return done


def _chooses_among_offers(program: Program) -> bool:
    """Whether `occurs(A,t)` always implies `action(A)`."""
    for statement in (s for s in program.active if s.derives(OCCURS)):
        match statement.trees:
            case [Rule((Aggregate("", (Element(_, AtomLiteral(use), condition),)),))]:
                if use.arguments[0].kind != "variable" or _offer(use) not in condition:
                    return False
            case _:
                return False
    return True


def _with_offers(rule: Rule) -> Rule:
    """With `action(fill(J))` beside `occurs(fill(J),t)`. Facts then tell the values of `J`."""
    chosen = (use for use in needed_by(rule.body) if use.signature == OCCURS)
    return Rule(rule.head, (*rule.body, *filter(variables_in, map(_offer, chosen))))


def _offer(chosen: AtomUse) -> AtomLiteral:
    return AtomLiteral(AtomUse(ACTION[0], chosen.arguments[:1]))


def _require_safe(text: str) -> None:
    """A value that the rule gets at the present step may be missing at an earlier one."""
    try:
        Solver(text).ground()
    except ClingoError:
        raise Declined(
            "asks about an earlier step for a value that only the present one gives"
        ) from None
