"""Names the rule that forbids a move, or the start."""

from collections.abc import Sequence

from pysolve.horizon.replay import Replay
from pysolve.model.terms import split_term
from pysolve.rules.asp.solver import parts_of
from pysolve.rules.asp.syntax import Statement
from pysolve.rules.problem import Problem
from pysolve.rules.program import Program
from pysolve.rules.vocabulary import ACTION, OCCURS


class Waivers:
    """The rules, changed so that a constraint may be waived at the `last` step, at a price."""

    def __init__(self, problem: Problem, last: int) -> None:
        active = problem.program.active
        self._suspects = [s for s in active if _may_forbid(problem, s)]
        edits, waivers = {}, "#show _waived/2."
        for number, statement in enumerate(self._suspects):
            time = "".join(statement.parameters) or last
            joint = ";" if statement.has_body else " :" if statement.kind == "edge" else " :-"
            edits[statement] = f"{statement.text[:-1]}{joint} not _waived({number},{time})."
            # The step before can be to blame too, if it was legal only as a last step.
            weight = 1 if statement.is_constraint else 100
            waivers += f"{{ _waived({number},({last};{last - 1})) }}."
            waivers += f":~ _waived({number},T). [{weight}*(1+{last}-T)@1000000,{number},T]"
        self.replay = Replay(problem, waivers, edits=edits, is_open=True, keeps_from=last - 2)

    def culprit(self) -> Statement | None:
        """The first rule that the replay's latest answer set waives."""
        atoms = map(parts_of, self.replay.solver.model)
        waived = [int(arguments[0]) for name, arguments in atoms if name == "_waived"]
        return self._suspects[min(waived)] if waived else None


def _may_forbid(problem: Problem, statement: Statement) -> bool:
    """In a program's own words, `-go(T) :- tired(T).` forbids the action `go` too."""
    labels = problem.translation.labels if problem.translation else ()
    denials = {f"-{label.signature[0]}" for label in labels}
    denies = statement.has_plain_head and any(
        a.name.rstrip("'") in denials for a in statement.heads
    )
    return statement.is_constraint or statement.is_bounded or statement.kind == "edge" or denies


def blame(problem: Problem, actions: Sequence[str]) -> Statement | None:
    """The first of the fewest constraints whose waiver would make the last action legal."""
    waivers = Waivers(problem, len(actions))
    is_mended = waivers.replay.follow(actions) and waivers.replay.is_possible()
    return waivers.culprit() if is_mended else None


def source_of_actions(program: Program, action: str) -> Statement:
    """The rule that would have had to offer an action that does not exist."""
    name = split_term(action)[0]
    for statement in program.active:
        for atom in statement.heads:
            if atom.signature == ACTION and name in (
                atom.arguments[0].name,
                atom.arguments[0].text,
            ):
                return statement
    return next(s for s in program.active if s.derives(OCCURS))
