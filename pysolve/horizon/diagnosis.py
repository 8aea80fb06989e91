"""Why a puzzle has no plan, in terms of its rules. It explains a verdict, and never gives one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from pysolve.horizon.blame import Waivers
from pysolve.horizon.replay import Replay
from pysolve.model.words import counted, listed
from pysolve.rules.asp.solver import parts_of
from pysolve.rules.asp.syntax import Statement
from pysolve.rules.problem import Problem
from pysolve.rules.program import Program
from pysolve.rules.vocabulary import ACTION, EFFECTS, HOLDS, OCCURS

_MOST_ACTIONS = 300
"""Each takes a call of the solver, and so many show the pattern."""


def is_stuck_at_start(problem: Problem) -> bool:
    replay = Replay(problem, is_open=True)
    replay.grow()
    return not replay.is_possible()


def blocked_actions(problem: Problem) -> Iterator[str]:
    """For a start with no legal move: a line for each rule, with the actions that it forbids."""
    program = problem.program
    waivers = Waivers(problem, last=1)
    waivers.replay.grow()
    offered = [*problem.base.atoms(*ACTION), *waivers.replay.solver.atoms(*OCCURS)]
    actions = sorted({parts_of(atom.symbol)[1][0] for atom in offered})
    if not actions:
        yield "There is no action to choose: the rules for action/1 yield none."
        return
    blocked: dict[Statement | None, list[str]] = defaultdict(list)
    for action in actions[:_MOST_ACTIONS]:
        blocked[waivers.culprit() if waivers.replay.allows(action) else None].append(action)
    for rule, group in blocked.items():
        if rule:
            yield f"{program.place(rule)} forbids {listed(group, 5)}: {program.caption(rule)}"
        else:
            yield f"No answer set begins with {listed(group, 5)}, even without the constraints."
    if len(actions) > _MOST_ACTIONS:
        yield f"That leaves out {counted(len(actions) - _MOST_ACTIONS, 'more action')}."
    yield from early_looks(program, filter(None, blocked))


def preconditions(program: Program) -> Iterator[Statement]:
    """The constraints that relate a move to one state, which is usually the one before it."""
    steps = [rule for rule in program.active if rule.part == "step"]
    for rule in (rule for rule in steps if rule.is_constraint):
        times = {atom.arguments[2].text for atom in rule.reads if atom.signature == HOLDS}
        helpers = (helper for helper in program.with_helpers([rule]) if helper.part == "step")
        if len(times) == 1 and any(helper.uses(OCCURS) for helper in helpers):
            yield rule


def early_looks(program: Program, suspects: Iterable[Statement]) -> Iterator[str]:
    """Where the suspects or the effects depend on `holds` at `t`, which is often a slip."""
    steps = [rule for rule in program.active if rule.part == "step"]
    effects = (rule for rule in steps if any(map(rule.derives, EFFECTS)))
    involved = program.with_helpers([*suspects, *effects])
    for rule in (rule for rule in involved if rule.part == "step"):
        now = rule.parameters[0]
        times = (atom.arguments[2].text for atom in rule.reads if atom.signature == HOLDS)
        if now in times and not program.is_shipped(rule):
            yield (
                f"{program.place(rule)} reads holds at {now}, the state after the move. "
                f"If you mean the state before it, write {now}-1."
            )
