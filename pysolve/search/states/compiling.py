"""Gets the circuit for a state space: from the cache, or by grounding and compiling one step.

The compiled code is loaded only once the grounding has shown that it is needed.
"""

from collections.abc import Generator, Iterable, Mapping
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

_FIRST_ROUNDS, _MORE_ROUNDS = 13, 3
_GATES_A_WORK = 6
_LEAST_GROWTH = 1.1
"""A circuit with fewer new values than this would soon be outgrown again."""


class CircuitCache:
    def __init__(self) -> None:
        self.key: object = None
        self.step: GroundStep | None = None
        self.circuit: Circuit | None = None


class Compilation:
    def __init__(self, problem: Problem, space: ClingoSpace, cache: CircuitCache) -> None:
        self._problem, self._space, self._cache = problem, space, cache
        self._rounds = _FIRST_ROUNDS
        self._packed: Mapping[str, str] = {}
        self.result: CircuitSpace | None = None

    def run(self) -> Generator[Work, None, None]:
        """Run it again when play has reached a state that the circuit has no room for."""
        try:
            yield from self._compile()
        except NoShortcut:
            self.result = None
            raise

    def _compile(self) -> Generator[Work, None, None]:
        problem, space, cache = self._problem, self._space, self._cache
        starts = [set(map(space.atom, move.state)) for move in space.starts if not move.ends_plan]
        if not starts or space.base_choices or (space.is_map and len(starts) > 1):
            raise NoShortcut("play does not begin from one single state")
        with_guess = not space.is_map and (problem.settings.any_plan or problem.has_estimate)
        key = (
            space.identity(),
            problem.weighs_costs,
            with_guess,
            space.symmetry and space.symmetry.classes,
            len(starts[0]),
            *space.values(space.starts[0].state),
        )
        seen = set(map(space.atom, space.atoms_seen))
        if space.form.clock:
            seen.update(space.clock_readings())
        if self.result:
            self._rounds += _MORE_ROUNDS
        known = cache.step if cache.key == key else None
        step = yield from ground_step(
            problem, space.form, space.static, seen, self._closed, self._rounds, known
        )
        if (
            self.result
            and not step.is_closed
            and len(step.before) < _LEAST_GROWTH * len(self._packed)
        ):
            raise NoShortcut("the values never stop growing")
        load_kernels(problem.reporter)
        from pysolve.search.circuit.compiler import compile_step
        from pysolve.search.circuit.grouping import group_atoms
        from pysolve.search.circuit.packing import Packing

        samples = [] if space.is_bare else [[*map(space.atom, state)] for state in space.samples]
        fields = group_atoms(step.before, [*starts, *samples])
        if fields == self._packed:
            raise NoShortcut("a state does not fit the circuit")
        self._packed = fields
        if step is not cache.step or not cache.circuit or cache.circuit.packing.field_of != fields:
            objects = space.symmetry.objects(step.before) if space.symmetry else []
            packing, picks_one = (
                Packing(fields, starts, objects),
                allows_one_action_at_most(space.form.program),
            )
            cache.circuit = compile_step(step, packing, picks_one, space.with_goal, with_guess)
            cache.key, cache.step = key, step
        if space.is_map and any(cache.circuit.is_last):
            raise NoShortcut("the last move differs from any other")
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
        yield Work(gates // _GATES_A_WORK)

    def _closed(self, atoms: Iterable[str]) -> set[str]:
        """Interchangeable objects need the same values, so that their fields can be swapped."""
        symmetry = self._space.symmetry
        return symmetry.closure(atoms) if symmetry else set(atoms)
