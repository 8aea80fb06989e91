"""The circuit's premises, its searches, and the checks on it at run time."""

from math import factorial

import pytest
from support import BOTTLES, CHECK, STEP, problem_of, run_job, solve, solve_or_loop

from pysolve import Blocks, Pour, Rules, Slide, Tubes
from pysolve.model.errors import NoShortcut
from pysolve.search.circuit import running
from pysolve.search.compiled.tree import SearchTree
from pysolve.search.states.by_circuit import CircuitSpace
from pysolve.search.states.by_clingo import ClingoSpace
from pysolve.search.states.compiling import CircuitCache, Compilation
from pysolve.verbs.jobs import Explore

COMPILED = {"head_start": 0, "with_graph": False}


def compiled(puzzle, cache=None, **options):
    problem = problem_of(puzzle, **options)
    compilation = Compilation(problem, ClingoSpace(problem), cache or CircuitCache())
    work = list(compilation.run())
    return compilation.result, work


def compare_all_states(space):
    layer = seen = {space.starts[0].state}
    while layer:
        found = space.compare_with_clingo(sorted(layer))
        layer = {move.state for moves in found for move in moves} - seen
        seen = seen | layer
    return len(seen)


@pytest.mark.parametrize(
    "text, obstacle",
    [
        ("#external switch. [true]", "an external"),
        ("{ mode }." + STEP + ":- mode, occurs(pour(1,2),t).", "one single state"),
        (STEP + "p(t) ; q(t). p(t) :- q(t). q(t) :- p(t).", "alternatives"),
        (STEP + "{ p(1..13,t) }.", "combinations"),
        ("init(jug(1),3).", "several values"),
    ],
)
def test_a_step_that_is_no_function_is_not_compiled(text, obstacle, lp):
    with pytest.raises(NoShortcut, match=obstacle):
        compiled(BOTTLES, variants=[lp(text)])


SPILL = "instead(jug(3),0,t) :- p(t). "


@pytest.mark.parametrize(
    "text",
    [
        "{ p(t) }.",
        "p(t) ; q(t) :- occurs(pour(1,_),t).",
        "p(t) :- not q(t), occurs(pour(_,3),t). q(t) :- not p(t).",
        "p(t) :- not p(t), occurs(pour(1,2),t).",
        "p(t) :- not not p(t), holds(jug(1),4,t-1).",
        "{ p(t) } :- q(t). q(t) :- p(t). q(t) :- holds(jug(2),1,t-1).",
        "{ p(t) }. p(t) :- occurs(pour(2,1),t).",
        "occurs(pour(1,2),t) :- holds(jug(1),4,t-1).",
        "p(t) :- query(t).",
        ":- not query(t), holds(jug(1),4,t).",
        "p(t) :- p(t-1), not -p(t). -p(t) :- -p(t-1), not p(t). "
        "p(t) :- occurs(pour(1,3),t). -p(t) :- occurs(pour(1,2),t).",
    ],
)
def test_a_step_that_guesses_has_clingos_moves(text, lp):
    assert compare_all_states(compiled(BOTTLES, variants=[lp(STEP + SPILL + text)])[0]) > 4


def test_a_guess_cannot_support_itself(lp):
    text = STEP + SPILL + "{ p(t) } :- q(t). q(t) :- p(t). "
    text += "q(t) :- holds(jug(1),10,t-1), holds(jug(2),5,t-1)."  # Never so: there are 11 units.
    assert compare_all_states(compiled(BOTTLES, variants=[lp(text)])[0]) == 21


def test_inertia_is_no_guess(lp):
    """As guesses, the lamps would have 2 to the power of 30 combinations."""
    lamps = (
        "-on(1..30,0)." + STEP + "on(J,t) :- occurs(pour(J,_),t). -on(J,t) :- occurs(pour(_,J),t). "
    )
    lamps += "on(L,t) :- on(L,t-1), not -on(L,t). -on(L,t) :- -on(L,t-1), not on(L,t). "
    lamps += "on(4..30,t) :- holds(jug(2),5,t-1). -on(4..30,t) :- holds(jug(2),0,t-1)."
    edit = lp(lamps)
    assert len(compiled(BOTTLES, variants=[edit])[0].steps) <= 7
    by_circuit = run_job(Explore(**COMPILED), BOTTLES, variants=[edit])
    by_clingo = run_job(Explore(), BOTTLES, variants=[edit], engine="asp")
    assert by_circuit.depths == by_clingo.depths and not by_circuit.warnings


def test_atoms_that_only_seemed_to_exclude_each_other_get_room(lp):
    text = "pit(0,0). #program step(t). 1 { dig(1..40,t) } 1. pit(X,t) :- dig(X,t). "
    text += "pit(7,t) :- pit(6,t-1), dig(8,t). "
    text += "#program check(t). :- query(t), not 2 { pit(X,t) }."
    assert solve(Rules(lp(text)), by="compiled_search").length == 2


@pytest.mark.parametrize(
    "text",
    [
        STEP + "becomes(jug(1),0,t) :- occurs(pour(1,3),t).",
        CHECK + "ok(t) :- query(t). :- not ok(t), holds(jug(1),8,t).",
        "p(0). q(0)." + STEP + "p(t) :- p(t-1), not q(t). q(t) :- q(t-1), not p(t).",
    ],
)
def test_a_move_that_the_kernel_cannot_express_raises_its_alarm(text, lp):
    space, _ = compiled(BOTTLES, variants=[lp(text)], cheapest=True)
    with pytest.raises(NoShortcut, match="a move leaves"):
        layer = [space.starts[0].state]
        for _ in range(8):
            layer = sorted({move.state for moves in space.moves_from(layer) for move in moves})


@pytest.mark.parametrize(
    "puzzle, variants",
    [
        (Pour((6, 4, 3), goal="total=5"), ["tap", "volume"]),
        (Slide.parse("1 2 3/4 0 5"), ["line", "weighted"]),
        (Blocks.parse("A..../.###./.#B#./.###./....C", "A:5,5"), ["any-path"]),
        (Tubes.parse("AB/BA/."), []),
    ],
)
def test_every_state_has_clingos_moves(puzzle, variants):
    assert compare_all_states(compiled(puzzle, variants=variants, cheapest=True)[0]) > 10


def test_a_counter_grows_on_demand(lp):
    rules = "init(n,0). goal(n,60). action(up)." + STEP + "becomes(n,N+1,t) :- holds(n,N,t-1)."
    puzzle = Rules([lp(rules + ":- holds(n,70,t).")])
    result = solve(puzzle, variants=["core"], by="compiled_search")
    assert result.length == 60 and "compiled" in result.method
    assert run_job(Explore(**COMPILED), puzzle, variants=["core"]).state_count == 70


@pytest.mark.parametrize(
    "puzzle, options",
    [
        (Slide.parse("4 5 0/1 2 3"), {}),
        (Blocks.parse("ABC/...", "..A/..."), {}),
        (Tubes.parse("AB/BA/./."), {}),
        (Pour((6, 2, 2, 3), goal=5), {"variants": ["volume"], "cheapest": True}),
    ],
)
def test_all_plans_keep_their_names_under_symmetry(puzzle, options):
    expected = solve(puzzle, by="state_search", all=True, **options)
    listed = solve(puzzle, by="compiled_search", all=True, **options)
    counted = solve(puzzle, by="compiled_search", count=True, **options)
    assert "compiled" in listed.method and listed.plans == expected.plans
    assert counted.plan_count == len(expected.plans) > 1


def test_a_count_may_pass_64_bits(lp):
    lamps = "init(on(1..25),no). goal(on(1..25),yes). action(light(1..25))." + STEP
    puzzle = Rules([lp(lamps + "becomes(on(L),yes,t) :- occurs(light(L),t).")])
    assert solve(puzzle, variants=["core"], count=True).plan_count == factorial(25)


@pytest.mark.parametrize("with_graph", [False, True])
def test_the_compiled_map_of_a_2x4_board(with_graph):
    details = COMPILED | {"with_graph": with_graph}
    found = run_job(Explore(**details), Slide.parse("1 2 3 4/5 6 7 0"))
    assert (found.state_count, found.move_count, len(found.depths)) == (20_160, 50_400, 37)


def test_states_of_several_words_on_several_threads():
    board = Slide.parse(" ".join(map(str, [*range(1, 25), 0])))
    found = run_job(Explore(**COMPILED | {"depth": 13}), board)
    assert found.depths[6:] == (159, 366, 862, 1904, 4538, 10_238, 24_098, 53_186)  # OEIS A090031


@pytest.fixture
def broken_kernel(monkeypatch):
    expand = running.expand
    monkeypatch.setattr(running, "expand", lambda *arguments: max(expand(*arguments) - 1, 0))


def test_a_circuit_that_loses_moves_is_caught(broken_kernel):
    result = solve_or_loop(BOTTLES, by="compiled_search")
    assert result.length == 7 and "differ from clingo's" in result.warnings[0]
    for with_graph in (False, True):
        found = run_job(Explore(**COMPILED | {"with_graph": with_graph}), BOTTLES)
        assert found.state_count == 21 and "differ from clingo's" in found.warnings[0]


def test_puzzles_share_a_circuit_only_if_the_steps_read_the_same_facts():
    cache = CircuitCache()
    first, cold = compiled(Slide.parse("1 2/0 3"), cache)
    again, warm = compiled(Slide.parse("1 2/0 3"), cache)
    assert again.circuit is first.circuit and warm == cold
    assert compiled(Slide.parse("0 2/1 3"), cache)[0].circuit is first.circuit
    assert compiled(Slide.parse("1 2/0 3", "first"), cache)[0].circuit is not first.circuit


def test_the_asp_engine_runs_no_compiled_code(monkeypatch):
    monkeypatch.delattr(running, "expand")
    assert run_job(Explore(**COMPILED), Pour((16, 9, 7)), engine="asp").complete


def test_clingo_derives_each_step_of_a_plan_that_is_not_replayed_whole(monkeypatch):
    monkeypatch.setattr(SearchTree, "spot_check", lambda *_, **__: None)
    misnamed = property(lambda space: ["pour(1,2)"] * len(space.circuit.actions), lambda *_: None)
    monkeypatch.setattr(CircuitSpace, "steps", misnamed, raising=False)
    result = solve_or_loop(BOTTLES, by="compiled_search")
    assert result.length == 7 and "clingo refuses a compiled move" in result.warnings[0]
