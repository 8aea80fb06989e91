"""The real rules, unrolled along steps that are given."""

from collections.abc import Mapping, Sequence

from pysolve.horizon.decoding import last_plan
from pysolve.horizon.loop import Unrolling
from pysolve.model.plan import Plan
from pysolve.model.terms import split_step
from pysolve.rules.asp.solver import Symbol
from pysolve.rules.asp.syntax import Statement
from pysolve.rules.premises.steps import (
    allows_one_action_at_most,
    costs_are_final,
    derives_query,
    open_externals,
    steps_are_final,
)
from pysolve.rules.problem import Problem
from pysolve.rules.vocabulary import QUERY

_DRIVER = """
#show holds/3. #show occurs/2. #show cost/3. #show estimate/3.
#program step(t). #project occurs(Action,t) : occurs(Action,t).
#program tally(t,_actions_taken).
_more_than(_actions_taken,t) :- _actions_taken+1 { occurs(Action,t) }.
#program price(_first_priced,t).
#minimize { Amount,(Reason,),T : cost(Amount,Reason,T), T = _first_priced..t;
            1,(),T : not cost(_,_,T), T = _first_priced..t }.
#program reprice(_first_priced,t). #external _priced(t).
#minimize { Amount,(Reason,),T,t : cost(Amount,Reason,T), T = _first_priced..t, _priced(t);
            1,(),T,t : not cost(_,_,T), T = _first_priced..t, _priced(t) }.
#program base.
"""


class Replay(Unrolling):
    def __init__(
        self,
        problem: Problem,
        extra: str = "",
        options: Sequence[str] = (),
        edits: Mapping[Statement, str] | None = None,
        is_open: bool = False,
    ) -> None:
        """It begins with the problem's prefix, which may be empty.

        If it `is_open`, it allows whatever a later step may yet make legal, through an external.
        """
        program = problem.program
        super().__init__(problem.solver(program.without(edits=edits), _DRIVER + extra, options))
        self._problem, self._fixes_steps = problem, steps_are_final(program)
        self._has_one_action_at_most = allows_one_action_at_most(program)
        self._tallied: set[tuple[int, int]] = set()
        self._priced = len(problem.prefix) if costs_are_final(program) else 0
        self._open = open_externals(program) if is_open else set()
        self._free_externals()
        if not self.follow(problem.prefix):
            self.assumptions += 1, -1

    def grow(self) -> None:
        super().grow()
        self._free_externals()

    def _free_externals(self) -> None:
        for signature in self._open:
            self.solver.free_externals(*signature)
        if QUERY in self._open:
            self.solver.set_external("query", self.time, True)

    def price(self) -> None:
        """At this horizon, look for the answer set whose steps cost least."""
        if costs_are_final(self._problem.program):
            self.solver.ground(("price", self._priced + 1, self.time))
            self._priced = self.time
        else:
            self.solver.release_external("_priced", self.time - 1)
            self.solver.ground(("reprice", self._priced + 1, self.time))
            self.solver.set_external("_priced", self.time, True)

    def is_possible(self, assumptions: Sequence[int] = ()) -> bool:
        """Whether there is an answer set, goal or no goal."""
        self.solver.set_external("query", self.time, None)
        is_possible = self.solve(assumptions)
        self.solver.set_external("query", self.time, True)
        return bool(is_possible)

    def allows(self, step: str) -> bool:
        """Whether the last step can be this one."""
        literals = self._literals_of(step)
        return literals is not None and self.is_possible(literals)

    def ways_on(self, most: int) -> list[list[Symbol]]:
        """An answer set for each choice of the last step, goal or no goal."""
        self.solver.set_external("query", self.time, None)
        self.solver.configure(models=most, project="project")
        models = list(self.solver.models(self.assumptions))
        self.solver.configure(models=-1, project="no")
        self.solver.set_external("query", self.time, True)
        return models

    def take(self, step: str) -> bool:
        """Keep to this as the last step. False if no rule could ever derive it."""
        literals = self._literals_of(step)
        if literals and self._fixes_steps:
            self.solver.require(literals)  # The grounder can then forget the other futures.
        elif literals:
            self.assumptions += literals
        return literals is not None

    def follow(self, steps: Sequence[str]) -> bool:
        """Grow along given steps. False if that is seen on the way to be impossible."""
        retraces_loop = derives_query(self._problem.program)
        for step in steps:
            if retraces_loop:  # To learn what the loop had learnt by this horizon.
                self.solver.solve()
            self.grow()
            if not self.take(step):
                return False
        return True

    def finished(self, steps: Sequence[str]) -> Plan | None:
        """The plan, if the `steps` that were taken can reach the goal."""
        if not self._fixes_steps:  # This replay may have left externals open.
            return accept(self._problem, steps)
        return last_plan(self._problem, self) if self.solve() else None

    def _literals_of(self, step: str) -> list[int] | None:
        """What makes the last step hold just these actions; None if it never can."""
        is_idle = step == self._problem.program.idle_step
        actions = [] if is_idle else sorted(set(split_step(step)))
        found = [self.solver.literal(f"occurs({action},{self.time})") for action in actions]
        if actions and self._has_one_action_at_most:
            return None if None in found else [*filter(None, found)]
        if (self.time, len(actions)) not in self._tallied:
            self._tallied.add((self.time, len(actions)))
            self.solver.ground(("tally", self.time, len(actions)))
        more = self.solver.literal(f"_more_than({len(actions)},{self.time})")
        return None if None in found else [*filter(None, found), *([-more] if more else [])]


def accept(problem: Problem, steps: Sequence[str]) -> Plan | None:
    """The plan with these steps, if one answer set of the real rules holds all of it."""
    replay = Replay(problem)
    if not replay.follow(steps):
        return None
    if problem.weighs_costs:  # The same steps may cost more in one answer set than in another.
        replay.price()
    return last_plan(problem, replay) if replay.solve() else None
