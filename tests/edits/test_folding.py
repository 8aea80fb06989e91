"""Each wording that the state can keep, and each guard that makes a pass decline."""

import pytest
from edits.folds import compare
from support import BOTTLES, CHECK, STEP, problem_of

from pysolve import Rules

FACTS = "shut(2..3;5). limit(2). every(2;3). "
ONE, TWO = "occurs(turn(1,1),{})".format, "occurs(turn(2,2),{})".format
ZERO = "holds(dial,0,{})".format
ONES, TWOS = (f"#count {{ T : {action('T')} }}" for action in (ONE, TWO))


def flagged(condition):
    return f"{FACTS}{STEP}flag(t) :- {condition}."


@pytest.mark.parametrize(
    "condition",
    [
        f"3 {{ {ONE('_')} }}",
        f"{{ {ONE('t-2')}; occurs(_,t-2); not {ONE('t-2')} }} = 2",
        f"{{ {ONE('1..t')} }} = 3",
        "not holds(dial,0..1,t-2)",
        f"not {ONE('t-K')}, K = 1..3",
        f"{ONE('t-K')}, K > 1, K < 4",
        f"{ONE('T')}, T != t, |T-t| < 3",
        f"{ONE('T')} : T = t-2..t",
        f"shut(T), not {ZERO('T')}",
        f"{ONE('T')}, not {TWO('T+1')}",
        f"{ONE('T')}, T < t, limit(L), t-T > L",
        f"{ONE('T')}, T < t-1, T > t-5",
        f"{ONE('T')}, {ONE('S')}, S < T, T < t, S > t-4",
        f"{ZERO('T')}, {ONE('S')}, {TWO('S+2')}, S > T",
        f"{ONE('T')}, #count {{ S : {TWO('S')}, S > T }} = 0",
        f"{ONE('T')}, T < t, not {ZERO('S')} : S = T..t-1",
        f"N = {ONES}, N = {TWOS}",
        f"N = {ONES}, N \\ 2 = 1",
        f"N = {ONES}, N \\ 2 = 1, N > 2",
        f"N = {ONES}, N > 1, N*N < 16",
        f"#sum {{ 1,T : {ONE('T')}; -1,T : {TWO('T')} }} = 0",
        "#count { (A,T) : occurs(A,T), A != turn(1,1) } > 2",
        f"{ONES} > 1..3",
        f"holds(dial,X,t), {ONES} > X+2",
        "every(P), t \\ P = 1",
        "(t-4) \\ 3 = 2",
        "occurs(turn(N,_),t), t < 3*N",
        "not shut(t..t+1)",
    ],
)
def test_a_wording_is_folded_exactly(condition, tmp_path):
    assert compare(flagged(condition), tmp_path) is None


@pytest.mark.parametrize(
    "edit",
    [
        flagged(f"#count {{ T : {ZERO('T')}, T < t }} > 1") + "instead(dial,0,t) :- flag(t).",
        f"{STEP}p(t+2) :- {ONE('t')}. flag(t) :- p(t).",
        *(
            f"{FACTS}{STEP}n(N,t) :- N = {ONES}. :- n(N,t), N < 0. flag(t) :- {reading}."
            for reading in (
                "n(N,t), N > 3",
                "not n(4,t)",
                "n(N,t), shut(N)",
                "n(N,t), limit(L), N > L",
                "#sum { N : n(N,t) } = 4",
                "n(N,t-1), n(N,t)",
            )
        ),
        f"{STEP}n(2*N,t) :- N = {ONES}. flag(t) :- n(N,t), N = -1+9.",
        f"{STEP}n(N,t) :- N = {ONES}. flag(t) :- n(1,t). -n(3,t) :- {TWO('t')}.",
        f"{STEP}instead(dial,N,t) :- N = {ONES}.",
        f"p(1;4). {STEP}p(t+1) :- {ONE('t')}. flag(t) :- p(t-1).",
        f"{CHECK}p(t) :- {ZERO('t')}. flag(t) :- p(0), p(t-2).",
    ],
)
def test_effects_and_helpers_are_folded_exactly(edit, tmp_path):
    assert compare(edit, tmp_path) is None


@pytest.mark.parametrize(
    "condition, reason",
    [
        (f"{ZERO('T')}, {ONE('S')}, {TWO('S+2')}, S < T", "which is the last"),
        (f"{ONE('T')}, #count {{ S : {TWO('S')}, S > T }} > 1", "which is the last"),
        (f"{ONE('T')}, limit(K), {TWO('T+K')}", "which is the last"),
        (f"{ONE('T')}, #count {{ S : {TWO('S')}, S > T+1 }} = 0", "a part of the steps"),
        (f"{ONE('T')}, #count {{ S : {TWO('S')}, S > T, S < T+3 }} = 0", "a part of the steps"),
        (f"{ONE('T')}, T < t-1, #count {{ S : {TWO('S')}, S > T }} = 0", "a part of the steps"),
        (f"{ONE('T')}, #count {{ S : {TWO('S')}, S > T, T > 2 }} = 0", "too many earlier"),
        (f"#count {{ T : {ONE('T')}, not {TWO('T+1')} }} > 1", "not been played"),
        (f"{ONE('T')}, T != t-2, T \\ 2 = t \\ 2", "both an earlier step and the present"),
        (f"{ONE('T')}, {TWO('S')}, S <= T+1, S+1 >= T, S < t", "which is the last"),
        (f"#count {{ T : {ONE('T')}, T != t-2 }} > 2", "leaves out one"),
        (f"holds(dial,X,t), {ONE('T')}, not holds(dial,X,T)", "only the present one gives"),
        (f"{ONE('T')}, holds(dial,X,t), #count {{ 0 : holds(dial,X,T) }} = 1", "of the present"),
        ("not holds(dial,0..1,T) : T = 1..t", "interval before a colon"),
        (f"{{ T > 2 : {ONE('T')} }} > 0", "counts comparisons"),
        (f"#sum {{ T : {ONE('T')} }} > 5", "computes with the time"),
        (f"#count {{ T/2 : {ONE('T')} }} > 2", "computes with the time"),
        (f"#count {{ T : {ONE('T')}; 1 : {TWO('t')} }} > 2", "with something else"),
        (f"#count {{ T,1 : {ONE('T')}; 1,T : {ZERO('T-1')} }} > 2", "with something else"),
        (f"#count {{ T : {ONE('T')}, {TWO('t')} }} > 2", "a condition on the present"),
        (f"#count {{ T : {ONE('T')}; T : {TWO('T')}, T > t-2 }} > 2", "a condition on the present"),
        (f"#count {{ T : {ONE('T')}, T < t; T : {TWO('T')} }} > 2", "several stretches"),
        (f"#count {{ T+1 : {ONE('T')}; T : {TWO('T')} }} > 2", "several stretches"),
        (f"#count {{ S : {ONE('S')}, {TWO('T')}, S < T }} > 1", "at a later one"),
        ("holds(dial,X,t), X+3 < t", "something that changes"),
        ("holds(dial,X,t), t \\ (X+2) = 0", "something that changes"),
        ("t*t > 20", "computes with the step number"),
        ("holds(dial,t,t)", "computes with the step number"),
        (f"{ONES} > t/2", "computes with the step number"),
    ],
)
def test_a_wording_is_declined_with_its_reason(condition, reason, tmp_path):
    assert reason in compare(flagged(condition), tmp_path)


@pytest.mark.parametrize(
    "edit, reason",
    [
        (STEP + "flag(t) :- #count { T : flag(T) } != 1.", "depends on its own head"),
        (STEP + f"p(T,t) :- {ONE('T')}. flag(t) :- p(2,t).", "passes the time T on"),
        (STEP + f"p(t+2) :- {ONE('t')}. flag(t) :- p(t), p(t+1).", "a time other than"),
        (STEP + f"p(t+2) :- {ONE('t')}. flag(t) :- p(t-1), p(T), T > t.", "a time other than"),
        (STEP + f"p(t+1) :- {ONE('t')}. -p(t) :- {TWO('t')}.", "a time other than"),
        (STEP + f"{{ p(t+1) }} :- {ONE('t')}. flag(t) :- p(t).", "a time other than"),
        (f"p(4). {STEP}p(t) :- {ONE('t')}. flag(t) :- p(_).", "for a later time"),
        (f"p(-1). {STEP}p(t) :- {ONE('t')}. flag(t) :- p(t-2).", "for a later time"),
    ],
)
def test_an_edit_is_declined_with_its_reason(edit, reason, tmp_path):
    assert reason in compare(edit, tmp_path)


def test_an_action_that_is_not_on_offer_may_have_any_number(lp):
    own = "init(n,0). action(go(1)). holds(V,X,0) :- init(V,X)." + STEP
    own += "1 { occurs(go(1..3),t) } 1. holds(n,X,t) :- becomes(n,X,t)."
    own += "becomes(n,N,t) :- occurs(go(N),t). :- occurs(go(N),t), t < N."
    assert "something that changes" in problem_of(Rules([lp(own)])).what_is_set_aside()


def test_a_late_deadline_costs_no_grounding(lp):
    problem = problem_of(BOTTLES, variants=[lp(STEP + ":- t > 2000000000.")])
    assert problem.base_of(problem.form()).effort().all_rules < 1000
