"""A seeded slice of the generated edits. docs/premises.md says how to run many."""

from collections import Counter

import pytest
from edits.folds import outcome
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


def test_no_edit_with_a_memory_gets_a_wrong_verdict(tmp_path):
    tally = Counter()
    for seed in range(24):
        print(f"seed {seed}")
        tally += Trial(seed, tmp_path, with_memory=True).run()
    assert min(tally["state_search"], tally["compiled_search"]) > 5, tally


def test_a_folded_condition_holds_just_where_the_written_one_does(tmp_path):
    tally = Counter()
    for seed in range(120):
        print(f"seed {seed}")
        tally[outcome(seed, tmp_path)] += 1
    assert tally["folded"] > 90, tally
