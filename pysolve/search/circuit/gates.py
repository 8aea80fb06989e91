"""AND gates, shared wherever two are equal.

A wire is twice the number of a gate, plus 1 if it is negated, so `wire ^ 1` is its negation. Gate 0
is always false, and the next gates are the bits of a packed state.
"""

from typing import NamedTuple

import numpy as np

from pysolve.search.jit.kernels import Array, helper, kernel

FALSE, TRUE = 0, 1


class Gates(NamedTuple):
    left: Array
    right: Array
    used: Array
    """One number. It stops at the size of `left`, and the gates are then worthless."""
    slots: Array
    """A hash table of the gates, so that equal ones are shared."""


def new_gates(room: int, input_bits: int) -> Gates:
    """The `room` is a power of two."""
    left, right = np.zeros((2, room), np.int32)
    return Gates(left, right, np.array([1 + input_bits]), np.zeros(2 * room, np.int32))


@helper
def conjoin(gates: Gates, first: int, second: int) -> int:
    low, high = min(first, second), max(first, second)
    if low == FALSE or low == high ^ 1:
        return FALSE
    if low in (TRUE, high):
        return high
    slot = ((low * 0x9E3779B1 + high) * 0x85EBCA6B >> 16) & len(gates.slots) - 1
    while gates.slots[slot]:
        gate = gates.slots[slot]
        if gates.left[gate] == low and gates.right[gate] == high:
            return int(2 * gate)
        slot = (slot + 1) & len(gates.slots) - 1
    new = gates.used[0]
    if new == len(gates.left):
        return FALSE
    gates.left[new], gates.right[new], gates.slots[slot] = low, high, new
    gates.used[0] += 1
    return int(2 * new)


@helper
def disjoin(gates: Gates, first: int, second: int) -> int:
    return conjoin(gates, first ^ 1, second ^ 1) ^ 1


@helper
def differ(gates: Gates, first: int, second: int) -> int:
    return conjoin(gates, disjoin(gates, first, second), conjoin(gates, first, second) ^ 1)


@helper
def add(gates: Gates, total: Array, amount: int, condition: int) -> int:
    """Add an amount to a binary number, where the condition holds. Returns the overflow."""
    if amount >> len(total):
        return condition
    carry = FALSE
    for bit in range(len(total)):
        digit = condition if amount >> bit & 1 else FALSE
        half = differ(gates, total[bit], digit)
        following = disjoin(gates, conjoin(gates, total[bit], digit), conjoin(gates, half, carry))
        total[bit], carry = differ(gates, half, carry), following
    return carry


@kernel
def assign_rows(
    gates: Gates, inputs: int, results: Array, row: Array, last_use: Array, free: Array, code: Array
) -> int:
    """List the gates that the `results` need, as `code`, and give each a row of memory.

    A row is used again once its gate has been read for the last time, so that the rows stay in
    the processor's cache. A line of code is two wires and a row. Returns the number of lines.
    """
    count = gates.used[0]
    for wire in results:
        last_use[wire >> 1] = count
    for gate in range(count - 1, inputs, -1):
        if last_use[gate]:
            for source in (gates.left[gate] >> 1, gates.right[gate] >> 1):
                last_use[source] = max(last_use[source], gate)
    for gate in range(inputs + 1):
        row[gate] = gate
    rows, spare, lines = inputs + 1, 0, 0
    for gate in range(inputs + 1, count):
        if not last_use[gate]:
            continue
        for side, wire in enumerate((gates.left[gate], gates.right[gate])):
            code[lines, side] = 2 * row[wire >> 1] + (wire & 1)
            if last_use[wire >> 1] == gate and wire >> 1 > inputs:
                free[spare] = row[wire >> 1]
                spare += 1
        if spare:
            spare -= 1
            row[gate] = free[spare]
        else:
            row[gate] = rows
            rows += 1
        code[lines, 2] = row[gate]
        lines += 1
    return lines
