"""One generated edit, put to the product and to the truth.

PYTHONPATH=tests python -m edits.trial FIRST_SEED LAST_SEED [memory]
"""

import random
import re
import sys
import tempfile
import traceback
from collections import Counter
from contextlib import suppress
from functools import cached_property
from math import inf
from pathlib import Path

from edits.grammar import Grammar
from edits.puzzles import FAMILIES
from edits.truth import Refused, Truth
from support import SEARCHES, check, only, problem_of, run_job

from pysolve import InputError, Rules
from pysolve.model.errors import NoShortcut, UnknownValue
from pysolve.search.states.by_clingo import ClingoSpace
from pysolve.search.states.compiling import CircuitCache, Compilation
from pysolve.verbs.jobs import Check, Explore, Solve

LIMIT = 6
MODES = [
    "shortest",
    "shortest",
    "count",
    "cheapest",
    "cheapest",
    "any",
    "check",
    "explore",
    "circuit",
]


class Trial:
    def __init__(self, seed, folder, with_memory=False):
        self.dice = dice = random.Random(seed)
        self.sample = sample = dice.choice(FAMILIES)(dice)
        self.mode, grammar = dice.choice(MODES), Grammar(dice, sample)
        self.edit = grammar.edit_with_memory() if with_memory else grammar.edit()
        if self.mode == "cheapest" and "cost" not in self.edit:
            grammar.part = "step"
            self.edit += grammar.fill("\n#program step(t). cost(<<small>>,fee,t) :- <<trigger>>.")
        Path(folder, "edit.lp").write_text(self.edit)
        Path(folder, "own.lp").write_text(sample.program)
        self.puzzle = sample.puzzle or Rules([Path(folder, "own.lp")])
        self.options = {"variants": [*sample.variants, Path(folder, "edit.lp")]}
        self.options["is_fresh"] = False  # The runs of one trial need not parse the rules again.
        self.with_memory, self.tally = with_memory, Counter()

    def run(self):
        """Returns a tally of what was put to the test."""
        try:
            program = f"{self.sample.program}\n{self.edit}\n"
            self.truth = Truth(program, LIMIT, self.mode == "cheapest")
            getattr(self, self.mode if self.mode in ("check", "explore", "circuit") else "solve")()
            self.tally.update(["judged", self.mode])
        except Refused:
            self.tally["not a valid program"] += 1
        return self.tally

    def solve(self):
        dice, options = self.dice, dict(self.options)
        options |= {self.mode: True} if self.mode != "shortest" else {}
        options |= {"count": True} if self.mode == "cheapest" and dice.random() < 0.4 else {}
        engine = dice.choice(["plain", "asp", "auto", "auto"])
        self.judge(run_job(Solve(), self.puzzle, engine=engine, max_steps=LIMIT, **options), LIMIT)
        for search in self.searches(options):
            limit = dice.choice([None, dice.randint(1, LIMIT)])
            details = {"schedule": only(search, work=20_000)}
            result = run_job(Solve(**details), self.puzzle, max_steps=limit, **options)
            self.judge(result, None)
            is_compiled = "compiled" in (result.method or "")
            if SEARCHES.get(search, search.replace("_", "-")) in (
                result.found_by,
                result.proved_by,
            ):
                assert is_compiled or search not in ("compiled_search", "tile_search")
                self.tally[search] += 1

    def searches(self, options):
        """Two of those that may apply. Each runs alone, so that no other can cover for it."""
        names = ["state_search", "compiled_search"]
        names += ["pruned_loop"] if self.mode != "cheapest" else []
        if self.sample.pattern.startswith("slide"):
            names += ["guided_search"] + (["tile_search"] * 2 if self.mode != "cheapest" else [])
        chosen = set(self.dice.sample(names, 2))
        if self.with_memory:
            chosen |= {"state_search", "compiled_search"}
        if self.mode == "any":
            chosen.add("greedy_search")
        elif "estimate" in self.edit and not options.get("count"):
            chosen.add("estimated_search")
        return sorted(chosen)

    def circuit(self):
        """The compiled moves against clingo's, from each of the first reachable states."""
        options = {"variants": self.options["variants"], "cheapest": self.dice.random() < 0.5}
        problem = problem_of(self.puzzle, **options)
        with suppress(NoShortcut):
            space = ClingoSpace(problem)
            compilation = Compilation(problem, space, CircuitCache())
            list(compilation.run())
            compiled = compilation.result
            layer = seen = {space.starts[0].state}
            with suppress(UnknownValue):
                while layer and len(seen) < 150:
                    states = sorted(layer)
                    moves = list(space.moves_from(states))
                    ours = compiled.moves_from(states)
                    if any(compiled.circuit.is_last):  # It then leaves out where a last move ends.
                        assert list(map(without_ends, ours)) == list(map(without_ends, moves))
                    else:
                        assert list(ours) == moves
                    layer = {move.state for found in moves for move in found} - seen
                    seen = seen | layer
                    self.tally["states compared"] += len(states)
                self.symmetry(space, compiled, sorted(seen - layer))
            self.tally["circuits"] += 1

    def symmetry(self, space, compiled, states):
        """States with one key must have the same moves, and both spaces must agree on the keys."""
        keys, _ = compiled.keys_of(compiled.pack(states))
        packed = [tuple(row[: compiled.circuit.packing.words]) for row in keys.tolist()]
        outlooks = {}

        def kind_of(state):
            """A state that ties two objects together is its own key, unlike any swap of it."""
            return "tied" if space.key(state) == state else space.key(state)

        for state, key, moves in zip(states, packed, compiled.moves_from(states), strict=True):
            outlook = Counter((move.cost, move.ends_plan, kind_of(move.state)) for move in moves)
            assert outlooks.setdefault(space.key(state), outlook) == outlook
            assert outlooks.setdefault(("packed", key), compiled.key(state)) == compiled.key(state)
        assert len(set(packed)) == len(set(map(compiled.key, states)))
        if len(set(packed)) < len(states):
            self.tally["circuits with symmetry"] += 1

    def judge(self, result, complete_to):
        """A result may say less than the truth, unless it is `complete_to` some length."""
        truth = self.truth
        assert not [warning for warning in result.warnings if "fault in itself" in warning]
        if result.status == "unsolvable":
            assert truth.shortest is None
            assert self.longer_truth.shortest is None
            return
        assert truth.shortest is None or result.lower_bound <= truth.shortest
        if result.status == "unknown":
            assert complete_to is None or result.lower_bound > complete_to
            return
        cost = result.cost if truth.weighs_costs else result.length
        assert truth.cost_of(tuple(map(self.actions_in, result.moves))) == cost
        ranks = [(price, length) for length, price in truth.costs.items()]
        if result.optimal or (complete_to and self.mode != "any"):
            assert all((cost, result.length) <= rank for rank in ranks)
        if result.plan_count is not None and (plans := truth.plans(result.length)):
            assert result.plan_count == len(plans)

    @cached_property
    def longer_truth(self):
        return Truth(self.truth.program, LIMIT + 2, False)

    def actions_in(self, step):
        idle = "no_action_at_all" if "no_action" in self.sample.actions else "no_action"
        return frozenset(re.split(r' \+ (?!b")', step)) - {idle}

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
        is_plan = truth.cost_of(tuple(map(frozenset, other))) is not None
        review = run_job(Check(**details), self.puzzle, **options)
        assert (review.status == "valid") == is_plan
        if review.status == "illegal" and plans:
            assert other[: review.step] not in [each[: review.step] for each in plans]

    def explore(self, depth=4):
        try:
            details = {"depth": depth, "head_start": self.dice.choice([0, inf])}
            found = run_job(Explore(**details), self.puzzle, **self.options)
        except InputError as error:
            assert "to explore" in str(error) or "driver's own" in str(error)
            return
        shortest = self.truth.shortest
        if found.goal_depth is not None or (shortest is not None and shortest <= depth):
            assert found.goal_depth == shortest
        details = {"depth": depth, "head_start": 0, "with_graph": False}
        counted = run_job(Explore(**details), self.puzzle, **self.options)
        for key in ("depths", "move_count", "complete", "goal_depth", "amounts"):
            assert getattr(counted, key) == getattr(found, key)
        assert not [w for w in found.warnings + counted.warnings if "fault in itself" in w]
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


def without_ends(moves):
    return {move._replace(state=()) if move.ends_plan else move for move in moves}


def main(first, last, with_memory):
    tally = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(first, last + 1):
            trial = Trial(seed, folder, with_memory)
            try:
                tally += trial.run()
            except Exception:
                tally["WRONG"] += 1
                cause = "".join(traceback.format_exc().splitlines(True)[-6:])
                print(f"seed {seed}, {trial.mode}, {trial.puzzle} {trial.sample.variants}")
                print(trial.edit, cause, sep="\n", flush=True)
    print(dict(tally))
    return 1 if tally["WRONG"] else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:3]), "memory" in sys.argv))
