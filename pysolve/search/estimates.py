"""Asks clingo to prove that the author's `estimate/3` is consistent.

It is consistent if no move lowers it by more than that move costs, and no last move leaves any of
it. A* then finds an optimal plan. Clingo looks for a move that breaks this, from any assignment of
known values to the variables. It begins with the values around the first move, and adds any that a
move can bring in. So by induction the proof covers every state that a move can lead to. The start
may break a rule of `step` and so be left out, which does no harm: A* takes its estimate to be 0.
"""

from collections.abc import Iterable

from pysolve.model.errors import Overflow
from pysolve.model.terms import split_term
from pysolve.rules.asp.solver import Solver, text_of
from pysolve.rules.premises.steps import rules_of_estimate
from pysolve.rules.problem import Problem
from pysolve.rules.vocabulary import LARGEST_AMOUNT
from pysolve.search.states.by_clingo import ClingoSpace

_MOST_CONFLICTS = 30_000
_COUNTER_EXAMPLE = f"""
#program offer.
{{ _known(V,X) }} :- _value(V,X).
1 {{ holds(V,X,1) : _known(V,X) }} 1 :- _value(V,_).
#program judge.
_new(V,X) :- holds(V,X,2), not _known(V,X).
#show _new/2.
_leaves :- _new(_,_).
_leaves :- _value(V,_), not 1 {{ holds(V,X,2) }} 1.
_before(A,R) :- estimate(A,R,1), 0 < A <= {LARGEST_AMOUNT}.
_after(A,R) :- estimate(A,R,2), 0 < A <= {LARGEST_AMOUNT}, not query(2).
% Most terms stay as they are. Leaving those out of the sum keeps the proof short.
_lost(A,R) :- _before(A,R), not _after(A,R).
_gained(A,R) :- _after(A,R), not _before(A,R).
:- not _leaves, #sum {{ A,R,1 : _lost(A,R); -A,R,2 : _gained(A,R); -A,R,3 : _paid(A,R) }} <= 0.
"""
_UNIT_COST = "_paid(1,())."
# Counting a large cost as less keeps the sum within 32 bits, and only makes the proof harder.
_OWN_COSTS = f"""
_paid(A,(A,R)) :- cost(A,R,2), A <= {LARGEST_AMOUNT}.
_paid({LARGEST_AMOUNT},()) :- cost(A,_,2), A > {LARGEST_AMOUNT}.
_paid(1,()) :- not cost(_,_,2).
"""
_OUTCOMES = {
    False: "is proved consistent",
    True: "is not proved: it fails on some assignment of values, reachable or not",
    None: "is not proved: that would take too many values, or too much work",
}


def prove_consistent(problem: Problem, space: ClingoSpace, atoms: Iterable[str]) -> bool:
    """`atoms` are those that the states may hold."""
    rules, trace = rules_of_estimate(space.form), problem.reporter.trace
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
    solver = problem.solver(space.form.text, text, options, real=False)
    try:
        solver.ground(("base",))
        solver.ground(("offer",))
        solver.ground(("earlier", 1), ("step", 2), ("check", 2), ("judge",))
        solver.set_external("query", 2, None)
        has_counter_example = _find_counter_example(solver, _first_values(space))
    except Overflow:
        has_counter_example = None
    trace(f"the estimate {_OUTCOMES[has_counter_example]}")
    return has_counter_example is False


def _first_values(space: ClingoSpace) -> set[str]:
    """The values of the start and of the states one move away, as atoms of `_known/2`."""
    start = space.starts[0].state
    (moves,) = space.moves_from([start])
    states = [start, *(move.state for move in moves)]
    return {f"_known({v},{x})" for state in states for v, x in space.values(state).items()}


def _find_counter_example(solver: Solver, new: set[str]) -> bool | None:
    """Whether there is one, once no move brings in a `new` value. None if that is left open."""
    literals = {text_of(atom.symbol): atom.literal for atom in solver.atoms("_known", 2)}
    known: set[str] = set()
    while new <= literals.keys():
        known |= new
        assumptions = [number if atom in known else -number for atom, number in literals.items()]
        is_found = solver.solve(assumptions)
        new = {text_of(symbol).replace("_new", "_known", 1) for symbol in solver.model}
        if not new:
            return is_found
    return None
