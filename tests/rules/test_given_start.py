"""A start given with the puzzle replaces the one in its rules or is refused, never ignored."""

import pytest
from support import ROOT, STEP, solve

from pysolve import InputError, Rules

CLIMB = (
    "init(x,0). goal(x,5). action(up)."
    + STEP
    + "becomes(x,X+1,t) :- occurs(up,t), holds(x,X,t-1), X < 5."
)
USUAL = "holds(Variable,Value,0) :- init(Variable,Value)."
ANOTHER = "\nholds(V,X,0) :- init(V,X), V != y."


def climb_from_3(start_rule, lp):
    core = (ROOT / "encodings/core.lp").read_text()
    assert USUAL in core
    return Rules([lp(CLIMB, "climb.lp"), lp(core.replace(USUAL, start_rule))], start={"x": 3})


@pytest.mark.parametrize(
    "start_rule",
    [
        USUAL,
        "holds(V, X, 0) :- init(V, X) .",
        "holds(V,X,0) :-  % d\u00e9part\n    init(V,X). more.",
        'name("d\u00e9part"). ' + USUAL,
    ],
)
def test_the_start_rule_is_known_however_it_is_written(start_rule, lp):
    assert solve(climb_from_3(start_rule, lp)).length == 2


@pytest.mark.parametrize(
    "start_rule",
    [
        "% " + USUAL + ANOTHER,
        "-" + USUAL + ANOTHER,
        "old_" + USUAL + ANOTHER,
        "#program old. " + USUAL + " #program base." + ANOTHER,
        "#program step(t). " + USUAL + " #program base." + ANOTHER,
        "holds(x,X,0) :- init(x,X).",
        "holds(V,0,0) :- init(V,0).",
        "holds(V,V,0) :- init(V,V)." + ANOTHER,
    ],
)
def test_a_rule_that_only_looks_like_it_is_refused(start_rule, lp):
    with pytest.raises(InputError, match="another start needs the core's rule"):
        solve(climb_from_3(start_rule, lp))
