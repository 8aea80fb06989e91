"""A choice of actions that the core cancels is refused, and one that has an effect is not."""

import pytest
from support import BOTTLES, ROOT, STEP, solve

from pysolve import InputError


@pytest.mark.parametrize(
    "choice",
    [
        "{ occurs(A,t) : action(A) } 2.",
        "1 { occurs(A,t) : action(A) } 2.",
        "{ occurs(A,t) : action(A) } 1.",
        "{ occurs(A,t) : action(A) }.",
        "{ occurs(A,t) } :- action(A).",
        "{ occurs(A,t) : action(A) } 2 :- t > 1.",
        "#const hands = 2. 1 <= { occurs(A,t) : action(A) } <= hands.",
        "{ occurs(pour(A,B),t) : capacity(A,_), capacity(B,_), A != B } 2.",
    ],
)
def test_a_cancelled_choice_names_both_places(choice, lp):
    with pytest.raises(
        InputError, match=r"edit.lp:2: .* no effect.*core.lp:\d+ .* copy of the core"
    ):
        solve(BOTTLES, variants=[lp(STEP + choice)])


@pytest.mark.parametrize(
    "choice",
    [
        "1 { occurs(A,t) : action(A) } 1.",
        "{ occurs(pour(1,2),t) } 0 :- t = 1.",
        "{ occurs(wave,t) }.",
        "{ occurs(A,t) : action(A); occurs(wave,t) } 2.",
        "{ occurs(pour(A,B),t) : capacity(A,_), capacity(B,_) } 2.",
        "1 { occurs(A,t) : action(A), A != pour(1,3) } 2.",
        "1 { occurs(A,t) : action(A) } 2 :- A = pour(1,3), t = 1.",
        "2 { occurs(A,t) : action(A) } 2 :- holds(jug(1),4,t-1).",
    ],
)
def test_a_choice_that_has_an_effect_or_repeats_the_core_stays(choice, lp):
    assert solve(BOTTLES, variants=[lp(STEP + choice)], max_steps=3).lower_bound >= 2


def test_the_remedy_works_and_an_edit_may_then_ask_for_less(lp):
    core = (ROOT / "encodings/core.lp").read_text()
    lp(core.replace("action(Action) } 1.", "action(Action) } 2."), "core.lp")
    rules = lp((ROOT / "encodings/pour.lp").read_text(), "pour.lp")
    edit = lp(STEP + "1 { occurs(A,t) : action(A) } 1.")
    assert solve(BOTTLES, rules=rules, variants=[edit]).length == solve(BOTTLES).length
