"""Each search, set up for one problem.

The horizon loop settles most small puzzles, so the others are imported only when their turn comes.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from pysolve.horizon.plans import plain_loop
from pysolve.horizon.replay import accept
from pysolve.model.errors import NoShortcut, UnknownValue
from pysolve.model.evidence import START, Bound, Found, Search
from pysolve.model.plan import PlanSet
from pysolve.rules.problem import Problem
from pysolve.search.exhaustion import exhaustion
from pysolve.search.jit.loading import load_kernels
from pysolve.search.ledger import Ledger

if TYPE_CHECKING:
    from pysolve.search.compiled.tree import SearchTree
    from pysolve.search.states.best_first import BestFirst, Exhausted
    from pysolve.search.states.by_clingo import ClingoSpace
    from pysolve.search.states.compiling import CircuitCache, Compilation
    from pysolve.search.states.protocol import State
    from pysolve.search.tiles.view import TileCache, TileView


class Caches:
    """What the puzzles of a batch can share, to save time."""

    @cached_property
    def tiles(self) -> TileCache:
        from pysolve.search.tiles.view import TileCache

        return TileCache()

    @cached_property
    def circuit(self) -> CircuitCache:
        from pysolve.search.states.compiling import CircuitCache

        return CircuitCache()


class Searches:
    """Each public method is a search. One that does not apply raises `NoShortcut`."""

    def __init__(self, problem: Problem, ledger: Ledger, caches: Caches) -> None:
        self.problem, self.ledger, self._caches = problem, ledger, caches
        self.compilation: Compilation | None = None
        self.best_first: BestFirst | None = None

    def horizon_loop(self) -> Search:
        yield from plain_loop(self.problem)

    def incmode(self) -> Search:
        from pysolve.horizon.incmode import incmode

        self.ledger.no_quick_way = "these rules run in clingo's own loop"
        yield from incmode(self.problem)

    def start_check(self) -> Search:
        """The other searches speak only of plans that make a move."""
        problem = self.problem
        if any(move.ends_plan for move in self.space.starts) and (plan := accept(problem, ())):
            plans = PlanSet(1, ((),) if problem.settings.all_plans else None)
            yield Found(plan, START, lambda: plans)
        yield Bound(1, START)

    def state_search(self) -> Search:
        yield from self._best_first(None)

    def move_table(self) -> Search:
        from pysolve.search.tiles.view import table_evidence

        yield from table_evidence(self.problem.puzzle, self.tiles)

    def guided_search(self) -> Search:
        from pysolve.search.tiles.heuristic import tile_heuristic

        yield from self._best_first(tile_heuristic(self.tiles, self.space, self.weighs_costs))

    def pruned_loop(self) -> Search:
        from pysolve.search.pruned_loop import pruned_loop

        states_never_repeat = self.is_exact and self.space.is_bare
        tiles = self.tiles if self.has_table else None
        yield from pruned_loop(self.problem, self.ledger, tiles, states_never_repeat)

    def tile_search(self) -> Search:
        tiles = self.tiles
        load_kernels(self.problem.reporter)
        from pysolve.search.tiles.search import TileSearch

        yield from TileSearch(
            self.problem, self.ledger, self.space, tiles, self._caches.tiles
        ).run()

    def compiler(self) -> Search:
        from pysolve.search.states.compiling import Compilation

        self.compilation = Compilation(self.problem, self.space, self._caches.circuit)
        yield from self.compilation.run()

    def compiled_search(self) -> Search:
        from pysolve.search.compiled.best_first import cheapest_first
        from pysolve.search.compiled.breadth_first import breadth_first

        try:
            yield from self._on_circuit(cheapest_first if self.weighs_costs else breadth_first)
        except NoShortcut:
            self.compilation = None  # Clingo's moves serve again.
            raise

    def estimated_search(self) -> Search:
        from pysolve.search.compiled.best_first import a_star

        if self.weighs_costs != self.problem.weighs_costs:
            raise NoShortcut("the costs depend on time or history")
        yield from self._on_circuit(a_star)

    def greedy_search(self) -> Search:
        from pysolve.search.compiled.best_first import greedy

        yield from self._on_circuit(greedy)

    def _on_circuit(
        self, search: Callable[[SearchTree, Problem, bool, Exhausted], Search]
    ) -> Search:
        from pysolve.search.compiled.tree import SearchTree

        compilation = self.compilation
        while compilation and compilation.result:
            tree = SearchTree(compilation.result, self.problem.reporter)
            try:
                yield from search(tree, self.problem, self.is_exact, self._exhausted)
                return
            except UnknownValue:
                yield from compilation.run()

    def _best_first(self, heuristic: Callable[[State], float] | None) -> Search:
        from pysolve.search.states.best_first import BestFirst

        settings, reporter = self.problem.settings, self.problem.reporter
        self.best_first = search = BestFirst(
            self.space, settings, reporter, self.weighs_costs, heuristic
        )
        return search.run(self.is_exact, self._exhausted)

    def _exhausted(self, states: int | None, atoms: Callable[[], set[int]]) -> str:
        space, compiled = self.space, self.compilation and self.compilation.result
        # A number of states up to swaps is true only if all like states were merged.
        if space.symmetry and not space.symmetry.is_exact(space.relaxation.remembered):
            states = None
        if compiled and not compiled.merges_as_clingo_does:
            states = None
        return exhaustion(
            self.problem, states, bool(space.symmetry), lambda: space.pairs([*atoms()])
        )

    @cached_property
    def space(self) -> ClingoSpace:
        """Raises `NoShortcut` if the moves depend on time or history."""
        from pysolve.search.states.by_clingo import ClingoSpace

        return ClingoSpace(self.problem)

    @property
    def is_exact(self) -> bool:
        """Whether the state space is that of the real rules, with none set aside."""
        return not self.space.relaxation.objections

    @property
    def weighs_costs(self) -> bool:
        """If the costs were set aside, a search still says how many moves a plan needs."""
        return self.problem.weighs_costs and self.space.relaxation.keeps_costs

    @cached_property
    def _tiles(self) -> TileView | NoShortcut:
        from pysolve.search.tiles.view import tile_view

        try:
            return tile_view(self.problem, self.space, self._caches.tiles)
        except NoShortcut as obstacle:
            return obstacle

    @property
    def has_table(self) -> bool:
        return not isinstance(self._tiles, NoShortcut)

    @property
    def tiles(self) -> TileView:
        if isinstance(self._tiles, NoShortcut):
            raise self._tiles
        return self._tiles
