"""Asks clingo to prove that every move can be undone, and for the states that meet the goal.

The proof is by induction over play. It is about any state that is a start, or that some move leads
to, and that meets the invariants. An invariant is a count that no move changes, such as "there is
one blank". They are guessed from the start, and those that some move breaks are dropped.

Clingo then looks for a move from such a state with no move back. "No move" speaks of all actions
at once, which one ground step cannot do. The circuit can, so the way back is put to its gates.
"""

from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from functools import cached_property

from pysolve.model.errors import NoShortcut, Overflow
from pysolve.model.evidence import Work
from pysolve.model.terms import split_term
from pysolve.rules.asp.solver import Solver, Symbol, parts_of
from pysolve.rules.problem import Problem
from pysolve.search.compiled.circuit_facts import circuit_facts
from pysolve.search.jit.kernels import Array
from pysolve.search.states.by_circuit import CircuitSpace
from pysolve.search.states.by_clingo import pattern
from pysolve.search.tiles.free_step import facts

_MOST_GOALS = 64
_LARGEST_COUNT = 3
"""An invariant about more atoms is hard to prove."""
_MOST_GATES = 400_000
_MOST_WORK = 10_000_000
_RULES_A_WORK = 20
"""Each question also takes a pass over the whole program."""
_CONFLICTS_AS_ONE = 8
"""One in the circuit costs less than in a horizon of as many rules."""

# The move in question leads from time 3 to time 4. An entry is one atom of one field.
_STATES = """
#program judge.
_is(E,T) :- _has(A,T), _entry(E,A).
_misfit(T) :- _has(A,T), not _entry(_,A).
_misfit(T) :- _field(F,Least), T = (1;3;4), not Least { _is(E,T) : _in(E,F) } 1.
:- _misfit(1;3).

% Its source is a start, or the end of a move from time 1 to time 2.
_unlike_start(S) :- _start(S), _is(E,3), not _starts_with(S,E).
_unlike_start(S) :- _starts_with(S,E), not _is(E,3).
_is_start :- _start(S), not _unlike_start(S).
:- _is(E,2), not _is(E,3), not _is_start.
:- _is(E,3), not _is(E,2), not _is_start.

{ _assumed(K) } :- _claim(K,_,_).
_broken(K,T) :- _claim(K,Least,Most), T = (1;3;4), not Least { _is(E,T) : _counts(K,E) } Most.
:- _assumed(K), _broken(K,(1;3)).
_refuted :- _assumed(K), _broken(K,4).
#show ("broken",K) : _broken(K,4).

_end(E) :- _is(E,4).
#show ("end",E) : _end(E).
#project _end/1.
"""
# It reads the facts of `circuit_facts`.
_WAY_BACK = """
_on(N) :- _end(E), _turns_on(E,N).
_on(N) :- _gate(N,Left,Right), _on(Left), _on(Right).
_on(-N) :- _node(N), not _on(N).

_was(B) :- _is(E,3), _turns_on(E,B), _bit(B,_).
_touched(F) :- _in(E,F), _is(E,3), not _is(E,4).
_touched(F) :- _in(E,F), _is(E,4), not _is(E,3).
_changed(B) :- _bit(B,F), _touched(F), _was(B), not _on(B).
_changed(B) :- _bit(B,F), _touched(F), _on(B), not _was(B).
_misses(A) :- _writes(A,B,Wire), _on(Wire), not _was(B).
_misses(A) :- _writes(A,B,Wire), _was(B), not _on(Wire).
_misses(A) :- _legal(A,_), _changed(B), not _writes(A,B,_).
_undone :- _legal(A,Wire), _on(Wire), not _misses(A).

_one_way :- not _undone.
% The circuit speaks only of states that fit it.
_one_way :- _misfit(4).
"""


class Reversal:
    def __init__(self, problem: Problem, space: CircuitSpace) -> None:
        self._problem, self._space, self._circuit = problem, space, space.circuit
        self._work = 0

    def prove(self) -> Generator[Work, None, Array]:
        """Returns all the states in which a plan may end.

        Raises `NoShortcut` unless they are few, and every move in play has a move back.
        """
        netlist, packing = self._circuit.netlist, self._circuit.packing
        gates = len(netlist.code) + len(netlist.legal) * packing.bits
        if gates > _MOST_GATES:
            raise NoShortcut("the circuit is too large to prove that its moves can be undone")
        self._problem.reporter.doing("proving that the moves can be undone")
        try:
            yield from self._find_invariants()
            goals = self._find_goals()
            yield Work(gates)
            self._solver.add(f"#program back. {circuit_facts(self._circuit)} {_WAY_BACK}")
            self._solver.ground(("back",))
            if (yield from self._is_possible("_one_way", [])):
                raise NoShortcut("some move may have no move back")
        except Overflow:
            raise NoShortcut("a sum may overflow in the proof that moves can be undone") from None
        return packing.pack([packing.atoms[entry] for entry in goal] for goal in goals)

    @cached_property
    def _solver(self) -> Solver:
        problem, space = self._problem, self._space
        packing, form = space.circuit.packing, space.reference.form
        states = [move.state for move in space.starts if not move.ends_plan]
        starts = [set(row) - {-1} for row in packing.entries(space.pack(states)).tolist()]

        text = facts("_entry", enumerate(packing.atoms))
        text += facts("_in", enumerate(packing.field_of_entries()))
        text += facts("_field", enumerate(1 - packing.fields.may_be_empty))
        text += f"_start(0..{len(starts) - 1})."
        text += facts("_starts_with", ((s, e) for s, start in enumerate(starts) for e in start))
        for number, (counted, least, most) in enumerate(self._claims(starts)):
            text += facts("_claim", [(number, least, most)])
            text += facts("_counts", ((number, entry) for entry in counted))
        for signature, position in form.remembered.items():
            first, third = pattern(signature, position, 1), pattern(signature, position, 3)
            text += f"#program offer. {{ {first}; {third} }} :- _entry(_,{first}). #program judge."
            for time in (1, 2, 3, 4):
                text += f"_has({first},{time}) :- {pattern(signature, position, time)}."

        form.program.keep_clear_of(text + _STATES + _WAY_BACK)
        options = "--project=project", "--opt-mode=ignore"
        solver = problem.solver(form.text, text + _STATES, options, real=False)
        solver.ground(("base",))
        solver.ground(("offer",))
        solver.ground(("step", 2), ("check", 2), ("step", 4), ("check", 4))
        solver.ground(("judge",))
        solver.set_external("query", 2, None)
        solver.set_external("query", 4, None)
        solver.pauses = True
        return solver

    def _claims(self, starts: list[set[int]]) -> Iterator[tuple[list[int], int, int]]:
        """Of the atoms that agree in one argument: how many hold at least, or at most."""
        groups: dict[object, list[int]] = defaultdict(list)
        for entry, atom in enumerate(self._circuit.packing.atoms):
            name, arguments = split_term(atom)
            for argument in enumerate(arguments):
                groups[name, len(arguments), argument].append(entry)
        for group in groups.values():
            counts = [len(start.intersection(group)) for start in starts]
            if max(counts) <= _LARGEST_COUNT:
                yield from ((group, 0, most) for most in sorted({max(counts), max(*counts, 1)}))
                if min(counts):
                    yield group, min(counts), len(group)

    def _find_invariants(self) -> Generator[Work, None, None]:
        """Drop the claims that a move breaks while all hold, until there is no such move."""
        claims = {parts_of(a.symbol)[1][0]: a.literal for a in self._solver.atoms("_assumed", 1)}
        while (yield from self._is_possible("_refuted", list(claims.values()))):
            for claim in _shown("broken", self._solver.model):
                claims[str(claim)] = -abs(claims[str(claim)])
        self._solver.require(claims.values())

    def _find_goals(self) -> list[list[int]]:
        """The entries of each."""
        solver, query = self._solver, self._solver.literal("query(4)")
        solver.configure(models=_MOST_GOALS + 1, solve_limit=30_000)
        goals = [_shown("end", model) for model in solver.models([query] if query else [])]
        if len(goals) > _MOST_GOALS or not solver.exhausted:
            raise NoShortcut("the goal is not just a few whole states")
        solver.configure(models=1)
        return sorted(goals)

    def _is_possible(self, atom: str, assumptions: list[int]) -> Generator[Work, None, bool]:
        literal = self._solver.literal(atom)
        if literal is None:
            return False
        while self._work < _MOST_WORK:
            answer = self._solver.solve([literal, *assumptions])
            effort = self._solver.effort()
            work = effort._replace(conflicts=effort.conflicts // _CONFLICTS_AS_ONE).work
            work += effort.all_rules // _RULES_A_WORK
            self._work += work
            yield Work(work)
            if answer is not None:
                return answer
        raise NoShortcut("it is too much work to prove that the moves can be undone")


def _shown(tag: str, model: Sequence[Symbol]) -> list[int]:
    pairs = (parts_of(symbol)[1] for symbol in model)
    return sorted(int(number) for its_tag, number in pairs if its_tag == f'"{tag}"')
