"""Small rule edits, each aimed at one construct that a shortcut could overlook."""

from pathlib import Path

import pytest
from support import CHECK, ENGINES, STEP, check, explore, solve, solve_or_loop

from pysolve import InputError, Pour, Rules, Slide

TRAPS = Path(__file__).parent / "traps"
JUGS = Pour((8, 5, 3), goal=4)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    "trap, length",
    [
        ("negated-state", 7),
        ("negated-move", 7),
        ("eventually", 7),
        ("waypoint", 7),
        ("licence", 6),
    ],
)
def test_the_shortest_plan_is_found_and_check_agrees(trap, length, engine):
    options = {"variants": [TRAPS / f"{trap}.lp"], "engine": engine}
    result = solve(JUGS, **options)
    assert (result.length, result.optimal) == (length, True)
    review = check(JUGS, " ".join(result.moves), **options)
    assert (review.status, review.optimal) == ("valid", True)


def test_classical_negation_names_a_tile():
    trap = TRAPS / "negated-step.lp"
    large = Slide.parse("5 1 2 3/9 6 7 4/13 10 11 8/14 15 12 0")
    assert solve(large, variants=[trap, "wrap"]).length == 12
    assert solve(Slide.parse("4 1 3/7 2 6/0 5 8"), variants=[trap], max_steps=8).length == 6


@pytest.mark.parametrize("engine", ENGINES)
def test_base_may_state_the_costs_of_later_steps(engine):
    result = solve(JUGS, variants=[TRAPS / "toll.lp"], cheapest=True, engine=engine)
    assert (result.cost, result.optimal) == (18, True)


def test_a_step_of_four_actions_holds_no_fifth():
    plan = "press(1) + press(2) + press(3) + press(4)"
    assert check(Rules([TRAPS / "many.lp"]), plan).status == "incomplete"


def test_a_plan_is_valid_under_edges_without_a_cycle():
    board = Slide.parse("1 2 3/0 4 5")
    assert check(board, "4 5", variants=[TRAPS / "edge.lp"]).status == "valid"


def test_an_action_may_be_called_no_action():
    review = check(Pour((8, 5, 3), goal=5), "pour(1,2) no_action", variants=[TRAPS / "wait.lp"])
    assert review.status == "valid"


@pytest.mark.parametrize("engine", ENGINES)
def test_edges_that_forbid_every_plan(engine):
    bottles = Pour((10, 5, 6), (10, 1, 0), (8, None, None))
    result = solve(bottles, variants=[TRAPS / "no-circuit.lp"], max_steps=10, engine=engine)
    assert result.status in ("unknown", "unsolvable")


def test_the_elements_of_one_statement_are_removed_together(lp):
    late = "#edge (a,b;b,c). action(rest)." + CHECK + ":- query(t), not occurs(rest,t)."
    weak = STEP + "#minimize { 1,t : occurs(pour(1,2),t);\n 2,t : occurs(rest,t) }. :- t > 9."
    assert solve(JUGS, variants=[lp(late + weak)]).length == 7


def test_an_external_that_nothing_derives_stays_false(lp):
    path = lp("#external allowed." + STEP + ":- occurs(pour(1,2),t), not allowed.")
    assert check(JUGS, "1>2", variants=[path]).status == "illegal"


def test_a_constant_cannot_close_an_open_external(lp):
    assert solve(JUGS, variants=[TRAPS / "eventually.lp", lp("#const free=0.")]).length == 7


def test_a_loop_across_steps_means_what_it_does_in_the_horizon_loop(lp):
    seen = "#external seen(t+1). seen(t) :- holds(cell(1,3),blank,t). :- t = 0, not seen(t)."
    options = {"variants": [lp(CHECK + seen + "seen(t) :- seen(t+1). seen(t) :- seen(t-1).")]}
    board = Slide.parse("4 1 3/0 2 5")
    result = solve(board, by="tile_search", **options)
    assert (result.length, result.warnings) == (solve(board, engine="plain", **options).length, ())
    assert check(board, " ".join(result.moves), **options).status == "valid"


@pytest.mark.parametrize("engine", ENGINES)
def test_costs_may_add_up_beyond_32_bits(engine, lp):
    toll = lp(STEP + "cost(1000000000,toll,t).")
    assert solve(JUGS, variants=[toll], cheapest=True, engine=engine).cost == 6 * 10**9


def test_a_later_step_may_take_a_cost_back(lp):
    refund = lp(STEP + "cost(0,refund,1..t) :- t = 3.")
    result = solve(Pour((3, 2), goal=2), variants=[refund], cheapest=True, max_steps=4)
    assert (result.cost, result.length) == (0, 3)


@pytest.mark.parametrize("name", ["1", "-2", '"a + b"', "(1,2)", '"x, y"', "no_action"])
def test_check_reads_any_name_of_an_action(name, lp):
    rules = f"init(n,0). goal(n,2). action({name})." + STEP + "becomes(n,N+1,t) :- holds(n,N,t-1)."
    puzzle = Rules([lp(rules)])
    moves = solve(puzzle, variants=["core"]).moves
    assert moves == (name, name)
    assert check(puzzle, " ".join(moves), variants=["core"]).status == "valid"


def test_rules_may_use_a_name_of_the_drivers(lp):
    own = lp("_total(99). _first(0). _hole(blank)." + STEP + "_extra(50,t).")
    assert (
        solve_or_loop(Slide.parse("4 1 3/7 2 6/0 5 8"), variants=[own], by="pruned_loop").length
        == 6
    )


def test_a_history_rule_that_leaves_the_verdict_open_is_named(lp):
    path = lp(STEP + "\n:- #sum { T : occurs(fill(_),T) } > 1.")
    result = solve(Pour((3, 5), goal=4), variants=["tap", path], max_steps=9)
    assert result.status == "unknown" and f"{path}:3" in result.method
    assert f"{path}:3" in result.hint and "Rules with a memory" in result.hint


def test_a_map_is_refused_if_the_rules_use_a_name_that_it_needs(lp):
    with pytest.raises(InputError, match=r"edit\.lp:1 uses _from"):
        explore(JUGS, variants=[lp("_from(0).")])


def test_a_constant_does_not_replace_a_parameter_of_the_driver(lp):
    edit = lp("#const _last_offered=0.")
    assert solve_or_loop(JUGS, variants=[edit], by="state_search").length == 6
    with pytest.raises(InputError, match=r"edit\.lp:1 sets _last_offered"):
        explore(JUGS, variants=[edit])


def test_a_sum_that_overflows_only_in_a_shortcut_is_left_to_the_loop(lp):
    heavy = ":- query(t), #sum { T*10000000,C : holds(cell(1,C),T,t), T != blank } > 200000000."
    board = Slide.parse("1 2 3 4/5 6 7 8/9 10 0 11/13 14 15 12")
    result = solve_or_loop(board, variants=[lp(CHECK + heavy)], by="tile_search")
    assert (result.length, result.optimal, result.found_by) == (2, True, "horizon-loop")


def test_a_sum_that_overflows_in_the_loop_is_an_error_with_a_cure(lp):
    rules = CHECK + "{ p(1..9,t) }. :- #sum { 900000000+N : p(N,t) } < 2000000000."
    with pytest.raises(InputError, match="use smaller numbers"):
        solve(Rules([lp(rules + "#external query(t). :- query(t), t < 2.")]))
