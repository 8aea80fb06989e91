"""Misspelt program parts, predicates and constants."""

import re
from collections.abc import Iterator
from itertools import pairwise

from pysolve.model.errors import InputError
from pysolve.model.terms import from_term
from pysolve.rules.asp.solver import Solver, parts_of
from pysolve.rules.asp.terms import Signature
from pysolve.rules.lint.findings import Finding, closest, suggest
from pysolve.rules.program import Program
from pysolve.rules.vocabulary import (
    ACTION,
    DOUBT,
    EFFECTS,
    GOAL,
    HOLDS,
    INIT,
    LOOP_CONSTANTS,
    OCCURS,
    QUERY,
    VOCABULARY,
)

ADD_THE_CORE = 'is `--with core` missing, or the line `#include "core.lp".`?'
ADD_A_LEVEL = "give one with --grid, or in the workbench's level field"

_PARTS = {"base": "base", "step": "step(t)", "check": "check(t)"}
_TEMPORAL_PARTS = "initial", "dynamic", "always", "final"
_GRID = ("grid", 2)


def refuse_missing_core(program: Program) -> None:
    """Without the core, every other finding would be a mere symptom."""
    if not program.defines(ACTION) or any(rule.derives(OCCURS) for rule in program.active):
        return
    has_unread_effects = program.defines(EFFECTS[0]) and EFFECTS[0] not in program.used
    if has_unread_effects or OCCURS in program.used:
        raise InputError(
            f"{program.sources[0].name}: nothing chooses an action; that needs the shared core, "
            f"which reads init/2, action/1 and becomes/3; {ADD_THE_CORE}"
        )


def refuse_unused_parts(program: Program) -> None:
    """A verdict on the other rules would pass for one on the whole program."""
    for heading, statement in pairwise(program.statements):
        if (
            statement.kind not in ("program", "const", "defined", "script")
            and not statement.is_in_loop
        ):
            close = closest(statement.part, _PARTS)
            advice = f"did you mean {_PARTS[close]}?" if close else "use base, step(t) or check(t)"
            if statement.part in _TEMPORAL_PARTS:
                advice = "that is telingo's dialect, which pysolve does not read; " + advice
            written = (
                statement.heading.removeprefix("#program ").removesuffix(".").removesuffix("()")
            )
            place = program.place(heading if heading.kind == "program" else statement)
            raise InputError(
                f"{place}: the rules in the part `{written}` would never be used; {advice}"
            )


def refuse_unread_goals(program: Program, base: Solver) -> None:
    """A goal of the puzzle's facts that no rule reads would be met at once."""
    for name, arity in sorted(set(base.signatures()) - program.used):
        is_given = name.startswith("goal") and not program.defines((name, arity))
        if is_given and name.isidentifier() and base.atoms(name, arity):
            raise InputError(
                f"{_own_file(program)}: no rule reads the puzzle's goal, {name}/{arity}, "
                "so it would be ignored. --rules replaces the family's rules, while --with adds "
                "to them; `pysolve encodings --copy NEW_FOLDER` shows the rule that reads it"
            )


def refuse_missing_start(program: Program, base: Solver) -> None:
    """Without any state, there is nothing that a goal could find fault with."""
    if not program.speaks_core or base.atoms(*INIT) or base.atoms(*HOLDS):
        return
    if _GRID in program.used and not (program.defines(_GRID) or base.atoms(*_GRID)):
        reader = program.place(next(rule for rule in program.active if rule.uses(_GRID)))
        raise InputError(f"{reader}: this rule reads grid/2, but a level is missing; {ADD_A_LEVEL}")
    if not (base.atoms(*GOAL) or program.states_goal):
        raise InputError(
            f"{_own_file(program)}: nothing derives init/2, so nothing starts; is a file missing?"
        )


def _own_file(program: Program) -> str:
    own = [source for source in program.sources if not source.shipped]
    return f"{(own or program.sources)[-1].name}:1"


def _lacks_level(program: Program, base: Solver) -> bool:
    return program.speaks_core and _GRID in program.used and not base.atoms(*INIT)


def predicates(program: Program, base: Solver, explained: set[Signature]) -> Iterator[Finding]:
    """clingo's own notice cannot tell a typo from a predicate that only later steps derive.

    Another check says why nothing derives those that are `explained`.
    """
    statements = program.statements
    derived = {atom.signature for s in statements for atom in s.heads} | {QUERY}
    read = {atom.signature for s in statements for atom in s.reads}
    given = {signature for signature in read - derived if base.atoms(*signature)}
    known = derived | given | (VOCABULARY if program.speaks_core else set())
    if _lacks_level(program, base):
        known.add(_GRID)  # `refuse_missing_start` says so once, and not at every rule.
    for statement in statements:
        for name, arity in sorted({atom.signature for atom in statement.reads} - known - explained):
            advice = suggest((name, arity), known | _facts_of(base))
            advice = advice or f"if it is optional, add `#defined {name}/{arity}.`"
            if (name, arity) == _GRID:
                advice = f"if a level is missing, {ADD_A_LEVEL}; {advice}"
            yield statement, f"nothing derives {name}/{arity}, so it is always false; {advice}"
    if not program.speaks_core:
        return
    offered = VOCABULARY | {
        a.signature for s in statements if program.is_shipped(s) for a in s.reads
    }
    for statement in (s for s in program.active if not program.is_shipped(s)):
        for name, arity in sorted({atom.signature for atom in statement.heads} - read - offered):
            forbids_known_atom = (name.removeprefix("-"), arity) in known and name.startswith("-")
            if not forbids_known_atom and (advice := suggest((name, arity), offered)):
                yield statement, f"no rule reads {name}/{arity}; {advice}"


def _facts_of(base: Solver) -> set[Signature]:
    return {each for each in base.signatures() if each[0][:1].isalpha() and base.atoms(*each)}


def _is_misspelt(program: Program, wanted: Signature) -> bool:
    """Whether `predicates` has pointed from a head that no rule reads to this predicate."""
    heads = (a for s in program.active if not program.is_shipped(s) for a in s.heads)
    unread = {atom.signature for atom in heads} - program.used - VOCABULARY
    return any(closest(name, [wanted[0]]) for name, _ in unread)


def refuse_derived_query(program: Program, base: Solver) -> None:
    """Once a rule derives `query(t)`, the loop cannot set it, and a plan may ignore the goal.

    A fact only asks for the goal at one more step, and `query(on(a,b))` is about no step.
    """
    if not program.has_steps:
        return
    for rule in program.active:
        if rule.kind != "rule" or (rule.has_plain_head and not rule.has_body):
            continue
        times = [atom.arguments[0] for atom in rule.heads if atom.signature == QUERY]
        if any(not time.name for time in times) and (rule.parameters or _asks_at_a_step(base)):
            raise InputError(
                f"{program.place(rule)}: this rule derives query, which only the driver may set; "
                "give the head a name of your own, or state a goal as `:- query(t), not ...`"
            )


def _asks_at_a_step(base: Solver) -> bool:
    return any(parts_of(atom.symbol)[1][0].isdecimal() for atom in base.atoms(*QUERY))


def essentials(program: Program, base: Solver) -> Iterator[str]:
    """What a program cannot plan without, and the doubts that its own rules raise."""
    place = _own_file(program)
    if not program.speaks_core:
        return
    if not (base.atoms(*INIT) or _lacks_level(program, base) or _is_misspelt(program, INIT)):
        yield f"{place}: nothing derives init/2, so there is no start; is a file missing?"
    if not program.defines(ACTION) and ACTION in program.used and not _is_misspelt(program, ACTION):
        yield f"{place}: nothing derives action/1, so no move can be made; is a file missing?"
    steps = (statement for statement in program.active if statement.part == "step")
    setters = {a.signature for s in steps for a in s.heads if not program.is_shipped(s)}
    has_effects = any(map(program.defines, EFFECTS)) or HOLDS in setters
    if not (has_effects or _is_misspelt(program, EFFECTS[0])):
        yield f"{place}: nothing derives becomes/3, so no action has an effect"
    for atom in base.atoms(*DOUBT):
        term, words = parts_of(atom.symbol)[1]
        rules = [s for s in program.active if s.derives(DOUBT)]
        rule = max(rules, key=lambda statement: words in statement.text)
        yield f"{program.place(rule)}: {term} {from_term(words)}"


def unheeded_loop_constants(program: Program) -> Iterator[str]:
    """For a family's puzzle that runs in the driver's loop, which reads none of them."""
    for name in sorted(LOOP_CONSTANTS & program.constants.keys()):
        yield f"{program.constants[name]}: only `rules` heeds {name}; --max-steps sets a limit"


def constants(program: Program) -> Iterator[str]:
    directives = (s.text for s in program.statements if s.kind in ("show", "advice", "script"))
    used = program.mentioned | set(re.findall(r"\w+", " ".join(directives)))
    for name, value in program.rules.constants:
        if name not in used | LOOP_CONSTANTS:
            close = closest(name, used & program.constants.keys())
            advice = f"did you mean {close}?" if close else "is a --with missing?"
            yield f"-c {name}={value}: no loaded rule uses the constant {name}; {advice}"
