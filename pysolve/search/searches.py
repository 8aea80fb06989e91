"""Each search set up for one problem, and the conditions that the schedule puts on them."""

from collections.abc import Callable
from functools import cached_property
from math import factorial, prod

from pysolve.circuit.grounding import UnknownValue
from pysolve.horizon.incmode import incmode
from pysolve.horizon.plans import plain_loop
from pysolve.horizon.replay import accept
from pysolve.jit.loading import load_kernels
from pysolve.model.errors import NoShortcut
from pysolve.model.request import PlanSet
from pysolve.problem import Problem
from pysolve.search.best_first import BestFirst
from pysolve.search.pruned_loop import pruned_loop
from pysolve.space.by_clingo import ClingoSpace
from pysolve.space.compiling import CircuitCache, Compilation
from pysolve.tiles.heuristic import perimeter_of, tile_heuristic
from pysolve.tiles.view import TileCache, TileView, table_evidence, tile_view
from pysolve.verdict.evidence import START, Bound, Found, Search
from pysolve.verdict.ledger import Ledger

_MOST_ARRANGEMENTS = 10**8


class Caches:
    """What the puzzles of a batch can share. It saves time, and never changes a result."""

    def __init__(self) -> None:
        self.tiles, self.circuit = TileCache(), CircuitCache()


class Searches:
    def __init__(self, problem: Problem, ledger: Ledger, caches: Caches) -> None:
        self.problem, self.ledger, self._caches = problem, ledger, caches
        self._compilation: Compilation | None = None

    @cached_property
    def space(self) -> ClingoSpace:
        """Raises `NoShortcut` if the moves depend on time or history."""
        return ClingoSpace(self.problem)

    @cached_property
    def _tiles(self) -> TileView | NoShortcut:
        try:
            return tile_view(self.problem, self.space, self._caches.tiles)
        except NoShortcut as obstacle:
            return obstacle

    @property
    def tiles(self) -> TileView:
        if isinstance(self._tiles, NoShortcut):
            raise self._tiles
        return self._tiles

    @property
    def is_exact(self) -> bool:
        """Whether the state space is that of the real rules, with none set aside."""
        return not self.space.relaxation.objections

    # The searches. One that does not apply raises `NoShortcut`.

    def horizon_loop(self) -> Search:
        yield from plain_loop(self.problem)

    def incmode(self) -> Search:
        yield from incmode(self.problem)

    def start_check(self) -> Search:
        """The other searches speak only of plans that make a move."""
        problem = self.problem
        if any(move.ends_plan for move in self.space.starts) and (plan := accept(problem, ())):
            plans = PlanSet(1, ((),) if problem.request.all_plans else None)
            yield Found(plan, START, lambda: plans)
        yield Bound(1, START)

    def state_search(self) -> Search:
        search = BestFirst(self.space, self.problem.request, self.problem.reporter, self._weighs)
        yield from search.run(self.is_exact, self._exhausted)

    def move_table(self) -> Search:
        yield from table_evidence(self.problem.puzzle, self.tiles)

    def guided_search(self) -> Search:
        request, reporter = self.problem.request, self.problem.reporter
        heuristic = tile_heuristic(self.tiles, self.space, self._weighs)
        search = BestFirst(self.space, request, reporter, self._weighs, heuristic)
        yield from search.run(self.is_exact, self._exhausted)

    def pruned_loop(self) -> Search:
        states_never_repeat = self.is_exact and self.space.is_bare
        tiles = self.tiles if self.has_table() else None
        yield from pruned_loop(self.problem, self.ledger, tiles, states_never_repeat)

    def tile_search(self) -> Search:
        tiles = self.tiles
        load_kernels(self.problem.reporter)
        from pysolve.tiles.search import TileSearch

        yield from TileSearch(
            self.problem, self.ledger, self.space, tiles, self._caches.tiles
        ).run()

    def compiler(self) -> Search:
        self._compilation = Compilation(self.problem, self.space, self._caches.circuit)
        yield from self._compilation.run()

    def compiled_search(self) -> Search:
        from pysolve.search.compiled.breadth_first import breadth_first
        from pysolve.search.compiled.cheapest_first import cheapest_first
        from pysolve.search.compiled.tree import SearchTree

        search, compilation = cheapest_first if self._weighs else breadth_first, self._compilation
        try:
            while compilation and compilation.result:
                tree = SearchTree(compilation.result, self.problem.reporter)
                try:
                    return (
                        yield from search(
                            tree, self.problem.request, self.is_exact, self._exhausted
                        )
                    )
                except UnknownValue:
                    yield from compilation.run()
        except NoShortcut:
            self._compilation = None  # Clingo's moves serve again.
            raise

    @property
    def _weighs(self) -> bool:
        """If the costs were set aside, a search still says how many moves a plan needs."""
        return self.problem.weighs_costs and self.space.relaxation.keeps_costs

    def _exhausted(self, states: int | None, atoms: Callable[[], set[int]]) -> str:
        space, puzzle = self.space, self.problem.puzzle
        noun = puzzle.state_noun
        if states is None:
            reason = f"Every line of play ends in a {noun} from which the goal is out of reach."
        elif states <= 1:
            reason = "No move leads away from the start, which does not meet the goal."
        else:
            reason = f"None of the {states:,} {noun}s that can be reached meets the goal."
            if space.symmetry:
                reason += (
                    f" {noun.capitalize()}s that differ only by a swap of like objects count once."
                )
        if not self.is_exact:
            place = self.problem.program.place(space.relaxation.objections[0].statement)
            return f"{reason} That holds even without the rule at {place}."
        remark = states and puzzle.summarise_values(space.pairs(list(atoms())))
        return f"{reason} {remark}" if remark else reason

    # The conditions. They depend on the problem alone, never on the clock or on the caches.

    def always(self) -> bool:
        return True

    def is_alone(self) -> bool:
        return not self.problem.request.in_batch

    def may_be_tiny(self) -> bool:
        """In a batch the move table is read only once, so larger boards go straight to it."""
        return self.is_alone() or all(len(move.state) < 9 for move in self.space.starts)

    def has_table(self) -> bool:
        return isinstance(self._tiles, TileView)

    def has_circuit(self) -> bool:
        return self._compilation is not None and self._compilation.result is not None

    def needs_clingos_moves(self) -> bool:
        return not (self.has_table() or self.has_circuit())

    def suits_circuit(self) -> bool:
        """Beside the tile search, it is worth its memory only if the states are few enough."""
        if self.problem.request.engine != "auto":
            return False
        if not self.suits_kernel():
            return True
        table = self.tiles.table
        return factorial(table.size) // prod(map(factorial, table.copies)) <= _MOST_ARRANGEMENTS

    def is_alone_without_table(self) -> bool:
        return self.is_alone() and not self.has_table()

    def lacks_table(self) -> bool:
        return not self.has_table()

    def leads_with_circuit(self) -> bool:
        return self.suits_circuit() and not self.suits_kernel()

    def counts_moves(self) -> bool:
        return not self.problem.weighs_costs

    def suits_kernel(self) -> bool:
        return self.problem.request.engine == "auto" and self.has_table() and self.counts_moves()

    def looks_easy(self) -> bool:
        """Whether clingo alone may be done before the kernel has loaded."""
        return not self.suits_kernel() or (self.is_alone() and self.tiles.bounds.lower < 25)

    def is_near_goal(self) -> bool:
        """Whether the guided search knows more of the start than the pruned loop can be told."""
        tiles = self.tiles
        return self.looks_easy() and tiles.bounds.lower < perimeter_of(tiles.table).beyond

    def favours_loop(self) -> bool:
        """Whether the loop is a match for the other searches, which it seldom is on long plans."""
        if self.has_table():
            is_outdone = self.suits_kernel() and self.tiles.is_exact
        else:
            is_outdone = self.is_exact and self.ledger.lower_bound > 10
        return self.counts_moves() and not is_outdone

    def loop_may_lead(self) -> bool:
        is_settled_soon = self.is_near_goal() and self.tiles.is_exact
        return self.counts_moves() and self.looks_easy() and not is_settled_soon
