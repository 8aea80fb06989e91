"""Makes a solver that is a Python function behave as one that is a program."""

import json
import os
import pickle
import sys
from collections.abc import Iterable


def main() -> None:
    """Standard input holds the pickled function, and then the puzzle."""
    answers = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)  # What the function prints is not its answer.
    function = pickle.load(sys.stdin.buffer)
    plan = function(json.load(sys.stdin.buffer))
    if isinstance(plan, Iterable) and not isinstance(plan, str):
        plan = " ".join(map(str, plan))
    with answers:
        print("unsolvable" if plan is None else plan, file=answers)
