"""A table that fills itself."""

from collections.abc import Callable
from typing import TypeVar

Value = TypeVar("Value")

_MOST_ENTRIES = 50_000


class Memo(dict[int, Value]):
    """Like `functools.cache`, but a hit costs only a subscript, which inner loops notice."""

    def __init__(self, compute: Callable[[int], Value]) -> None:
        self.compute = compute

    def __missing__(self, key: int) -> Value:
        if len(self) >= _MOST_ENTRIES:
            self.clear()
        value = self[key] = self.compute(key)
        return value
