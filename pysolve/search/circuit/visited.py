"""The states seen so far: a list in the order of arrival, and a hash set over it."""

import numpy as np

from pysolve.search.jit.kernels import Array, kernel, prefetch

_LOOK_AHEAD = 24
"""Slots are fetched this many moves early, so that the waits for memory overlap."""
_MOST_LOAD = 0.7
_LOW_HALF = 0xFFFFFFFF


class Visited:
    def __init__(self, words: int, bits: int, has_keys: bool) -> None:
        """With interchangeable objects a state `has_keys`: it is looked up with them sorted."""
        self.count = 0
        self.states = np.empty((1024, words), np.int64)
        self.parents = np.empty(1024, np.int32)
        self._keys = self.states.copy() if has_keys else self.states
        self._slots = np.zeros(2048, np.int64)
        """Each holds a state's hash in its high half, and 1 plus its number in the low half."""
        self._hash_is_exact = bits <= 32

    def add(self, states: Array, keys: Array, hashes: Array, sources: Array) -> Array:
        """The number of each state. A new one gets the next number, and its source as parent."""
        self._make_room(self.count + len(states))
        numbers = np.empty(len(states), np.int32)
        known = self.count
        self.count = _look_up(
            self._slots, self._keys, known, keys, hashes, self._hash_is_exact, True, numbers
        )
        _record(numbers, states, sources, known, self.states, self.parents)
        return numbers

    def find(self, keys: Array, hashes: Array) -> Array:
        """The number of each state, or -1."""
        numbers = np.empty(len(keys), np.int32)
        _look_up(self._slots, self._keys, 0, keys, hashes, self._hash_is_exact, False, numbers)
        return numbers

    def _make_room(self, count: int) -> None:
        if count >= 2**31:
            raise MemoryError
        if count > len(self.states):
            has_keys = self._keys is not self.states
            self.states = enlarged(self.states, self.count, 2 * count)
            self.parents = enlarged(self.parents, self.count, 2 * count)
            self._keys = enlarged(self._keys, self.count, 2 * count) if has_keys else self.states
        while count > _MOST_LOAD * len(self._slots):
            old, self._slots = self._slots, np.zeros(2 * len(self._slots), np.int64)
            _move_slots(old, self._slots)


def enlarged(array: Array, used: int, size: int) -> Array:
    larger = np.empty((size, *array.shape[1:]), array.dtype)
    larger[:used] = array[:used]
    return larger


@kernel
def hash_keys(keys: Array, words: int, hashes: Array) -> None:
    """32 bits each. Every stage can be undone, so keys of up to 32 bits never collide."""
    for row in range(len(keys)):
        mixed = 0
        for word in range(words):
            mixed = (mixed ^ keys[row, word]) * 0x9E3779B1 + (keys[row, word] >> 32) * 0x7FEB352D
            mixed ^= (mixed & _LOW_HALF) >> 15
        hashes[row] = mixed * 0x85EBCA6B & _LOW_HALF


@kernel
def _look_up(
    slots: Array,
    known: Array,
    count: int,
    keys: Array,
    hashes: Array,
    hash_is_exact: bool,
    adds: bool,
    numbers: Array,
) -> int:
    """Linear probing. Returns the new count."""
    size, words = len(slots), known.shape[1]
    for row in range(len(keys)):
        if row + _LOOK_AHEAD < len(keys):
            prefetch(slots, np.int64(hashes[row + _LOOK_AHEAD]) * (size >> 1) >> 31)
        mark = np.int64(hashes[row])
        place, number = mark * (size >> 1) >> 31, -1
        while number < 0 and slots[np.uint64(place)]:
            slot = slots[np.uint64(place)]
            if slot >> 32 & _LOW_HALF == mark:
                number = (slot & _LOW_HALF) - 1
                for word in range(0 if hash_is_exact else words):
                    if known[number, word] != keys[row, word]:
                        number = -1
                        break
            place = place + 1 & size - 1
        if number < 0 and adds:
            number, count = count, count + 1
            slots[np.uint64(place)] = mark << 32 | count
            for word in range(words):
                known[number, word] = keys[row, word]
        numbers[row] = number
    return count


@kernel
def _record(
    numbers: Array, arrivals: Array, sources: Array, count: int, states: Array, parents: Array
) -> None:
    for row in range(len(numbers)):
        if numbers[row] == count:
            parents[count] = sources[row]
            for word in range(states.shape[1]):
                states[count, word] = arrivals[row, word]
            count += 1


@kernel
def _move_slots(old: Array, slots: Array) -> None:
    """The high bits of a hash give its place, so this goes through both arrays in order."""
    for slot in old:
        if slot:
            place = (slot >> 32 & _LOW_HALF) * (len(slots) >> 1) >> 31
            while slots[place]:
                place = place + 1 & len(slots) - 1
            slots[place] = slot
