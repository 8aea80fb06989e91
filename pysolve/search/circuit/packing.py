"""A state as bit fields in a few 64-bit words.

A field holds one of several atoms that exclude each other, such as the values of a variable. A
field of one atom is a bit.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pysolve.model.errors import NoShortcut
from pysolve.search.jit.kernels import Array

_MOST_WORDS = 128

Objects = list[list[dict[str, str]]]
"""Classes of interchangeable objects. Each object gives its own atom for each nameless one."""


class Fields(NamedTuple):
    shift: Array
    width: Array
    may_be_empty: Array
    """If so, the code 0 stands for no atom."""
    first_entry: Array
    code: Array
    """By entry, which is one atom of one field."""


class Sorting(NamedTuple):
    """The fields of an object lie side by side. Sorting the objects of a class forgets names."""

    first_object: Array
    """By class."""
    width: Array
    shift: Array
    """By object."""


class Packing:
    def __init__(
        self, field_of: Mapping[str, str], starts: Collection[Collection[str]], objects: Objects
    ) -> None:
        """`field_of` names the field of each atom."""
        self.atoms: list[str] = []
        """By entry."""
        self.field_of = field_of
        filled = [{field_of[atom] for atom in start} for start in starts]
        if any(len(fields) < len(start) for fields, start in zip(filled, starts, strict=True)):
            raise NoShortcut("a variable has several values at the start")
        self._always_set = {
            name for name in set.intersection(*filled) if name.startswith("variable ")
        }
        self._fields: list[tuple[int, int, bool, int]] = []
        self._bits, self._codes = 0, dict[str, tuple[int, int]]()

        first_object, widths, shifts = [0], [], []
        for members in objects if all(map(self._have_own_fields, objects)) else ():
            groups = [self._by_field(members[0].items(), member) for member in members]
            may_be_empty = [
                any(map(self._may_be_empty, alike)) for alike in zip(*groups, strict=True)
            ]
            width = sum(map(_width, groups[0], may_be_empty))
            if width < 64:
                for fields in groups:
                    shifts.append(self._make_room(width))
                    for field, is_optional in zip(fields, may_be_empty, strict=True):
                        self._add_field(field, is_optional)
                first_object.append(len(shifts))
                widths.append(width)
        others = [atom for atom in sorted(field_of) if atom not in self._codes]
        for field in self._by_field(zip(others, others, strict=True), None):
            self._add_field(field, self._may_be_empty(field))

        self.bits, self.words = self._bits, max(1, (self._bits + 63) // 64)
        if self.words > _MOST_WORDS:
            raise NoShortcut(f"a state would take {self.bits:,} bits")
        shift, width_, is_optional_, first = (
            np.array(self._fields, np.int64).reshape(-1, 4).T.copy()
        )
        codes = np.array([self._codes[atom][1] for atom in self.atoms], np.int64)
        self.fields = Fields(shift, width_, is_optional_, np.append(first, len(self.atoms)), codes)
        self.sorting = Sorting(
            *(np.array(each, np.int64) for each in (first_object, widths, shifts))
        )

    def _may_be_empty(self, field: list[str]) -> bool:
        return self.field_of[field[0]] not in self._always_set

    def _make_room(self, width: int) -> int:
        """Nothing lies across two words."""
        if self._bits % 64 + width > 64:
            self._bits += -self._bits % 64
        return self._bits

    def _add_field(self, atoms: list[str], may_be_empty: bool) -> None:
        width = _width(atoms, may_be_empty)
        shift = self._make_room(width)
        for code, atom in enumerate(atoms, 1 if may_be_empty else 0):
            self._codes[atom] = len(self._fields), code
        self._fields.append((shift, width, may_be_empty, len(self.atoms)))
        self.atoms += atoms
        self._bits += width

    def _have_own_fields(self, members: list[dict[str, str]]) -> bool:
        """They have not, if an object can be the value of some other variable."""
        first, second = (set(map(self.field_of.get, member.values())) for member in members[:2])
        return not first & second

    def _by_field(
        self, pairs: Iterable[tuple[str, str]], member: dict[str, str] | None
    ) -> list[list[str]]:
        """Group the atoms of `pairs` by field, and give the `member`'s own atom for each name."""
        fields: dict[str, list[str]] = defaultdict(list)
        for name, atom in pairs:
            fields[self.field_of[member[name] if member else atom]].append(
                member[name] if member else atom
            )
        return list(fields.values())

    def each_field(self) -> Iterator[tuple[list[str], bool]]:
        """Its atoms, and whether it may be empty."""
        for (first, end), (*_, may_be_empty, _) in zip(
            pairwise(self.fields.first_entry), self._fields, strict=True
        ):
            yield self.atoms[first:end], may_be_empty

    def field_of_entries(self) -> list[int]:
        return [field for field, (atoms, _) in enumerate(self.each_field()) for _ in atoms]

    def pack(self, states: Iterable[Iterable[str]]) -> Array:
        """A row of words for each state."""
        numbers = (
            sum(
                code << self._fields[field][0]
                for field, code in map(self._codes.__getitem__, state)
            )
            for state in states
        )
        data = b"".join(number.to_bytes(8 * self.words, "little") for number in numbers)
        return np.frombuffer(data, "<i8").astype(np.int64).reshape(-1, self.words)

    def entries(self, packed: Array) -> Array:
        """By state and field: the entry that it holds, or -1."""
        shift, width, may_be_empty, first_entry, _ = self.fields
        codes = packed[:, np.minimum(shift // 64, self.words - 1)] >> shift % 64 & (1 << width) - 1
        return np.where(
            (codes == 0) & (may_be_empty == 1), -1, first_entry[:-1] + codes - may_be_empty
        )


def _width(atoms: list[str], may_be_empty: bool) -> int:
    highest_code = len(atoms) if may_be_empty else len(atoms) - 1
    return highest_code.bit_length()
