"""Guesses which atoms a state may yet hold, where each round of grounding brings just a few more.

A walker in a maze reaches one more square a round, and a counter one more number. A wrong guess
only makes the circuit larger.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import gcd

from pysolve.model.terms import STRING, split_term
from pysolve.rules.asp.solver import Atom, parts_of
from pysolve.rules.asp.terms import Signature

_NUMBER = re.compile(rf"{STRING}|(?<=[(,])(-?[0-9]+)(?=[,)])")
_LEAST_NUMBERS, _LEAST_VALUES = 7, 4
"""With fewer, the growth may be about to end."""
_MOST_GROWTH = 16
_MOST_FACTS = 5000

Slots = dict[tuple[str, str], set[str]]
"""The values of one argument, by the text of the atom before and after it."""


def further_values(
    known: Iterable[str], new: set[str], facts: Mapping[Signature, Sequence[Atom]]
) -> set[str]:
    """Where an argument keeps taking values that some facts list, as `square/1` does: more."""
    old = _arguments_in(known)
    growing = {slot: values for slot, values in _arguments_in(new).items() if old[slot]}
    further: set[str] = set()
    for column in _columns(facts):
        for (before, after), values in list(growing.items()):
            listed = len((values | old[before, after]) & column.keys())
            if values <= column.keys() and listed >= _LEAST_VALUES:
                wanted = list(column)[: _MOST_GROWTH * listed]
                further.update(f"{before}{value}{after}" for value in wanted)
                del growing[before, after]
        if not growing:
            break
    return further


def _arguments_in(atoms: Iterable[str]) -> Slots:
    slots: Slots = defaultdict(set)
    for name, arguments in map(split_term, atoms):
        for at, value in enumerate(arguments):
            before, after = ",".join([*arguments[:at], ""]), ",".join(["", *arguments[at + 1 :]])
            slots[f"{name}({before}", f"{after})"].add(value)
    return slots


def _columns(facts: Mapping[Signature, Sequence[Atom]]) -> Iterator[dict[str, None]]:
    """The values of each argument of each predicate, the shortest lists of facts first."""
    for atoms in sorted(facts.values(), key=len):
        if len(atoms) <= _MOST_FACTS:
            rows = (parts_of(atom.symbol)[1] for atom in atoms)
            yield from map(dict.fromkeys, zip(*rows, strict=True))


def further_numbers(known: Iterable[str], new: set[str]) -> set[str]:
    """Where a number keeps growing, as a counter's does: the atoms that double its range."""
    old_numbers, new_numbers = _numbers_in(known), _numbers_in(new)
    further: set[str] = set()
    for (before, after), numbers in new_numbers.items():
        if len(old := old_numbers.get((before, after), [])) >= _LEAST_NUMBERS:
            low, high = min(*old, *numbers), max(*old, *numbers)
            stride = gcd(*(number - low for number in (*old, *numbers)))
            span = min(high - low, stride * len(old))
            first = max(low - span, min(low, 0) * 2) if low < min(old) else low
            last = min(high + span, 2**31 - 1) if high > max(old) else high
            wanted = (
                *range(low - stride, first - 1, -stride),
                *range(high + stride, last + 1, stride),
            )
            further.update(f"{before}{number}{after}" for number in wanted)
    return further


def _numbers_in(atoms: Iterable[str]) -> dict[tuple[str, str], list[int]]:
    """By the text before and after them."""
    numbers = defaultdict(list)
    for atom in atoms:
        for found in (found for found in _NUMBER.finditer(atom) if found[1]):
            numbers[atom[: found.start()], atom[found.end() :]].append(int(found[1]))
    return numbers
