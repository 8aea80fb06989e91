"""Each search, set up for one problem.

The horizon loop settles most small puzzles, so the others are imported only when their turn comes.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from pysolve.horizon.loop import horizon_loop
from pysolve.horizon.pruning import Pruned
from pysolve.horizon.replay import Replay
from pysolve.model.errors import NoShortcut, UnknownValue
from pysolve.model.evidence import START, Bound, Found, Proposal, Search
from pysolve.model.plan import Plan, PlanSet
from pysolve.rules.normal.form import NormalForm
from pysolve.rules.premises.steps import steps_are_final
from pysolve.rules.problem import Problem
from pysolve.search.confirming import accepted
from pysolve.search.exhaustion import exhaustion
from pysolve.search.jit.loading import load_kernels
from pysolve.search.ledger import Ledger

if TYPE_CHECKING:
    from pysolve.search.compiled.frontier import Frontier
    from pysolve.search.compiled.tree import SearchTree
    from pysolve.search.states.by_circuit import CircuitSpace
    from pysolve.search.states.by_clingo import ClingoSpace
    from pysolve.search.states.compiling import CircuitCache, Compilation
    from pysolve.search.tiles.view import TileCache, TileView

WORK_BEFORE_COMPILING = 45_000
"""Less than loading the kernel takes, yet enough for most small puzzles."""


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

    def __init__(
        self, problem: Problem, ledger: Ledger, caches: Caches, form: NormalForm | None = None
    ) -> None:
        self.problem, self.ledger, self._caches, self._form = problem, ledger, caches, form
        self.compilation: Compilation | None = None
        self.tiles: TileView | None = None
        self.awaits_table = False
        """Whether this looks like a board of tiles, whose move table has yet to be read."""
        self.widest_layer = 0
        """Of the search over clingo's moves."""
        self.states_reached = 0
        """By the compiled search."""
        self.has_visited_all = False
        """Once the search over clingo's moves has ended, compiling them would only repeat it."""

    def horizon_loop(self) -> Search:
        """The rules as they are written, and nothing derived from them.

        Outside the reference engine `plain`, clingo chooses the earlier actions first. That is
        quicker, but changes what it learns, and so is kept from rules that may depend on that.
        """
        problem, translation = self.problem, self.problem.translation
        is_reference = problem.settings.engine == "plain"
        if translation and not (problem.prefix or problem.weighs_costs):
            from pysolve.horizon.steered import loop_as_written

            yield from loop_as_written(problem, lambda: 0, pauses=not is_reference)
            return
        is_ordered = not is_reference and steps_are_final(problem.program)
        rules = Pruned(problem, ["time-order"]) if is_ordered else Replay(problem)
        rules.solver.pauses = not is_reference
        if not problem.weighs_costs:
            yield from horizon_loop(rules)
            return
        from pysolve.horizon.cheapest import cheapest_loop

        for report in cheapest_loop(rules):
            yield (
                Proposal(report, is_exact=True)
                if translation and isinstance(report, Found)
                else report
            )

    def start_check(self) -> Search:
        """The other searches speak only of plans that make a move."""
        if any(move.ends_plan for move in self.space.starts):
            plans = PlanSet(1, ((),) if self.problem.settings.all_plans else None)
            if found := accepted(
                self.problem, Proposal(Found(Plan((), (), ()), START, lambda: plans), False)
            ):
                yield found
        yield Bound(1, START)

    def move_table(self) -> Search:
        from pysolve.search.tiles.view import table_evidence, tile_view

        values = [
            value for move in self.space.starts[:1] for _, value in self.space.pairs(move.state)
        ]
        self.awaits_table = len(set(values)) > len(values) / 2
        try:
            self.tiles = yield from tile_view(self.problem, self.space, self._caches.tiles)
        finally:
            self.awaits_table = False
        yield from table_evidence(self.problem.puzzle, self.tiles)

    def state_search(self) -> Search:
        """Over clingo's moves. It is A* if there is a move table to guide it."""
        from pysolve.search.states.best_first import BestFirst

        heuristic = None
        if self.tiles:
            from pysolve.search.tiles.heuristic import tile_heuristic

            heuristic = tile_heuristic(self.tiles, self.space, self.weighs_costs)
        settings, reporter = self.problem.settings, self.problem.reporter
        search = BestFirst(self.space, settings, reporter, self.weighs_costs, heuristic)
        for report in search.run(self.is_exact, self._exhausted):
            self.widest_layer = search.widest_round
            yield report
            if self.tiles and not heuristic:  # The table has come in the meantime.
                yield from self.state_search()
                return
        self.has_visited_all = True

    def pruned_loop(self) -> Search:
        """The loop again, given what the others know: horizons to skip, constraints to add."""
        problem = self.problem
        if problem.translation and not (problem.prefix or problem.translation.obstacle):
            from pysolve.horizon.steered import loop_as_written

            yield from loop_as_written(problem, lambda: self.ledger.lower_bound, pauses=True)
            return
        from pysolve.search.pruned_loop import pruned_rules

        rules = pruned_rules(self.problem, self.tiles, self.is_exact and self.space.is_bare)
        rules.solver.pauses = True
        yield from horizon_loop(rules, lambda: self.ledger.lower_bound)

    def tile_search(self) -> Search:
        if self.tiles is None:
            raise NoShortcut("there is no move table")
        load_kernels(self.problem.reporter)
        from pysolve.search.tiles.search import TileSearch

        search = TileSearch(self.problem, self.ledger, self.space, self.tiles, self._caches.tiles)
        yield from search.run()

    def compiler(self) -> Search:
        from pysolve.search.states.compiling import Compilation

        self.compilation = Compilation(self.problem, self.space, self._caches.circuit)
        yield from self.compilation.run()

    def compiled_search(self) -> Search:
        from pysolve.search.compiled.best_first import CheapestFirst
        from pysolve.search.compiled.breadth_first import BreadthFirst

        by_length = partial(BreadthFirst, finds_all_plans=self.problem.settings.enumerates)
        try:
            yield from self._on_circuit(CheapestFirst if self.weighs_costs else by_length)
        except NoShortcut:
            self.compilation = None  # Clingo's moves serve again.
            raise

    def search_from_both_ends(self) -> Search:
        from pysolve.search.compiled.both_ends import find_ends, from_both_ends

        compiled = self.compiled
        if not compiled:
            raise NoShortcut("there is no circuit")
        try:
            ends = yield from find_ends(compiled, self.problem)
        except UnknownValue:
            raise NoShortcut("a state does not fit the circuit") from None
        yield from from_both_ends(ends, self.problem, self.is_exact)

    def estimated_search(self) -> Search:
        """A* with the author's estimate, or else with the pattern databases."""
        from pysolve.search.compiled.a_star import AStarByEstimate

        problem, tiles = self.problem, self.tiles
        if self.weighs_costs != problem.weighs_costs:
            raise NoShortcut("the costs depend on time or history")
        if problem.has_estimate or problem.weighs_costs or tiles is None:
            yield from self._on_circuit(partial(AStarByEstimate, problem=problem))
            return
        from pysolve.search.compiled.by_databases import AStarByDatabases

        databases = self._caches.tiles.databases_of(tiles.table, problem.settings)
        for activity in databases.prepare():
            problem.reporter.doing(activity)
        yield from self._on_circuit(partial(AStarByDatabases, tiles=tiles, databases=databases))

    def goal_counting_search(self) -> Search:
        """It starts only if the count says more at once than the other searches have proved."""
        from pysolve.search.compiled.a_star import AStarByGoalCount
        from pysolve.search.compiled.frontier import find_plan
        from pysolve.search.compiled.goal_count import goal_count
        from pysolve.search.compiled.tree import SearchTree

        step, compiled = self._caches.circuit.step, self.compiled
        if not step or not compiled:
            raise NoShortcut("there is no circuit")
        count = goal_count(step, compiled.circuit.packing, self.ledger.lower_bound)
        starts = compiled.pack([move.state for move in compiled.starts if not move.ends_plan])
        if count.moves_left(starts).min() < self.ledger.lower_bound:
            raise NoShortcut("the number of unmet goals says too little")
        frontier = AStarByGoalCount(SearchTree(compiled, self.problem.reporter), count)
        yield from find_plan(frontier, self.problem, self.is_exact, self._exhausted)

    def greedy_search(self) -> Search:
        from pysolve.search.compiled.best_first import Greedy

        yield from self._on_circuit(Greedy)

    def _on_circuit(self, frontier_of: Callable[[SearchTree], Frontier]) -> Search:
        from pysolve.search.compiled.frontier import find_plan
        from pysolve.search.compiled.tree import SearchTree

        compilation = self.compilation
        while compilation and (compiled := compilation.result):
            frontier = frontier_of(tree := SearchTree(compiled, self.problem.reporter))
            try:
                for report in find_plan(frontier, self.problem, self.is_exact, self._exhausted):
                    self.states_reached = max(self.states_reached, tree.visited.count)
                    yield report
                return
            except UnknownValue:
                if compilation.result is compiled:  # Else another search has met that value.
                    yield from compilation.run()

    def _exhausted(self, states: int | None, atoms: Callable[[], set[int]]) -> str:
        space, compiled = self.space, self.compiled
        # A number of states up to swaps is true only if all like states were merged.
        if space.symmetry and not space.symmetry.is_exact(space.form.remembered):
            states = None
        if compiled and not compiled.merges_as_clingo_does:
            states = None
        return exhaustion(
            self.problem, space.form, states, bool(space.symmetry), lambda: space.pairs([*atoms()])
        )

    @property
    def compiled(self) -> CircuitSpace | None:
        """The moves by the circuit, once there is one."""
        return self.compilation.result if self.compilation else None

    @cached_property
    def relaxed(self) -> Searches | None:
        """The same searches on the rules without memory, if those have fewer states.

        Where there is a move table, it and its searches already go by such rules.
        """
        if self.tiles:
            return None
        form = self.problem.relaxation().without_last_move()
        if self.space.form.remembered.keys() - form.remembered.keys():
            return Searches(self.problem, self.ledger, Caches(), form)
        return None

    @cached_property
    def space(self) -> ClingoSpace:
        """Raises `NoShortcut` if the moves depend on time or history."""
        from pysolve.search.states.by_clingo import ClingoSpace

        return ClingoSpace(self.problem, form=self._form)

    @property
    def is_exact(self) -> bool:
        """Whether the state space is that of the real rules, with none set aside."""
        return not self.space.form.objections

    @property
    def weighs_costs(self) -> bool:
        """If the costs were set aside, a search still says how many moves a plan needs."""
        return self.problem.weighs_costs and self.space.form.keeps_costs
