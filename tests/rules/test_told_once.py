"""One slip gives one warning, however many rules it shows in."""

import pytest
from support import BOTTLES, ROOT, solve

POUR = (ROOT / "encodings/pour.lp").read_text()


@pytest.mark.parametrize(
    "right, wrong, advice",
    [
        ("#program step(t).", "", "put `#program step(t).` above (also at lines 22, 23,"),
        ("step(t).", "step(k).", "this part calls it k"),
        ("room_in(Jug,", "room_inn(Jug,", "did you mean room_inn? (also at lines 26 and 28)"),
        ("Capacity-Amount,t)", "Capacity-Amount)", "add the time t"),
        ("becomes(", "become(", "did you mean becomes? (also at line 34)"),
        ("action(pour", "actions(pour", "did you mean action?"),
        ("action(pour", "action(poor", "no action pour(_,_); did you mean poor?"),
        ("capacity(", "capacty(", "did you mean capacity?"),
        ("t-1", "t+1", "look back with t-1"),
    ],
)
def test_a_slip_is_told_once(lp, right, wrong, advice):
    (warning,) = solve(BOTTLES, rules=lp(POUR.replace(right, wrong)), max_steps=3).warnings
    assert advice in warning
