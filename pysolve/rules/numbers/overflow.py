"""Makes arithmetic that leaves clingo's 32 bits an error, where clingo would let it wrap."""

import re
from collections.abc import Callable, Iterable, Sequence

from pysolve.model.errors import Overflow
from pysolve.model.terms import STRING, split_term
from pysolve.rules.asp.outline import outlines
from pysolve.rules.asp.solver import Log, Part, Solver, Symbol, parts_of, text_of
from pysolve.rules.asp.syntax import Statement
from pysolve.rules.asp.terms import Term
from pysolve.rules.asp.tree import terms_in
from pysolve.rules.literals import BEYOND, LARGEST
from pysolve.rules.numbers.detectors import (
    ALARM,
    FINDING,
    Detector,
    alarm_text,
    detectors,
    is_risky,
)
from pysolve.rules.vocabulary import COST

_MAY_COMPUTE = re.compile(r"\(.*(?:[-+*/\\&?^]|\.\.)|~|#sum")
"""clingo prints brackets around each operation with two operands."""
_DETECTING = "__detect_"
"""Begins the name of the part that holds the detectors of another part."""
_EXTERNAL_LINE = rb"(?m)^5 %d \d\n"
"""How aspif declares an external."""
_DIVISION_GUARD = re.compile(r"\*\(1\*\*\|.*?\|\)")


class OverflowChecks:
    """What every solver of a program gets besides its rules. See `detectors` for the method."""

    def __init__(
        self,
        statements: Sequence[Statement],
        places: Callable[[Iterable[Statement]], str],
        lines: int,
    ) -> None:
        """The checks stand after the program's `lines`, so that no user hears warnings of them."""
        self._statements, self._places = statements, places
        self._detectors: list[tuple[Statement, Detector]] = []
        self._divisions: dict[str, str] = {}
        for statement in statements:
            if statement.kind != "script" and _MAY_COMPUTE.search(statement.text):
                self._read(statement)

        self.parts: set[str] = set()
        """The names of those that have checks."""
        limits: dict[tuple[str, str], int] = {}
        at_once, after_alarm = [], []
        for number, (statement, detector) in enumerate(self._detectors):
            for part, parameters in self._parts_of(statement):
                self.parts.add(part)
                heading = f"{part}({','.join(parameters)})"
                if detector.alarms is None:
                    at_once.append(f"#program {heading}. {detector.text(number)}")
                    continue
                after_alarm.append(f"#program {_DETECTING}{heading}. {detector.text(number)}")
                for source, limit in detector.alarms.items():
                    limits[heading, source] = min(limit, limits.get((heading, source), limit))
        for (heading, source), limit in limits.items():
            at_once.append(f"#program {heading}. {alarm_text(source, limit)}")
        self.at_once = "\n".join(["", *at_once])
        self.after_alarm = "\n" * lines + "\n".join(after_alarm)

    def _parts_of(self, statement: Statement) -> list[tuple[str, tuple[str, ...]]]:
        """Where its terms are worked out. After `#const late=t*60.` that is in the steps too."""
        if statement.kind != "const":
            return [(statement.part, statement.parameters)]
        names = {t.text for s in self._statements if s.kind == "const" for t in s.walk()}
        timed = {(s.part, s.parameters) for s in self._statements if names & {*s.parameters}}
        return [("base", ()), *sorted(timed)]

    def _read(self, statement: Statement) -> None:
        is_read_in_full = statement.kind not in ("show", "advice") and not statement.unknown
        terms = list(statement.walk() if is_read_in_full else terms_in(*outlines(statement)))
        self._divisions |= {term.text: _guarded(term).text for term in terms if _may_trap(term)}
        for term in (t for atom in statement.heads for each in atom.arguments for t in each.walk()):
            if term.operator == ".." and term.arguments[1].number == LARGEST:
                words = f"clingo never ends an interval that goes up to {LARGEST:,}; end it earlier"
                raise Overflow(f"{self._places([statement])}: {words}")
        if "#sum" in statement.text or any(is_risky(term, statement) for term in terms):
            found = (each for rule in outlines(statement) for each in detectors(statement, rule))
            self._detectors += ((statement, detector) for detector in found)

    def solver(self, text: str, options: Sequence[str], log: Log) -> Solver:
        if self._divisions:
            longest_first = map(re.escape, sorted(self._divisions, key=len, reverse=True))
            pattern = "|".join([STRING, *longest_first])
            text = re.sub(pattern, lambda found: self._divisions.get(found[0], found[0]), text)
        return _CheckedSolver(self, text, options, lambda said: log(_DIVISION_GUARD.sub("", said)))

    def error(self, findings: Iterable[list[str]]) -> Overflow:
        """Of the findings, each a detector's number and its operands, the first is told."""
        number, operands = min(findings, key=lambda finding: (int(finding[0]), finding[1]))
        statement, detector = self._detectors[int(number)]
        values = " and ".join(f"{int(value):,}" for value in split_term(operands)[1])
        subject = f"{detector.subject}, for {values}," if values else detector.subject
        return Overflow(f"{self._places([statement])}: {subject} {BEYOND}; use smaller numbers")

    def places_of_weights(self) -> str:
        """Where the weights come from that clingo's solver adds up."""
        suspects = [
            s
            for s in self._statements
            if "#sum" in s.text or s.kind == "minimize" or s.derives(COST)
        ]
        return self._places(suspects)


class _CheckedSolver(Solver):
    def __init__(self, checks: OverflowChecks, text: str, options: Sequence[str], log: Log) -> None:
        self._checks, self._options, self._is_alarmed = checks, options, False
        self._texts: list[str] = []
        self._calls: list[tuple[list[Symbol], Sequence[Part]]] = []
        """Each grounding so far, with the atoms that were derived by hand just before it."""
        self._derived: list[Symbol] = []
        super().__init__(text + checks.at_once, options, log)

    def add(self, text: str) -> None:
        self._texts.append(text)
        super().add(text)

    def derive(self, groups: Sequence[tuple[int, Sequence[Symbol]]]) -> None:
        for _, symbols in groups:
            self._derived += symbols
        super().derive(groups)

    def ground(self, *parts: Part) -> None:
        super().ground(*parts, *(_detecting(parts) if self._is_alarmed else ()))
        self._calls.append((self._derived, parts))
        self._derived = []
        if self._checks.parts.isdisjoint(name for name, *_ in parts):
            return
        findings = _findings(self)
        if ALARM in findings and not self._is_alarmed:
            self._is_alarmed = True
            # After a conflict, which an overflow may have caused, clingo grounds nothing more.
            searched = self._grounded_anew() if self.is_conflicting else self
            searched.add(self._checks.after_alarm)
            Solver.ground(searched, *_detecting(parts))
            findings = _findings(searched)
        if overflows := [finding for finding in findings if finding != ALARM]:
            raise self._checks.error(overflows)

    def _grounded_anew(self) -> Solver:
        twin = Solver("", self._options)
        twin.only_ground()
        for text in self._texts:
            twin.add(text)
        for number, (derived, parts) in enumerate(self._calls):
            offers = "".join(f"#external {text_of(symbol)}." for symbol in set(derived))
            twin.add(f"#program __derived{number}. {offers}")
            twin.ground((f"__derived{number}",))
            twin.ground(*parts)
        return twin

    def write_out(self, *calls: Sequence[Part]) -> bytes:
        """Without the alarm, which is no part of the rules."""
        aspif = super().write_out(*calls)
        for alarm in self.atoms(*FINDING):
            aspif = re.sub(_EXTERNAL_LINE % alarm.literal, b"", aspif)
        return aspif

    def too_heavy(self) -> Overflow:
        places, error = self._checks.places_of_weights(), super().too_heavy()
        return Overflow(f"{places}: {error}") if places else error


def _findings(solver: Solver) -> list[list[str]]:
    return [parts_of(atom.symbol)[1] for atom in solver.atoms(*FINDING)]


def _detecting(parts: Iterable[Part]) -> list[Part]:
    return [(_DETECTING + part[0], *part[1:]) for part in parts]


def _may_trap(term: Term) -> bool:
    """Whether it may be `-2147483648/-1`, on which the processor ends the process."""
    if term.operator not in ("/", "\\"):
        return False
    dividend, divisor = term.arguments
    return dividend.number is None and divisor.number in (None, -1)


def _guarded(term: Term) -> Term:
    """With such a division made undefined. The dividend has overflowed, so an error follows.

    Only for that dividend is `|A|` negative, which makes `1**|A|` 0 instead of 1.
    """
    if not term.arguments:
        return term
    arguments = list(map(_guarded, term.arguments))
    if _may_trap(term):
        arguments[1] = Term("operation", f"({arguments[1]}*(1**|{arguments[0]}|))")
    return term.with_arguments(arguments)
