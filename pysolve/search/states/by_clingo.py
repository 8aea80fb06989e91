"""The moves from given states, by grounding one step over a choice among them.

Each answer set is a move. The step leads from time 1 to time 2, which leaves time 0 to the facts
about the start.
"""

from bisect import bisect_left
from collections.abc import Hashable, Iterator, Sequence
from functools import cache, cached_property
from itertools import islice

from pysolve.model.errors import InputError, NoShortcut
from pysolve.model.puzzle import Values
from pysolve.rules.asp.solver import Symbol, parts_of, symbol_of, text_of
from pysolve.rules.asp.terms import Signature, Term, ground_term
from pysolve.rules.lint.states import inspect_state
from pysolve.rules.normal.form import NormalForm
from pysolve.rules.premises.sorts import sorts_of
from pysolve.rules.problem import Problem
from pysolve.rules.vocabulary import HOLDS
from pysolve.search.states.protocol import Move, State
from pysolve.search.states.symmetry import Symmetry, interchangeable

_MOST_STARTS = 10_000
_MOST_MOVES = 5000
_MOST_SAMPLES = 300
_MOST_READINGS = 1000
_FIRST_BATCH, _LARGEST_BATCH = 16, 256
_LARGE_GROUNDING = 4000
_SOURCE = -(10**9)
_STATES_INSPECTED = 100
_WORK_A_SOLVER, _WORK_A_MOVE = 400, 15
_OPTIONS = (
    *("--models=0", "--project=project"),
    # Once a state is chosen there is next to no search, so learning would only cost time.
    *("--heuristic=domain", "--loops=no", "--restarts=no", "--trans-ext=no"),
)


def pattern(signature: Signature, position: int | None = None, time: int = 0) -> str:
    """An atom that matches all of a predicate, or all of it at one time."""
    name, arity = signature
    arguments = [str(time) if index == position else f"X{index}" for index in range(arity)]
    return f"{name}({','.join(arguments)})" if arity else name


def _reveal(atom: str, shown: str) -> str:
    return f"#show {shown} : {atom}. #project {atom} : {atom}.\n"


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


class ClingoSpace:
    def __init__(
        self,
        problem: Problem,
        is_map: bool = False,
        with_goal: bool = True,
        form: NormalForm | None = None,
    ) -> None:
        """For a map of all states, no branching is too wide, and only pieces are interchanged."""
        self._problem, self.is_map, self.with_goal = problem, is_map, with_goal
        self._is_relaxed = bool(form and form.objections)
        """Then a fault that it meets may lie in a state that real play never reaches."""
        self.form = form = form or problem.form()
        self._query = None if with_goal else False
        self._numbers = _Numbering()
        self._labels: dict[tuple[int, ...], tuple[str, int, bool]] = {}
        self._peeked: dict[State, tuple[list[Move], int]] = {}
        self._batch, self._work = _FIRST_BATCH, 0
        self._to_inspect = problem.settings.inspected_states
        self.samples: set[State] = set()
        """Some of the states that moves have led to, from which their usual form is guessed."""
        self.pair = cache(self._pair)
        base = problem.base_of(form)
        self.static = {signature: base.atoms(*signature) for signature in form.static}
        self.base_choices: dict[str, str] = {}
        """What `base` leaves open is chosen once, so each state keeps a copy of it."""
        for number, (signature, atoms) in enumerate(self.static.items()):
            if not all(atom.is_fact for atom in atoms):
                time, copy = form.static[signature], (f"_kept{number}", signature[1])
                self.base_choices[pattern(signature, time)] = pattern(copy, time)
        self.is_bare = not self.base_choices and list(form.remembered) == [HOLDS]
        """Whether `holds` is the whole state."""
        form.program.keep_clear_of(self._step)

    def clock_readings(self) -> list[str]:
        """The atoms that the state's clock can be. Play seldom reaches a very late one."""
        clock, cycle = self.form.clock or ("", "")
        last = max(int(parts_of(atom.symbol)[1][1]) for atom in self.static[cycle, 2])
        return [f"{clock}({reading},1)" for reading in range(min(last, _MOST_READINGS) + 1)]

    def identity(self) -> Hashable:
        """Equal for two puzzles if the same rules read the same facts, whatever their starts."""
        if self.base_choices:
            return object()
        facts = frozenset(atom.symbol for atoms in self.static.values() for atom in atoms)
        return self.form.text, facts, self.is_map, self.with_goal

    def _state_at(self, time: int) -> str:
        # Tags are strings, which no #const of the user's can replace.
        text = _reveal(f"query({time})", '("end",)')
        for signature, position in self.form.remembered.items():
            text += _reveal(pattern(signature, position, time), pattern(signature, position, 1))
        return text + "".join(_reveal(atom, kept) for atom, kept in self.base_choices.items())

    @cached_property
    def _step(self) -> str:
        text = "#program offer(_last_offered). 1 { _from(0.._last_offered) } 1.\n"
        text += "#heuristic _from(I). [2,true]\n"
        text += "#program watch(t). #heuristic occurs(A,t). [1,true]\n"
        text += ":- _aim(V,X), not holds(V,X,t).\n"
        text += _reveal("_from(I)", "I") + _reveal("occurs(A,2)", '("do",A)') + self._state_at(2)
        if self._problem.weighs_costs:
            text += _reveal("cost(A,R,2)", '("pay",A,R)')
        for atom, kept in self.base_choices.items():
            text += f":- {atom}, not {kept}. :- {kept}, not {atom}.\n"
        return text

    @cached_property
    def starts(self) -> list[Move]:
        watch = f"#program watch(t). {self._state_at(0)}"
        program = self.form.program
        rules = program.without([*self.form.set_aside, *program.steps])
        solver = self._problem.solver(rules, watch, _OPTIONS)
        solver.ground(("base",), ("check", 0), ("watch", 0))
        solver.set_external("query", 0, self._query)
        found = set()
        for model in islice(solver.models(), _MOST_STARTS):
            row = sorted(map(self._numbers.__getitem__, model))
            notes = bisect_left(row, 0)
            found.add(Move("", 0, notes > 0, tuple(row[notes:])))
        if not solver.exhausted:
            raise NoShortcut("the rules leave too many ways to start")
        known: dict[State, list[Move]] = {}
        for step in self._problem.prefix:
            layer = {move.state for move in found if not move.ends_plan}
            new = sorted(state for state in layer if state not in known)
            known.update(zip(new, self.moves_from(new), strict=True))
            moves = (move for state in layer for move in known[state])
            found = {move._replace(step="", cost=0) for move in moves if move.step == step}
        self._work = 0  # No search is to pay for the moves that were already made.
        return sorted(found)

    def moves_from(self, states: Sequence[State]) -> Iterator[list[Move]]:
        if len(states) == 1 and states[0] in self._peeked:
            moves, work = self._peeked.pop(states[0])
            self._work += work
            yield moves
            return
        yield from self._in_batches(states, targets=())

    def moves_along(self, states: Sequence[State]) -> Iterator[list[Move]]:
        """For each state but the last, the moves that lead to the next."""
        targets, self._batch = states[1:], max(self._batch, _LARGEST_BATCH // 2)
        for moves, target in zip(self._in_batches(states[:-1], targets), targets, strict=True):
            yield [move for move in moves if move.state == target]

    def _in_batches(
        self, states: Sequence[State], targets: Sequence[State]
    ) -> Iterator[list[Move]]:
        done = 0
        while done < len(states):
            batch = slice(done, done + self._batch)
            yield from self._expand(states[batch], targets[batch])
            done = batch.stop

    def peek(self, state: State) -> list[Move]:
        """The moves from a state. Their work is charged to the search that next asks for them."""
        earlier = self.take_work()
        (moves,) = self._expand([state])
        self._peeked[state], self._work = (moves, self._work), earlier
        return moves

    def take_work(self) -> int:
        work, self._work = self._work, 0
        return work

    def _expand(self, batch: Sequence[State], targets: Sequence[State] = ()) -> list[list[Move]]:
        """Given a target for each state, it leaves out moves that miss one of its new values."""
        solver = self._problem.solver(self.form.text, self._step, _OPTIONS, not self._is_relaxed)
        solver.ground(("base",), ("offer", len(batch) - 1))
        atoms = self._numbers.atoms.__getitem__
        choices = {int(parts_of(a.symbol)[1][0]): a.literal for a in solver.atoms("_from", 1)}
        offers = [(choices[index], list(map(atoms, state))) for index, state in enumerate(batch)]
        for (_, symbols), state, target in zip(offers, batch, targets, strict=False):
            changes = self.pairs(sorted(set(target).difference(state)))
            symbols += (symbol_of(f"_aim({variable},{value})") for variable, value in changes)
        solver.derive(offers)
        solver.ground(("step", 2), ("check", 2), ("watch", 2))
        solver.set_external("query", 2, self._query)

        number, labels = self._numbers.__getitem__, self._labels
        moves: list[list[Move]] = [[] for _ in batch]
        most = None if self.is_map else _MOST_MOVES + 100 * len(batch)
        for model in islice(solver.models(), most):
            row = tuple(sorted(map(number, model)))
            first = bisect_left(row, 0)
            notes = row[1:first]
            label = labels.get(notes) or self._label(notes)
            moves[row[0] - _SOURCE].append(Move(*label, row[first:]))
        if not solver.exhausted:
            raise NoShortcut("a state has too many successors")
        for found in moves:
            found.sort()
        if not self._is_relaxed:
            self._inspect(batch, moves)
        if not self.is_bare and len(self.samples) < _MOST_SAMPLES:
            self.samples.update(found[-1].state for found in moves if found)

        effort = solver.effort()
        self._work += (
            _WORK_A_SOLVER
            + effort.work
            + (_WORK_A_MOVE + effort.all_rules // 60) * sum(map(len, moves))
        )
        # Large batches share the set-up, but rules that join two values ground every pair.
        step_rules = effort.all_rules - sum(map(len, [*batch, *self.static.values()]))
        if step_rules > max(_LARGE_GROUNDING, 100 * len(batch)) and len(batch) > _FIRST_BATCH:
            self._batch = len(batch) // 2
        elif len(batch) == self._batch:
            self._batch = min(2 * len(batch), _LARGEST_BATCH)
        return moves

    def _label(self, notes: tuple[int, ...]) -> tuple[str, int, bool]:
        parts = [parts_of(self._numbers.notes[-1 - note])[1] for note in notes]
        step = self._problem.name_step(part[1] for part in parts if part[0] == '"do"')
        try:
            cost = self._problem.step_cost([part[1] for part in parts if part[0] == '"pay"'], step)
        except InputError:
            if self._is_relaxed:
                raise NoShortcut("a move of the relaxed rules has no proper cost") from None
            raise
        label = self._labels[notes] = step, cost, ['"end"'] in parts
        return label

    def _inspect(self, batch: Sequence[State], moves: list[list[Move]]) -> None:
        """Faulty effects show in the first states, or as a state that grows or shrinks."""
        for state, found in zip(batch, moves, strict=True):
            for move in found:
                is_resized = self.is_bare and len(move.state) != len(state)
                if self._to_inspect > 0 or (is_resized and self._to_inspect > -_STATES_INSPECTED):
                    self._to_inspect -= 1
                    inspect_state(
                        self._problem, self.pairs(move.state), self.values(state), move.step
                    )

    @cached_property
    def symmetry(self) -> Symmetry | None:
        puzzle = self._problem.puzzle
        only_pieces = self.is_map and not puzzle.ignores_order
        if (
            not self.starts
            or self._problem.translation
            or self.base_choices
            or (only_pieces and not self.is_bare)
        ):
            return None
        sorts = sorts_of(tuple(self.form.kept), self._problem.constants)
        names = list(self.values(self.starts[0].state))
        if self.is_map and puzzle.ignores_order:
            names = list(filter(puzzle.owns, names))  # Its own objects, and none that an edit adds.
        variables = list(map(ground_term, names))

        def facts() -> list[Term]:
            return [ground_term(text_of(a.symbol)) for each in self.static.values() for a in each]

        found = interchangeable(sorts, variables, facts, only_pieces)
        if found is None:
            return None
        symmetry = Symmetry(sorts, *found, self.atom)
        # To merge some like states and not others is enough to find a plan, but not to count.
        counts = self.is_map or self._problem.settings.enumerates
        return None if counts and not symmetry.is_exact(self.form.remembered) else symmetry

    def key(self, state: State) -> Hashable:
        return self.symmetry.key(state) if self.symmetry else state

    def atom(self, number: int) -> str:
        return text_of(self._numbers.atoms[number])

    def number(self, atom: str) -> int:
        return self._numbers[symbol_of(atom)]

    @property
    def atoms_seen(self) -> range:
        return range(len(self._numbers.atoms))

    def _pair(self, atom: int) -> tuple[str, str] | None:
        return self._problem.variable_and_value(*parts_of(self._numbers.atoms[atom]))

    def pairs(self, state: Sequence[int]) -> list[tuple[str, str]]:
        return [pair for pair in map(self.pair, state) if pair]

    def variables_seen(self) -> set[str]:
        return {variable for variable, _ in self.pairs(self.atoms_seen)}

    def values(self, state: State) -> Values:
        return dict(sorted(self.pairs(state)))

    def state_of(self, values: Values) -> State:
        """The inverse of `values`, where the state `is_bare`."""
        return tuple(sorted(self.number(f"holds({v},{x},1)") for v, x in values.items()))
