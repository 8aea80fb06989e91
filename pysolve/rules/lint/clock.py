"""Where the time stands in the atoms of a program that has a vocabulary of its own.

This is a reading of the author's intent, good for output and advice. No proof rests on it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from pysolve.rules.asp.syntax import Statement
from pysolve.rules.asp.terms import AtomUse, Signature, Term, ground_term
from pysolve.rules.lint.times import texts_in, tied_to
from pysolve.rules.program import Program

Path = tuple[int, ...]
"""The way to a term inside an atom. In `do(go,at(3))`, the 3 is at (1, 0)."""


class Clock:
    @staticmethod
    @lru_cache(maxsize=8)
    def of(program: Program, known: tuple[tuple[Signature, int], ...] | None) -> "Clock":
        return Clock(program, known or ())

    def __init__(self, program: Program, known: Iterable[tuple[Signature, int]]) -> None:
        """`known` are predicates with the position of their time."""
        self._paths: dict[Signature, Path] = {name: (position,) for name, position in known}
        statements = [statement for statement in program.statements if statement.is_in_loop]
        statements = [each for each in statements if each.parameters or not each.is_fact]
        # What a rule derives says most. Only then do the atoms that it reads get a say.
        derived = [(s, atom) for s in statements for atom in (*s.heads, *s.shown)]
        read = [(s, atom) for s in statements if s.parameters for atom in s.reads]
        has_learnt = True
        while has_learnt:
            has_learnt = self._learn(derived) or self._learn(read)

    def time_of(self, shown: str) -> int | None:
        """The time of a ground atom or shown term, if it has one."""
        term = ground_term(shown)
        time = self._time_in(AtomUse(term.name, term.arguments))
        return int(time.text) if time and time.text.removeprefix("-").isdecimal() else None

    def in_order(self, shown: Iterable[str]) -> tuple[str, ...]:
        """Those with no known time come first, by their last number, which may yet be one."""

        def moment(text: str) -> tuple[bool, int, str]:
            if (time := self.time_of(text)) is not None:
                return True, time, text
            numbers = [
                int(term.text) for term in ground_term(text).arguments if term.text.isdecimal()
            ]
            return False, numbers[-1] if numbers else -1, text

        return tuple(sorted(set(shown), key=moment))

    def _time_in(self, atom: AtomUse) -> Term | None:
        if atom.signature not in self._paths:
            return None
        return dict(_leaves(atom.arguments)).get(self._paths[atom.signature])

    def _learn(self, uses: Iterable[tuple[Statement, AtomUse]]) -> bool:
        """Each use of a new predicate votes for a place. Returns whether there was any vote."""
        votes: dict[Signature, Counter[Path]] = defaultdict(Counter)
        for statement, atom in uses:
            if atom.signature not in self._paths and (path := self._likeliest(statement, atom)):
                votes[atom.signature][path] += 1
        self._paths |= {name: places.most_common(1)[0][0] for name, places in votes.items()}
        return bool(votes)

    def _likeliest(self, statement: Statement, atom: AtomUse) -> Path | None:
        """The argument that is the time itself, or else one that is computed from it."""
        read = filter(None, map(self._time_in, statement.reads))
        times = {*statement.parameters, *(time.text for time in read if time.kind == "variable")}
        for group in statement.equated:
            if any(side.text in times for side in group):
                times |= {side.text for side in group if side.kind == "variable"}
        related = {text for time in times for text in tied_to(time, statement)}
        leaves = list(_leaves(atom.arguments))
        if exact := [path for path, term in leaves if term.text in times]:
            return exact[-1]
        # `t-1` has fewer parts than `2*t+Size`. Of equals, the last is the usual place.
        sizes = {path: len([*term.walk()]) for path, term in leaves if related & texts_in([term])}
        return min(reversed(sizes), key=sizes.__getitem__, default=None)


def _leaves(arguments: Iterable[Term], above: Path = ()) -> Iterator[tuple[Path, Term]]:
    for index, term in enumerate(arguments):
        if term.kind == "function":
            yield from _leaves(term.arguments, (*above, index))
        else:
            yield (*above, index), term
