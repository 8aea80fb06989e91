"""The loaded rules as one parsed text: what its statements say, and solvers for them."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property

from pysolve.model.errors import InputError, NoShortcut
from pysolve.model.job import RuleFile, RuleSet
from pysolve.rules.asp.solver import ClingoError, Log, Solver, evaluate, run_scripts
from pysolve.rules.asp.syntax import Statement, parse
from pysolve.rules.asp.terms import AtomUse, Signature, Term, ground_term
from pysolve.rules.given_start import edits_for_given_start
from pysolve.rules.listing import PLACE, Listing
from pysolve.rules.numbers.overflow import OverflowChecks
from pysolve.rules.redefinition import cause_of_redefinition
from pysolve.rules.vocabulary import EFFECTS, HOLDS, INIT, LOOP_CONSTANTS, OCCURS, QUERY

_HOW_TO_RUN = """\
% Run  clingo this-file.lp
%
% That is the clingo executable, from potassco.org or `conda install -c conda-forge clingo`.
% `python -m clingo` ignores the next line, tries no horizons, and prints an empty answer."""

_IGNORED_TUPLE = re.compile(r"tuple ignored:.*", re.DOTALL)
_STRAY_TIME = re.compile(r"operation undefined:\s*\(t[-+]")
"""The checks tell of a `t` outside its part. clingo prints the real step number otherwise."""


class Program(Listing):
    def __init__(self, rules: RuleSet) -> None:
        super().__init__()
        self.rules = rules
        self.statements: list[Statement] = []
        for source in rules.sources:
            self._append(source)
        if rules.core and not self.defines(OCCURS):
            self._append(rules.core)
        if rules.has_given_start:
            self.statements = self._replaced(edits_for_given_start(self.statements))
        self._settings = [(name, _checked(name, value)) for name, value in rules.constants]
        self._run_scripts()

    def rewritten(self, replacements: Mapping[Statement, str]) -> "Program":
        """With other text for some statements. What it holds keeps their places and captions."""
        other = copy(self)
        for name, member in vars(Program).items():
            if isinstance(member, cached_property):
                vars(other).pop(name, None)
        other.statements = self._replaced(replacements)
        return other

    def extended(self, text: str) -> "Program":
        """With more rules, which are taken to stand on its last line."""
        other = self.rewritten({})
        for new in (each for each in parse(text) if each.kind != "program"):
            new.begin = new.end = len(self._lines), 1
            new.is_added = True
            other.statements.append(new)
        return other

    def with_constant(self, name: str, value: int | None) -> "Program":
        """With this value for a constant, or with none, in place of any that it has."""
        other = self.rewritten({s: "" for s in self._definitions if s.equated[0][0].text == name})
        other._settings = [setting for setting in self._settings if setting[0] != name]
        other._settings += [] if value is None else [(name, str(value))]
        return other

    def _replaced(self, replacements: Mapping[Statement, str]) -> list[Statement]:
        statements = []
        for old in self.statements:
            if old not in replacements:
                statements.append(old)
                continue
            for new in parse(f"{old.heading} {replacements[old]}"):
                new.begin, new.end, new.origin = old.begin, old.end, old.origin
                new.is_added = old.is_added
                statements += [new] if new.kind != "program" else []
        return statements

    def _append(self, source: RuleFile) -> None:
        try:
            self.statements += parse(*self._list(source))
        except ClingoError as error:
            raise self.explain(error) from None

    def _run_scripts(self) -> None:
        scripts = [statement for statement in self.statements if statement.kind == "script"]
        for script in scripts:
            if not script.text.startswith("#script (python)"):
                raise InputError(f"{self.place(script)}: only Python scripts are supported")
            if not self.rules.scripts:
                raise InputError(
                    f"{self.place(script)}: this file runs Python code; "
                    "pass --allow-scripts if you trust it"
                )
            try:
                run_scripts(script.text)
            except ClingoError as error:
                cause = str(error).strip().splitlines()[-1].strip()
                raise InputError(f"{self.place(script)}: the script failed: {cause}") from None

    @cached_property
    def active(self) -> list[Statement]:
        """The statements that decide which plans exist."""
        return [
            statement
            for statement in self.statements
            if statement.kind in ("rule", "external", "edge", "unknown") and statement.is_in_loop
        ]

    @cached_property
    def steps(self) -> list[Statement]:
        """The active statements of `step`. A solver for time 0 alone is quicker without them."""
        return [statement for statement in self.active if statement.part == "step"]

    @cached_property
    def has_steps(self) -> bool:
        """Whether it is incremental. If not, it is grounded whole, for a fixed horizon."""
        return any(statement.parameters for statement in self.active)

    @cached_property
    def minimizes(self) -> bool:
        return any(statement.kind == "minimize" for statement in self.statements)

    def defines(self, signature: Signature) -> bool:
        return any(s.kind == "rule" and s.derives(signature) for s in self.statements)

    def with_helpers(self, rules: Iterable[Statement]) -> list[Statement]:
        """These rules, and those that derive what they read besides the state and the action."""
        given = set(rules)
        found = [rule for rule in self.active if rule in given]
        for rule in found:
            needed = {atom.signature for atom in rule.reads} - {HOLDS, OCCURS}
            found += [s for s in self.active if s not in found and any(map(s.derives, needed))]
        return found

    @cached_property
    def used(self) -> set[Signature]:
        """The predicates that the active statements read."""
        return {atom.signature for statement in self.active for atom in statement.reads}

    @cached_property
    def speaks_core(self) -> bool:
        """Whether the program plans in pysolve's vocabulary, and not in one of its own."""
        has_names = self.defines(HOLDS) and self.defines(OCCURS) and {INIT, EFFECTS[0]} <= self.used
        return has_names and not self.mistimed_rule

    @cached_property
    def mistimed_rule(self) -> Statement | None:
        """A rule such as `{ occurs(A,t-1) }`, if actions or states are never at their step."""
        stepwise = [statement for statement in self.active if statement.parameters]
        groups = (
            [(s, atom) for s in stepwise for atom in s.heads if atom.signature == OCCURS],
            [(s, atom) for s in stepwise for atom in s.heads if atom.signature == HOLDS],
            [(s, atom) for s in stepwise for atom in s.reads if atom.signature == OCCURS],
        )
        for uses in groups:
            if uses and not any(_is_at_own_step(*use) for use in uses):
                return uses[0][0]
        return None

    @cached_property
    def states_goal(self) -> bool:
        """Whether some rule asks for something at the end, beyond a puzzle's own goal facts."""
        return any(
            all(self.defines(atom.signature) for atom in s.reads if atom.name.startswith("goal"))
            for s in self.active
            if s.uses(QUERY)
        )

    @cached_property
    def steers_loop(self) -> bool:
        """Whether it sets a constant of clingo's incremental mode."""
        return bool(LOOP_CONSTANTS & self.constants.keys())

    @cached_property
    def constants(self) -> dict[str, str]:
        """Each constant's name, with the place that sets it."""
        declared = {s.equated[0][0].text: self.place(s) for s in self._definitions}
        return declared | {name: f"-c {name}={value}" for name, value in self._settings}

    @cached_property
    def _definitions(self) -> list[Statement]:
        return [statement for statement in self.statements if statement.kind == "const"]

    @cached_property
    def definitions(self) -> dict[str, Term]:
        """Each constant's value, as it is written."""
        ranked = sorted(
            self._definitions, key=lambda statement: statement.text.endswith("[override]")
        )
        declared = {statement.equated[0][0].text: statement.equated[0][1] for statement in ranked}
        return declared | {name: ground_term(value) for name, value in self._settings}

    def names_in(self, name: str) -> set[str]:
        """A name, and all that it stands for: after `#const before=t-1.`, `before` hides `t`."""
        names, waiting = {name}, [name]
        for constant in waiting:
            if value := self.definitions.get(constant):
                found = {term.text.removeprefix("-") for term in value.walk()} - names
                names |= found
                waiting += found
        return names

    @cached_property
    def mentioned(self) -> set[str]:
        """Every name, number and string that stands as a term."""
        return {t.text for s in self.statements for t in s.walk() if t.kind == "constant"}

    @cached_property
    def idle_step(self) -> str:
        """How a step without any action is written. It is never the name of an action."""
        name = "no_action"
        while name in self.mentioned or name in dict(self._settings).values():
            name += "_at_all"
        return name

    def keep_clear_of(self, own_rules: str) -> None:
        """The driver's own names begin with `_`. The loaded rules must not share one."""
        for name, place in self.constants.items():
            if name.startswith("_") and re.search(rf"\b{re.escape(name)}\b", own_rules):
                raise NoShortcut(f"{place} sets {name}, a name of the driver's own")
        for name, statement in self._underscored.items():
            if f"{name}(" in own_rules or f"{name} " in own_rules:
                place = self.place(statement)
                raise NoShortcut(f"the rule at {place} uses {name}, a name of the driver's own")

    @cached_property
    def _underscored(self) -> dict[str, Statement]:
        names = ((atom.name.removeprefix("-"), s) for s in self.active for atom in s.atoms)
        return {name: statement for name, statement in names if name.startswith("_")}

    def standalone(self, facts: str, opening: str | None = None) -> str:
        """The whole program with a puzzle's facts, for the clingo executable."""
        pieces = [opening] if opening else [_HOW_TO_RUN, "#include <incmode>."]
        pieces += (f"#const {name}={value}. [override]" for name, value in self.rules.constants)
        if self.rules.has_given_start:  # No file holds the rule for that start.
            pieces.append(self.edited({}))
        for source in () if self.rules.has_given_start else self.sources:
            name = os.path.basename(source.name)
            pieces.append(f"% ---- {name} ----\n#program {source.part}.\n\n{source.text.strip()}")
        if facts:
            pieces.append(f"% ---- this puzzle ----\n#program base.\n\n{facts.strip()}")
        return "\n\n".join(pieces) + "\n"

    def edited(self, replacements: Mapping[Statement, str]) -> str:
        """The text with some statements replaced. Each keeps its line, for clingo's messages."""
        pieces, line, heading = [], 1, None
        for statement in self.statements:
            text = replacements.get(statement, statement.text)
            if text and statement.kind != "program":
                pieces.append("\n" * (statement.begin[0] - line) or " ")
                pieces.append(
                    text if statement.heading == heading else f"{statement.heading} {text}"
                )
                line = max(line, statement.begin[0]) + text.count("\n")
                heading = None if statement in replacements else statement.heading
        pieces.append("\n" * max(len(self._lines) + 1 - line, 1))
        return "".join(pieces) + "#program check(t). #external query(t).\n"

    def without(
        self, dropped: Iterable[Statement] = (), edits: Mapping[Statement, str] | None = None
    ) -> str:
        """The text for the engines, which have their own parts and choose what is shown."""
        unwanted = (
            s
            for s in self.statements
            if s.kind in ("script", "show", "advice", "minimize")
            or not (s.is_in_loop or s.kind in ("program", "const", "theory"))
        )
        return self.edited({**dict.fromkeys([*dropped, *unwanted], ""), **(edits or {})})

    def solver(self, text: str, options: Sequence[str] = (), warn: Log | None = None) -> Solver:
        """A solver for a text made from this program. `warn` hears of undefined operations."""

        def relay(message: str) -> None:
            found = PLACE.match(message)
            # `#min { A; B }` is right, though clingo remarks on its global variables.
            if (
                warn
                and found
                and "global variable in tuple" not in message
                and not _STRAY_TIME.search(message)
                and int(found[1]) <= len(self._lines)
            ):
                # Each step would name another tuple, and so tell of one slip many times.
                message = _IGNORED_TUPLE.sub(
                    "a tuple is ignored, since its weight is no number", message
                )
                advice = "; clingo drops that instance of the rule"
                warn(self._translate(message) + (advice if "undefined" in message else ""))

        settings = [f"--const={name}={value}" for name, value in self._settings]
        return self._overflow_checks.solver(text, [*settings, *options], relay)

    @cached_property
    def _overflow_checks(self) -> OverflowChecks:
        return OverflowChecks(self.statements, self.places, len(self._lines))

    def explain(self, error: ClingoError) -> InputError:
        """clingo's complaint as one message that starts with the file and line."""
        message = str(error)
        if message.startswith("Traceback"):
            return InputError(f"a script's function failed: {message.strip().splitlines()[-1]}")
        if "unsafe variables" in message and (found := PLACE.match(message)):
            names = dict.fromkeys(re.findall(r"note: '([^#].*?)' is unsafe", message)) or ["_"]
            return InputError(
                f"{self.place(int(found[1]))}: unsafe variable {', '.join(names)}: every variable "
                "must appear in a positive atom of the rule's body"
            )
        if "redefinition of atom" in message and (cause := cause_of_redefinition(self.active)):
            suspects, words = cause
            return InputError(f"{self.places(suspects)}: {words}")
        if "syntax error" in message:
            message += " (look there, and for a missing period just before)"
        return InputError(self._translate(message))


def _is_at_own_step(rule: Statement, atom: AtomUse) -> bool:
    """Whether its last argument is `t`, or a variable with `T = t`."""
    now, time = rule.parameters[0], atom.arguments[-1].text
    return time == now or any({now, time} == {t.text for t in group} for group in rule.equated)


def _checked(name: str, value: str) -> str:
    try:
        term = evaluate(value)
    except InputError as error:
        raise InputError(f"-c {name}: {error}") from None
    if term is None:
        raise InputError(f'-c {name}={value}: the value is not an ASP term, such as 3, a or "A"')
    return term
