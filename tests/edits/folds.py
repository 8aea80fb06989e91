"""One generated condition, as it is written and as it is folded into the state.

PYTHONPATH=tests python -m edits.folds FIRST_SEED LAST_SEED

The two must hold at the same steps of every line of play. That shows far more than a verdict does.
"""

import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

from clingo import Function, Number
from edits.grammar import Grammar
from edits.memory import TABLES
from edits.puzzles import Sample
from edits.truth import Refused, horizons
from support import problem_of

from pysolve import InputError, Rules
from pysolve.model.errors import NoShortcut

STEPS = 7
DIAL = """
init(dial,0). action(turn(1,1); turn(2,2)). holds(V,X,0) :- init(V,X).
#program step(t).
1 { occurs(A,t) : action(A) } 1.
becomes(dial,(X+N)\\3,t) :- occurs(turn(N,_),t), holds(dial,X,t-1).
holds(V,X,t) :- becomes(V,X,t), not instead(V,_,t).
holds(V,X,t) :- instead(V,X,t).
#program check(t).
#show occurs/2. #show holds/3. #show flag/1.
#program base.
"""
SAMPLE = Sample(None, [], DIAL, ["dial"], "012", ["turn(1,1)", "turn(2,2)"], "turn(A,B)")
USES = [
    *["#program step(t). flag(t) :- <<memory>>."] * 4,
    *["#program check(t). flag(t) :- <<memory>>."] * 3,
    "#program step(t). flag(t) :- <<memory>>; <<memory>>.",
    "#program step(t). flag(t) :- <<memory>>. instead(dial,0,t) :- flag(t).",
    "#program step(t). flag(t+<<few>>) :- <<memory>>. :- flag(t), flag(t-1), holds(dial,0,t).",
    "p(<<small>>-1;4). #program step(t). p(t) :- <<memory>>. flag(t) :- p(t-<<small>>).",
    "#program check(t). n(N,t) :- N = #count { <<element>> }. flag(t) :- <<reading>>.",
    "#program check(t). p(t) :- <<memory>>. flag(t) :- #count { T : p(T) } <<order>> 2.",
]


def plays(program):
    """Every line of play, with the steps at which the flag is up."""
    *_, (_, control) = horizons(program, STEPS, "--models=0", "--project=show")
    with control.solve(yield_=True) as models:
        ahead = {Function("flag", [Number(STEPS + lead)]) for lead in (1, 2, 3)}
        return {frozenset(model.symbols(shown=True)) - ahead for model in models}


def compare(edit, folder):
    """Returns why the edit was not folded, or None if it was, and exactly."""
    expected = plays(DIAL + edit)
    Path(folder, "dial.lp").write_text(DIAL + edit)
    problem = problem_of(Rules([Path(folder, "dial.lp")]))
    try:
        form = problem.form()
    except NoShortcut as obstacle:
        return str(obstacle).split(" ", 4)[-1].removesuffix(", and the moves depend on it")
    if form.objections:
        return form.objections[0].reason
    try:
        assert plays(f"{form.text} #show occurs/2. #show holds/3. #show flag/1.") == expected
    except Refused as error:
        raise AssertionError("clingo refuses the folded rules") from error
    return None


def edit_of(seed):
    dice = random.Random(seed)
    return Grammar(dice, SAMPLE).fill(f"{TABLES}\n{dice.choice(USES)}")


def outcome(seed, folder):
    try:
        return compare(edit_of(seed), folder) or "folded"
    except (Refused, InputError):
        return "not a valid program"


def main(first, last):
    tally = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(first, last + 1):
            try:
                result = outcome(seed, folder)
            except Exception as error:
                result = f"WRONG {error!r}"
            tally[result] += 1
            if "WRONG" in result:
                print(f"seed {seed}: {result}: {edit_of(seed).splitlines()[-1]}", flush=True)
    print(dict(tally))
    return any("WRONG" in result for result in tally)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
