"""Makes a solver that is a Python function behave as one that is a program."""

import json
import os
import pickle
import sys
from collections.abc import Iterable


def main(path: str) -> None:
    answers = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)  # What the function prints is not its answer.
    with open(path, "rb") as file:
        function = pickle.load(file)
    plan = function(json.load(sys.stdin))
    if isinstance(plan, Iterable) and not isinstance(plan, str):
        plan = " ".join(map(str, plan))
    with answers:
        print("unsolvable" if plan is None else plan, file=answers)
