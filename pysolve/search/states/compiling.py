"""Gets the circuit for a state space: from the cache, or by grounding and compiling one step.

The compiled code is loaded only once the grounding has shown that it is needed.
"""

from collections.abc import Generator, Iterable
from typing import TYPE_CHECKING

from pysolve.model.errors import NoShortcut
from pysolve.model.evidence import Work
from pysolve.rules.premises.steps import allows_one_action_at_most
from pysolve.rules.problem import Problem
from pysolve.search.circuit.grounding import GroundStep, ground_step
from pysolve.search.jit.loading import load_kernels
from pysolve.search.states.by_clingo import ClingoSpace

if TYPE_CHECKING:
    from pysolve.search.circuit.compiler import Circuit
    from pysolve.search.states.by_circuit import CircuitSpace

_FIRST_ROUNDS = 12
_MOST_ROUNDS = 400


class CircuitCache:
    def __init__(self) -> None:
        self.key: object = None
        self.step: GroundStep | None = None
        self.circuit: Circuit | None = None


class Compilation:
    def __init__(self, problem: Problem, space: ClingoSpace, cache: CircuitCache) -> None:
        self._problem, self._space, self._cache = problem, space, cache
        self._rounds = _FIRST_ROUNDS
        self.result: CircuitSpace | None = None

    def run(self) -> Generator[Work, None, None]:
        """Run it again when play has reached a value that the circuit does not know."""
        problem, space, cache = self._problem, self._space, self._cache
        if not allows_one_action_at_most(problem.program):
            raise NoShortcut("no single rule `{ occurs(A,t) : ... } 1.` chooses the action")
        if (
            len({move.state for move in space.starts}) != 1
            or space.starts[0].ends_plan
            or space.base_choices
        ):
            raise NoShortcut("play does not begin from one single state")
        start = set(map(space.atom, space.starts[0].state))
        with_guess = not space.is_map and (problem.settings.any_plan or problem.has_estimate)
        key = (
            space.identity(),
            problem.weighs_costs,
            with_guess,
            space.symmetry and space.symmetry.classes,
            len(start),
            *space.values(space.starts[0].state),
        )
        seen = set(map(space.atom, space.atoms_seen))
        if self.result:
            self.result, self._rounds = None, 2 * self._rounds
            if self._rounds > _MOST_ROUNDS:
                raise NoShortcut("the values never stop growing")
        known = cache.step if cache.key == key else None
        step = yield from ground_step(
            problem, space.relaxation, seen, self._closed, self._rounds, known
        )
        load_kernels(problem.reporter)
        if step is not cache.step:
            from pysolve.search.circuit.compiler import compile_step

            objects = space.symmetry.objects(step.before) if space.symmetry else []
            cache.circuit = compile_step(step, start, objects, space.with_goal, with_guess)
            cache.key, cache.step = key, step
        from pysolve.search.states.by_circuit import CircuitSpace

        assert cache.circuit
        packing, gates = cache.circuit.packing, len(cache.circuit.netlist.code)
        compiled = CircuitSpace(problem, space, cache.circuit)
        if space.is_map and not compiled.merges_as_clingo_does:
            raise NoShortcut("the interchangeable objects have no fields of their own")
        self.result = compiled
        problem.reporter.trace(
            f"one step is a circuit of {gates:,} gates, on states of {packing.bits} bits"
        )

    def _closed(self, atoms: Iterable[str]) -> set[str]:
        """Interchangeable objects need the same values, so that their fields can be swapped."""
        symmetry = self._space.symmetry
        return symmetry.closure(atoms) if symmetry else set(atoms)
