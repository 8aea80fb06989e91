"""Counts and lists in English."""

import re
from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    plural = "es" if noun.endswith("sh") else "s"
    return f"{number:,} {noun}{'' if number == 1 else plural}"


def amount_of_work(kind: str, amount: float) -> str:
    """`kind` is a key of `stats`, such as `ground_rules`, whose noun is in the plural."""
    words = kind.replace("_", " ")
    singular = re.sub(r"s\b", "", words, count=1)
    return f"{amount:,} {singular if amount == 1 else words}"


def listed(items: Sequence[object], most: int = 12) -> str:
    """`1, 2 and 3`, with the middle of a long list left out."""
    words = [str(item) for item in items]
    if len(words) > most:
        return ", ".join([*words[: most - 3], "...", words[-1]])
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
