"""Rules that keep the core's names but shift their time are not decoded one step off."""

from pathlib import Path

import pytest
from support import CHECK, STEP, check, solve

from pysolve import Rules, Slide
from pysolve.rules.catalogue import shipped_path

COUNTER = (
    "init(x,0). action(walk;hop). holds(V,X,0) :- init(V,X). #show occurs/2."
    + STEP
    + "becomes(x,X+1,t) :- occurs(_,WHEN), holds(x,X,t-1). holds(V,X,t) :- becomes(V,X,t)."
    + CHECK
    + ":- query(t), not holds(x,2,t)."
)


@pytest.mark.parametrize(
    "choice",
    [
        STEP + "1 { occurs(A,t-1) : action(A) } 1.",
        STEP + "1 { occurs(A,T) : action(A) } 1 :- T = t-1.",
        CHECK + "1 { occurs(A,t) : action(A) } 1 :- not query(t).",
    ],
)
def test_actions_one_step_early(choice, lp):
    puzzle = Rules(lp(COUNTER.replace("WHEN", "t-1") + choice))
    result = solve(puzzle, count=True)
    assert (result.length, result.plan_count) == (2, 4)
    assert check(puzzle, " ".join(result.moves)).status == "valid"


def test_a_time_that_is_only_renamed_is_the_usual_one(lp):
    choice = STEP + "1 { occurs(A,T) : action(A) } 1 :- T = t."
    assert check(Rules(lp(COUNTER.replace("WHEN", "t") + choice)), "walk hop").status == "valid"


def test_a_family_with_states_one_step_late_shows_none_of_them(lp):
    core, slide = (Path(shipped_path(name)).read_text() for name in ("core", "slide"))
    text = core + slide.replace('#include "core.lp".', "#program base.")
    late = {
        "0) :- init": "1) :- init",
        ",t-1)": ",t )",
        "Value,t) :- becomes": "Value,t+1) :- becomes",
    }
    for before in ("Value,t) :- instead", "Value,t) :- holds", "not holds(Variable,Value,t)"):
        late[before] = before.replace(",t)", ",t+1)")
    for before, after in late.items():
        text = text.replace(before, after)
    board, rules = Slide.parse("1 2 3/4 0 6/7 5 8"), lp(text)
    result = solve(board, rules=rules)
    assert (result.length, result.optimal, result.states) == (2, True, None)
    assert check(board, " ".join(result.moves), rules=rules).status == "valid"
