"""Asks clingo to prove that the author's `estimate/3` is consistent.

It is consistent if no move lowers it by more than that move costs, and no last move leaves any of
it. A* then finds an optimal plan. Clingo looks for a move that breaks this, from any assignment of
values to the variables. A move that leads out of those assignments counts as breaking it too, so by
induction the proof covers every state that can be reached.
"""

from collections.abc import Iterable

from pysolve.model.terms import split_term
from pysolve.premises.steps import rules_of_estimate
from pysolve.problem import Problem
from pysolve.space.by_clingo import ClingoSpace
from pysolve.verdict.estimates import LARGEST_AMOUNT

_MOST_CONFLICTS = 30_000
_COUNTER_EXAMPLE = f"""
#program offer.
1 {{ holds(V,X,1) : _value(V,X) }} 1 :- _value(V,_).
#program judge.
_leaves :- holds(V,X,2), not _value(V,X).
_leaves :- _value(V,_), not 1 {{ holds(V,X,2) }} 1.
_before(A,R) :- estimate(A,R,1), 0 < A <= {LARGEST_AMOUNT}.
_after(A,R) :- estimate(A,R,2), 0 < A <= {LARGEST_AMOUNT}, not query(2).
% Most terms stay as they are. Leaving those out of the sum keeps the proof short.
_lost(A,R) :- _before(A,R), not _after(A,R).
_gained(A,R) :- _after(A,R), not _before(A,R).
:- not _leaves, #sum {{ A,R,1 : _lost(A,R); -A,R,2 : _gained(A,R); -A,R,3 : _paid(A,R) }} <= 0.
"""
_UNIT_COST = "_paid(1,())."
_OWN_COSTS = "_paid(A,R) :- cost(A,R,2). _paid(1,()) :- not cost(_,_,2)."


def prove_consistent(problem: Problem, space: ClingoSpace, atoms: Iterable[str]) -> bool:
    """`atoms` are those that the states may hold."""
    rules, trace = rules_of_estimate(space.relaxation), problem.reporter.trace
    pairs = [split_term(atom)[1][:2] for atom in atoms]
    start = space.values(space.starts[0].state)
    if rules is None or not space.is_bare or any(variable not in start for variable, _ in pairs):
        trace("the estimate is not proved: it or the moves depend on more than the variables")
        return False

    text = "".join(f"_value({variable},{value})." for variable, value in pairs)
    text += "".join(f"\n#program earlier({rule.parameters[0]}). {rule.text}" for rule in rules)
    text += _COUNTER_EXAMPLE + (_OWN_COSTS if problem.weighs_costs else _UNIT_COST)
    problem.reporter.doing("proving the estimate consistent")
    options = [f"--solve-limit={_MOST_CONFLICTS}"]
    solver = problem.solver(space.relaxation.text, text, options, real=False)
    for parts in (
        [("base",)],
        [("offer",)],
        [("earlier", 1), ("step", 2), ("check", 2), ("judge",)],
    ):
        solver.ground(*parts)
    solver.set_external("query", 2, None)
    outcomes = {
        False: "is proved consistent",
        True: "is not proved: it fails on some assignment of values, reachable or not",
        None: "is not proved: clingo gave up",
    }
    has_counter_example = solver.solve()
    trace(f"the estimate {outcomes[has_counter_example]}")
    return has_counter_example is False
