"""`compare` with several `--rules`, with `--only`, and its row `rules-bfs`."""

import json
from pathlib import Path

import pytest
from support import BOTTLE_WORDS, BOTTLES, STEP, command, run_job

import pysolve
from pysolve import InputError, Rules, Slide
from pysolve.verbs.jobs import SearchBreadthFirst

CASES = Path(__file__).parent / "diff_cases"
FROGS = {kind: (CASES / f"frog-{kind}.lp").read_text() for kind in ("own", "fixed")}


def test_each_encoding_gets_a_row_under_the_plain_loop():
    run = command(f"compare {BOTTLE_WORDS} --rules right.lp --rules full-jug.lp --json", cwd=CASES)
    found = json.loads(run.stdout)
    rows = [(row["name"], row["length"], row["replayed"]) for row in found["solvers"]]
    assert rows == [("right.lp", 7, True), ("full-jug.lp", 7, True)]
    assert found["agree"] and run.returncode == 0 and "conflicts" in found["solvers"][0]["work"]


def test_whole_programs_that_disagree_are_no_fault(lp):
    files = lp(FROGS["own"], "a.lp"), lp(FROGS["fixed"].replace("at(5,n)", "at(2,n)"), "b.lp")
    run = command("compare rules --rules", files[0], "--rules", files[1])
    assert run.returncode == 0 and "different answers; `pysolve diff`" in run.stdout


def test_other_verbs_refuse_a_second_encoding():
    with pytest.raises(InputError, match="--rules takes one file"):
        pysolve.solve(BOTTLES, rules=["a.lp", "b.lp"])


def test_only_keeps_the_rows_that_it_names():
    found = pysolve.compare(BOTTLES, only=["bfs", "rules-bfs"], variants=["leak"])
    assert [(row.name, row.status == "not applicable") for row in found.solvers] == [
        ("rules-bfs", False),
        ("bfs", True),
    ]
    with pytest.raises(InputError, match=r"--only dfs: .* rules-bfs, networkx"):
        pysolve.compare(BOTTLES, only="dfs")


@pytest.mark.parametrize("kind", ["own", "fixed"])
def test_plans_in_a_vocabulary_of_their_own_are_replayed(lp, kind):
    found = pysolve.compare(Rules(lp(FROGS[kind])), only=["plain", "rules-bfs"])
    assert [(row.length, row.replayed) for row in found.solvers] == [(3, True)] * 2


def test_breadth_first_search_uses_no_other_search():
    found = run_job(SearchBreadthFirst(), Slide.parse("2 1 3/4 5 6/7 8 0"))
    assert (found.status, found.proved_by) == ("unsolvable", "state-search")
    assert found.stats["states"] == 181_440


def test_breadth_first_search_follows_rules_without_a_graph_of_states(lp):
    no_return = (
        f"{STEP}other(S,t) :- S = 0..t-1, holds(V,X,t), not holds(V,X,S).\n"
        ":- S = 0..t-1, not other(S,t)."
    )
    for goal, status, length in ((1, "solved", 2), (4, "unsolvable", None)):
        jugs = pysolve.Pour((5, 3, 2), goal=goal) if length else pysolve.Pour((5, 3), goal=goal)
        found = run_job(SearchBreadthFirst(), jugs, variants=[lp(no_return)])
        assert (found.status, found.length) == (status, length)
