"""A seeded slice of the games in many styles. `styles/trial.py` says how to run thousands."""

from collections import Counter

from styles.trial import MODES, SEARCHES, Trial


def test_no_style_gets_a_wrong_verdict_and_every_search_has_its_say(tmp_path):
    tally = Counter()
    for seed in range(36):
        print(f"seed {seed}")
        tally += Trial(seed, tmp_path).run()
    assert all(tally[name] for name in [*SEARCHES, *MODES, "proofs"]), tally
