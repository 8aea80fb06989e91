"""Objects that the rules cannot tell apart, such as two pieces of one shape.

Two objects are interchangeable if the rules treat them alike (see `premises/sorts.py`), and if
swapping them leaves the facts that the steps read as they were. States that differ only by such
swaps are equally far from the goal, so a search needs just one of them.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache

from pysolve.rules.asp.terms import Signature, Term, ground_term
from pysolve.rules.premises.sorts import Sort, Sorts
from pysolve.rules.vocabulary import HOLDS


class Symmetry:
    def __init__(
        self, sorts: Sorts, sort: Sort, classes: list[list[str]], atom: Callable[[int], str]
    ) -> None:
        """Each of the `classes` lists interchangeable members of `sort`."""
        self.classes = classes
        self._sorts, self._sort = sorts, sort
        self._first_of_class = {member: members[0] for members in classes for member in members}
        self._role_of, self._given_to = cache(self._find_role), cache(self._rename)
        self._role = cache(lambda number: self._role_of(atom(number)))

    def is_exact(self, predicates: Iterable[Signature]) -> bool:
        """Whether all states of these predicates that differ only by swaps share their `key`."""
        return not any(self._sorts.may_tie(signature, self._sort) for signature in predicates)

    def _find_role(self, atom: str) -> tuple[list[str], str]:
        """The objects in an atom; and the atom, with each named after the first of its class."""
        term = ground_term(atom)
        objects = self._first_of_class.keys() & self._sorts.members_of(term, self._sort)
        return sorted(objects), self._sorts.renamed(term, self._sort, self._first_of_class)

    def objects(self, atoms: Iterable[str]) -> list[list[dict[str, str]]]:
        """By class and object: its own atom for each nameless one. Empty if an atom ties two."""
        roles = [role for role in map(self._role_of, atoms) if role[0]]
        if any(len(objects) > 1 for objects, _ in roles):
            return []
        found = []
        for members in self.classes:
            nameless = sorted({atom for (member,), atom in roles if member in members})
            found.append(
                [{atom: self._given_to(member, atom) for atom in nameless} for member in members]
            )
        return found

    def _rename(self, member: str, nameless: str) -> str:
        names = {self._first_of_class[member]: member}
        return self._sorts.renamed(ground_term(nameless), self._sort, names)

    def closure(self, atoms: Iterable[str]) -> set[str]:
        """The atoms, and their like for all other objects of the same class."""
        found = set(atoms)
        return found.union(*(own.values() for members in self.objects(found) for own in members))

    def key(self, state: Sequence[int]) -> Hashable:
        """Equal only for states that differ by swaps: it describes the objects, without names."""
        others = []
        descriptions: dict[str, list[str]] = defaultdict(list)
        for number in state:
            objects, nameless = self._role(number)
            if len(objects) > 1:
                return state  # A description cannot say which other object it is tied to.
            if objects:
                descriptions[objects[0]].append(nameless)
            else:
                others.append(number)
        return (*others, *sorted([" ".join(sorted(atoms)) for atoms in descriptions.values()]))


def interchangeable(
    sorts: Sorts, variables: Sequence[Term], read_facts: Callable[[], list[Term]], only_pieces: bool
) -> tuple[Sort, list[list[str]]] | None:
    """The sort with most interchangeable objects among the `variables`, and their classes.

    A piece is a variable that is a plain name, and that no fact ties to another.
    """
    candidates: dict[Sort, dict[str, None]] = defaultdict(dict)
    for variable in variables:
        for sort, member in sorts.of(HOLDS, 0).members(variable):
            is_piece = variable.kind == "constant" and not member.removeprefix("-").isdecimal()
            if sort.treats_alike(member) and (is_piece or not only_pieces):
                candidates[sort][member] = None
    found = [
        (sort, _classes(sorts, sort, list(members), read_facts(), only_pieces))
        for sort, members in candidates.items()
        if len(members) > 1
    ]
    found = [(sort, classes) for sort, classes in found if classes]
    return max(found, key=lambda pair: sum(map(len, pair[1])), default=None)


def _classes(
    sorts: Sorts, sort: Sort, members: list[str], facts: list[Term], only_pieces: bool
) -> list[list[str]]:
    about: dict[str, list[Term]] = {member: [] for member in members}
    tied: set[str] = set()
    for fact in facts:
        inside = about.keys() & sorts.members_of(fact, sort)
        tied |= inside if len(inside) > 1 else set()
        for member in inside:
            about[member].append(fact)
    known = {fact.text for fact in facts}
    profiles = {member: Counter(fact.name for fact in about[member]) for member in members}

    def can_swap(first: str, second: str) -> bool:
        swap = {first: second, second: first}
        images = (sorts.renamed(fact, sort, swap) for fact in about[first] + about[second])
        return profiles[first] == profiles[second] and all(image in known for image in images)

    # Swaps with the first of a class combine into every other order of that class.
    classes: list[list[str]] = []
    for member in members:
        if only_pieces and member in tied:
            continue
        alike = next((others for others in classes if can_swap(others[0], member)), None)
        if alike is None:
            classes.append([member])
        else:
            alike.append(member)
    return [alike for alike in classes if len(alike) > 1]
