"""The moves from given states, by grounding one step over a choice among them.

The step leads from time 1 to time 2, which leaves time 0 to the facts about the start.
"""

import time
from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache, cached_property
from itertools import islice

from pysolve.asp.solver import Atom, Symbol, parts_of, symbol_of, text_of
from pysolve.asp.syntax import Signature, Term, ground_term
from pysolve.engines.symmetry import Symmetry, interchangeable
from pysolve.engines.task import Task
from pysolve.model.puzzle import Values
from pysolve.premises.memory import Relaxation
from pysolve.premises.sorts import Sorts
from pysolve.rules.program import HOLDS

State = tuple[int, ...]
"""The sorted numbers of all the atoms that the next step can read."""

Move = tuple[str, int, bool, State]
"""An action, its cost, whether the plan ends there with the goal met, and the state after it."""

Key = Callable[[State], Hashable]

_MOST_STARTS = 10_000
_LARGEST_BATCH = 256
_SOURCE = -(10**9)
_STATES_INSPECTED = 100
_OPTIONS = (
    *("--models=0", "--opt-mode=ignore", "--project=project"),
    # Once a state is chosen there is next to no search, so learning would only cost time.
    *("--heuristic=domain", "--loops=no", "--restarts=no"),
)


def pattern(signature: Signature, position: int | None = None, time: int = 0) -> str:
    """An atom that matches all of a predicate, or all of it at one time."""
    name, arity = signature
    arguments = [str(time) if index == position else f"X{index}" for index in range(arity)]
    return f"{name}({','.join(arguments)})" if arity else name


def reveal(atom: str, shown: str) -> str:
    return f"#show {shown} : {atom}. #project {atom} : {atom}.\n"


class TooManyMoves(Exception):
    """The rules branch too widely for states to be visited one by one."""


class _Numbering(dict[Symbol, int]):
    """Numbers that sort a model into its source, notes on the move (tuples), and the new state."""

    def __init__(self) -> None:
        super().__init__({symbol_of(str(i)): _SOURCE + i for i in range(_LARGEST_BATCH)})
        self.atoms: list[Symbol] = []
        self.notes: list[Symbol] = []

    def __missing__(self, symbol: Symbol) -> int:
        is_note = not parts_of(symbol)[0]
        (self.notes if is_note else self.atoms).append(symbol)
        number = self[symbol] = -len(self.notes) if is_note else len(self.atoms) - 1
        return number


class Successors:
    def __init__(
        self,
        task: Task,
        relaxation: Relaxation,
        with_goal: bool = True,
        most_moves: int | None = 5000,
    ) -> None:
        """Free choices in the rules can give one state more than `most_moves` successors."""
        self._most_moves = most_moves
        self.task, self.relaxation = task, relaxation
        self._query = None if with_goal else False
        self._numbers = _Numbering()
        self._labels: dict[tuple[int, ...], tuple[str, int, bool]] = {}
        self._batch, self._overhead, self._inspected = 64, float("inf"), 0
        if task.shared.setdefault("first task", task) is not task:
            self._inspected = _STATES_INSPECTED - 10  # The same rules have been through this.
        self.pair = cache(self._pair)
        self._base = task.solver(relaxation.text, "", _OPTIONS)
        self._base.ground(("base",))
        self.static: dict[Signature, list[Atom]] = {
            signature: self._base.atoms(*signature) for signature in relaxation.static
        }
        self._choices: dict[str, str] = {}
        """What `base` leaves open is chosen once, so a state keeps a copy of it."""
        for number, (signature, atoms) in enumerate(self.static.items()):
            if not all(atom.is_fact for atom in atoms):
                time = relaxation.static[signature]
                copy = f"_kept{number}", signature[1]
                self._choices[pattern(signature, time)] = pattern(copy, time)
        self.has_base_choices = bool(self._choices)
        self.is_bare = not self._choices and list(relaxation.remembered) == [HOLDS]
        """Whether `holds` is the whole state."""

    def _state_at(self, time: int) -> str:
        # Tags are strings, which no #const of the user's can replace.
        text = reveal(f"query({time})", '("end",)')
        for signature, position in self.relaxation.remembered.items():
            text += reveal(pattern(signature, position, time), pattern(signature, position, 1))
        return text + "".join(reveal(atom, kept) for atom, kept in self._choices.items())

    @cached_property
    def _step(self) -> str:
        text = "#program offer. 1 { _from(0..COUNT) } 1. #heuristic _from(I). [2,true]\n"
        text += "#program watch(t). #heuristic occurs(A,t). [1,true]\n"
        text += reveal("_from(I)", "I") + reveal("occurs(A,2)", '("do",A)') + self._state_at(2)
        if self.task.weighs_costs:
            text += reveal("cost(A,R,2)", '("pay",A,R)')
        for atom, kept in self._choices.items():
            text += f":- {atom}, not {kept}. :- {kept}, not {atom}.\n"
        return text

    @cached_property
    def starts(self) -> list[tuple[bool, State]] | None:
        """Each start state, and whether it meets the goal. None if there are too many."""
        solver = self._base
        self.task.program.keep_clear_of(self._state_at(0))
        solver.add(f"#program watch(t). {self._state_at(0)}")
        solver.ground(("check", 0), ("watch", 0))
        solver.set_external("query", 0, self._query)
        rows = [
            sorted(map(self._numbers.__getitem__, m)) for m in islice(solver.models(), _MOST_STARTS)
        ]
        if not solver.exhausted:
            return None
        found = {(bool(row) and row[0] < 0, tuple(row[bisect_left(row, 0) :])) for row in rows}
        for action in self.task.prefix:
            layer = [state for final, state in found if not final]
            moves = (move for moves in self.each(layer) for move in moves)
            found = {(final, state) for name, _, final, state in moves if name == action}
        return sorted(found)

    def each(self, states: Sequence[State]) -> Iterator[list[Move]]:
        """The moves from each state in turn, in an order that does not depend on timing."""
        done = 0
        while done < len(states):
            batch = states[done : done + self._batch]
            yield from self._expand(batch)
            done += len(batch)

    def _expand(self, batch: Sequence[State]) -> list[list[Move]]:
        began = time.perf_counter()
        step = self._step.replace("COUNT", str(len(batch) - 1), 1)
        solver = self.task.solver(self.relaxation.text, step, _OPTIONS)
        solver.ground(("base",))
        solver.ground(("offer",))
        numbers = self._numbers
        atoms = numbers.atoms.__getitem__
        choices = {int(parts_of(a.symbol)[1][0]): a.literal for a in solver.atoms("_from", 1)}
        solver.derive((choices[index], map(atoms, state)) for index, state in enumerate(batch))
        offered = time.perf_counter()
        solver.ground(("step", 2), ("check", 2), ("watch", 2))
        solver.set_external("query", 2, self._query)
        grounded = time.perf_counter()

        number, labels = numbers.__getitem__, self._labels
        moves: list[list[Move]] = [[] for _ in batch]
        for model in islice(
            solver.models(), self._most_moves and self._most_moves + 100 * len(batch)
        ):
            row = tuple(sorted(map(number, model)))
            first = bisect_left(row, 0)
            notes = row[1:first]
            label = labels.get(notes) or self._label(notes)
            moves[row[0] - _SOURCE].append((*label, row[first:]))
        if not solver.exhausted:
            raise TooManyMoves
        for found in moves:
            found.sort()
        self._inspect(batch, moves)
        self._resize(len(batch), grounded - offered, time.perf_counter() - began)
        return moves

    def _resize(self, size: int, grounding: float, total: float) -> None:
        """Large batches share the set-up, but rules that join two values ground every pair."""
        self._overhead = min(self._overhead, total)
        if grounding > 4 * self._overhead and grounding > total / 3:
            self._batch = max(size // 2, 1)
        elif size == self._batch:
            self._batch = min(2 * size, _LARGEST_BATCH)

    def _label(self, notes: tuple[int, ...]) -> tuple[str, int, bool]:
        parts = [parts_of(self._numbers.notes[~note])[1] for note in notes]
        action = self.task.name_step(part[1] for part in parts if part[0] == '"do"')
        cost = self.task.step_cost([part[1] for part in parts if part[0] == '"pay"'], action)
        label = self._labels[notes] = action, cost, ['"end"'] in parts
        return label

    def _inspect(self, batch: Sequence[State], moves: list[list[Move]]) -> None:
        """Faulty effects show in the first states, or as a state that grows or shrinks."""
        if self._inspected > _STATES_INSPECTED and not self.is_bare:
            return
        for state, found in zip(batch, moves, strict=True):
            for action, _, _, after in found:
                suspicious = len(after) != len(state) and self._inspected < 2 * _STATES_INSPECTED
                if suspicious or self._inspected <= _STATES_INSPECTED:
                    self._inspected += 1
                    self.task.inspect(self.pairs(after), self.values(state), action)

    def key(self, only_pieces: bool = False) -> Key:
        """What tells states apart, once the names of interchangeable objects are forgotten."""
        if not self.starts or self.has_base_choices or (only_pieces and not self.is_bare):
            return tuple
        sorts = Sorts(self.relaxation.kept, self.constant)
        variables = [ground_term(variable) for variable in self.values(self.starts[0][1])]

        def facts() -> list[Term]:
            return [ground_term(text_of(a.symbol)) for each in self.static.values() for a in each]

        def atom(number: int) -> Term:
            return ground_term(text_of(self._numbers.atoms[number]))

        found = interchangeable(sorts, variables, facts, only_pieces)
        return Symmetry(sorts, *found, atom).key if found else tuple

    def constant(self, name: str) -> str | None:
        return self._base.constant(name)

    def _pair(self, atom: int) -> tuple[str, str] | None:
        """The variable and value, if the atom is one of `holds`."""
        name, arguments = parts_of(self._numbers.atoms[atom])
        return (arguments[0], arguments[1]) if (name, len(arguments)) == HOLDS else None

    def pairs(self, state: Sequence[int]) -> list[tuple[str, str]]:
        return [pair for pair in map(self.pair, state) if pair]

    def values(self, state: State) -> Values:
        return dict(sorted(self.pairs(state)))

    def state_of(self, values: Values) -> State:
        """The inverse of `values`, where the state `is_bare`."""
        atoms = (symbol_of(f"holds({variable},{value},1)") for variable, value in values.items())
        return tuple(sorted(map(self._numbers.__getitem__, atoms)))

    @property
    def atom_count(self) -> int:
        return len(self._numbers.atoms)
