"""Runs a circuit on 1,024 states at a time.

A row holds one wire for all of those states, a bit each, so one vector instruction works out a gate
for hundreds of them. Successors are written only where an action's `legal` row has a bit set.
"""

from typing import NamedTuple

from pysolve.search.circuit.packing import Sorting
from pysolve.search.jit.kernels import ROW_WORDS, Array, and_rows, helper, kernel, lowest_bit

LANES = 64 * ROW_WORDS
UNKNOWN_VALUE, FAULTY = -1, -2
_DENSE = 3000
"""From this many bits to fetch, it is quicker to transpose a whole block."""


class Netlist(NamedTuple):
    """Wires here are twice the number of a row, plus 1 if negated."""

    code: Array
    """By gate: two wires, and the row for their conjunction."""
    legal: Array
    ends_plan: Array
    """Both by action."""
    unknown_values: Array
    faults: Array
    """Both are alarms: wires that are never true while the circuit can be trusted."""
    kept_bits: Array
    set_bits: Array
    """Both by action and word. A further word may hold a cost and a guess."""
    first_effect: Array
    """By action and word, in one list."""
    effect_bit: Array
    effect_wire: Array


class Successors(NamedTuple):
    words: Array
    """By move: the state that it leads to, and perhaps that further word."""
    source: Array
    label: Array
    """By move: twice the number of its action, plus 1 if it can end a plan."""


@helper
def _read(rows: Array, wire: int, column: int) -> int:
    return int(rows[wire >> 1, column] ^ -(wire & 1))


@helper
def _transpose(block: Array) -> None:
    """Flip each column of 64 words, as a square of bits, about its diagonal."""
    span, mask = 32, 0xFFFFFFFF
    while span:
        for first in range(0, 64, 2 * span):
            for upper in range(first, first + span):
                for column in range(ROW_WORDS):
                    swapped = (block[upper, column] >> span ^ block[upper + span, column]) & mask
                    block[upper + span, column] ^= swapped
                    block[upper, column] ^= swapped << span
        span >>= 1
        mask ^= mask << span


@helper
def _evaluate(netlist: Netlist, states: Array, rows: Array) -> None:
    for word in range(states.shape[1]):
        block = rows[1 + 64 * word : 65 + 64 * word]
        for lane in range(LANES):
            # Spare lanes repeat a real state, so that they raise no false alarm.
            block[lane & 63, lane >> 6] = states[min(lane, len(states) - 1), word]
        _transpose(block)
    code = netlist.code
    for gate in range(len(code)):
        and_rows(rows, code[gate, 0], code[gate, 1], code[gate, 2])


@helper
def _list_moves(
    netlist: Netlist, action: int, states: int, rows: Array, out: Successors, count: int
) -> int:
    """Write the lane and the label of each move of one action. Returns the new count."""
    for column in range((states + 63) // 64):
        lanes = _read(rows, netlist.legal[action], column)
        if states - 64 * column < 64:
            lanes &= (1 << states - 64 * column) - 1
        ends = _read(rows, netlist.ends_plan[action], column)
        while lanes:
            bit = lowest_bit(lanes)
            out.source[count], out.label[count] = 64 * column + bit, 2 * action + (ends >> bit & 1)
            count += 1
            lanes &= lanes - 1
    return count


@helper
def _apply(
    netlist: Netlist, action: int, word: int, states: Array, rows: Array, lanes: Array, words: Array
) -> None:
    """Write one word of the successors under one action."""
    place = action * words.shape[1] + word
    begin, end = netlist.first_effect[place], netlist.first_effect[place + 1]
    kept, constant = netlist.kept_bits[action, word], netlist.set_bits[action, word]
    old = min(word, states.shape[1] - 1)
    if (end - begin) * len(lanes) < _DENSE:
        for move in range(len(lanes)):
            words[move, word] = states[lanes[move], old] & kept | constant
        for effect in range(begin, end):
            wire, bit = netlist.effect_wire[effect], netlist.effect_bit[effect]
            for move in range(len(lanes)):
                words[move, word] |= (
                    _read(rows, wire, lanes[move] >> 6) >> (lanes[move] & 63) & 1
                ) << bit
        return
    block = rows[-64:]
    block[:] = 0
    for effect in range(begin, end):
        for column in range(ROW_WORDS):
            block[netlist.effect_bit[effect], column] = _read(
                rows, netlist.effect_wire[effect], column
            )
    _transpose(block)
    for move in range(len(lanes)):
        lane = lanes[move]
        words[move, word] = states[lane, old] & kept | constant | block[lane & 63, lane >> 6]


@helper
def _is_ever_true(rows: Array, wires: Array) -> bool:
    lanes = 0
    for wire in wires:
        for column in range(ROW_WORDS):
            lanes |= _read(rows, wire, column)
    return lanes != 0


@kernel
def expand(netlist: Netlist, states: Array, numbers: Array, rows: Array, out: Successors) -> int:
    """Returns the number of moves written, or the alarm that went off."""
    count = 0
    for first in range(0, len(states), LANES):
        block = states[first : first + LANES]
        _evaluate(netlist, block, rows)
        if _is_ever_true(rows, netlist.unknown_values):
            return UNKNOWN_VALUE
        if _is_ever_true(rows, netlist.faults):
            return FAULTY
        for action in range(len(netlist.legal)):
            begin, count = count, _list_moves(netlist, action, len(block), rows, out, count)
            lanes = out.source[begin:count]
            for word in range(out.words.shape[1]):
                _apply(netlist, action, word, block, rows, lanes, out.words[begin:count])
            for move in range(len(lanes)):
                lanes[move] = numbers[first + lanes[move]]
    return count


@kernel
def forget_names(sorting: Sorting, words: Array, scratch: Array) -> None:
    """Sort the interchangeable objects of each state, so that equivalent states become equal."""
    for move in range(len(words)):
        for kind in range(len(sorting.width)):
            first, last = sorting.first_object[kind], sorting.first_object[kind + 1]
            mask = (1 << sorting.width[kind]) - 1
            for number in range(first, last):
                shift = sorting.shift[number]
                value, place = words[move, shift >> 6] >> (shift & 63) & mask, number
                while place > first and scratch[place - 1] > value:
                    scratch[place] = scratch[place - 1]
                    place -= 1
                scratch[place] = value
            for number in range(first, last):
                shift = sorting.shift[number]
                others = words[move, shift >> 6] & ~(mask << (shift & 63))
                words[move, shift >> 6] = others | scratch[number] << (shift & 63)
