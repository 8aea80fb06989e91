"""Finds the horizon of a program that has no steps: the `n` of `time(0..n).`, or `steps(8).`

Of all candidates, it is the one that says when an action is chosen, and that the effects count up.
A wrong guess would answer another question than the one asked, so doubt ends in a refusal.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from pysolve.model.errors import InputError
from pysolve.model.words import listed
from pysolve.rules.asp.syntax import Statement
from pysolve.rules.asp.tree import Rule, atoms_in
from pysolve.rules.normal.candidates import Candidate, find_candidates
from pysolve.rules.normal.flow import Flow, comparisons_in
from pysolve.rules.normal.memory import Positions
from pysolve.rules.normal.rewriting import rules_of
from pysolve.rules.normal.successors import without_successors
from pysolve.rules.normal.times import NUMBER, is_variable, relation_to, time_in, without_intervals
from pysolve.rules.program import Program

_IN_PLACE_OF_FACTS = "_horizon"


class Horizon(NamedTuple):
    name: str
    """As `--horizon` takes it."""
    constant: str
    """The one that stands for it in `program`."""
    program: Program
    """With that constant in the place of the horizon's facts, if it has any."""
    positions: Positions
    pinned: int | None
    """The value that `-c` gives it."""


def find_horizon(program: Program, wanted: str | None) -> Horizon:
    """Raises `InputError` unless one candidate is `wanted`, or is clearly the time."""
    candidates = find_candidates(program)
    rules = _rules(without_successors(program), {candidate.name for candidate in candidates})
    flows = [Flow(candidate, rules) for candidate in candidates]
    chosen = _named(flows, wanted) if wanted else _clearest(program, flows)
    tied = [flow for flow in flows if _say_the_same(chosen, flow)]
    constant = next((f.candidate.name for f in tied if not f.candidate.facts), _IN_PLACE_OF_FACTS)
    edits: dict[Statement, str] = {}
    for name, _, facts, first in (flow.candidate for flow in tied if flow.candidate.facts):
        values = constant if first is None else f"{first}..{constant}"
        edits |= dict.fromkeys(facts, "") | {facts[0]: f"{name.removesuffix('/1')}({values})."}
    positions = {signature: at for flow in tied for signature, at in sorted(flow.arguments)}
    if not wanted:
        _refuse_rivals(program, chosen, [flow for flow in flows if flow not in tied])
    if edits and not wanted:
        _refuse_written_out(program, chosen.candidate, positions, edits)
    setting, value = dict(program.rules.constants).get(constant), chosen.candidate.value
    if setting is not None and (value is None or value < 0):
        raise InputError(f"-c {constant}={setting}: the horizon must be a whole number, 0 or more")
    name = chosen.candidate.name if constant == _IN_PLACE_OF_FACTS else constant
    pinned = None if setting is None else value
    return Horizon(name, constant, program.rewritten(edits), positions, pinned)


def _rules(program: Program, kept: Collection[str]) -> list[Rule]:
    """Facts say nothing of where a number flows, unless they name a constant."""
    constants = {*kept, *program.definitions}
    return [
        rule
        for statement in program.active
        if not statement.is_fact or any(term.text in constants for term in statement.walk())
        if statement.trees
        for rule in rules_of(program, statement, kept)
    ]


def _named(flows: Sequence[Flow], wanted: str) -> Flow:
    for flow in flows:
        if wanted in (flow.candidate.name, flow.candidate.name.removesuffix("/1")):
            return flow
    names = [flow.candidate.name for flow in flows]
    choices = f"it may be {' or '.join(names)}" if names else "this program has none"
    raise InputError(
        f"--horizon {wanted}: the horizon is a constant that the rules use, or name/1 for facts "
        f"that give one number or a range from 0 or 1; {choices}"
    )


def _clearest(program: Program, flows: Sequence[Flow]) -> Flow:
    possible = [flow for flow in flows if not flow.is_a_place()]
    single = [flow for flow in possible if not flow.fills_two_arguments()]
    likely = list(filter(_times_effects, single)) or list(filter(_times_guessed_states, single))
    for is_better in (Flow.bounds_a_guess, Flow.never_counts_down):
        likely = list(filter(is_better, likely)) or likely
    if all(flow.arguments & likely[0].arguments for flow in likely):  # The others are deadlines.
        likely = list(filter(Flow.names_the_end, likely)) or likely
    likely.sort(key=lambda flow: flow.candidate.is_list)
    if likely and all(_say_the_same(likely[0], flow) for flow in likely):
        return likely[0]

    file, names = program.sources[0].name, [flow.candidate.name for flow in likely or flows]
    if likely:
        raise InputError(
            f"{file}: it is not clear which of {listed(names)} is the horizon; "
            f"name it, as in --horizon {names[0]}"
        )
    for name in (flow.candidate.name for flow in filter(_times_effects, possible)):
        raise InputError(
            f"{file}: {name} bounds more than the time, so no horizon can grow alone; give the "
            f"time a constant of its own, or pass --horizon {name} to let it all grow"
        )
    advice = f"; or name the horizon with --horizon, if it is {' or '.join(names)}" if names else ""
    raise InputError(
        f"{file}: this program has no time in it that can grow, so there is no plan to look for. "
        "Put the rules of a move below `#program step(t).`, or give them a time T from a range "
        f"that a constant ends, such as `time(0..n).`{advice}"
    )


def _times_effects(flow: Flow) -> bool:
    return flow.counts_up() and (flow.bounds_a_guess() or flow.bounds_an_effect())


def _times_guessed_states(flow: Flow) -> bool:
    """Any row of guesses may have neighbours that constrain each other. A plan also has an end."""
    return flow.bounds_a_guess() and flow.relates_two_times() and flow.names_the_end()


def _say_the_same(one: Flow, other: Flow) -> bool:
    """As `time(0..8).` and `steps(8).` do."""
    if one is other:
        return True
    is_equal = one.candidate.value is not None and one.candidate.value == other.candidate.value
    has_list = one.candidate.is_list or other.candidate.is_list
    return is_equal and has_list and bool(one.arguments & other.arguments)


def _refuse_rivals(program: Program, chosen: Flow, others: Sequence[Flow]) -> None:
    """Under `time(0..8). step(0..7).` the one that stayed would end the play."""
    name, value = chosen.candidate[:2]
    for other in others:
        if (
            value is not None
            and other.candidate.value in (value - 1, value, value + 1)
            and other.arguments & chosen.arguments
            and (other.bounds_a_guess() or other.bounds_an_effect())
        ):
            raise InputError(
                f"{program.sources[0].name}: both {name} and {other.candidate.name} end the time, "
                "so neither can grow alone; write one in terms of the other, as in `time(0..n). "
                f"step(0..n-1).` If only one is the horizon, name it, as in --horizon {name}"
            )


def _refuse_written_out(
    program: Program, candidate: Candidate, positions: Positions, edited: Collection[Statement]
) -> None:
    """A goal at the time 10 would stay there while the range `0..10` grows."""
    value = candidate.value or 0
    near = {number for number in (value - 1, value, value + 1) if number > 2} | {value} - {0, 1}
    for statement in (s for s in program.active if s not in edited and not s.is_fact):
        for rule in statement.trees or ():
            for number in near.intersection(_numbered_times(rule, positions)):
                raise InputError(
                    f"{program.place(statement)}: the time {number} is written out here, so it "
                    f"cannot grow with {candidate.name}; write `#const n={value}.` and use n in "
                    f"both places. If this time is to stay, pass --horizon {candidate.name}"
                )


def _numbered_times(rule: Rule, positions: Positions) -> Iterator[int]:
    """The 10 of `at(4,10)`, of `T < 10` and of `T = 0..10`."""
    times = list(filter(None, (time_in(atom, positions) for atom in atoms_in(rule))))
    yield from (time.offset for time in times if time.base == NUMBER)
    names = {time.base for time in times if is_variable(time.base)}
    parts = [each for part in comparisons_in(rule) for each in without_intervals(part, names)]
    relations = (relation_to(part, name, NUMBER) for part in parts for name in names)
    yield from (number for _, number in filter(None, relations))
