"""Maps a state space with clingo, and hands over to the circuit if the space proves large."""

from collections.abc import Generator, Iterator

from pysolve.model.errors import NoShortcut, UnknownValue
from pysolve.problem import Problem
from pysolve.search.schedule import WORK_BEFORE_COMPILING, WORK_OF_COMPILING
from pysolve.search.state_map import Census, StateMap
from pysolve.space.by_clingo import ClingoSpace
from pysolve.space.compiling import CircuitCache, Compilation
from pysolve.verdict.evidence import Work
from pysolve.verdict.ledger import Contradiction


def exact_space(problem: Problem, with_goal: bool) -> ClingoSpace:
    """Raises `NoShortcut` if the rules have a history, and so no fixed graph of states."""
    if objections := problem.relaxation().objections:
        raise NoShortcut(objections[0].in_words(problem.program))
    return ClingoSpace(problem, is_map=True, with_goal=with_goal)


def map_states(
    problem: Problem,
    space: ClingoSpace,
    cache: CircuitCache,
    depth: int | None,
    most_states: float,
    needs_edges: bool,
    head_start: float = WORK_BEFORE_COMPILING,
) -> Iterator[Census]:
    """Yields the map as it grows. The last one is final."""
    reporter, by_clingo = problem.reporter, StateMap(space, problem.reporter)
    layers = by_clingo.grow(depth, most_states)
    compilation = Compilation(problem, space, cache)
    try:
        # The two take turns, so neither costs much more than the other would have.
        has_ended = yield from _for_a_while(by_clingo, layers, head_start)
        credit = WORK_OF_COMPILING
        for turn in compilation.run() if problem.request.engine == "auto" and not has_ended else ():
            credit -= turn.amount
            if credit < 0:
                if (yield from _for_a_while(by_clingo, layers, -credit)):
                    return
                credit = 0
        while circuit := compilation.result:
            from pysolve.search.compiled.census import CompiledCensus
            from pysolve.search.compiled.tree import SearchTree

            reporter.trace("the compiled search takes over")
            census: Census = (
                StateMap(circuit, reporter)
                if needs_edges
                else CompiledCensus(SearchTree(circuit, reporter), problem.request.memory_mb)
            )
            try:
                yield from (census for _ in census.grow(depth, most_states))
                if isinstance(census, StateMap):
                    circuit.spot_check(census.states)
                yield census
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
    census: Census, layers: Iterator[Work], work: float
) -> Generator[Census, None, bool]:
    """Returns whether the map is finished."""
    while work > 0:
        layer = next(layers, None)
        yield census
        if layer is None:
            return True
        work -= layer.amount
    return False
