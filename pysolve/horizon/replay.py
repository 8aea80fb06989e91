"""The real rules, unrolled along steps that are given. Every replay of a plan is this one.

A solver gets slower with each step that it holds. So where the rules are memoryless, and the steps
have left nothing open, a long replay goes on in a new solver from the state that it has reached.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import inf

from pysolve.horizon.loop import Unrolling, decode_plan
from pysolve.model.plan import Plan
from pysolve.model.state import Values
from pysolve.model.terms import split_step
from pysolve.rules.asp.solver import Solver, Symbol, parts_of, text_of
from pysolve.rules.asp.syntax import Statement
from pysolve.rules.asp.terms import Signature
from pysolve.rules.premises.steps import (
    allows_one_action_at_most,
    costs_are_final,
    open_externals,
    steps_are_final,
)
from pysolve.rules.problem import Problem
from pysolve.rules.vocabulary import COST, QUERY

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
_STEPS_A_SOLVER = 16


class Replay(Unrolling):
    def __init__(
        self,
        problem: Problem,
        extra: str = "",
        options: Sequence[str] = (),
        edits: Mapping[Statement, str] | None = None,
        is_open: bool = False,
        keeps_from: float = inf,
    ) -> None:
        """It begins with the problem's prefix, which may be empty.

        If it `is_open`, it allows whatever a later step may yet make legal, through an external.
        The steps from `keeps_from` on all stay in one solver.
        """
        program = problem.program
        driver = problem.state_as_holds("check") + _DRIVER + extra
        self._new_solver = partial(problem.solver, program.without(edits=edits), options=options)
        super().__init__(problem, self._new_solver(extra=driver))
        self._driver, self._keeps_from = driver, keeps_from
        self._taken = 0
        self._past: frozenset[Symbol] = frozenset()
        """The shown atoms of the steps that earlier solvers held."""
        self._fixes_steps = steps_are_final(program)
        self._has_one_action_at_most = allows_one_action_at_most(program)
        self._tallied: set[tuple[int, int]] = set()
        self._priced = len(problem.prefix) if costs_are_final(program) else 0
        self._open = open_externals(program) if is_open else set()
        self._free_externals()
        if not self.follow(problem.prefix):
            self.assumptions += 1, -1

    def grow(self) -> None:
        if 0 < self._taken == self.time < self._keeps_from and self.time % _STEPS_A_SOLVER == 0:
            self._start_afresh()
        super().grow()
        self._free_externals()

    def _start_afresh(self) -> None:
        if not self._fixes_steps or self.assumptions or self.problem.what_is_set_aside():
            return
        form = self.problem.form()
        read = [*form.remembered, *form.static, COST]
        # A new solver would choose anew what `base` leaves open.
        if form.folded or not _are_facts(self.problem.base, read):
            return
        self.solver.release_external("query", self.time)
        if not self.solve():
            return
        shown = self.solver.model
        self.solver.ground()  # Only now does the grounder hear what the solver has concluded.
        if not _are_facts(self.solver, read):
            return
        facts = (
            f"{text_of(atom.symbol)}."
            for signature, position in form.remembered.items()
            for atom in self.solver.atoms(*signature)
            if parts_of(atom.symbol)[1][position] == str(self.time)
        )
        # The facts have a part without a parameter, which would replace a value of its name.
        resumed = f"#program reached. {' '.join(facts)} {self.problem.state_as_holds('resume')}"
        extra = f"{self._driver}\n{resumed}"
        pauses, self._past = self.solver.pauses, self._past.union(shown)
        self._priced = max(self._priced, self.time)
        self.solver = self._new_solver(extra=extra)
        self.solver.ground(("base",))
        self.solver.ground(("reached",), ("resume", self.time))
        self.solver.pauses, self._is_solved = pauses, False

    def shown(self) -> frozenset[Symbol]:
        """The shown atoms of all the steps, in the answer set that was found last."""
        return self._past.union(self.solver.model)

    def plan(self) -> Plan:
        return self.plan_for_later()()

    def plan_for_later(self) -> Callable[[], Plan]:
        """That of the answer set that was found last. Decoding it takes as long as it is."""
        past, model, time = self._past, self.solver.model, self.time
        return lambda: decode_plan(self.problem, [*past.union(model)], time)

    def _free_externals(self) -> None:
        for signature in self._open:
            self.solver.free_externals(*signature)
        if QUERY in self._open:
            self.solver.set_external("query", self.time, True)

    def state(self) -> Values:
        """The last one of the answer set that was found last."""
        atoms = (
            arguments for name, arguments in map(parts_of, self.solver.model) if name == "holds"
        )
        return {variable: value for variable, value, when in atoms if when == str(self.time)}

    def price(self) -> None:
        """At this horizon, look for the answer set whose steps cost least."""
        if costs_are_final(self.problem.program):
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
        self._taken += 1
        if literals and self._fixes_steps:
            self.solver.require(literals)  # The grounder can then forget the other futures.
        elif literals:
            self.assumptions += literals
        return literals is not None

    def follow(self, steps: Sequence[str]) -> bool:
        """Grow along given steps. False if that is seen on the way to be impossible."""
        for step in steps:
            self.grow()
            if not self.take(step):
                return False
        return True

    def finished(self, steps: Sequence[str]) -> Plan | None:
        """The plan, if the `steps` that were taken can reach the goal."""
        if not self._fixes_steps:  # This replay may have left externals open.
            return accept(self.problem, steps)
        return self.plan() if self.solve() else None

    def _literals_of(self, step: str) -> list[int] | None:
        """What makes the last step hold just these actions; None if it never can."""
        is_idle = step == self.problem.program.idle_step
        actions = [] if is_idle else sorted(set(split_step(step)))
        found = [self.solver.literal(f"occurs({action},{self.time})") for action in actions]
        if actions and self._has_one_action_at_most:
            return None if None in found else [*filter(None, found)]
        if (self.time, len(actions)) not in self._tallied:
            self._tallied.add((self.time, len(actions)))
            self.solver.ground(("tally", self.time, len(actions)))
        more = self.solver.literal(f"_more_than({len(actions)},{self.time})")
        return None if None in found else [*filter(None, found), *([-more] if more else [])]


def _are_facts(solver: Solver, signatures: Sequence[Signature]) -> bool:
    return all(atom.is_fact for signature in signatures for atom in solver.atoms(*signature))


def accept(problem: Problem, steps: Sequence[str]) -> Plan | None:
    """The plan with these steps, if one answer set of the real rules holds all of it."""
    replay = Replay(problem)
    if not replay.follow(steps):
        return None
    if problem.weighs_costs:  # The same steps may cost more in one answer set than in another.
        replay.price()
    return replay.plan() if replay.solve() else None


def legal_part(problem: Problem, steps: Sequence[str]) -> Replay:
    """A replay of as many of the steps as are legal, whose last answer set is theirs."""
    replay = Replay(problem, is_open=True)
    if replay.follow(steps) and replay.is_possible():
        return replay
    replay, legal = Replay(problem, is_open=True), 0
    for step in steps:
        replay.grow()
        if not replay.allows(step):
            break
        replay.take(step)
        legal += 1
    replay = Replay(problem, is_open=True)
    replay.follow(steps[:legal])
    replay.is_possible()
    return replay
