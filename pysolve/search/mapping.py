"""Maps a state space with clingo, and hands over to the circuit if the space proves large."""

from collections.abc import Generator, Iterator

from pysolve.model.errors import NoShortcut, UnknownValue
from pysolve.model.evidence import Work
from pysolve.rules.problem import Problem
from pysolve.search.ledger import Contradiction
from pysolve.search.searches import WORK_BEFORE_COMPILING
from pysolve.search.states.by_clingo import ClingoSpace
from pysolve.search.states.compiling import CircuitCache, Compilation
from pysolve.search.states.state_map import StateCount, StateMap

WORK_OF_COMPILING = 500_000
"""A compiler that needs more has to take turns with the search over clingo's moves."""


def exact_space(problem: Problem, with_goal: bool) -> ClingoSpace:
    """Raises `NoShortcut` if the rules have a history, and so no fixed graph of states."""
    if objections := problem.form().objections:
        raise NoShortcut(objections[0].in_words(problem.program))
    return ClingoSpace(problem, is_map=True, with_goal=with_goal)


def map_states(
    problem: Problem,
    space: ClingoSpace,
    cache: CircuitCache,
    depth: int | None,
    most_states: float,
    needs_edges: bool,
    head_start: float | None = None,
) -> Iterator[StateCount]:
    """Yields the map as it grows. The last one is final."""
    reporter, by_clingo = problem.reporter, StateMap(space, problem.reporter)
    layers = by_clingo.grow(depth, most_states)
    compilation = Compilation(problem, space, cache)
    try:
        # The two take turns, so neither costs much more than the other would have.
        head_start = WORK_BEFORE_COMPILING if head_start is None else head_start
        has_ended = yield from _for_a_while(by_clingo, layers, head_start)
        credit = WORK_OF_COMPILING
        for turn in (
            compilation.run() if problem.settings.engine == "auto" and not has_ended else ()
        ):
            credit -= turn.amount
            if credit < 0:
                if (yield from _for_a_while(by_clingo, layers, -credit)):
                    return
                credit = 0
        while circuit := compilation.result:
            from pysolve.search.compiled.state_count import CompiledCount
            from pysolve.search.compiled.tree import SearchTree

            reporter.trace("the compiled search takes over")
            reached: StateCount = (
                StateMap(circuit, reporter)
                if needs_edges
                else CompiledCount(SearchTree(circuit, reporter), problem.settings.memory_mb)
            )
            try:
                yield from (reached for _ in reached.grow(depth, most_states))
                if isinstance(reached, StateMap):
                    circuit.spot_check(reached.states)
                yield reached
                return
            except UnknownValue:
                list(compilation.run())
    except NoShortcut as obstacle:
        reporter.trace(f"the compiler does not apply: {obstacle}")
    except Contradiction as fault:
        reporter.warn(f"pysolve found a fault in itself: {fault}. Please report this")
    yield from (by_clingo for _ in layers)
    yield by_clingo


def _for_a_while(
    reached: StateCount, layers: Iterator[Work], work: float
) -> Generator[StateCount, None, bool]:
    """Returns whether the map is finished."""
    while work > 0:
        layer = next(layers, None)
        yield reached
        if layer is None:
            return True
        work -= layer.amount
    return False
