"""The tile search: compiled IDA* or beam search proposes routes, and clingo accepts them or not."""

from collections.abc import Hashable
from functools import partial
from itertools import product

from pysolve.model.evidence import (
    TILE_SEARCH,
    Bound,
    Found,
    NoPlan,
    OutOfSteps,
    Proposal,
    Search,
    Work,
)
from pysolve.model.plan import Plan
from pysolve.rules.problem import Problem
from pysolve.search.ledger import Ledger
from pysolve.search.states.all_plans import collect_plans
from pysolve.search.states.by_clingo import ClingoSpace
from pysolve.search.tiles.acceptance import Acceptance
from pysolve.search.tiles.kernel import automata
from pysolve.search.tiles.kernel.beam import Beam
from pysolve.search.tiles.kernel.ida_star import Iteration
from pysolve.search.tiles.view import TileCache, TileView

_BEAM_WIDTHS = (1000, 5000, 25_000, 125_000)
_MOST_CELLS_AT_ONCE = 36
_GROWTH = 6
"""About how many times the nodes of the last iteration the next one takes."""
_NODES_A_WORK = 100
_WORK_A_STEP = 100
"""Of putting a route before clingo."""
_WORK_A_DEPTH = 10
"""Of setting up an iteration. Where the tiles are stuck, ever longer ones have hardly a node."""


class TileSearch:
    def __init__(
        self,
        problem: Problem,
        ledger: Ledger,
        space: ClingoSpace,
        tiles: TileView,
        cache: TileCache,
    ) -> None:
        self._problem, self._ledger, self._space, self._tiles = problem, ledger, space, tiles
        settings = problem.settings
        self._databases = cache.databases_of(tiles.table, settings)
        self._acceptance = Acceptance(problem, space, tiles)
        self._shortest_route = 1
        """No route through the table is shorter, as far as this search has seen."""
        self._last_nodes, self._is_uniform = 0, tiles.table.treats_tiles_alike
        kinds = (False, True) if tiles.table.size <= _MOST_CELLS_AT_ONCE else (True,)
        self._beams = list(product(_BEAM_WIDTHS, kinds)) if settings.any_plan else []

    def run(self) -> Search:
        settings = self._problem.settings
        while settings.allows(self._ledger.lower_bound):
            for activity in self._databases.prepare():
                self._problem.reporter.doing(activity)
            estimate = self._databases.heuristic.estimate(self._tiles.start)
            if estimate is None:
                yield NoPlan("No moves can bring even a part of the goal about.", TILE_SEARCH)
                return
            self._shortest_route = max(self._shortest_route, estimate)
            yield Bound(estimate, TILE_SEARCH)
            if settings.allows(self._ledger.lower_bound):
                for evidence in self._beam_search() if self._beams else self._iteration():
                    if isinstance(evidence, Found) and settings.enumerates:
                        return  # The bound is now exact, and the loop counts the plans there.
                    yield evidence
        yield OutOfSteps()

    def _iteration(self) -> Search:
        """Try every route of one length, and raise the bound if none is a plan."""
        ledger, acceptance, tiles = self._ledger, self._acceptance, self._tiles
        settings, heuristic = self._problem.settings, self._databases.heuristic
        # Pruning sequences of moves keeps a shortest route. So it is for the search for that, which
        # begins at this search's own bound, and ends when rules with a memory refuse a route.
        seeks_shortest_route = not acceptance.saw_history
        prunes_duplicates = self._is_uniform and not (acceptance.has_refused or settings.enumerates)
        if prunes_duplicates:
            automaton = self._databases.without_duplicates()
        elif seeks_shortest_route or tiles.is_exact:
            automaton = automata.without_undoing(heuristic.arrays)
        else:
            automaton = automata.allowing_all(heuristic.arrays)
        follows_ledger = not prunes_duplicates and (tiles.is_exact or not seeks_shortest_route)
        length = ledger.lower_bound if follows_ledger else ledger.round_up(self._shortest_route)

        search = Iteration(heuristic, automaton, acceptance.nogoods, length, settings.cores)
        useful: list[set[Hashable]] = [set() for _ in range(length + 1)]
        plan: Plan | None = None
        total = 0
        for route, nodes in search.routes(tiles.start, _GROWTH * self._last_nodes):
            total += nodes
            self._databases.spend(nodes)
            answer = None if route is None else acceptance.plan_of(route)
            if isinstance(answer, Plan):
                plan = plan or answer
                if not (settings.enumerates and tiles.is_exact):
                    self._problem.reporter.count(nodes=nodes)
                    break
                for keys, values in zip(useful, answer.states, strict=True):
                    keys.add(self._space.key(self._space.state_of(values)))
            elif route and answer:
                if prunes_duplicates:
                    return  # A route that was pruned in favour of this one may be legal.
                search.refuse(route[: answer.step + 1])
            if answer:
                yield Work(_WORK_A_STEP * length)
            yield self._spent(nodes, "searching with pattern databases")
            is_overtaken = follows_ledger and ledger.lower_bound > length
            if not plan and (self._databases.wants_more or is_overtaken):
                return
        if plan:
            yield self._proposal(plan, useful)
        else:
            self._shortest_route, self._last_nodes = length + 1, total
            yield Bound(length + 1, TILE_SEARCH)
            yield Work(_WORK_A_DEPTH * length)

    def _beam_search(self) -> Search:
        """One beam search. The next is of the other kind, or wider."""
        (width, in_stages), nogoods = self._beams[0], self._acceptance.nogoods
        beam = Beam(self._databases.heuristic, width, nogoods)
        for nodes in (beam.in_stages if in_stages else beam.all_at_once)(self._tiles.start):
            yield self._spent(nodes, f"beam search, {width:,} wide")
        known = len(nogoods)
        if beam.route and self._problem.settings.allows(len(beam.route)):
            answer = self._acceptance.plan_of(beam.route)
            if isinstance(answer, Plan):
                yield self._proposal(answer, [])
        if known == len(nogoods):
            del self._beams[0]

    def _proposal(self, plan: Plan, useful: list[set[Hashable]]) -> Found | Proposal:
        lists_them = self._problem.settings.all_plans
        all_plans = partial(collect_plans, self._space, useful, plan.length, lists_them)
        found = Found(plan, TILE_SEARCH, all_plans)
        return Proposal(found, is_exact=True) if self._tiles.is_exact else found

    def _spent(self, nodes: int, activity: str) -> Work:
        self._problem.reporter.count(nodes=nodes)
        self._problem.reporter.doing(activity)
        return Work(1 + nodes // _NODES_A_WORK + self._space.take_work())
