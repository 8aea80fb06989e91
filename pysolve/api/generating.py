"""Checks what is asked of `generate`."""

import re

from pysolve.api.options import checked_count
from pysolve.model.errors import InputError
from pysolve.model.order import Order

Length = int | str | range | tuple[int, int] | None


def read_order(length: Length, hardest: bool, unique: bool, number: int, seed: int) -> Order:
    if not checked_count("the number of puzzles", number):
        raise InputError("the number of puzzles must be at least 1")
    if not isinstance(seed, int):
        raise InputError(f"the seed must be a whole number, not {seed!r}")
    order = Order(number, hardest=bool(hardest), unique=bool(unique), seed=seed)
    if length is None:
        return order
    if isinstance(length, range) and length.step == 1:
        length = length.start, length.stop - 1
    text = "..".join(map(str, length)) if isinstance(length, tuple | list) else str(length)
    found = re.fullmatch(r" *([0-9]{1,9})(?: *\.\. *([0-9]{1,9}))? *", text)
    if not found:
        raise InputError(
            f"the length must be a number or a range, as in 12 or 12..14, not {text!r}"
        )
    shortest, longest = int(found[1]), int(found[2] or found[1])
    if shortest > longest:
        raise InputError(f"the range {text} is empty: write the smaller length first")
    return order._replace(shortest=shortest, longest=longest)
