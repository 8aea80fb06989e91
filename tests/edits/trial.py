"""One generated edit, put to the product and to the truth.

PYTHONPATH=tests python -m edits.trial FIRST_SEED LAST_SEED
"""

import os
import random
import re
import sys
import tempfile
import traceback
from collections import Counter
from math import inf
from pathlib import Path

from edits.grammar import Grammar
from edits.puzzles import FAMILIES
from edits.truth import Refused, Truth
from support import SEARCHES, check, explore, run_job

from pysolve import InputError, Rules
from pysolve.search.schedule import Schedule, Turn
from pysolve.search.searches import Searches

LIMIT = 6
MODES = ["shortest", "shortest", "count", "cheapest", "cheapest", "any", "check", "explore"]


class Trial:
    def __init__(self, seed, folder):
        self.dice = dice = random.Random(seed)
        self.sample = sample = dice.choice(FAMILIES)(dice)
        self.mode, grammar = dice.choice(MODES), Grammar(dice, sample)
        self.edit = grammar.edit()
        if self.mode == "cheapest" and "cost" not in self.edit:
            grammar.part = "step"
            self.edit += grammar.fill("\n#program step(t). cost(<<small>>,fee,t) :- <<trigger>>.")
        Path(folder, "edit.lp").write_text(self.edit)
        Path(folder, "own.lp").write_text(sample.program)
        self.puzzle = sample.puzzle or Rules([Path(folder, "own.lp")])
        self.options = {"variants": [*sample.variants, Path(folder, "edit.lp")]}
        self.tally = Counter()

    def run(self):
        """Returns a tally of what was put to the test."""
        try:
            program = f"{self.sample.program}\n{self.edit}\n"
            self.truth = Truth(program, LIMIT, self.mode == "cheapest")
            {"check": self.check, "explore": self.explore}.get(self.mode, self.solve)()
            self.tally.update(["judged", self.mode])
        except Refused:
            self.tally["refused by clingo"] += 1
        return self.tally

    def solve(self):
        dice, options = self.dice, dict(self.options)
        options |= {self.mode: True} if self.mode != "shortest" else {}
        options |= {"count": True} if self.mode == "cheapest" and dice.random() < 0.4 else {}
        engine = dice.choice(["plain", "asp", "auto", "auto"])
        self.judge(
            run_job("solving", self.puzzle, engine=engine, max_steps=LIMIT, **options), LIMIT
        )
        searches = [
            s for s in SEARCHES if self.mode != "cheapest" or ("_search" in s and "tile" not in s)
        ]
        if "slide" not in self.sample.pattern:
            searches = [s for s in searches if s not in ("guided_search", "tile_search")]
        for search in searches:
            opening = [Turn(Searches.start_check, inf)]
            opening += (
                [Turn(Searches.move_table, inf)]
                if "slide" in self.sample.pattern
                and search in ("guided_search", "tile_search", "pruned_loop")
                else []
            )
            details = {"schedule": Schedule((*opening, Turn(getattr(Searches, search), 30_000)))}
            limit = dice.choice([None, dice.randint(1, LIMIT)])
            result = run_job("solving", self.puzzle, details, max_steps=limit, **options)
            self.judge(result, None)
            if SEARCHES[search] in (result.found_by, result.proved_by):
                self.tally[search] += 1

    def judge(self, result, complete_to):
        """A result may say less than the truth, unless it is `complete_to` some length."""
        truth = self.truth
        assert not [warning for warning in result.warnings if "fault in itself" in warning]
        if result.status == "unsolvable":
            assert truth.shortest is None
            assert Truth(truth.program, LIMIT + 3, False).shortest is None
            return
        assert truth.shortest is None or result.lower_bound <= truth.shortest
        if result.status == "unknown":
            assert complete_to is None or result.lower_bound > complete_to
            return
        cost = result.cost if truth.weighs_costs else result.length
        assert truth.cost_of([self.actions_in(step) for step in result.moves]) == cost
        ranks = [(price, length) for length, price in truth.costs.items()]
        if result.optimal or (complete_to and self.mode != "any"):
            assert all((cost, result.length) <= rank for rank in ranks)
        if result.plan_count is not None and (plans := truth.plans(result.length)):
            assert result.plan_count == len(plans)

    def actions_in(self, step):
        idle = "no_action_at_all" if "no_action" in self.sample.actions else "no_action"
        return set(re.split(r' \+ (?!b")', step)) - {idle}

    def written(self, steps):
        idle = "no_action_at_all" if "no_action" in self.sample.actions else "no_action"
        return " ".join(" + ".join(sorted(step)) or idle for step in steps)

    def check(self):
        dice, truth = self.dice, self.truth
        plans = truth.shortest is not None and truth.plans(truth.shortest)
        plan = dice.choice(plans) if plans else []
        options = self.options | {"engine": dice.choice(["plain", "auto"]), "max_steps": LIMIT}
        if plans:
            review = check(self.puzzle, self.written(plan), **options)
            assert (review.status, review.optimal) == ("valid", True)
        if plan:
            cut = dice.randrange(len(plan))
            review = check(self.puzzle, self.written(plan[:cut]), **options)
            assert (review.status, review.remaining) == ("incomplete", len(plan) - cut)
        other, at = list(plan), dice.randint(0, len(plan))
        other[at : at + dice.randint(0, 1)] = [
            set(dice.sample(self.sample.actions, dice.choice([1, 1, 1, 2])))
        ]
        details = {"plan": self.written(other), "advise": False}
        review = run_job("checking", self.puzzle, details, **options)
        assert (review.status == "valid") == (truth.cost_of(other) is not None)
        if review.status == "illegal" and plans:
            assert other[: review.step] not in [each[: review.step] for each in plans]

    def explore(self, depth=4):
        try:
            found = explore(self.puzzle, depth, **self.options)
        except InputError as error:
            assert "to explore" in str(error) or "driver's own" in str(error)
            return
        shortest = self.truth.shortest
        assert found.goal_depth == (
            shortest if shortest is not None and shortest <= depth else None
        )
        layers = self.truth.layers(depth)
        if layers is None or any(len(dict(s)) != len(s) for layer in layers for s in layer):
            return
        graph, expected, actual = found._graph, {}, {}
        for time, layer in enumerate(layers):
            for state in layer:
                expected.setdefault(self.nameless(self.puzzle.decode(dict(sorted(state)))), time)
        for state, time in zip(graph.states, graph.depths, strict=True):
            actual.setdefault(self.nameless(state), time)
        assert actual == expected
        self.tally["maps compared"] += 1

    def nameless(self, state):
        """A map counts positions once if they differ only by the names of pieces."""
        return re.sub("[ABC]", "X", str(state))


def main(first, last):
    tally = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(first, last + 1):
            trial = Trial(seed, folder)
            try:
                tally += trial.run()
            except Exception:
                tally["WRONG"] += 1
                cause = "".join(
                    traceback.format_exc().splitlines(True)[-int(os.environ.get("TB", 4)) :]
                )
                print(f"seed {seed}, {trial.mode}, {trial.puzzle} {trial.sample.variants}")
                print(trial.edit, cause, sep="\n", flush=True)
    print(dict(tally))
    return 1 if tally["WRONG"] else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
