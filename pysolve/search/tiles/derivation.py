"""Derives the move table from one step of the rules, taken from any arrangement.

Every move from every arrangement is shown to be a rearrangement. So, by induction, every
reachable state is an arrangement, and the table lacks no move.
"""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from itertools import islice

from pysolve.model.errors import NoShortcut
from pysolve.rules.asp.solver import Solver, Symbol, symbol_of, text_of
from pysolve.rules.asp.syntax import Statement
from pysolve.rules.asp.terms import ground_term
from pysolve.rules.normal.form import NormalForm
from pysolve.rules.premises.sorts import Sorts
from pysolve.rules.problem import Problem
from pysolve.rules.vocabulary import HOLDS, OCCURS, QUERY
from pysolve.search.states.by_clingo import ClingoSpace
from pysolve.search.tiles.free_step import FreeStep, facts, numbers_of
from pysolve.search.tiles.move_table import FREE, Arrangement, MoveTable, Rearrangement, Transfer

# Values are counted only where the move acts: that admits more states, but is far easier to solve.
_STOCK = """
_touched(C) :- _changed(C).
_touched(C) :- becomes(V,_,2), _cell(C,V).
:- _copies(N,Count), Count+1 { _was(C,N) : _touched(C) }.
#heuristic occurs(A,2). [1,true]
"""
_CHANGES = """
_alien :- holds(V,_,2), not _cell(_,V).
_alien :- holds(_,X,2), not _value(_,X).
#show _alien/0.
#show (0,C,N) : _was(C,N), _changed(C).
#show (1,C,N) : _is(C,N), _changed(C).
#project _changed/1. #project _alien/0.
"""
# A shape is a rearrangement of some cells, together with where the hole was among them.
_FITTING = """
_from_hole(C) :- _changed(C), _was(C,N), _hole(N).
_link(C,D) :- _carries(_,C,D,_).
_lost(C,D) :- _link(C,D), _was(C,N), not _is(D,N).
_lost(C,D) :- _link(C,D), _is(D,N), not _was(C,N).
_within(Size) :- _size(_,Size), { _changed(C) } Size.
_fits(K) :- _size(K,Size), _within(Size), _changed(C) : _carries(K,C,_,_);
            not _lost(C,D) : _carries(K,C,D,_);
            _from_hole(C) : _carries(K,C,_,1); not _from_hole(C) : _carries(K,C,_,0).
"""
_UNEXPLAINED = ":- _fits(K), not _alien. #project _from_hole/1."
_CARRIED = "#show (K,C,Kind) : _fits(K), _carries(K,C,_,0), _was(C,N), _kind(N,Kind)."

_PAID = """
_moved(N) :- _was(C,N), _changed(C).
#minimize { Amount,(Reason,) : cost(Amount,Reason,t); 1,() : not cost(_,_,t) }.
"""

_MOST_SHAPES = 5000
_MOST_ROUNDS = 12
_MOST_PLACEMENTS = 1400
_LIMITS = "--solve-limit=300000", "--models=0"

Shape = tuple[tuple[int, int, bool], ...]


_TOO_VARIED = "the moves are too varied to list in a table"
NO_REARRANGEMENT = "the moves do more than rearrange values"


def derive_table(
    problem: Problem, step: FreeStep, space: ClingoSpace, relaxation: NormalForm
) -> MoveTable:
    reader = _Reader(problem, step, space, relaxation)
    samples = islice(reader.ask(_CHANGES, "--project=project").models(), 100)
    moved = Counter(value for model in samples for value in set(_changes(model)[0].values()))
    hole = max(sorted(moved), key=moved.__getitem__, default=0)
    reader.single_out(hole)

    shapes: list[Shape] = []
    for _ in range(_MOST_ROUNDS):
        question = _describe(shapes, hole) + _CHANGES + _FITTING + _UNEXPLAINED
        solver = reader.ask(question, "--project=project")
        fresh = {_shape(model, hole) for model in islice(solver.models(), _MOST_SHAPES)}
        if not solver.exhausted:
            break
        if not fresh:
            return MoveTable(step.copies, hole, tuple(reader.moves(shapes, hole)), _goal(step))
        shapes = sorted([*shapes, *fresh])
    raise NoShortcut(_TOO_VARIED)


class _Reader:
    def __init__(
        self, problem: Problem, step: FreeStep, space: ClingoSpace, relaxation: NormalForm
    ) -> None:
        program = relaxation.program
        kept = _about_moves(relaxation.kept)
        self._step = step
        unwanted = [s for s in program.active if s.parameters and s not in kept]
        self._rules = program.without([*unwanted, *relaxation.set_aside])
        self._anonymous = _anonymous_values(step, space, Sorts(kept, problem.constants), kept)

    def single_out(self, value: int) -> None:
        self._anonymous = [other for other in self._anonymous if other != value]

    def ask(self, question: str, *options: str) -> Solver:
        """The anonymous values stand in order, so each has few cells that it can be in."""
        step, anonymous = self._step, self._anonymous
        others = [value for value in range(len(step.values)) if value not in anonymous]
        slack = len(step.cells) - len(anonymous)
        placements = [
            (cell, value)
            for cell in range(len(step.cells))
            for value in others + anonymous[max(cell - slack, 0) : cell + 1]
        ]
        if len(placements) > _MOST_PLACEMENTS:
            raise NoShortcut(_TOO_VARIED)
        given = facts("_may", placements) + facts("_copies", enumerate(step.copies))
        options += (*_LIMITS, "--heuristic=domain")
        return step.solver(_STOCK + question, *options, given=given, rules=self._rules)

    def moves(self, shapes: list[Shape], hole: int) -> Iterator[Rearrangement]:
        anonymous = sum(1 << value for value in self._anonymous)
        kinds = ((n, -1 if anonymous >> n & 1 else n) for n in range(len(self._step.values)))
        question = _describe(shapes, hole) + facts("_kind", kinds) + _FITTING + _CARRIED
        solver = self.ask(question, "--enum-mode=brave")
        carried: Counter[tuple[int, int]] = Counter()
        for index, cell, kind in map(numbers_of, _consequences(solver) or ()):
            carried[index, cell] |= anonymous if kind < 0 else 1 << kind
        for index, shape in enumerate(shapes):
            yield tuple(
                Transfer(source, target, 1 << hole if is_hole else carried[index, source])
                for source, target, is_hole in shape
            )


def _about_moves(statements: list[Statement]) -> list[Statement]:
    """The statements that decide moves, without those that only serve goals or costs."""
    kept = [s for s in statements if s.is_constraint and not s.uses(QUERY)]
    needed = {HOLDS, OCCURS}
    while True:
        needed.update(atom.signature for statement in kept for atom in statement.atoms)
        more = [s for s in statements if s not in kept and any(map(s.derives, needed))]
        if not more:
            return kept
        kept += more


def _anonymous_values(
    step: FreeStep, space: ClingoSpace, sorts: Sorts, statements: list[Statement]
) -> list[int]:
    """The values that the moves cannot tell apart. One order of them stands for all."""
    sort = sorts.of(HOLDS, 1)
    read = {atom.signature for statement in statements for atom in statement.reads}
    facts = [text_of(atom.symbol) for name in read for atom in space.static.get(name, ())]
    found = [pair for fact in facts for pair in sorts.members(ground_term(fact))]
    found += (pair for cell in step.cells for pair in sorts.of(HOLDS, 0).members(ground_term(cell)))
    in_facts = {member for its_sort, member in found if its_sort is sort}
    if sort.parts:
        return []
    return [
        number
        for number, value in enumerate(step.values)
        if sort.treats_alike(value) and value not in in_facts and step.copies[number] == 1
    ]


def _goal(step: FreeStep) -> Arrangement | None:
    """What `check` really enforces after the last move; None if no move can be the last."""
    solver = step.solver("#show (C,N) : _is(C,N).", "--enum-mode=cautious", *_LIMITS)
    solver.set_external("query", 2, True)
    forced = _consequences(solver)
    if forced is None:
        return None
    values = {pair[0]: pair[1] for pair in map(numbers_of, forced)}
    left = Counter(dict(enumerate(step.copies)))
    left.subtract(values.values())
    if min(left.values()) < 0:
        return None
    rest = next(iter(+left)) if len(+left) == 1 else FREE
    return tuple(values.get(cell, rest) for cell in range(len(step.cells)))


def least_costs(step: FreeStep) -> list[int]:
    """For each value, the least that a step which moves it can cost."""
    solver = step.solver(_PAID, "--opt-strategy=usc")
    solver.configure(opt_mode="opt", models=0)
    costs = []
    for value in range(len(step.values)):
        moved = solver.literal(f"_moved({value})")
        costs.append(max(sum(solver.cost), 0) if moved and solver.solve([moved]) else 0)
    return costs


def _consequences(solver: Solver) -> Sequence[Symbol] | None:
    last = deque(solver.models(), maxlen=1)
    if not solver.exhausted:
        raise NoShortcut(_TOO_VARIED)
    return last[0] if last else None


def _changes(model: Sequence[Symbol]) -> tuple[dict[int, int], dict[int, int]]:
    """The old and the new values of the cells that changed."""
    if symbol_of("_alien") in model:
        raise NoShortcut(NO_REARRANGEMENT)
    sides: tuple[dict[int, int], dict[int, int]] = {}, {}
    for side, cell, value in sorted(map(numbers_of, model)):
        sides[side][cell] = value
    old, new = sides
    if len(model) != 2 * len(old) or sorted(old.values()) != sorted(new.values()):
        raise NoShortcut(NO_REARRANGEMENT)
    return sides


def _shape(model: Sequence[Symbol], hole: int) -> Shape:
    old, new = _changes(model)
    pairs = zip(sorted(old, key=old.__getitem__), sorted(new, key=new.__getitem__), strict=True)
    return tuple(sorted((source, target, old[source] == hole) for source, target in pairs))


def _describe(shapes: Sequence[Shape], hole: int) -> str:
    trips = ((k, c, d, int(h)) for k, shape in enumerate(shapes) for c, d, h in shape)
    sizes = enumerate(map(len, shapes))
    return f"_hole({hole}).{facts('_carries', trips)}{facts('_size', sizes)}"
