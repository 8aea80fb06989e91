"""Arithmetic gives the true answer, or an error with its place. It never wraps."""

import random
from pathlib import Path

import pytest
from support import BOTTLES, ENGINES, STEP, check, only, problem_of, run_job, solve

from pysolve import InputError, Pour, Rules
from pysolve.model.errors import Overflow
from pysolve.model.job import RuleFile, RuleSet
from pysolve.rules.asp.solver import Solver, evaluate, symbol_of, text_of
from pysolve.rules.program import Program
from pysolve.verbs.jobs import Solve

FAULTS = Path(__file__).parent / "faults"
MOST = 2**31 - 1
THEORY = "#theory notes { word {}; &note/1 : word, any }."


def program_of(text):
    return Program(RuleSet((RuleFile("own.lp", text, "base", False),), (), False, (), None, ()))


def grounded(text, *options):
    program = program_of(text) if isinstance(text, str) else text
    solver = program.solver(program.edited({}), options)
    solver.ground(("base",))
    return solver


@pytest.mark.parametrize("engine", ENGINES)
def test_a_third(engine):
    jugs = Pour((3_000_000, 3_000_000), (3_000_000, 0), (0, None))
    with pytest.raises(InputError, match=r"a-third.lp:3: Amount\*1000, for 3,000,000 and 1,000, "):
        solve(jugs, variants=[FAULTS / "a-third.lp"], engine=engine)


@pytest.mark.parametrize("engine", ENGINES)
def test_squared(engine):
    options = {"variants": [FAULTS / "squared.lp"], "cheapest": True, "engine": engine}
    with pytest.raises(InputError, match=r"squared.lp:3: Amount\*Amount, for 70,000 and 70,000, "):
        solve(Pour((100_000, 70_000), (100_000, 0), (30_000, None)), **options)
    assert solve(Pour((50_000, 40_000), (50_000, 0), (10_000, None)), **options).cost == 40_000**2


@pytest.mark.parametrize(
    "literal", ["4294967297", "2147483648", "0x100000001", "0o40000000001", f"0b1{'0' * 31}"]
)
def test_a_large_literal_is_refused_in_any_base(literal, lp):
    with pytest.raises(InputError, match=f"edit.lp:2: {literal} is too large"):
        solve(BOTTLES, variants=[lp(f"\n:- {literal} = 1.")])
    with pytest.raises(InputError, match=f"-c n: {literal} is too large"):
        solve(BOTTLES, constants={"n": literal})


def test_long_numbers_that_fit_or_are_no_numbers_pass(lp):
    path = lp('p(0x7fffffff,0x0000000001,"4294967297",a4294967297). % 4294967297')
    assert solve(BOTTLES, variants=[path]).status == "solved"


@pytest.mark.parametrize("value", ["65536*65536", "f(2**31)", "(-2147483647-1)/-1"])
def test_a_constant_or_a_move_does_not_wrap(value):
    with pytest.raises(InputError, match=r"-c n: .* is too large"):
        solve(BOTTLES, constants={"n": value})
    with pytest.raises(InputError, match="is too large"):
        check(BOTTLES, "pour(4294967297,2)")


def test_a_remainder_by_zero_is_no_term():
    assert evaluate("1\\0") is None


@pytest.mark.parametrize(
    "rule",
    [
        "q(70000*70000).",
        "q(X*X) :- p(X).",
        "q(X*(1;X)) :- p(X).",
        "q(X*(30678..30679)) :- p(X).",
        "q(1..X*40000) :- p(X).",
        ":- p(X), X*X < 0.",
        ":- p(X), Y = X*1000, Z = Y*1000, Z = 5.",
        ":- p(X), p(X*X).",
        ":- p(X), not p(X*X).",
        "r(70000,1). :- r(X,X*X).",
        ":- p(X-2147483600).",
        ":- p(Y), Y = X-2147483600.",
        ":- 69999 < X < 70001, X*X = 3.",
        ":- 69999 < X < 70001, Y = X*X, Y = 3.",
        ":- p(X), not 0 < X*X < 5.",
        "0 < X*X < 5 :- p(X).",
        "{ q(X*X) : p(X) }.",
        "{ q } X*X :- p(X).",
        "q(X*X) : p(X).",
        "q :- p(X*X) : p(X).",
        "q :- X < 0 : p(X), X*X > 2000000000.",
        "q :- 1 { p(X) : X*X < 0 }.",
        "q :- #count { X*X : p(X) } > 1.",
        "q(S*S) :- S = #max { X : p(X) }.",
        "q(S) :- S = #sum { X*30000,(1;2) : p(X) }.",
        "q(S) :- S = #sum { -2000000000,a; -2000000000,b }.",
        "{ c }. q :- #sum { -2000000000; 2000000000,(1;2); 3 : c } <= 2000000000.",
        "#sum { X*30000,Y : q(Y) : p(X), Y = 1..2 } 5.",
        "q(2**(X/2000)) :- p(X).",
        "q(~(X+2147413647)) :- p(X).",
        "q(X & -2147483647 & 0 ? -2147483647 & -2) :- p(X).",
        "q((-2147483647-1)/-1).",
        "q((-2147413648-X)\\(X/(-X))) :- p(X).",
        "q(2147483646..2147483647).",
        "#const n = 70000. q(n*n).",
        "#const n = 70000*70000.",
        "#minimize { X*X : p(X) }.",
        "#show X*X : p(X).",
        "#external q(X*X) : 69999 < X < 70001.",
        "#edge (X*X,1) : p(X).",
        THEORY + "&note(1) { a : p(X), X*X < 0 }.",
    ],
)
def test_an_overflow_is_found_wherever_it_stands(rule):
    with pytest.raises(Overflow, match=r"^own.lp:2: "):
        grounded(f"p(70000).\n{rule}")


@pytest.mark.parametrize(
    "rule",
    [
        "q(X*X) :- p(X), X < 1000.",
        "q(Y) :- p(X), Y = X*X, small(X).",
        "q(X*X) :- p(X), not large(X). large(70000).",
        "q(X*X) :- p(X), X = 3..4; not #count { Y : p(Y), Y*2 < X+1 } > 1.",
        "q(9) :- #sum { X*30000 : p(X); 1,a } > 2100000000.",
        "q(9). :- p(X), X*30000 > 5.",
        "q(X*X) :- p(X+69997), X > 0.",
        "q(X*X) :- 2 < X < Y, Y = 4.",
        "q(X*X) :- 2 < X, X < Y+1, Y = 1..3.",
        "q(S*S) :- S = #sum { X : p(X), X < N*N }, small(N).",
        "q(18/(X-1)) :- small(X).",
    ],
)
def test_what_is_guarded_or_fits_is_no_error(rule):
    solver = grounded(f"p(3;70000). small(3).\n{rule}")
    assert [text_of(atom.symbol) for atom in solver.atoms("q", 1)] == ["q(9)"]


def test_random_operations_are_true_or_refused():
    edges = [0, 1, 2, 3, 30, 31, 1290, 1291, 46340, 46341, 2**30 - 1, 2**30, MOST - 1, MOST]
    dice, outcomes = random.Random(2), []
    for operator in ["+", "-", "*", "**", "&", "^"] * 80:
        a, b = (dice.choice(edges) * dice.choice([1, -1]) for _ in range(2))
        b = abs(b) % 40 if operator == "**" else b
        true = eval(f"({a}){operator}({b})")
        try:
            (atom,) = grounded(f"p({a},{b}). q(A{operator}B) :- p(A,B).").atoms("q", 1)
            outcomes.append(text_of(atom.symbol))
        except Overflow:
            outcomes.append(None)
        assert outcomes[-1] == (f"q({true})" if abs(true) <= MOST else None), (a, operator, b)
    assert 50 < outcomes.count(None) < 400


def test_a_rewritten_program_and_a_constant_of_one_solver_are_checked():
    program = program_of("p(n).\nq(X) :- p(X).")
    grounded(program, "--const=n=70000")
    squared = program.rewritten({program.statements[-1]: "q(X*X) :- p(X)."})
    grounded(squared, "--const=n=40000")
    with pytest.raises(Overflow, match=r"^own.lp:2: X\*X"):
        grounded(squared, "--const=n=70000")


@pytest.mark.parametrize("engine", ENGINES)
def test_a_counter_that_wraps_in_play_reaches_no_goal(engine, lp):
    text = '#include "core.lp". init(x,1). action(go). goal(x,0).\n'
    path = lp(text + STEP + "becomes(x,X*16,t) :- holds(x,X,t-1).")
    with pytest.raises(InputError, match=r"edit.lp:3: X\*16, for 268,435,456 and 16"):
        solve(Rules([path]), engine=engine)


@pytest.mark.parametrize("search", ["state_search", "compiled_search", "horizon_loop"])
def test_large_numbers_that_fit_are_solved_by_each_search(search, lp):
    text = '#include "core.lp". init(x,1500000000). action(go(1;2)). goal(x,1500000007).\n'
    text += STEP + "becomes(x,X+D,t) :- occurs(go(D),t), holds(x,X,t-1), X < 1500000009."
    assert run_job(Solve(schedule=only(search)), Rules([lp(text)])).length == 4


def test_an_overflow_beyond_the_goal_is_no_error(lp):
    text = '#include "core.lp". init(x,1). action(go). goal(x,4096).\n'
    assert solve(Rules([lp(text + STEP + "becomes(x,X*16,t) :- holds(x,X,t-1).")])).length == 3


def test_the_step_number_is_checked_only_where_it_grows(lp):
    assert not program_of(STEP + "p(t+1) :- p(t-1).")._overflow_checks.parts
    with pytest.raises(InputError, match=r"edit.lp:2: t\*1000000000, for 3 "):
        solve(BOTTLES, variants=[lp(STEP + ":- t*1000000000 < 0.")])
    with pytest.raises(InputError, match=r"edit.lp:1: t\*1000000000, for 3 "):
        solve(BOTTLES, variants=[lp("#const late = t*1000000000.\n" + STEP + ":- late < 0.")])


def test_small_numbers_leave_the_ground_program_as_it_was():
    problem = problem_of(BOTTLES)
    text = problem.program.without() + problem.facts
    calls = [("base",)], [("step", 1)]
    assert problem.program.solver(text).write_out(*calls) == Solver(text).write_out(*calls)


def test_a_total_that_is_minimised_is_true():
    solver = grounded("1 { p(2000000000..2000000002) }. :- not 2 { p(X) }. :~ p(X). [X]")
    assert solver.solve() and solver.cost == [4_000_000_001]


def test_weights_too_heavy_for_the_solver_are_told_at_their_line():
    with pytest.raises(Overflow, match=r"^own.lp:2: the weights"):
        grounded("{ p }.\n:~ p. [2000000000,(1;2)]").solve()


def test_an_overflow_that_leaves_a_state_no_move_is_no_dead_end():
    program = program_of("#program step(t).\n:- #count { X : p(X), X*X > 0 } = 0.")
    solver = program.solver(program.edited({}) + "#program base. { a }.")
    solver.ground(("base",))
    solver.derive([(solver.literal("a"), [symbol_of("p(50000)")])])
    with pytest.raises(Overflow, match=r"^own.lp:2: X\*X, for 50,000"):
        solver.ground(("step", 1))


def test_a_warning_shows_the_division_without_its_guard(lp):
    path = lp(STEP + ":- occurs(pour(A,B),t), A/(B-B) = 1.")
    (warning,) = solve(BOTTLES, variants=[path]).warnings
    assert "(B-B)" in warning and "**" not in warning
