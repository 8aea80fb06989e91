"""A plan that is nothing but the puzzle's own action terms, whatever those look like."""

import json
import re
from collections.abc import Collection
from contextlib import suppress

from pysolve.model.terms import STRING, TOGETHER
from pysolve.puzzles.reading.plans import Written, words_of


def read_exact_steps(text: str, actions: Collection[str]) -> list[Written] | None:
    """None unless every word is an action, or a `+` between the actions of one step.

    Numbers, strings and tuples can be actions too, and no other notation may reinterpret them.
    """
    with suppress(ValueError, RecursionError, KeyError, TypeError):
        listed = json.loads(text) if text.lstrip().startswith(("[", "{")) else [text]
        text = " ".join(map(str, listed["moves"] if isinstance(listed, dict) else listed))
    steps: list[str] = []
    is_joined = False
    for word in words_of(text):
        if word == TOGETHER.strip() and steps and not is_joined:
            is_joined = True
            continue
        action = re.sub(rf"({STRING})|\s", lambda found: found[1] or "", word)
        if action not in actions:
            return None
        steps.append(steps.pop() + TOGETHER + action if is_joined else action)
        is_joined = False
    return None if is_joined else [Written(step, "term") for step in steps]
