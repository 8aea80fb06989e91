"""One game in one style, put to the product and to the oracle.

PYTHONPATH=tests python -m styles.trial FIRST_SEED LAST_SEED
"""

import random
import re
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from styles.oracle import Oracle
from styles.writing import Writing
from support import check, only, run_job

from pysolve import InputError, Rules
from pysolve.verbs.jobs import Explore, Solve

LIMIT = 7
MODES = ["shortest", "shortest", "all", "all", "minimize", "cheapest", "any", "check", "explore"]
SEARCHES = ["state_search", "compiled_search"]


class Trial:
    def __init__(self, seed, folder):
        self.dice = random.Random(seed)
        self.mode = self.dice.choice(MODES)
        self.writing = Writing(self.dice, has_costs=self.mode in ("minimize", "cheapest"))
        self.oracle = Oracle(self.writing, LIMIT)
        Path(folder, "game.lp").write_text(self.writing.text())
        self.puzzle = Rules([Path(folder, "game.lp")])
        self.tally = Counter()

    def run(self):
        """Returns a tally of what was put to the test."""
        try:
            getattr(self, self.mode if self.mode in ("check", "explore") else "solve")()
            self.tally[self.mode] += 1
        except InputError as error:
            if not re.search("one step at a time|no fixed graph|cost for each step", str(error)):
                raise
            self.declined(str(error))
        return self.tally

    def declined(self, reason):
        self.tally["declined"] += 1
        if not self.writing.has_memory:
            self.tally[f"needlessly: {re.split(r'lp:[0-9]+', reason)[-1]}"] += 1

    def solve(self):
        options = {"is_fresh": False}
        options |= {self.mode: True} if self.mode in ("all", "cheapest", "any") else {}
        is_listed = self.mode == "minimize" or (
            self.mode == "cheapest" and self.dice.random() < 0.5
        )
        options |= {"all": True} if is_listed else {}
        engine = self.dice.choice(["plain", "auto", "auto"])
        result = run_job(Solve(), self.puzzle, engine=engine, max_steps=LIMIT, **options)
        self.judge(result, is_complete=True)
        for search in [*SEARCHES, *["greedy_search"] * (self.mode == "any")]:
            # Each runs alone, or the loop would answer first.
            result = run_job(Solve(schedule=only(search, work=300_000)), self.puzzle, **options)
            self.judge(result, is_complete=False)
            self.tally[search] += result.status != "unknown"
            self.tally["proofs"] += result.status == "unsolvable"

    def judge(self, result, is_complete):
        shortest = self.oracle.shortest
        assert not [warning for warning in result.warnings if "fault in itself" in warning]
        if result.status == "unsolvable":
            assert shortest is None
            return
        assert shortest is None or result.lower_bound <= shortest
        if result.status == "unknown":
            assert not is_complete or (shortest is None and result.lower_bound == LIMIT + 1)
            return
        if result.length > LIMIT:
            assert not is_complete and (shortest is None or self.mode in ("any", "cheapest"))
        elif self.mode == "cheapest":
            assert result.cost == self.oracle.costs[result.length]
            assert result.cost == min(self.oracle.costs.values()) or not result.optimal
        elif self.mode != "any":
            assert (result.length, result.optimal) == (shortest, True)
        if result.length <= LIMIT and (plans := self.oracle.plans(result.length)) is not None:
            assert shown(result.moves) in plans
            if result.plans is not None:
                assert (result.plan_count, set(map(shown, result.plans))) == (len(plans), plans)

    def check(self):
        shortest = self.oracle.shortest
        plans = shortest is not None and self.oracle.plans(shortest)
        if not plans:
            return
        plan = sorted(self.dice.choice(sorted(plans, key=sorted)))
        review = check(self.puzzle, " ".join(plan), max_steps=LIMIT)
        assert (review.status, review.shortest) == ("valid", shortest)
        if self.writing.shows != "actions" or not plan:
            return
        name, time = self.dice.choice(["go", "flip"]), self.dice.randint(0, shortest + 1)
        arguments = [self.dice.randint(1, 3), time][:: -1 if self.writing.is_time_first else 1]
        other = {*self.dice.sample(plan, len(plan) - self.dice.randint(0, 1))}
        other |= {f"{name}({arguments[0]},{arguments[1]})"} if self.dice.random() < 0.7 else set()
        review = check(self.puzzle, " ".join(sorted(other)), is_fresh=False, max_steps=LIMIT)
        horizons = [each for each in range(LIMIT + 3) if self.oracle.accepts(each, other)]
        assert (review.status == "valid") == bool(horizons), (other, review.reason)
        assert not horizons or review.length == horizons[0]

    def explore(self):
        found, compiled = (
            run_job(Explore(head_start=work), self.puzzle, is_fresh=False) for work in (10**9, 0)
        )
        for key in ("depths", "move_count", "goal_depth", "solvable_count"):
            assert getattr(found, key) == getattr(compiled, key)
        if self.oracle.shortest is not None or (found.goal_depth or 99) <= LIMIT:
            assert found.goal_depth == self.oracle.shortest
        if not (self.writing.has_memory or self.writing.is_loose):
            atoms = {atom for state in found._graph.states for atom in state}
            places = {int(atom[3]) for atom in atoms if atom.startswith("at(")}
            assert places == set().union(*map(self.oracle.places, range(1, 11)), {1})


def shown(atoms):
    return frozenset(atom for atom in atoms if "query" not in atom)


def main(first, last):
    tally = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(first, last + 1):
            trial = Trial(seed, folder)
            try:
                tally += trial.run()
            except Exception:
                tally["WRONG"] += 1
                cause = "".join(traceback.format_exc().splitlines(True)[-3:])
                print(f"seed {seed}, {trial.mode}\n{cause}", flush=True)
                print(trial.writing.text() if first == last else "", end="")
    print(dict(tally))
    return 1 if tally["WRONG"] else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
