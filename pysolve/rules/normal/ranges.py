"""Reads the predicates that only say which times there are, such as time/1 or last/1, as ranges.

Their rules may only add small numbers to times and compare them. What such rules derive can depend
only on how near a time is to 0 and to the horizon. So grounding them for some small horizons shows
what they derive for all.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pysolve.rules.asp.solver import Solver, parts_of
from pysolve.rules.asp.terms import Signature
from pysolve.rules.asp.tree import Aggregate, Rule, atoms_in, terms_in
from pysolve.rules.normal.dependencies import heads_of, is_choice, reached, reads_of, users
from pysolve.rules.normal.times import NUMBER, Time

_LARGEST_NUMBER = 3


class Range(NamedTuple):
    first: Time
    last: Time
    """Each is a number, or the horizon plus a number."""
    holds_from: int
    """The least horizon for which that is so."""
    filled_from: int
    """The least horizon for which it is not empty."""


def find_ranges(rules: Sequence[Rule], horizon: str) -> dict[Signature, Range]:
    graph = users(rules)
    naming = (rule for rule in rules if any(term.text == horizon for term in terms_in(rule)))
    growing = reached(graph, (atom.signature for rule in naming for atom in heads_of(rule)))
    derived = {atom.signature for rule in rules for atom in heads_of(rule)}
    others = {atom.signature for atom in atoms_in(*rules)} - derived
    others |= {a.signature for r in rules if not _only_counts(r, horizon) for a in heads_of(r)}
    plain = derived - reached(graph, others)
    own = [rule for rule in rules if any(atom.signature in plain for atom in heads_of(rule))]

    reach = 3 + sum(abs(term.number or 0) for term in terms_in(*own))
    text, samples = " ".join(map(str, own)), []
    for value in range(2 * reach):
        solver = Solver(text, [f"--const={horizon}={value}"])
        solver.ground(("base",))
        samples.append({signature: _numbers(solver, signature) for signature in plain & growing})
    found = {s: _range_of([each[s] for each in samples], horizon, reach) for s in plain & growing}
    # One that is no range is derived step by step, and so are those that follow from it.
    uneven = reached(graph, (signature for signature, each in found.items() if each is None))
    return {
        signature: each for signature, each in found.items() if each and signature not in uneven
    }


def _only_counts(rule: Rule, horizon: str) -> bool:
    atoms = list(atoms_in(rule))
    aggregates = (part.function for part in rule.body if isinstance(part, Aggregate))
    return (
        not is_choice(rule)
        and not _may_count_for_ever(rule)
        and all(len(atom.arguments) == 1 and not atom.name.startswith("-") for atom in atoms)
        and all(function in ("#min", "#max") for function in aggregates)
        and all(
            term.kind == "variable"
            or term.text == horizon
            or term.operator == ".."
            or (term.operator in ("+", "-") and term.arguments[-1].number is not None)
            or (term.number is not None and abs(term.number) <= _LARGEST_NUMBER)
            for term in terms_in(rule)
        )
    )


def _may_count_for_ever(rule: Rule) -> bool:
    """`time(T+1) :- time(T), T != n.` does, at a horizon that lies before its first time."""
    is_recursive = {a.signature for a in heads_of(rule)} & {a.signature for a in reads_of(rule)}
    return bool(is_recursive) and any(
        getattr(part, "sign", "") or getattr(part, "relation", "") == "!=" for part in rule.body
    )


def _numbers(solver: Solver, signature: Signature) -> list[int] | None:
    """None unless they are all facts about numbers."""
    atoms = solver.atoms(*signature)
    texts = [parts_of(atom.symbol)[1][0] for atom in atoms]
    if all(atom.is_fact for atom in atoms) and all(t.removeprefix("-").isdecimal() for t in texts):
        return sorted(map(int, texts))
    return None


def _range_of(samples: Sequence[list[int] | None], horizon: str, reach: int) -> Range | None:
    """The samples are its numbers at the horizons 0, 1, 2, ..."""
    earlier, latest, top = *samples[-2:], len(samples) - 1
    if not earlier or not latest:
        return None
    first, last = (
        Time(NUMBER, latest[end])
        if earlier[end] == latest[end]
        else Time(horizon, latest[end] - top)
        for end in (0, -1)
    )

    def predicted(value: int) -> list[int]:
        values: Mapping[str, int] = {NUMBER: 0, horizon: value}
        return list(range(values[first.base] + first.offset, values[last.base] + last.offset + 1))

    misses = [value for value, numbers in enumerate(samples) if numbers != predicted(value)]
    holds_from = max(misses, default=-1) + 1
    filled_from = next(value for value, numbers in enumerate(samples) if numbers)
    return Range(first, last, holds_from, filled_from) if holds_from <= reach else None
