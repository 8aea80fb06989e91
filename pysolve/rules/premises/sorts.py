"""Which objects the rules can tell apart.

Argument positions that pass terms to each other, through a variable or an `=`, form one sort.
In `becomes(at(T),X,t) :- holds(at(T),X,t-1), full(T).` the `T` of `at` and that of `full` are
one sort, and the two `X` another. If the rules only copy the members of a sort and test them for
equality, they treat alike all members that they do not name. Only facts can tell those apart.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from math import inf

from pysolve.rules.asp.syntax import Statement
from pysolve.rules.asp.terms import Signature, Term, ground_term
from pysolve.rules.vocabulary import COST, ESTIMATE

Constant = tuple[str, str | None]
"""The name of a `#const`, and its value."""


class Sort:
    """A node of a union-find structure, as in type inference."""

    def __init__(self) -> None:
        self._merged_into: Sort | None = None
        self.parts: dict[Signature, list[Sort]] = {}
        """The sorts of the arguments, for each function that the rules take apart here."""
        self.named: set[str] = set()
        self.is_computed = False
        """Whether the rules calculate with its members, or order them."""

    def find(self) -> "Sort":
        sort = self
        while sort._merged_into:
            sort = sort._merged_into
        return sort

    def merge(self, other: "Sort") -> None:
        kept, gone = self.find(), other.find()
        if kept is gone:
            return
        gone._merged_into = kept
        kept.named |= gone.named
        for function, parts in gone.parts.items():
            own_parts = self.find().parts.setdefault(function, parts)
            for own, theirs in zip(own_parts, parts, strict=True):
                own.merge(theirs)

    def parts_of(self, function: Signature) -> "list[Sort]":
        parts = self.find().parts
        if function not in parts:
            parts[function] = [Sort() for _ in range(function[1])]
        return parts[function]

    def treats_alike(self, member: str) -> bool:
        return not self.is_computed and member not in self.named

    def members(self, term: Term) -> "Iterator[tuple[Sort, str]]":
        """The pieces of a ground term that the rules only handle whole, each with its sort."""
        sort = self.find()
        parts = sort.parts.get((term.name, len(term.arguments)))
        if parts is None:
            yield sort, term.text
        else:
            for part, argument in zip(parts, term.arguments, strict=True):
                yield from part.members(argument)

    def room_for(self, other: "Sort", outer: "tuple[Sort, ...]" = ()) -> float:
        """How many members of the `other` sort one term of this sort can hold."""
        sort = self.find()
        if sort in outer:
            return inf  # Its terms may nest without end.
        inside = (
            sum(part.room_for(other, (*outer, sort)) for part in parts)
            for parts in sort.parts.values()
        )
        return max([1 if sort is other else 0, *inside])

    def renamed(self, term: Term, within: "Sort", names: dict[str, str]) -> str:
        """A ground term of this sort, with other `names` for members of the sort `within`."""
        sort = self.find()
        parts = sort.parts.get((term.name, len(term.arguments)))
        if parts is None:
            return names.get(term.text, term.text) if sort is within else term.text
        inner = (p.renamed(a, within, names) for p, a in zip(parts, term.arguments, strict=True))
        comma = "," if not term.name and len(parts) == 1 else ""
        return f"{term.name}({','.join(inner)}{comma})"


class Sorts:
    def __init__(self, statements: Iterable[Statement], constants: Iterable[Constant]) -> None:
        self._constants = dict(constants)
        self._atoms = Sort()
        self._leading_to = cache(self._find_leading_to)
        self._computed = [self.of(COST, 0), self.of(ESTIMATE, 0)]
        for statement in statements:
            self._read(statement)
        # To order two terms is to order what is inside them.
        seen: set[Sort] = set()
        waiting = self._computed
        for sort in map(Sort.find, waiting):
            if sort not in seen:
                seen.add(sort)
                sort.is_computed = True
                waiting += (part for parts in sort.parts.values() for part in parts)

    def of(self, signature: Signature, position: int) -> Sort:
        """`p` and `-p` share their sorts, since they exclude each other."""
        name, arity = signature
        return self._atoms.parts_of((name.removeprefix("-"), arity))[position].find()

    def members(self, atom: Term) -> Iterator[tuple[Sort, str]]:
        """The members of any sort in a ground atom."""
        for position, argument in enumerate(atom.arguments):
            yield from self.of((atom.name, len(atom.arguments)), position).members(argument)

    def may_tie(self, signature: Signature, sort: Sort) -> bool:
        """Whether an atom of this predicate can hold two members of the sort."""
        positions = range(signature[1])
        return sum(self.of(signature, position).room_for(sort) for position in positions) > 1

    def members_of(self, atom: Term, within: Sort) -> list[str]:
        return [
            member
            for position, sort in self._leading_to((atom.name, len(atom.arguments)), within)
            for its_sort, member in sort.members(atom.arguments[position])
            if its_sort is within
        ]

    def renamed(self, atom: Term, within: Sort, names: dict[str, str]) -> str:
        arguments = [argument.text for argument in atom.arguments]
        for position, sort in self._leading_to((atom.name, len(arguments)), within):
            arguments[position] = sort.renamed(atom.arguments[position], within, names)
        return f"{atom.name}({','.join(arguments)})"

    def _find_leading_to(self, signature: Signature, within: Sort) -> list[tuple[int, Sort]]:
        """The arguments that can hold a member of a sort, each with its own sort."""
        sorts = (self.of(signature, position) for position in range(signature[1]))
        return [(position, sort) for position, sort in enumerate(sorts) if sort.room_for(within)]

    def _read(self, statement: Statement) -> None:
        variables: dict[str, Sort] = defaultdict(Sort)

        def place(term: Term, sort: Sort) -> None:
            if term.kind == "constant":
                value = self._constants.get(term.text)
                term = term if value is None else ground_term(value)
            if term.kind == "constant":
                sort.find().named.add(term.text)
            elif term.kind == "variable":
                sort.merge(Sort() if term.text == "_" else variables[term.text])
            elif term.kind == "function":
                parts = sort.parts_of((term.name, len(term.arguments)))
                for argument, part in zip(term.arguments, parts, strict=True):
                    place(argument, part)
            elif term.kind == "pool":
                for alternative in term.arguments:
                    place(alternative, sort)
            else:
                self._computed.append(sort)
                for operand in term.arguments:
                    place_number(operand)

        def place_number(term: Term) -> None:
            self._computed.append(sort := Sort())
            place(term, sort)

        for atom in statement.atoms:
            for position, argument in enumerate(atom.arguments):
                place(argument, self.of(atom.signature, position))
        for group in statement.equated:
            shared = Sort()
            for term in group:
                place(term, shared)
        for term in statement.ordered:
            place_number(term)


@lru_cache(maxsize=8)
def sorts_of(statements: tuple[Statement, ...], constants: tuple[Constant, ...]) -> Sorts:
    """The puzzles of a batch share their rules, and so their sorts."""
    return Sorts(statements, constants)
