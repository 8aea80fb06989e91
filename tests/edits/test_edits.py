"""A seeded slice of the generated edits. docs/premises.md says how to run many."""

from collections import Counter

import pytest
from edits.trial import Trial
from support import SEARCHES


@pytest.mark.parametrize("first", [0, 75])
def test_no_edit_gets_a_wrong_verdict_and_every_search_has_its_say(first, tmp_path):
    tally = Counter()
    for seed in range(first, first + 75):
        trial = Trial(seed, tmp_path)
        print(f"seed {seed}")
        tally += trial.run()
    assert all(tally[name] for name in [*SEARCHES, "circuits", "maps compared", "check"]), tally
