"""Every verb under rules that read the clock or the past."""

from pathlib import Path

import pytest
from support import solve

from pysolve import Blocks, Pour, Slide, Tubes

TIME = Path(__file__).parent / "time"
JUGS = 31, 19, 13, 7
HARDEST = Slide.parse("8 6 7/2 5 4/3 0 1")
KLOTSKI = Blocks.parse("BAAC/BAAC/DEEF/DGHF/I..J", goal="A:4,2")
KNOWN = {
    "tap-twice": (Pour((8, 14, 20, 27), (0, 0, 0, 0), (1, 1, 1, None)), ["tap"], 14),
    "evaporate": (Pour(JUGS, goal=(9, 9, 9, 0)), [], 14),
    "each-once": (Pour(JUGS, goal=(10, 10, 11, 0)), [], None),
    "via": (Pour(JUGS, goal=(15, 15, 1, 0)), [], 13),
    "timetable": (Pour(JUGS, goal=(15, 15, 1, 0)), [], 15),
    "even-steps": (HARDEST, [], None),
    "within-five": (HARDEST, [], 39),
    "joker": (Slide.parse("8 6 7/2 5 4/1 0 3"), [], 22),
    "every-fifth": (KLOTSKI, ["any-path"], 95),
    "late-tube": (Tubes.parse("ABCD/EFGA/BDFC/GEAB/CFDE/AGBF/DCEG/./."), [], 22),
}


@pytest.mark.parametrize("name", KNOWN)
def test_a_known_answer_is_proved(name):
    puzzle, variants, length = KNOWN[name]
    result = solve(puzzle, variants=[*variants, TIME / f"{name}.lp"])
    assert (result.status, result.length) == ("solved" if length else "unsolvable", length)
    assert result.optimal or length is None
    assert result.proved_by and not result.warnings
